"""The stored checks, drawn for a reader who is no statistician."""

from typing import Any

import pandas as pd

from wpcore.figures.style import (
    BLUE,
    NEUTRAL,
    PERCENT,
    Chart,
    band,
    chart,
    field_axis,
    line,
    rule_at,
)
from wpcore.football.state import GameState
from wpcore.validation.scores import ORDINARY

MODEL_NAMES = {"default": "Our model", "paper": "The paper's recipe", "nflfastR": "nflfastR"}
MODEL_COLORS = {"default": BLUE, "paper": NEUTRAL, "nflfastR": "#B07CC6"}
VERDICT_COLORS = {"confident": BLUE, "lean": "#9EC1EA", "toss-up": NEUTRAL}
OUTCOME_CHARTS = (  # the check, its title and its axis
    ("conversion", "Fourth downs converted", "Yards to go"),
    ("field goal", "Field goals made", "Length of the kick, in yards"),
)
ROOM_FOR_LEGEND = {"b": 84}
BY_BOOT = "Boot % of the call"


def agreement_chart(rows: pd.DataFrame, seasons: str) -> Chart:
    title = "How often the other half of history makes the same call"
    bars = _by_band(rows[rows["stretch"] == "all"], "agrees")
    return _bar_chart(bars, title, f"Games of {seasons}, split in two", BY_BOOT)


def right_chart(rows: pd.DataFrame) -> Chart:
    situation = "In a made-up league, before the last minutes of each half"
    bars = _by_band(rows[rows["stretch"] == ORDINARY], "right")
    return _bar_chart(bars, "How often the call is truly the best", situation, BY_BOOT)


def second_method_chart(rows: pd.DataFrame, seasons: str) -> Chart:
    bars = [
        _bars(part["band"], part["right"], f"If teams play on {way}", color)
        for (way, part), color in zip(rows.groupby("plays_on"), (BLUE, NEUTRAL), strict=True)
    ]
    situation = f"Fourth downs of {seasons}, before the last minutes of each half"
    return _bar_chart(bars, "How often a second method makes the same call", situation, BY_BOOT)


def _by_band(rows: pd.DataFrame, share: str) -> list[dict[str, Any]]:
    return [
        _bars(part["band"], part[share], MODEL_NAMES[model], MODEL_COLORS[model])
        for model, part in rows.groupby("model")
    ]


def verdict_chart(rows: pd.DataFrame, model: str) -> Chart:
    part = rows[rows["model"] == model]
    bars = [
        _bars(part["gain"], part[name], name.capitalize(), color)
        for name, color in VERDICT_COLORS.items()
    ]
    across = "Gain of the call, in points of win %"
    return _bar_chart(
        bars,
        f"{MODEL_NAMES[model]}: how often it is sure",
        "Fourth downs of 2018-2022",
        across,
        barmode="stack",
    )


def coverage_chart(rows: pd.DataFrame) -> Chart:
    names = rows["bootstrap"].str.wrap(10).str.replace("\n", "<br>")
    bars = [
        _bars(names, rows["coverage"], "Measured here", BLUE),
        _bars(names, rows["paper_coverage"], "Published", NEUTRAL),
    ]
    title = "How often a 90% interval holds the truth"
    return _bar_chart(
        bars,
        title,
        "Random-walk football",
        "",
        margin={"b": 110},
        shapes=[rule_at("y", 0.9, dash="dash")],
    )


def calibration_chart(bands: dict[str, list[dict[str, Any]]], seasons: str) -> Chart:
    traces = [line([0, 1], [0, 1], "Perfect", NEUTRAL, dash="dot", hoverinfo="skip")]
    for model in ("nflfastR", "default"):
        rows = pd.DataFrame(bands[model])
        hover = "Said %{x:.0%}, won %{y:.0%}"
        traces.append(
            line(
                rows["forecast"],
                rows["happened"],
                MODEL_NAMES[model],
                MODEL_COLORS[model],
                mode="lines+markers",
                hovertemplate=hover,
            )
        )
    return chart(
        traces,
        "What the model said, and how often teams won",
        f"First downs of {seasons}, which the fit never saw",
        xaxis=PERCENT | {"title": {"text": "Said"}},
        yaxis=PERCENT | {"title": {"text": "Won"}},
        margin=ROOM_FOR_LEGEND,
    )


def outcome_chart(rows: pd.DataFrame, title: str, across: str, seasons: str) -> Chart:
    bars = [
        _bars(rows["band"], rows["forecast"], "Said", BLUE),
        _bars(rows["band"], rows["happened"], "Happened", NEUTRAL),
    ]
    return _bar_chart(bars, title, f"{seasons}, each game held out of its fit", across)


def field_wp_chart(field: pd.DataFrame, state: GameState, situation: str, ours: bool) -> Chart:
    return chart(
        [
            band(field["yardline"], field["wp_low"], field["wp_high"], BLUE),
            line(field["yardline"], field["wp"], "", BLUE, hovertemplate="%{y:.1%}<extra></extra>"),
        ],
        f"{'Our' if ours else 'Their'} chance to win with a first down, across the field",
        situation,
        xaxis=field_axis(ours),
        yaxis={"tickformat": ".1~%"},
        shapes=[rule_at("x", state.yardline, dash="dot")],
        showlegend=False,
    )


def score_table(scores: dict[str, Any]) -> list[dict[str, str]]:
    rows = {model: {"Model": name} for model, name in MODEL_NAMES.items()}
    for score in scores["log_loss"]:
        error = f" ± {score['gap_error']:.4f}" if score["gap_error"] else ""
        rows[score["model"]][f"Log loss, {score['stretch']}"] = f"{score['log_loss']:.4f}{error}"
    for score in scores["drift"]:
        rows[score["model"]][f"Drift, {score['period']}"] = f"{score['drift']:.2f}"
    return list(rows.values())


def _bars(x: pd.Series, shares: pd.Series, name: str, color: str) -> dict[str, Any]:
    return {
        "type": "bar",
        "x": x.tolist(),
        "y": shares.tolist(),
        "name": name,
        "marker": {"color": color},
        "texttemplate": "%{y:.0%}",
        "textangle": 0,
        "hovertemplate": "%{y:.1%}",
    }


def _bar_chart(
    bars: list[dict[str, Any]], title: str, situation: str, across: str, **layout: Any
) -> Chart:
    return chart(
        bars,
        title,
        situation,
        xaxis={"type": "category", "tickangle": 0, "title": {"text": across}},
        yaxis=PERCENT | {"range": [0, 1.02]},
        margin=layout.pop("margin", ROOM_FOR_LEGEND),
        **layout,
    )
