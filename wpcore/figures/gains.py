"""The members' gains for one decision, with zero and the interval marked."""

import numpy as np

from wpcore.figures.style import BLUE, COLORS, NEUTRAL, Chart, chart, faded, rule_at
from wpcore.text import wording
from wpcore.valuation.decision import Decision

BARS = 32


def gains_chart(decision: Decision, situation: str) -> Chart:
    gains = 100 * decision.gains
    low, high = min(gains.min(), 0), max(gains.max(), 0)
    margin = 0.08 * (high - low) + 0.05
    width = (high - low + 2 * margin) / BARS
    steps, counts = np.unique(np.floor(gains / width), return_counts=True)
    bars = {
        "type": "bar",
        "x": (steps + 0.5) * width,
        "y": counts,
        "width": 0.9 * width,
        "marker": {
            "color": [COLORS.get(decision.call, BLUE) if step >= 0 else NEUTRAL for step in steps]
        },
        "hovertemplate": "%{y} models near %{x:+.1f}<extra></extra>",
    }
    span = {"x0": 100 * decision.gain_low, "x1": 100 * decision.gain_high, "y0": 0, "y1": 1}
    interval = {"type": "rect", "yref": "paper", **span, "layer": "below", "line": {"width": 0}}
    return chart(
        [bars],
        f"What {wording.words_of(decision.call, decision).noun} gains, model by model",
        situation,
        xaxis={
            "title": {
                "text": f"Win % gained. Shaded: the middle {wording.percent(decision.interval)}."
            },
            "range": [low - margin, high + margin],
            "tickformat": "~f",
        },
        yaxis={"visible": False},
        showlegend=False,
        margin={"l": 4, "r": 4},
        shapes=[interval | {"fillcolor": faded(NEUTRAL, 0.2)}, rule_at("x", 0, width=2.5)],
    )
