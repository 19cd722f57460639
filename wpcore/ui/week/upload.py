"""A visitor's own file of plays. It lives in that visitor's session, and nowhere else."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from wpcore.advice.examples import EXAMPLES
from wpcore.data.files.read_file import read_file
from wpcore.data.reader.columns import ROLES, cures_in, find_columns
from wpcore.data.reader.sheet import Sheet
from wpcore.errors import DataError
from wpcore.football.notation import clock_text
from wpcore.progress import Progress
from wpcore.review import games as review
from wpcore.review.grade import Graded, grade_snaps
from wpcore.ui import jobs, visitor
from wpcore.ui.display import exports, messages, show
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import button, held, labeled
from wpcore.ui.week.games import Game, tries_in

ROLE_LABELS = {"": "Not read"} | {name: role.label for name, role in ROLES.items()}
MOST_SHOWN = 24  # columns; a wider file shows those that are read, and any that are asked for
ACROSS = 240  # pixels for each drop-down


@dataclass(eq=False)
class Upload:
    name: str
    plays: pd.DataFrame
    columns: dict[str, Any] = field(default_factory=dict)  # the visitor's own choices

    def choose(self, role: str, name: Any, read: bool) -> None:
        """Have this column give the role, or have none give it."""
        kept = {role: given for role, given in self.columns.items() if given != name}
        self.columns = kept | {role: name if read else None}


def from_upload() -> Game | None:
    if (upload := _upload()) is None:
        return None
    status = st.container()
    try:
        graded = _graded(upload)
    except DataError as error:
        status.error(
            messages.plain(f"{messages.in_words(str(error))} Say below which column gives what.")
        )
        _cures(upload, [str(error)])
        _drop_downs(upload, find_columns(list(upload.plays), upload.columns), opened=True)
        return None
    with status:
        first = {row: messages.in_words(w) for row, w in review.first_plays(graded.plays).items()}
        show.facts(f"{upload.name}: {graded.summary()[0]}", first)
    account = [
        line if line.startswith("Not read") else messages.in_words(line)
        for line in graded.reading.account()
    ]
    for line in () if session.presenting() else account:
        st.caption(messages.plain(line))
    _cures(upload, [*graded.summary(), *graded.reading.account()])
    _drop_downs(upload, graded.reading.roles, opened=not graded.count)
    return _one_game(upload, graded)


def template_button() -> None:
    exports.csv_button("Template for your own plays", "template", _template)


def _upload() -> Upload | None:
    """Once a file is read, the picker gives way to a button that removes it."""
    kept = visitor.current().kept
    if "upload" not in kept:
        label = "A file of plays: Parquet, CSV or .xlsx"
        if (file := st.file_uploader(label, key=f"file_{kept.get('uploads', 0)}")) is None:
            return None
        plays = jobs.result("upload", file.file_id, lambda _: read_file(file, file.name))
        kept |= {"upload": Upload(file.name, plays), "uploads": kept.get("uploads", 0) + 1}
        st.rerun()
    if not session.presenting():
        button("Remove this file", _remove)
    return kept["upload"]


def _remove() -> None:
    visitor.current().kept.pop("upload", None)
    for name in ("upload", "review"):
        jobs.drop(name)


def _graded(upload: Upload) -> Graded:
    wanted = session.model(), dict(upload.columns)
    return jobs.result("upload", (upload, *wanted), partial(grade_snaps, upload.plays, *wanted))


def _cures(upload: Upload, said: list[str]) -> None:
    """A button for each choice of a column that a message offers."""
    offers = cures_in("\n".join(said))
    with st.container(horizontal=True):
        for role, name, read in () if session.presenting() else offers:
            label = f"Read '{name}' as: {ROLES[role].label}" if read else f"Leave '{name}' unread"
            choose = partial(upload.choose, role, name, read)
            button(messages.plain(label), choose, key=f"cure_{role}_{read}_{name}")


def _drop_downs(upload: Upload, roles: dict[str, int], opened: bool) -> None:
    """One for each column, which says what it gives."""
    if session.presenting():
        return
    header = list(upload.plays)
    role_at = {at: role for role, at in reversed(roles.items())}
    role_at |= {header.index(name): r for r, name in upload.columns.items() if name is not None}

    def choose(at: int, role: str) -> None:
        upload.choose(role or role_at[at], header[at], read=bool(role))

    if opened:  # and it stays open while the visitor puts things right
        st.session_state["columns_fold"] = True
    with st.expander("Which column gives what", key="columns_fold", on_change="rerun"):
        shown = list(range(len(header)))
        if len(header) > MOST_SHOWN:
            asked = st.multiselect(
                "Other columns", shown, format_func=lambda at: str(header[at]), width=2 * ACROSS
            )
            shown = sorted({*role_at, *asked})
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for at in shown:
                label = messages.plain(str(header[at]).strip() or "(no name)")
                look = labeled(ROLE_LABELS) | {"width": ACROSS}
                held(
                    st.selectbox,
                    f"column_{at}",
                    label,
                    role_at.get(at, ""),
                    partial(choose, at),
                    **look,
                )


def _one_game(upload: Upload, graded: Graded) -> Game:
    """The game that the visitor picks from a file. The export stays the whole file's."""
    row, model = st.container(horizontal=True), session.model()
    columns = dict.fromkeys(graded.reading.aside) | upload.columns  # as the whole file showed
    game = _pick(row, "Game", graded.plays["game_id"].unique().tolist(), 280)
    offenses = graded.plays.loc[graded.plays["game_id"] == game, "posteam"]
    team = _pick(row, "Team", sorted(offenses.unique()), 120)

    def one(progress: Progress) -> Game:
        every = review.with_endings(graded, upload.plays)
        ids = Sheet(upload.plays, columns).raw("game_id").astype("str").fillna("")
        plays = upload.plays[(ids == game).to_numpy()]
        line, tries = review.wp_line(plays, team, model, columns), tries_in(plays, model, columns)
        tries.index = np.flatnonzero(ids == game)[tries.index.astype(int)]  # rows of the whole file
        export, renamed = graded.beside(upload.plays)
        downs, cautions = every[every["game_id"] == game], [*graded.summary()[1:], *renamed]
        return Game(game or upload.name, team, downs, line, cautions, export, tries, uploaded=True)

    return jobs.result("review", (upload, model, columns, game, team), one)


def _pick(row: Any, label: str, choices: list[str], width: int) -> str:
    if len(choices) < 2:
        return "".join(choices)
    kept, name = visitor.current().kept, f"upload_{label}"
    chosen = kept[name] if kept.get(name) in choices else choices[0]
    with row:
        take = partial(kept.__setitem__, name)
        held(st.selectbox, name, label, chosen, take, options=choices, width=width)
    return str(chosen)


def _template() -> list[dict[str, object]]:
    """The paper's fourth downs. The clock is written as a user would write one in a new row."""
    names = [*link.ALWAYS_WRITTEN, "receives_second_half", "season", "playoffs"]
    return [
        {"label": play.game}
        | {name: getattr(play.state, name) for name in [*names, "overtime_possession"]}
        | {"clock": clock_text(play.state.clock), "actual": None}
        for play in EXAMPLES
        if play.down == 4
    ]
