"""The look that every figure shares."""

from typing import Any, NamedTuple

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
COLORS.update(play="#009E73", spike="#56B4E9", kneel="#9B6BD3", timeout="#D9772B", wait="#3B82D6")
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
PRESENTING_SCALE = 1.65
FONT, QUIET_INK, GRID = '"Source Sans", sans-serif', "#5C6370", "rgba(138,145,156,0.2)"
AXIS = {"fixedrange": True, "zeroline": False, "automargin": False, "gridcolor": GRID, "ticks": ""}
PERCENT = {"tickformat": ".0%"}


class Chart(NamedTuple):
    """A figure, and the words above it. The page sets those, so that they wrap to any width."""

    figure: go.Figure
    title: str
    situation: str
    key: str  # markup, in place of a legend, which is slow to lay out


def chart(
    traces: list[dict[str, Any]], title: str, situation: str, key: str = "", **layout: Any
) -> Chart:
    """From Plotly's traces and any layout beside the shared look.

    Plotly's checks of each property would take longer than the model does, so they are off.
    The colors are for white paper, and the page's style sheet suits them to a dark theme.
    Streamlit has the browser draw a figure twice if it has a template, packed arrays or no
    `datarevision`.
    """
    for name in {"xaxis", "yaxis"} | {name for name in layout if "axis" in name}:
        layout[name] = AXIS | {"showgrid": name.startswith("y")} | layout.get(name, {})
    # Fixed margins: to find its own, Plotly draws the figure twice.
    margin = {"l": 56, "r": 10, "t": 8, "b": 46, "pad": 8, "autoexpand": False}
    shared = {
        "template": {"layout": {}},  # or Plotly's own is copied in, which is slow
        "font": {"family": FONT, "color": QUIET_INK},
        "hoverlabel": {"bgcolor": "white", "bordercolor": NEUTRAL, "font": {"color": INK}},
        "margin": margin | layout.pop("margin", {}),
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        "showlegend": not key,
        "hovermode": "closest",
        "dragmode": False,
        "datarevision": 0,
    }
    plain = [{name: _listed(value) for name, value in trace.items()} for trace in traces]
    figure = go.Figure(plain, shared | layout, _validate=False)
    figure.layout.template = None
    return Chart(figure, title, situation, key)


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def swatch(glyph: str, color: str) -> str:
    return f'<span style="color: {color}; font-size: 120%">{glyph}</span>'


def key(swatches: dict[str, str]) -> str:
    return "\u2003".join(f"{marks}\u00a0{SHORT_LABELS[name]}" for name, marks in swatches.items())


def enlarged(figure: go.Figure) -> go.Figure:
    """For a shared screen."""
    big, margin = {"size": 20}, figure.layout.margin
    figure.update_xaxes(tickfont=big, title_font=big).update_yaxes(tickfont=big, title_font=big)
    return figure.update_layout(
        font=big, legend_font=big, margin={side: PRESENTING_SCALE * margin[side] for side in "tbl"}
    )


def field_axis(ours: bool = True) -> dict[str, Any]:
    """The offense moves left to right. The sides are named from ours."""
    ticks = list(range(10, 100, 10))
    labels = [spot(yardline, short=True, ours=ours).replace(" ", "<br>") for yardline in ticks]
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
