"""The page's address: `GameState`'s fields, spelled its way, and the settings of the view."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from wpcore.advice.card.bands import BOOK, LAYOUTS, PERIODS
from wpcore.advice.card.card import LAST_WEEK, LONGEST_NAME
from wpcore.advice.card.chart import TITLES
from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.challenges import RULINGS
from wpcore.football.fouls import RESULTS, foul_name
from wpcore.football.line import LONGEST_LINE
from wpcore.football.notation import clock_text
from wpcore.football.sides import EDGES, SIDES, TWINS
from wpcore.football.state import GameState
from wpcore.football.tries import MOVES
from wpcore.models.bundle import offered_models
from wpcore.text.wording import Names

# What the dashboard opens on. A link that leaves one of these out means this value, for good.
OPENING_PLAY = {"yardline": 42, "yards_to_go": 2, "quarter": 3, "clock": 480, "lead": -3}
ALWAYS_WRITTEN = (*OPENING_PLAY, "timeouts", "opponent_timeouts", "spread")
# All that a fourth down's answer depends on, and so all that a pin keeps.
QUESTION = (*GameState.model_fields, *Names._fields)
# A state beside which any one field may take any value in its range.
_ROOMY = {
    "yardline": 99,
    "yards_to_go": 1,
    "quarter": 1,
    "clock": 0,
    "lead": 0,
    "overtime_possession": 1,
}


def _one_of(choices: Iterable[Any], cure: str = "") -> Callable[[str], Any]:
    def read(text: str) -> Any:
        spelled = {_spelled("", choice): choice for choice in choices}
        if text not in spelled:
            first, *_, last = spelled
            in_a_row = isinstance(choices, range)
            raise ValueError(cure or (f"{first} to {last}" if in_a_row else " or ".join(spelled)))
        return spelled[text]

    return read


def _name(text: str) -> str:
    return text[:LONGEST_NAME]


def _reading(text: str) -> tuple[int, ...]:
    """Of a live game: when it was read, the feed's own clock, and a checksum of the snap."""
    if not re.fullmatch(r"\d{1,10}-\d{1,3}-\d{1,4}", text):
        raise ValueError("one that the page wrote")
    return tuple(map(int, text.split("-")))


def _edge(name: str, text: str) -> Any:
    return read_one(name, text)


def _pin(text: str) -> dict[str, Any]:
    given = {name: value for name, value in parse_qsl(text) if name in QUESTION}
    pinned = {name: DEFAULTS[name] for name in QUESTION}
    pinned |= {name: read_one(name, value) for name, value in given.items()}
    GameState(**{name: pinned[name] for name in GameState.model_fields})
    return pinned


IN_THE_BOOK, KICKS = [*PERIODS, *TITLES], range(18, 81)
HALF_POINTS = [half / 2 for half in range(11)]
_SWITCH, _SEASON = _one_of((True, False)), _one_of(range(rules.FIRST_SEASON, 2101))
# Each setting of the view: its default, and what reads it.
VIEW: dict[str, tuple[Any, Callable[[str], Any]]] = {
    "model": ("default", lambda text: _one_of(offered_models())(text)),  # never a path
    **dict.fromkeys(Names._fields[1:], ("", _name)),
    "matchup": (None, _name),  # the schedule's id of a game, a dash, and the visitor's team
    "live": (None, _name),  # the same, with ESPN's id
    "reading": (None, _reading),
    # The defense's edges bear on nothing until it has the ball.
    **{TWINS[edge]: (0.0, partial(_edge, edge)) for edge in EDGES},
    "present": (False, _SWITCH),
    "pin": (None, _pin),
    "by_score": (False, _SWITCH),
    "shade": ("sure", _one_of(("sure", "gain", "both", "coaches"))),
    "down": (3, _one_of(range(1, 5))),
    "seconds": (None, _one_of(range(2 * rules.QUARTER_SECONDS + 1))),
    "timeouts_then": (None, _one_of(range(rules.TIMEOUTS + 1))),
    "opponent_timeouts_then": (None, _one_of(range(rules.TIMEOUTS + 1))),
    "ask": ("timeout", _one_of(("timeout", "snap", "score", "delay", "onside", "toss"))),
    "side": ("offense", _one_of(SIDES)),
    "running": (False, _SWITCH),
    "result": ("gain", _one_of(RESULTS)),
    "gain": (0, _one_of(range(-99, 100))),
    # Of a flag. What is unset is as the foul has it.
    "foul": (None, foul_name),
    "against": (None, _one_of(SIDES)),
    "yards": (None, _one_of(range(100))),
    "foul_at": (None, _one_of(range(-110, 111))),
    "kick_yards": (0, _one_of(range(100))),
    **dict.fromkeys(("automatic_first_down", "loss_of_down"), (None, _SWITCH)),
    **dict.fromkeys(("spot_foul", "after_play"), (None, _SWITCH)),
    **dict.fromkeys(("on_run", "on_return"), (False, _SWITCH)),
    "moved": (0, _one_of(MOVES)),
    "challenge": (False, _SWITCH),
    "chance": (0.5, _one_of([share / 100 for share in range(101)], "0 to 1, such as 0.6")),
    "ruling": ("play", _one_of(RULINGS)),
    "compare": (False, _SWITCH),
    "first": ("", lambda text: text[:LONGEST_LINE]),
    "second": ("", lambda text: text[:LONGEST_LINE]),
    "first_theirs": (False, _SWITCH),
    "second_theirs": (False, _SWITCH),
    "team": ("", _name),
    "opponent": ("", _name),
    "period": (next(iter(PERIODS)), _one_of(IN_THE_BOOK)),
    "layout": (BOOK, _one_of(LAYOUTS)),
    "week": (None, _one_of(range(1, LAST_WEEK + 1))),
    **dict.fromkeys(("end_1", "end_2"), ("", _name)),
    **dict.fromkeys(("longest_1", "longest_2"), (None, _one_of(KICKS))),
    "least_gain": (0.0, _one_of(HALF_POINTS)),
    "game": (None, _name),
    "game_team": (None, _name),
    "by": ("coach", _one_of(("coach", "team"))),
    "least_games": (None, _one_of(range(1, 1000))),
    "counted_gain": (None, _one_of(HALF_POINTS)),
    "scout": (None, _name),
    "when": ("all", _one_of(("all", "leading", "tied", "trailing"))),
    "first_season": (None, _SEASON),
    "last_season": (None, _SEASON),
}
DEFAULTS = GameState(**OPENING_PLAY).model_dump() | {name: v[0] for name, v in VIEW.items()}


def read(parameters: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The settings that a link gives, and a sentence for each parameter that was ignored."""
    settings, ignored = {}, []
    for name, text in parameters.items():
        try:
            settings[name] = read_one(name, text)
        except StateError as error:
            ignored.append(f"Ignored in the link: {'the pin, whose ' * (name == 'pin')}{error}")
    return settings, ignored


def read_one(name: str, text: Any) -> Any:
    if name in GameState.model_fields:
        return getattr(GameState(**_ROOMY | {name: text}), name)
    if name not in VIEW:
        raise StateError(f"{name[:40]} is not a setting.")
    try:
        return VIEW[name][1](text)
    except StateError:
        raise
    except ValueError as choices:
        raise StateError(f"{name} cannot be '{text[:40]}'. Give {choices}.") from None


def write(settings: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: _spelled(name, value)
        for name, value in settings.items()
        if name in ALWAYS_WRITTEN or value != DEFAULTS[name]
    }


def query(settings: Mapping[str, Any]) -> str:
    return urlencode(write(settings), safe=":")


def _spelled(name: str, value: Any) -> str:
    if name == "clock":
        return clock_text(value)
    if name == "pin":
        return query(value)
    if name == "reading":
        return "-".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)
