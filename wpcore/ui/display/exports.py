"""What a visitor takes away. Each image and file says what it was made for."""

import re
import uuid
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from wpcore.data.files.write_file import as_csv
from wpcore.football.state import GameState
from wpcore.text import wording
from wpcore.ui import visitor
from wpcore.ui.settings import controls, session

LONGEST_FILE_NAME = 120
ICON = ":material/download:"


@dataclass(frozen=True)
class About:
    """The record of a view: words for an image's title and a file's name, and columns for a CSV."""

    words: Sequence[str] = ()
    columns: dict[str, Any] = field(default_factory=dict)

    @property
    def caption(self) -> str:
        return ", ".join(self.words)

    def file_name(self, kind: str) -> str:
        short = re.sub(r"the opponent's", "opp", self.caption.lower())
        short = re.sub(r"\b(?:your|at|the|season|timeouts)\b|'", "", short)
        short = re.sub(r"(?<=[ (])-(?=\d)", "minus ", short)
        return "-".join(re.findall(r"\w+(?:\.\d+)?", f"wpcore {kind} {short}"))[:LONGEST_FILE_NAME]


def about(
    state: GameState,
    words: str,
    varying: Collection[str] = (),
    turned: bool = False,
    **columns: Any,
) -> About:
    """A situation that `words` describe. The `varying` fields change from cell to cell.

    The state is the offense's, unless it has been `turned` to the visitor's own side.
    """
    names = session.names(session.ours() if turned else None)
    whole = "quarter" in varying and state.overtime_possession is None
    fields = session.model().complete(state).model_dump(exclude=set(varying))
    conditions = wording.conditions(state, names, whole, turned or session.our_ball())
    conditions = conditions["timeouts" in varying :]
    if "receives_second_half" in varying:
        conditions = [said for said in conditions if not said.endswith(wording.RECEIVES)]
    return About([words, *conditions], fields | names._asdict() | columns)


def about_model(*words: str, **columns: Any) -> About:
    """For what depends on the model, and on no situation."""
    name = session.names().model
    return About([*words, *wording.model_note(name)], columns | {"model": name})


def csv_button(label: str, kind: str, rows: Callable[[], Any], about: About | None = None) -> None:
    """The file is made only when someone asks for it."""
    if not session.presenting():
        about = about or About()
        name = f"{about.file_name(kind)}.csv"
        file_button(f"{label} (CSV)", name, lambda: with_record(rows(), about), type="tertiary")


def file_button(label: str, file_name: str, make: Callable[[], bytes], **look: Any) -> None:
    st.download_button(label, make, file_name, on_click="ignore", icon=ICON, **look)


def with_record(rows: Any, about: About) -> bytes:
    table = pd.DataFrame(rows)
    return as_csv(table.assign(**{n: v for n, v in about.columns.items() if n not in table}))


def button_beside_typing(
    label: str, file_name: str, make: Callable[[], bytes], **look: Any
) -> None:
    """For a file that holds typed text. The click first sends the text, then starts the download.

    A plain download button would race the text box, which reports only as the click leaves it.
    """
    kept = visitor.current().kept
    controls.button(label, lambda: kept.update(wanted_file=label), icon=ICON, **look)
    if kept.get("wanted_file") == label:
        kept["file"] = f"starting_{uuid.uuid4().hex}", file_name, make()
        del kept["wanted_file"]


def start_download() -> None:
    """For a `button_beside_typing`. It comes last on the page, where it moves nothing else."""
    kept = visitor.current().kept
    kept.pop("wanted_file", None)
    if "file" in kept:
        key, file_name, content = kept["file"]
        st.download_button("Start", content, file_name, key=key, on_click="ignore")
        st.html(f"<script>wpcoreClickOnce('{key}')</script>", unsafe_allow_javascript=True)
        del kept["file"]
