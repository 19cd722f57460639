"""The one migration: a bundle of format 1, which stored its terms and eras by position."""

import json
from functools import reduce
from pathlib import Path

import numpy as np

from wpcore.models.bootstrap import select_members
from wpcore.models.model import Model
from wpcore.models.parts import Files, Plain, array_bytes, fingerprint, read_array, take_apart

BORROWED = (  # the parts that format 1 did not have
    *("outcomes/go/fouls", "outcomes/go/safeties", "outcomes/punt/safeties"),
    *("outcomes/deep_throws", "outcomes/free_kicks", "wp/endgame/run", "wp/endgame/dropback"),
    "wp/endgame/matchups",
)
LEG_LIMIT = "outcomes/field_goal/coefficients", -0.012  # its last term, which lived in the code


def to_format_2(plain: Plain, files: Files, shipped: Model) -> None:
    """Every number is kept. Each array of terms or of eras gets its names."""
    path, fall = LEG_LIMIT
    fitted = read_array(files[f"{path}.npy"])
    files[f"{path}.npy"] = array_bytes(np.concatenate([fitted, np.full_like(fitted[:1], fall)]))
    labels = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    for path, label in labels.items():
        *parents, name = path.split("/")
        reduce(dict.__getitem__, parents, plain)[name] = label
        files[f"{path}/{'values' if 'names' in label else 'means'}.npy"] = files.pop(f"{path}.npy")
    if totals := plain["coach_summary"]:
        totals["least_gain"] = [0.0] * len(totals["games"])
    plain["borrowed"] = BORROWED
    for path in BORROWED:
        _borrow(path, plain, files, shipped)
    plain["fingerprint"] = fingerprint(plain, files)


def _borrow(path: str, plain: Plain, files: Files, shipped: Model) -> None:
    """The shipped estimate, and as many of its resampled members as the bundle has."""
    *parents, name = path.split("/")
    resampled = np.arange(plain["wp"]["recipe"]["members"] - 1) % (shipped.recipe.members - 1)
    part = reduce(getattr, (*parents, name), shipped)
    if "endgame" not in parents:  # which the members share
        part = select_members(part, [0, *resampled + 1])
    reduce(dict.__getitem__, parents, plain)[name], arrays = take_apart(part, f"{path}/")
    files |= arrays
