"""Traffic-light maps of the call: hue is the call, and depth is how sure or how large."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from wpcore.figures.style import COLORS, INK, TINTS, Chart, chart, field_axis, key, rule_at, swatch
from wpcore.football.notation import clock_text
from wpcore.football.situation import Array
from wpcore.football.state import GameState
from wpcore.models.coach import OPTIONS
from wpcore.text import wording
from wpcore.valuation.options import CALLS

NAMED_LEADS = (0, 3, 6, 8, 11, 14, 17)
SELDOM = ("safety", "run_out", "decided")  # in the key only where they are on the map
# The shares of a map's width and height that a letter of a call's name takes, as page.css sizes it.
LETTER_WIDTH, LETTER_HEIGHT = 0.025, 0.08


@dataclass(frozen=True)
class Shading:
    title: str
    palest: float
    deepest: float


SHADINGS = {
    "boot_pct": Shading("The call, by boot % from 50 to 100", 0.5, 1),
    "gain": Shading("The call, by gain from 0 to 5", 0, 0.05),
    "coaches": Shading("What coaches do, from 40% of them to all", 0.4, 1),
}


def field_chart(
    cells: pd.DataFrame,
    state: GameState | None,
    shade: str,
    situation: str,
    marks: Sequence[dict[str, Any]] = (),
    ours: bool = True,
) -> Chart:
    """Yard line by yards to go. `shade` is one of `SHADINGS`. `marks` take the place of a state."""
    if shade == "coaches":
        shares = cells[[f"coach_{option}" for option in OPTIONS]].fillna(0).to_numpy()
        calls, depth = np.array(OPTIONS)[shares.argmax(axis=1)], shares.max(axis=1)
    else:
        calls, depth = _calls(cells), cells[shade].fillna(1).to_numpy()
    x, y = cells["yardline"].to_numpy(), cells["yards_to_go"].to_numpy()
    options = OPTIONS if shade == "coaches" else CALLS
    if state is not None:
        spots = zip(x.tolist(), y.tolist(), strict=True)
        places = [wording.down_and_distance(*spot, ours=ours) for spot in spots]
        hover = _hover(cells, places, options, "coach" if shade == "coaches" else "wp")
        marks = _this_play((x, y), hover, (state.yardline, state.yards_to_go))
    return _call_map(
        (x, y),
        calls,
        depth,
        marks,
        options,
        SHADINGS[shade],
        situation,
        xaxis=field_axis(ours),
        yaxis={"title": {"text": "Yards to go"}, "dtick": 1 if y.max() <= 20 else 5},
    )


def score_time_chart(
    grid: pd.DataFrame,
    here: tuple[int, int, int],
    options: Sequence[str],
    situation: str,
    ours: bool = True,
) -> Chart:
    """Lead by time left. `here` is the lead, quarter and clock to mark.

    The leads are the offense's, and are named from our side.
    """

    def score(lead: int) -> str:
        return wording.score(lead if ours else -lead)

    moments = list(zip(grid["quarter"].tolist(), grid["clock"].tolist(), strict=True))
    columns, rows = list(dict.fromkeys(moments)), grid["lead"].unique().tolist()
    x, y = np.array([columns.index(at) for at in moments]), np.searchsorted(rows, grid["lead"])
    places = [
        f"{score(lead).capitalize()}, {wording.moment(*moment)}"
        for lead, moment in zip(grid["lead"].tolist(), moments, strict=True)
    ]
    named = [lead for lead in rows if abs(lead) in NAMED_LEADS or abs(lead) > 17 or len(rows) < 9]
    quarters = {quarter: at for at, (quarter, _) in reversed(list(enumerate(columns)))}
    ring = columns.index(here[1:]), rows.index(here[0])
    above = {"y": 1, "yref": "paper", "xanchor": "left", "yanchor": "bottom", "showarrow": False}
    return _call_map(
        (x, y),
        _calls(grid),
        grid["boot_pct"].to_numpy(),
        _this_play((x, y), _hover(grid, places, options, "wp"), ring),
        options,
        SHADINGS["boot_pct"],
        situation,
        xaxis={
            "tickvals": list(range(len(columns))),
            "ticktext": [clock_text(clock) for _, clock in columns],
            "autotickangles": [0, 90],
            "tickfont": {"size": 11},
        },
        yaxis={
            "tickvals": list(map(rows.index, named)),
            "ticktext": list(map(score, named)),
        },
        annotations=[
            above | {"x": at - 0.5, "text": wording.period(quarter)}
            for quarter, at in quarters.items()
        ],
        shapes=[rule_at("x", at - 0.5, width=1) for at in quarters.values() if at],
        margin={"l": 64, "t": 18},
    )


def _calls(cells: pd.DataFrame) -> Array:
    return np.where(cells["decided"], "decided", cells["call"].to_numpy(str))


def _call_map(
    cells: tuple[Array, Array],
    calls: Array,
    depth: Array,
    marks: Sequence[dict[str, Any]],
    options: Sequence[str],
    shading: Shading,
    situation: str,
    xaxis: dict[str, Any],
    yaxis: dict[str, Any],
    **layout: Any,
) -> Chart:
    """One heatmap holds every hue: a cell's value is its option's number plus its depth."""
    x, y = cells
    options = [name for name in (*options, "decided") if name not in SELDOM or name in calls]
    number = np.argmax(calls[:, None] == np.array(options), axis=1)

    share = (depth - shading.palest) / (shading.deepest - shading.palest)
    z = np.full((np.ptp(y) + 1, np.ptp(x) + 1), np.nan)
    z[y - y.min(), x - x.min()] = (number + np.clip(share, 0.01, 0.99)).round(2)
    heatmap = {
        "type": "heatmap",
        "z": z,
        "x0": int(x.min()),
        "y0": int(y.min()),
        "zmin": 0,
        "zmax": len(options),
        "colorscale": [
            [(n + end) / len(options), shades[name]]
            for n, name in enumerate(options)
            for end, shades in enumerate((TINTS, COLORS))
        ],
        "showscale": False,
        "hoverinfo": "skip",
    }
    traces = [heatmap, _borders(z, x.min(), y.min()), _names(z, x.min(), y.min(), options), *marks]
    return chart(
        traces,
        shading.title,
        situation,
        key({name: swatch("■", TINTS[name]) + swatch("■", COLORS[name]) for name in options}),
        xaxis={"range": [x.min() - 0.5, x.max() + 0.5], "showgrid": False} | xaxis,
        yaxis={"range": [y.min() - 0.5, y.max() + 0.5], "showgrid": False} | yaxis,
        hoverdistance=40,
        **{"margin": {"l": 64}} | layout,
    )


def _this_play(
    cells: tuple[Array, Array], hover: list[str], here: tuple[int, int]
) -> list[dict[str, Any]]:
    # Unseen markers carry the cells' words, and drawing just one of them keeps it quick.
    unseen = {"opacity": 0, "maxdisplayed": 1}
    ring = {"size": 17, "color": "white", "line": {"color": INK, "width": 4}}
    return [
        _drawn("markers", *cells, text=hover, hoverinfo="text", marker=unseen),
        _drawn("markers", [here[0]], [here[1]], marker=ring, name="This play"),
    ]


def _drawn(mode: str, x: Any, y: Any, **style: Any) -> dict[str, Any]:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "hoverinfo": "skip", **style}


def _borders(z: Array, x0: int, y0: int) -> dict[str, Any]:
    """A line wherever the call changes, so that the map reads without its colors."""
    call, pieces = np.floor(z), []
    for row, column in np.argwhere(np.abs(np.diff(call, axis=1)) > 0):
        pieces += [(column + 0.5, row - 0.5), (column + 0.5, row + 0.5), (np.nan, np.nan)]
    for row, column in np.argwhere(np.abs(np.diff(call, axis=0)) > 0):
        pieces += [(column - 0.5, row + 0.5), (column + 0.5, row + 0.5), (np.nan, np.nan)]
    x, y = np.array(pieces, np.float32).reshape(-1, 2).T
    return _drawn("lines", x + x0, y + y0, line={"color": INK, "width": 1.2})


def _names(z: Array, x0: int, y0: int, options: Sequence[str]) -> dict[str, Any]:
    """Each call's name, as near the middle of its cells as it fits wholly on them, if anywhere."""
    places, text, colors = [], [], []
    for number, option in enumerate(options):
        name, own = wording.SHORT_LABELS[option].upper(), np.floor(z) == number
        box = np.ceil(np.multiply(z.shape, (LETTER_HEIGHT, LETTER_WIDTH * len(name)))).astype(int)
        fits = sliding_window_view(own, tuple(box)).all(axis=(2, 3))
        if len(middles := np.argwhere(fits) + (box - 1) / 2):  # [place, (row, column)]
            gaps = (middles - np.median(np.argwhere(own), axis=0)) / z.shape
            places.append(middles[(gaps**2).sum(axis=1).argmin()])
            text.append(name)
            colors.append("white" if option == "punt" else INK)
    y, x = np.reshape(places, (-1, 2)).T
    font = {"size": 24, "weight": 700, "color": colors}
    return _drawn("text", x + x0, y + y0, text=text, textfont=font)


def _hover(cells: pd.DataFrame, places: list[str], options: Sequence[str], kind: str) -> list[str]:
    """The call at each place, then each option's `wp`, or how often a `coach` picks it."""
    heading = "Win %" if kind == "wp" else "Coaches"
    labels = [wording.SHORT_LABELS[option] for option in options]
    shares = cells[[f"{kind}_{option}" for option in options]].to_numpy().tolist()
    calls = (cells[name].tolist() for name in ("call", "verdict", "boot_pct"))
    return [
        f"{place}<br>{_in_short(call, verdict, boot, gain)}<br>{heading}: "
        + ", ".join([f"{name} {p:.1%}" for name, p in zip(labels, row, strict=True) if p >= 0])
        for place, row, gain, call, verdict, boot in zip(
            places, shares, (100 * cells["gain"].fillna(0)).tolist(), *calls, strict=True
        )
    ]


def _in_short(call: str, verdict: str, boot: float, gain: float) -> str:
    if verdict == "decided":
        return "<b>All but decided</b>"
    return f"<b>{wording.LABELS[call]}</b>, {verdict}: boot {wording.boot(boot)}, gain {gain:+.1f}"
