"""A scouted coach's fourth downs on the field chart, and what his choices cost over time."""

from html import escape

import numpy as np
import pandas as pd

from wpcore.advice.chart import CHART_DISTANCE
from wpcore.figures.calls import field_chart
from wpcore.figures.style import BLUE, INK, SYMBOLS, Chart, chart
from wpcore.football.situation import Array
from wpcore.models.coach import OPTIONS
from wpcore.text import wording

NUDGE = 0.3  # yards to go, so that plays from one spot do not hide each other
MARKS = "● went, ◇ kicked, □ punted"


def places(downs: pd.DataFrame) -> tuple[Array, Array]:
    """Longer distances are drawn along the top."""
    nudge = NUDGE * np.sin(np.arange(len(downs)) * 2.4)
    return downs["yardline"].to_numpy(), downs["yards_to_go"].clip(
        upper=CHART_DISTANCE
    ).to_numpy() + nudge


def choices_chart(cells: pd.DataFrame, shade: str, downs: pd.DataFrame, situation: str) -> Chart:
    """His choices, over the model's calls or over what the league does."""
    x, y = places(downs)
    spots = downs[["yardline", "yards_to_go", "lead"]].to_numpy(int).tolist()
    words = np.array(
        [
            escape(f"{game}: {wording.down_and_distance(*spot)}, {wording.score(lead)}", False)
            for game, (*spot, lead) in zip(downs["game_id"], spots, strict=True)
        ]
    )
    marks = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": x[did].tolist(),
            "y": y[did].tolist(),
            "text": words[did].tolist(),
            "hoverinfo": "text",
            "marker": {
                "symbol": SYMBOLS[option],
                "size": 9 if option == "go" else 7,
                "color": INK if option == "go" else "white",
                "line": {"color": "white" if option == "go" else INK, "width": 1},
            },
        }
        for option in OPTIONS[::-1]
        for did in [(downs["actual"] == option).to_numpy()]
    ]
    return field_chart(cells, None, shade, f"{MARKS}. {situation}", marks)


def lost_chart(title: str, lost: pd.Series, situation: str) -> Chart:
    bars = {"type": "bar", "x": lost.index.tolist(), "y": lost.tolist(), "marker": {"color": BLUE}}
    return chart(
        [bars | {"hovertemplate": "%{x}: %{y:.1f}<extra></extra>"}],
        title,
        situation,
        xaxis={"type": "category", "tickangle": -90, "tickfont": {"size": 10}},
        yaxis={"rangemode": "nonnegative"},
        margin={"l": 36, "b": 64},
        showlegend=False,
    )
