"""Fourth-down calls for NFL staffs, with how sure the data is.

Names are imported on first use, so that `wpcore --help` does not wait for XGBoost.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wpcore.decisions.chart import decision_chart as decision_chart
    from wpcore.decisions.decide import decide as decide
    from wpcore.decisions.first_downs import win_probability as win_probability
    from wpcore.decisions.grade import grade as grade
    from wpcore.decisions.look_ahead import look_ahead as look_ahead
    from wpcore.decisions.two_point import two_point as two_point
    from wpcore.errors import WpcoreError as WpcoreError
    from wpcore.models.bundle import load_model as load_model
    from wpcore.state import GameState as GameState

_HOMES = {
    "GameState": "state",
    "WpcoreError": "errors",
    "decide": "decisions.decide",
    "decision_chart": "decisions.chart",
    "grade": "decisions.grade",
    "load_model": "models.bundle",
    "look_ahead": "decisions.look_ahead",
    "two_point": "decisions.two_point",
    "win_probability": "decisions.first_downs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wpcore' has no attribute '{name}'")
    return getattr(import_module(f"wpcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
