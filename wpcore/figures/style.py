"""The look that every figure shares."""

import textwrap
from html import escape
from typing import Any

import plotly.graph_objects as go

from wpcore.text.wording import SHORT_LABELS, spot

# A bluish green, a light yellow and a dark red stay apart for color-blind readers too.
COLORS = {
    "go": "#009E73",
    "fg": "#F2B705",
    "punt": "#C0281C",
    "safety": "#9B6BD3",
    "run_out": "#56B4E9",
}
TINTS = {
    "go": "#BCE7DA",
    "fg": "#FDF0B5",
    "punt": "#F3BDB8",
    "safety": "#DFD0F2",
    "run_out": "#CDE9F9",
}
for _shades in (COLORS, TINTS):
    _shades.update(two=_shades["go"], kick=_shades["fg"], decided="#C9CED6", converted="#3B82D6")
INK, NEUTRAL, BLUE = "#14181F", "#8A919C", "#3B82D6"
SYMBOLS = {
    "go": "circle",
    "fg": "diamond",
    "punt": "square",
    "safety": "triangle-down",
    "run_out": "triangle-up",
}
GLYPHS = {"go": "●", "fg": "◆", "punt": "■", "safety": "▼", "run_out": "▲"}
DASHES = {"go": "solid", "fg": "dash", "punt": "dot", "safety": "dashdot", "run_out": "longdash"}
TITLE_LINE, TITLE_LETTER, CAPTION_LETTER = 21, 8.4, 5.8  # pixels
HALF_PAGE, KEY_BESIDE_FROM = 490, 620
PRESENTING_SCALE = 1.65
FONT, QUIET_INK, GRID = '"Source Sans", sans-serif', "#5C6370", "rgba(138,145,156,0.2)"
AXIS = {"fixedrange": True, "zeroline": False, "automargin": False, "gridcolor": GRID, "ticks": ""}
PERCENT = {"tickformat": ".0%"}


def figure(
    traces: list[dict[str, Any]], title: str, situation: str, key: str = "", **layout: Any
) -> go.Figure:
    """The situation is in the title, so a downloaded image explains itself.

    A `key` follows the title in place of a legend, which is slow to lay out.
    Plotly's checks of each property would take longer than the model does, so they are off.
    The colors are for white paper, and the page's style sheet suits them to a dark theme.
    """
    for name in {"xaxis", "yaxis"} | {name for name in layout if "axis" in name}:
        layout[name] = AXIS | {"showgrid": name.startswith("y")} | layout.get(name, {})
    # Fixed margins: to find its own, Plotly draws the figure twice.
    margin = {"l": 56, "r": 10, "t": 0, "b": 46, "pad": 8, "autoexpand": False}
    margin |= layout.pop("margin", {})
    words = {"title": title, "key": key, "situation": situation, "above": margin["t"]}
    text, top = _titled(words, HALF_PAGE)
    shared = {
        "template": {"layout": {}},  # or Plotly's own is copied in, which is slow
        "font": {"family": FONT, "color": QUIET_INK},
        "title": {"text": text, "font": {"size": 16, "color": INK}, "x": 0, "y": 1}
        | {"xanchor": "left", "yanchor": "top", "pad": {"t": TITLE_LINE, "l": 2}},
        "hoverlabel": {"bgcolor": "white", "bordercolor": NEUTRAL, "font": {"color": INK}},
        "modebar": {"bgcolor": faded(INK, 0), "color": NEUTRAL, "activecolor": BLUE},
        "meta": words,
        "margin": margin | {"t": top},
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        "showlegend": not key,
        "hovermode": "closest",
        "dragmode": False,
        "datarevision": 0,
    }
    plain = [{name: _listed(value) for name, value in trace.items()} for trace in traces]
    return go.Figure(plain, shared | layout, _validate=False)


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def fit_title(figure: go.Figure, width: float) -> int:
    """Plotly cuts a long line off, so break the title for this many pixels. Gives its height.

    Streamlit hands the browser's Plotly a copy of each figure after the figure itself. It is drawn
    again if it has a template, `meta`, packed arrays, no `datarevision` or no size.
    """
    layout = figure.layout
    layout.title.text, layout.margin.t = _titled(layout.meta, width)
    layout.template = layout.meta = None
    return int(layout.margin.t)


def _titled(words: dict[str, Any], width: float) -> tuple[str, int]:
    """The title's markup, and the margin that it needs."""

    def lines(text: str, letter: float) -> list[str]:
        return [escape(line, quote=False) for line in textwrap.wrap(text, int(width / letter))]

    title, key = lines(words["title"], TITLE_LETTER), small(words["key"])
    if words["key"] and width < KEY_BESIDE_FROM:
        title.append("")
    caption = lines(words["situation"], CAPTION_LETTER)
    text = f"<b>{'<br>'.join(title)}</b>{key}<br>{small('<br>'.join(caption))}"
    return text, words["above"] + 12 + TITLE_LINE * (len(title) + len(caption))


def small(markup: str) -> str:
    return f'<span style="font-size: 80%; font-weight: 400">{markup}</span>'


def swatch(glyph: str, color: str) -> str:
    return f'<span style="color: {color}; font-size: 120%">{glyph}</span>'


def key(swatches: dict[str, str]) -> str:
    return "".join(f"\u2003{marks} {SHORT_LABELS[option]}" for option, marks in swatches.items())


def enlarged(figure: go.Figure) -> go.Figure:
    """For a shared screen."""
    big, margin = {"size": 20}, figure.layout.margin
    figure.update_xaxes(tickfont=big, title_font=big).update_yaxes(tickfont=big, title_font=big)
    figure.update_traces(textfont_size=36, selector={"mode": "text"})
    return figure.update_layout(
        font=big,
        legend_font=big,
        title={"font": {"size": 25}, "pad": {"t": PRESENTING_SCALE * TITLE_LINE}},
        margin={side: PRESENTING_SCALE * margin[side] for side in "tbl"},
    )


def field_axis() -> dict[str, Any]:
    """The offense moves left to right."""
    ticks = list(range(10, 100, 10))
    labels = [spot(yardline, short=True).replace(" ", "<br>") for yardline in ticks]
    return {
        "tickvals": ticks,
        "ticktext": labels,
        "range": [99.5, 0.5],
        "showgrid": False,
        "tickangle": 0,
    }


def faded(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def band(x: Any, low: Any, high: Any, color: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": [*x, *list(x)[::-1]],
        "y": [*high, *list(low)[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": faded(color, 0.22),
        "hoverinfo": "skip",
        "showlegend": False,
    }


def line(x: Any, y: Any, name: str, color: str, **more: Any) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": list(x),
        "y": list(y),
        "name": name,
        "line": {"color": color, "width": 3, "dash": more.pop("dash", "solid")},
        "marker": {"color": color, "size": 8, "symbol": more.pop("symbol", "circle")},
        **more,
    }


def rule_at(axis: str, value: float, **style: Any) -> dict[str, Any]:
    """A line across the whole plot, at one value of the x or the y axis."""
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": value, f"{axis}1": value, f"{other}0": 0, f"{other}1": 1}
    return {"type": "line", f"{other}ref": "paper", **ends, "line": {"color": NEUTRAL, **style}}
