"""Figures of real games: one game's WP line, and how coaches follow the calls."""

from collections.abc import Sequence
from html import escape
from typing import Any

import pandas as pd

from wpcore.figures.style import (
    BLUE,
    COLORS,
    GLYPHS,
    INK,
    PERCENT,
    SYMBOLS,
    Chart,
    band,
    chart,
    key,
    line,
    rule_at,
    swatch,
)
from wpcore.text import wording


def game_chart(curve: pd.DataFrame, fourth_downs: pd.DataFrame, team: str, game: str) -> Chart:
    """Both tables have `minute` and the team's `wp`."""
    traces = [
        band(curve["minute"], curve["wp_low"], curve["wp_high"], BLUE),
        line(
            curve["minute"],
            curve["wp"],
            "Chance to win",
            BLUE,
            hovertemplate="%{y:.0%}<extra></extra>",
        ),
    ]
    for option, plays in (by_call := fourth_downs.groupby("call")):
        sizes = (11 + 250 * plays["wp_lost"].fillna(0)).clip(upper=28)
        marker = {"color": COLORS[option], "symbol": SYMBOLS[option], "size": sizes.tolist()}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": plays["minute"].tolist(),
                "y": plays["wp"].tolist(),
                "name": f"Call: {wording.LABELS[option]}",
                "marker": marker | {"opacity": 1, "line": {"color": INK, "width": 1}},
                "text": [escape(text, quote=False) for text in plays["words"]],
                "hoverinfo": "text",
            }
        )
    end = max(60, *curve["minute"], *fourth_downs["minute"])
    return chart(
        traces,
        f"{team}'s chance to win, with both teams' fourth downs",
        f"{game}. Each mark is the call, and a larger one gave up more.",
        key({option: swatch(GLYPHS[option], COLORS[option]) for option, _ in by_call}),
        xaxis={
            "tickvals": [0, 15, 30, 45, 60],
            "ticktext": ["Q1", "Q2", "Q3", "Q4", "OT" if end > 60 else "End"],
            "range": [-0.5, end + 1],
            "showgrid": True,
        },
        yaxis=PERCENT | {"range": [-0.04, 1.04]},
        shapes=[rule_at("y", 0.5, dash="dot", width=1)],
        margin={"b": 28},
    )


def trend_chart(seasons: pd.DataFrame, more: Sequence[str]) -> Chart:
    traces: list[dict[str, Any]] = []
    years = seasons["season"]
    for kind, name, option in (
        ("go", "Confident Go calls", "go"),
        ("kick", "Confident kicks", "fg"),
    ):
        rate, color = f"{kind}_rate", COLORS[option]
        traces += [
            band(years, seasons[f"{rate}_low"], seasons[f"{rate}_high"], color),
            line(
                years,
                seasons[rate],
                name,
                color,
                mode="lines+markers",
                symbol=SYMBOLS[option],
                hovertemplate="%{x}: %{y:.0%}",
            ),
        ]
    return chart(
        traces,
        "How often the league follows a confident call",
        ", ".join([f"All teams, {years.min()}-{years.max()}, with 90% intervals", *more]),
        xaxis={"tickformat": "d"},
        yaxis=PERCENT | {"range": [0, 1.03]},
        margin={"b": 60},
    )
