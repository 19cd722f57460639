"""The page's address: `GameState`'s fields, spelled its way, and a few settings of the view."""

from collections.abc import Mapping
from typing import Any

from wpcore.errors import StateError
from wpcore.models.bundle import offered_models
from wpcore.state import GameState, clock_text

# What the dashboard opens on. A link that leaves one of these out means this value, for good.
OPENING_PLAY = {"yardline": 42, "yards_to_go": 2, "quarter": 3, "clock": 480, "lead": -3}
ALWAYS_WRITTEN = (*OPENING_PLAY, "timeouts", "opponent_timeouts", "spread")
VIEW = {"model": "default", "down": 3, "present": False}
DEFAULTS = GameState(**OPENING_PLAY).model_dump() | VIEW
# A state beside which any one field may take any value in its range.
_ROOMY = {
    "yardline": 99,
    "yards_to_go": 1,
    "quarter": 1,
    "clock": 0,
    "lead": 0,
    "overtime_possession": 1,
}


def read(parameters: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The settings that a link gives, and a sentence for each parameter that was ignored."""
    settings, ignored = {}, []
    for name, text in parameters.items():
        try:
            settings[name] = read_one(name, text)
        except StateError as error:
            ignored.append(f"Ignored in the link: {error}")
    return settings, ignored


def read_one(name: str, text: str) -> Any:
    if name in GameState.model_fields:
        return getattr(GameState(**_ROOMY | {name: text}), name)
    if name not in VIEW:
        raise StateError(f"{name[:40]} is not a setting.")
    choices = {
        "model": {model: model for model in offered_models()},  # never a path
        "down": {"1": 1, "2": 2, "3": 3},
        "present": {"true": True, "false": False},
    }[name]
    assert isinstance(choices, dict)
    if text not in choices:
        raise StateError(f"{name} cannot be '{text[:40]}'. Give {' or '.join(choices)}.")
    return choices[text]


def write(settings: Mapping[str, Any]) -> dict[str, str]:
    def spelled(name: str, value: Any) -> str:
        if name == "clock":
            return clock_text(value)
        if isinstance(value, bool):
            return str(value).lower()
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    return {
        name: spelled(name, value)
        for name, value in settings.items()
        if name in ALWAYS_WRITTEN or value != DEFAULTS[name]
    }
