"""Why? The options as a tree, with the league's record beside it."""

from html import escape

import streamlit as st

from wpcore.advice.record import record
from wpcore.advice.story import Branch, story
from wpcore.figures.style import COLORS
from wpcore.models.model import Model
from wpcore.text.wording import LABELS, percent
from wpcore.ui.display import show
from wpcore.valuation.decision import Decision


def why(decision: Decision, model: Model, ours: bool) -> None:
    told = story(decision, model, ours)
    limbs = "".join(_limb(option, branches, ours) for option, branches in told.items())
    st.html(
        f'<div class="why"><div><h3>Why?</h3><ul class="tree">{limbs}</ul></div>'
        f'<div class="record">{show.facts_html(*record(decision.state, told, ours))}</div></div>'
    )


def _limb(option: str, branches: list[Branch], ours: bool) -> str:
    twigs = "".join(
        f"<li><small>{percent(branch.chance) * (len(branches) > 1)}</small>"
        f"<span>{escape(branch.told(ours))}</span></li>"
        for branch in branches
    )
    return f'<li style="--hue: {COLORS[option]}"><b>{LABELS[option]}</b><ul>{twigs}</ul></li>'
