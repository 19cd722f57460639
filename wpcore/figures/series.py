"""The look-ahead: each option over the fourth downs that a series may reach."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from wpcore.decisions import wording
from wpcore.decisions.vote import CONFIDENT_ABOVE
from wpcore.figures.style import COLORS, DASHES, PERCENT, SYMBOLS, band, figure, line, rule_at
from wpcore.models.coach import OPTIONS

MOST_TICKS = 10


def wp_chart(ahead: pd.DataFrame, situation: str) -> go.Figure:
    bands = []
    for option in OPTIONS:
        to_go, low, high = (
            ahead[["yards_to_go", f"wp_{option}_low", f"wp_{option}_high"]].dropna().to_numpy().T
        )
        if len(to_go):
            bands.append(band(to_go, low, high, COLORS[option]))
    return _chart(
        ahead, "wp", bands, "Chance to win, with its band", situation, yaxis={"tickformat": ".1~%"}
    )


def boot_chart(ahead: pd.DataFrame, situation: str) -> go.Figure:
    return _chart(
        ahead,
        "boot",
        [],
        "Boot %: how many models pick it",
        situation,
        yaxis=PERCENT | {"range": [-0.03, 1.03]},
        shapes=[rule_at("y", CONFIDENT_ABOVE, dash="dash", width=1)],
    )


def _chart(
    ahead: pd.DataFrame,
    kind: str,
    under: list[dict[str, Any]],
    title: str,
    situation: str,
    **layout: Any,
) -> go.Figure:
    to_go = ahead["yards_to_go"].tolist()
    lines = [
        line(
            to_go,
            ahead[f"{kind}_{option}"],
            wording.LABELS[option],
            COLORS[option],
            mode="lines+markers",
            dash=DASHES[option],
            symbol=SYMBOLS[option],
            hovertemplate="%{y:.1%}",
        )
        for option in OPTIONS
        if ahead[f"{kind}_{option}"].notna().any()
    ]
    every = -(-len(to_go) // MOST_TICKS)
    across = {"range": [0.5, to_go[-1] + 0.5], "tickvals": to_go[::every]}
    spots = [
        wording.spot(yardline, short=True).replace(" ", "<br>") for yardline in ahead["yardline"]
    ]
    upper_axis = {"type": "scatter", "x": [1], "y": [None], "xaxis": "x2", "showlegend": False}
    return figure(
        [*under, *lines, upper_axis],
        title,
        situation,
        xaxis=across | {"title": {"text": "Yards to go on fourth down"}},
        xaxis2=across
        | {"ticktext": spots[::every], "overlaying": "x", "side": "top", "tickangle": 0},
        margin={"t": 34, "b": 76},
        hovermode="x unified",
        **layout,
    )
