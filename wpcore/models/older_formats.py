"""Bundles of earlier formats, made into today's in memory. Every number that they hold is kept."""

import json
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from wpcore.models.bootstrap import select_members
from wpcore.models.endgame.doubts import member_shares
from wpcore.models.endgame.periods import PERIODS
from wpcore.models.model import Model
from wpcore.models.outcomes.fitted import Outcomes
from wpcore.models.outcomes.landing import SPOTS
from wpcore.models.parts import (
    Files,
    Plain,
    array_bytes,
    fingerprint,
    put_together,
    read_array,
    take_apart,
)

STOPPED = "wp/endgame/stopped"
LACKING = {  # by format: the parts that the next one added
    1: (
        *("outcomes/go/fouls", "outcomes/go/safeties", "outcomes/punt/safeties"),
        *("outcomes/deep_throws", "outcomes/free_kicks", "outcomes/run", "outcomes/dropback"),
        f"{STOPPED}/matchups",
    ),
    2: (
        *("outcomes/sideline_passes", "outcomes/quick_throws", "outcomes/timing"),
        *(f"{STOPPED}/doubts", f"{STOPPED}/mixes", "wp/endgame/running"),
    ),
}
LEG_LIMIT = "outcomes/field_goal/coefficients", -0.012  # format 1 had this last term in the code


def upgrade(plain: Plain, files: Files, shipped: Model) -> None:
    """What a bundle lacks is the shipped model's, and its `borrowed` says so."""
    version = plain["format_version"]
    if version == 1:
        _name_the_terms(plain, files)
    for stretch in PERIODS:
        _move_table(f"wp/endgame/{stretch}", f"{STOPPED}/usual/{stretch}", plain, files)
    if version == 2:
        _move("wp/endgame/matchups", f"{STOPPED}/matchups", plain, files)
        for stretch in PERIODS:
            tables = f"{STOPPED}/matchups/{stretch}", f"{STOPPED}/matchups/tables/{stretch}"
            _move_table(*tables, plain, files)
        for name in ("run", "dropback"):  # each had one member, which all then share
            _move(f"wp/endgame/{name}", f"outcomes/{name}", plain, files)
    lacking = [path for since, paths in LACKING.items() if since >= version for path in paths]
    for path in lacking:
        _borrow(path, plain, files, shipped)
    plain["borrowed"] = [*plain.get("borrowed", ()), *lacking]
    outcomes = put_together(Outcomes, plain["outcomes"], files, "outcomes/")
    files["wp/doubts.npy"] = array_bytes(member_shares(outcomes))
    plain["fingerprint"] = fingerprint(plain, files)


def _name_the_terms(plain: Plain, files: Files) -> None:
    """Format 1 stored its terms and its eras by position."""
    path, fall = LEG_LIMIT
    fitted = read_array(files[f"{path}.npy"])
    files[f"{path}.npy"] = array_bytes(np.concatenate([fitted, np.full_like(fitted[:1], fall)]))
    labels = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))
    for path, label in labels.items():
        parent, name = _place(path, plain)
        parent[name] = label
        files[f"{path}/{'values' if 'names' in label else 'means'}.npy"] = files.pop(f"{path}.npy")
    if totals := plain["coach_summary"]:
        totals["least_gain"] = [0.0] * len(totals["games"])


def _move_table(old: str, new: str, plain: Plain, files: Files) -> None:
    """Solved tables had every yard line, and did not say so."""
    _move(old, new, plain, files)
    files[f"{new}/yardlines.npy"] = array_bytes(SPOTS[1:])


def _move(old: str, new: str, plain: Plain, files: Files) -> None:
    (source, old_name), (target, new_name) = _place(old, plain), _place(new, plain)
    target[new_name] = source.pop(old_name)
    for name in [name for name in files if name.startswith(f"{old}/")]:
        files[new + name.removeprefix(old)] = files.pop(name)


def _borrow(path: str, plain: Plain, files: Files, shipped: Model) -> None:
    """The shipped estimate, and as many of its resampled members as the bundle has."""
    resampled = np.arange(plain["wp"]["recipe"]["members"] - 1) % (shipped.recipe.members - 1)
    part = reduce(getattr, path.split("/"), shipped)
    if path.startswith("outcomes/"):  # solved tables have no members
        part = select_members(part, [0, *resampled + 1])
    parent, name = _place(path, plain)
    parent[name], arrays = take_apart(part, f"{path}/")
    files |= arrays


def _place(path: str, plain: Plain) -> tuple[dict[str, Any], str]:
    """The record that holds this part, and the part's name in it."""
    *parents, name = path.split("/")
    return reduce(lambda record, key: record.setdefault(key, {}), parents, plain), name
