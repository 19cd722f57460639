"""Phrases for the quarter and the time left."""

from wpcore.football import rules
from wpcore.football.line.phrases.parts import NTH, Phrases, gives
from wpcore.football.notation import Said

_LEFT = r"(?: (?:left|to go))"
_COLON = rf"(\d{{0,2}}):([0-5]\d){_LEFT}?"
_QUARTER = rf"(?:the )?(?:{NTH}(?: ?(?:q|quarter))?|(?:q|quarter) ?(\d))"
PERIOD = rf"(?:{_QUARTER}|(?:the |this )?(game|regulation|2nd half|(?:1st )?half|halftime|ot))"
_LAST_QUARTER_OF = {"half": 2, "1st half": 2, "halftime": 2, "ot": rules.OVERTIME}  # else the 4th


def quarter(nth: str | None, number: str | None, name: str | None = None) -> Said:
    """From `PERIOD`'s groups. Time that is left in a half or the game is in its last quarter."""
    return {"quarter": int(nth or number or _LAST_QUARTER_OF.get(name or "", 4))}


def bare_clock(number: str) -> Said:
    """With no unit, 5 is minutes, and 45 can only be seconds."""
    return _clock(number) if int(number) <= rules.QUARTER_SECONDS // 60 else _clock(0, number)


def _clock(minutes: float | str | None, seconds: str | None = None) -> Said:
    return {"clock": round(60 * float(minutes or 0)) + int(seconds or 0)}


# Each of these may go on with a `PERIOD`, as in "left in the half".
TIMES: Phrases = {
    _COLON: _clock,
    rf"(1[0-4]|\d) ([1-5]\d){_LEFT}": _clock,  # spoken: "twelve forty to go"
    rf"(\d*\.?\d+) minutes(?:(?: and| ,)? (\d\d?) seconds)?{_LEFT}?": _clock,
    rf"(\d\d?) minutes(?: and)? (\d\d?){_LEFT}": _clock,
    rf"a minutes(?:(?: and)? (\d\d?)(?: seconds)?)?{_LEFT}?": lambda seconds: _clock(1, seconds),
    rf"a minutes and a half{_LEFT}?": lambda: _clock(1.5),
    rf"half a minutes{_LEFT}?": lambda: _clock(0.5),
    rf"(\d+)(?: seconds|s| ticks?){_LEFT}?": lambda seconds: _clock(0, seconds),
    rf"(\d\d?)m(?: ?(\d\d?)s)?{_LEFT}?": _clock,
    r"(?:the )?2 minutes warning": lambda: {"clock": rules.TWO_MINUTE_WARNING},
}
CLOCKS: Phrases = TIMES | {
    r"(?:q|quarter) ?(\d)|(\d)(?:st|nd|rd|th)? ?(?:q|quarter|qtr)": gives("quarter", read=int),
    rf"(?:in|of) {_QUARTER}": quarter,
    r"\d?ot\d?": lambda: {"quarter": rules.OVERTIME},
    rf"(\d\d?){_LEFT} in {PERIOD}": lambda number, *period: bare_clock(number) | quarter(*period),
    rf"{_COLON}(?: ,)? {NTH}": lambda minutes, seconds, nth: (
        _clock(minutes, seconds) | {"quarter": int(nth)}
    ),
    rf"{NTH}(?: ,)? {_COLON}": lambda nth, minutes, seconds: (
        _clock(minutes, seconds) | {"quarter": int(nth)}
    ),
    rf"(?:start|beginning|top|1st play) of {_QUARTER}": lambda *which: (
        quarter(*which) | {"clock": rules.QUARTER_SECONDS}
    ),
    r"(?:(\d)(?:st|nd|rd|th)?|later) (?:possession|drive)": lambda which: {
        "overtime_possession": min(int(which or 3), 3)
    },
}
