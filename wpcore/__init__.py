"""Fourth-down calls for NFL staffs, with how sure the data is.

Names are imported on first use, so that `wpcore --help` does not wait for XGBoost.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wpcore.advice.card.card import game_card as game_card
    from wpcore.advice.card.card import game_cards as game_cards
    from wpcore.advice.chart import decision_chart as decision_chart
    from wpcore.advice.clock import clock_call as clock_call
    from wpcore.advice.clock import timeout as timeout
    from wpcore.advice.compare import Snap as Snap
    from wpcore.advice.compare import compare as compare
    from wpcore.advice.decide import decide as decide
    from wpcore.advice.go_down import score_or_go_down as score_or_go_down
    from wpcore.advice.kickoffs import onside as onside
    from wpcore.advice.kickoffs import overtime_toss as overtime_toss
    from wpcore.advice.look_ahead import look_ahead as look_ahead
    from wpcore.advice.penalty import penalty as penalty
    from wpcore.advice.spend_timeout import challenge as challenge
    from wpcore.advice.spend_timeout import timeout_or_delay as timeout_or_delay
    from wpcore.advice.two_point import two_point as two_point
    from wpcore.advice.win_probability import win_probability as win_probability
    from wpcore.errors import WpcoreError as WpcoreError
    from wpcore.football.state import GameState as GameState
    from wpcore.models.bundle import load_model as load_model
    from wpcore.review.grade import grade as grade
    from wpcore.review.grade_tries import grade_tries as grade_tries

_HOMES = {
    "GameState": "football.state",
    "Snap": "advice.compare",
    "WpcoreError": "errors",
    "challenge": "advice.spend_timeout",
    "clock_call": "advice.clock",
    "compare": "advice.compare",
    "decide": "advice.decide",
    "decision_chart": "advice.chart",
    "game_card": "advice.card.card",
    "game_cards": "advice.card.card",
    "grade": "review.grade",
    "grade_tries": "review.grade_tries",
    "load_model": "models.bundle",
    "look_ahead": "advice.look_ahead",
    "onside": "advice.kickoffs",
    "overtime_toss": "advice.kickoffs",
    "penalty": "advice.penalty",
    "score_or_go_down": "advice.go_down",
    "timeout": "advice.clock",
    "timeout_or_delay": "advice.spend_timeout",
    "two_point": "advice.two_point",
    "win_probability": "advice.win_probability",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wpcore' has no attribute '{name}'")
    return getattr(import_module(f"wpcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
