"""Fourth-down calls for NFL staffs, with how sure the data is.

Names are imported on first use, so that `wpcore --help` does not wait for XGBoost.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wpcore.advice.chart import decision_chart as decision_chart
    from wpcore.advice.decide import decide as decide
    from wpcore.advice.first_downs import win_probability as win_probability
    from wpcore.advice.look_ahead import look_ahead as look_ahead
    from wpcore.advice.two_point import two_point as two_point
    from wpcore.errors import WpcoreError as WpcoreError
    from wpcore.football.state import GameState as GameState
    from wpcore.models.bundle import load_model as load_model
    from wpcore.review.grade import grade as grade

_HOMES = {
    "GameState": "football.state",
    "WpcoreError": "errors",
    "decide": "advice.decide",
    "decision_chart": "advice.chart",
    "grade": "review.grade",
    "load_model": "models.bundle",
    "look_ahead": "advice.look_ahead",
    "two_point": "advice.two_point",
    "win_probability": "advice.first_downs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wpcore' has no attribute '{name}'")
    return getattr(import_module(f"wpcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
