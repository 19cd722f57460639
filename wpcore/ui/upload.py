"""A visitor's own file of plays. It lives in that visitor's session, and nowhere else."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from wpcore.advice.examples import EXAMPLES
from wpcore.data.read_file import read_file
from wpcore.data.reader.columns import ROLES, find_columns
from wpcore.data.reader.sheet import Sheet
from wpcore.errors import DataError
from wpcore.review import games as review
from wpcore.review.grade import Graded, grade_snaps
from wpcore.ui import exports, link, messages, session, show
from wpcore.ui.games import Game, tries_in

NOT_READ = "Not read"
MOST_SHOWN = 24  # columns; a wider file shows those that are read, and any that are asked for
ACROSS = 240  # pixels for each drop-down


@dataclass
class Upload:
    name: str
    plays: pd.DataFrame
    columns: dict[str, Any] = field(default_factory=dict)  # the visitor's own choices
    graded: Graded | None = None
    graded_for: Any = None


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
        _drop_downs(upload, find_columns(list(upload.plays), upload.columns), opened=True)
        return None
    with status:
        first = {row: messages.in_words(w) for row, w in review.first_plays(graded.plays).items()}
        show.facts(f"{upload.name}: {graded.summary()[0]}", first)
    account = [
        line if line.startswith("Not read") else messages.in_words(line)
        for line in graded.reading.account()
    ]
    _drop_downs(upload, graded.reading.roles, opened=not graded.count, account=account)
    return _one_game(upload, graded)


def template_button() -> None:
    exports.csv_button("Template for your own plays", "template", _template)


def _upload() -> Upload | None:
    """Once a file is read, the picker gives way to a button that removes it."""
    if "upload" not in st.session_state:
        picker = st.empty()
        file = picker.file_uploader(
            "A file of plays: Parquet, CSV or .xlsx",
            key=f"file_{st.session_state.get('uploads', 0)}",
        )
        if file is None:
            return None
        with st.spinner("Reading the file"):
            st.session_state["upload"] = Upload(file.name, read_file(file, file.name))
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        st.rerun()
    if not session.presenting():
        st.button("Remove this file", on_click=st.session_state.pop, args=("upload", None))
    return st.session_state["upload"]


def _graded(upload: Upload) -> Graded:
    wanted = session.model(), dict(upload.columns)
    if upload.graded is None or upload.graded_for != wanted:
        with show.progress_bar() as progress:
            upload.graded = grade_snaps(upload.plays, *wanted, progress)
        upload.graded_for = wanted
    return upload.graded


def _drop_downs(
    upload: Upload, roles: dict[str, int], opened: bool, account: list[str] | None = None
) -> None:
    """One for each column, which says what it gives."""
    if session.presenting():
        return
    header = list(upload.plays)
    role_at = {at: role for role, at in reversed(roles.items())}
    role_at |= {header.index(name): r for r, name in upload.columns.items() if name is not None}

    def choose(at: int) -> None:
        kept = {role: name for role, name in upload.columns.items() if name != header[at]}
        role = st.session_state[f"column_{at}"]
        upload.columns = kept | ({role: header[at]} if role else {role_at[at]: None})

    for line in account or ():
        st.caption(messages.plain(line))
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
                st.session_state[f"column_{at}"] = role_at.get(at, "")
                st.selectbox(
                    messages.plain(str(header[at]).strip() or "(no name)"),
                    ["", *ROLES],
                    format_func=lambda role: ROLES[role].label if role else NOT_READ,
                    key=f"column_{at}",
                    on_change=choose,
                    args=(at,),
                    width=ACROSS,
                )


def _one_game(upload: Upload, graded: Graded) -> Game:
    """The game that the visitor picks from a file. The export stays the whole file's."""
    row, every = st.container(horizontal=True), review.with_endings(graded, upload.plays)
    game = _pick(row, "Game", every["game_id"].unique().tolist(), 280)
    fourth_downs = every[every["game_id"] == game]
    team = _pick(row, "Team", sorted(fourth_downs["posteam"].unique()), 120)
    ids = Sheet(upload.plays, upload.columns).raw("game_id").astype("str").fillna("")
    plays = upload.plays[(ids == game).to_numpy()]
    line = review.wp_line(plays, team, session.model(), upload.columns)
    tries = tries_in(plays, upload.columns)
    tries.index = np.flatnonzero(ids == game)[tries.index.astype(int)]  # rows of the whole file
    export, renamed = graded.beside(upload.plays)
    cautions = [*graded.summary()[1:], *renamed]
    return Game(
        game or upload.name, team, fourth_downs, line, cautions, export, tries, uploaded=True
    )


def _pick(row: Any, label: str, choices: list[str], width: int) -> str:
    if len(choices) < 2:
        return "".join(choices)
    return str(
        row.selectbox(label, choices, key=f"upload_{label}", width=width, persist_state="session")
    )


def _template() -> list[dict[str, object]]:
    """The paper's fourth downs, with the clock in seconds, which Excel leaves alone."""
    names = [
        *link.ALWAYS_WRITTEN,
        "receives_second_half",
        "season",
        "playoffs",
        "overtime_possession",
    ]
    return [
        {"label": play.game, **{name: getattr(play.state, name) for name in names}, "actual": None}
        for play in EXAMPLES
        if play.down == 4
    ]
