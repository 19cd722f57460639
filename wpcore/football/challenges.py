"""When a coach may challenge a ruling."""

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.state import GameState

# What was ruled on the field. Only the booth reviews any but the first.
RULINGS = {
    "play": "Any other play",
    "score": "A score",
    "turnover": "A turnover",
    "short": "A fourth down ruled short",
}
CHALLENGES, WITH_A_THIRD = 2, 3
THIRD_AFTER_ONE_WON = 2024  # before this season, both had to be won


def why_not(state: GameState, timeouts: int, ruling: str, used: int, won: int) -> str | None:
    """Why the rules allow no challenge before this snap, if they do not. The counts are ours."""
    if ruling not in RULINGS:
        raise StateError(f"ruling cannot be '{ruling}'. Give {', '.join(RULINGS)}.", "ruling")
    if used not in range(WITH_A_THIRD + 1):
        raise StateError(f"used cannot be '{used}'. Give 0 to {WITH_A_THIRD}.", "used")
    if won not in range(int(used) + 1):
        raise StateError(f"won cannot be '{won}'. Give no more than were used.", "won")
    earned = won >= (1 if (state.season or THIRD_AFTER_ONE_WON) >= THIRD_AFTER_ONE_WON else 2)
    reasons = {
        "Only the booth reviews a play in overtime.": state.quarter == rules.OVERTIME,
        "Only the booth reviews a play that began after the two-minute warning. If this one began "
        "before it, set the clock to 2:00.": state.quarter in (2, 4)
        and state.clock < rules.TWO_MINUTE_WARNING,
        f"Only the booth reviews {RULINGS[ruling].lower()}.": ruling != "play",
        "A challenge needs a timeout in hand.": not timeouts,
        "There is no challenge left.": used >= (WITH_A_THIRD if earned else CHALLENGES),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
