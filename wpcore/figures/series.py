"""The look-ahead: each option over the fourth downs that a series may reach."""

from typing import Any

import pandas as pd

from wpcore.figures import style
from wpcore.figures.style import COLORS, PERCENT, TINTS, Chart, band, chart, line
from wpcore.text import wording
from wpcore.valuation.options import CALLS
from wpcore.valuation.vote import CONFIDENT_ABOVE

MOST_TICKS = 7
SECOND_PANEL = {"yaxis": "y2"}


def series_chart(ahead: pd.DataFrame, situation: str, ours: bool = True) -> Chart:
    """WP with its band, and boot % under it. One figure paints faster than two."""
    to_go = ahead["yards_to_go"].tolist()
    offered = [option for option in CALLS if ahead[f"wp_{option}"].notna().any()]
    traces = []
    for option in offered:
        rows = ahead.dropna(subset=f"wp_{option}")
        low, high = rows[f"wp_{option}_low"], rows[f"wp_{option}_high"]
        traces.append(band(rows["yards_to_go"], low, high, COLORS[option]))
    for kind, panel in (("wp", {}), ("boot", SECOND_PANEL)):
        traces += [_option(to_go, ahead[f"{kind}_{name}"], name) | panel for name in offered]

    ticks = ahead[:: -(-len(to_go) // MOST_TICKS)]
    spots = (
        wording.spot(at, short=True, ours=ours).replace(" ", "<br>") for at in ticks["yardline"]
    )
    below = {
        "range": [0.5, to_go[-1] + 0.5],
        "tickvals": ticks["yards_to_go"].tolist(),
        "ticktext": list(map("<b>{}</b><br>{}".format, ticks["yards_to_go"], spots)),
        "tickangle": 0,
        "title": {"text": "Yards to go on fourth down, and the spot"},
    }
    confident = style.rule_at("y", CONFIDENT_ABOVE, dash="dash", width=1)
    return chart(
        traces,
        "Win % and boot %",
        situation,
        style.key({name: style.swatch(style.GLYPHS[name], COLORS[name]) for name in offered}),
        xaxis=below | {"anchor": "y2"},
        yaxis={"tickformat": ".1~%", "title": {"text": "Win %, with band"}, "domain": [0.38, 1]},
        yaxis2=PERCENT
        | {"range": [-0.06, 1.06], "title": {"text": "Boot %"}, "domain": [0, 0.31], "dtick": 0.5},
        shapes=[confident | {"yref": "y2"}],
        margin={"b": 84, "l": 70},
        hovermode="x",
    )


def _option(to_go: list[int], shares: pd.Series, option: str) -> dict[str, Any]:
    return line(
        to_go,
        shares,
        wording.LABELS[option],
        COLORS[option],
        mode="lines+markers",
        dash=style.DASHES[option],
        symbol=style.SYMBOLS[option],
        hovertemplate="%{y:.1%}",
    )


def gains_on_third(gains: pd.DataFrame, situation: str) -> Chart:
    """A bar for each gain, in the color of the call that follows it, and pale for a toss-up."""
    calls = gains["call"].mask(gains["verdict"] == "decided", "decided").tolist()
    sure = (gains["verdict"] != "toss-up").tolist()
    bars = {
        "type": "bar",
        "x": gains["gain"].tolist(),
        "y": gains["wp"].tolist(),
        "marker": {
            "color": [(COLORS if s else TINTS)[c] for c, s in zip(calls, sure, strict=True)]
        },
        "text": [wording.SHORT_LABELS[call] for call in calls],
        "texttemplate": "%{y:.0%}",
        "textangle": 0,
        "hovertemplate": "A gain of %{x}: %{y:.1%}<br>Then: %{text}<extra></extra>",
    }
    low, high = gains["wp"].min(), gains["wp"].max()
    margin = (high - low) / 3 + 0.005
    return chart(
        [bars],
        "What each gain is worth",
        situation,
        style.key({call: style.swatch("■", COLORS[call]) for call in calls}),
        xaxis={"title": {"text": "Yards gained on third down"}, "dtick": 1 + len(calls) // 16},
        yaxis={"tickformat": ".1~%", "range": [max(low - margin, 0), min(high + margin / 4, 1)]},
    )
