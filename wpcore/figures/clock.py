"""Each option of a clock question, against the clock."""

import pandas as pd

from wpcore.figures import style
from wpcore.figures.style import COLORS, Chart, chart, line
from wpcore.football.notation import clock_text
from wpcore.text import wording

TICK_SECONDS = 10
LOOKS = {  # each option's dash and mark, so that none is told by its color alone
    "play": ("solid", "━"),
    "wait": ("solid", "━"),
    "timeout": ("dash", "╍"),
    "fg": ("dot", "┅"),
    "spike": ("longdash", "╌"),
    "kneel": ("dashdot", "┄"),
}


def clock_chart(options: pd.DataFrame, now: int, situation: str) -> Chart:
    """From `against_the_clock`'s rows. Time runs from left to right, and `now` is marked."""
    traces, marks = [], {}
    for option, rows in options.groupby("option", sort=False):
        color, (dash, mark) = COLORS[option], LOOKS[option]
        at = {"text": list(map(clock_text, rows["clock"])), "hovertemplate": "%{y:.1%} at %{text}"}
        traces.append(
            line(rows["clock"], rows["wp"], wording.LABELS[option], color, dash=dash, **at)
        )
        marks[option] = style.swatch(mark * 2, color)
    earliest, latest = int(options["clock"].min()), int(options["clock"].max())
    ticks = [clock for clock in range(earliest, latest + 1) if clock % TICK_SECONDS == 0]
    return chart(
        traces,
        "Each option, with more or less time left",
        situation,
        style.key(marks),
        xaxis={
            "range": [latest, earliest - 1],
            "tickvals": ticks,
            "ticktext": list(map(clock_text, ticks)),
            "unifiedhovertitle": {"text": " "},
            "title": {"text": f"Game clock. The gray line is now, {clock_text(now)}."},
        },
        yaxis={"tickformat": ".1~%", "title": {"text": "Win %"}},
        shapes=[style.rule_at("x", now, width=2)],
        margin={"l": 70},
        hovermode="x unified",
    )
