"""One flag as a user gives it: which foul, by whom, where, and on what play."""

from typing import Any, NamedTuple

from wpcore.errors import StateError
from wpcore.football import rules
from wpcore.football.fouls import (
    ANY_PLAY,
    AT_THE_LINE,
    AT_THE_SPOT,
    BLOCKING_YARDS,
    DEFENSE,
    EITHER,
    FOULS,
    IN_A_RUN,
    IN_THE_PLAY,
    NO_SNAP,
    OFFENSE,
    OFFENSES_YARDS,
    PAST_THE_LINE,
    PERSONAL,
    PERSONAL_YARDS,
    RESULTS,
    RETURNED,
    Foul,
    either_may_commit,
    foul_name,
)
from wpcore.football.sides import SIDES


class Flag(NamedTuple):
    """One foul, on one play. Distances are from the line of scrimmage, and downfield is more."""

    foul: Foul
    against: str
    result: str = "gain"  # one of `ANY_PLAY`
    gain: int = 0  # where the ball ended up, after any return
    foul_at: int = 0
    on_run: bool = False  # it came on a run, or after the catch
    on_return: bool = False  # it came after the defense had the ball
    kick_yards: int | None = None  # where a punt came down, if it came while that was in the air
    running: bool = False  # the clock was

    @property
    def by_returners(self) -> bool:
        """Whether the defense fouled with the ball won, or as good as won while a kick flew."""
        if self.against != DEFENSE or self.result not in RETURNED:
            return False
        may_be = self.foul.by != DEFENSE and self.foul.kind in IN_A_RUN
        return self.on_return or (may_be and (self.result != "takeaway" or self.foul.by == OFFENSE))


def read_flag(
    *,
    foul: str | None = None,
    against: str | None = None,
    yards: int | None = None,
    result: str = "gain",
    gain: int = 0,
    foul_at: int | None = None,
    after_play: bool | None = None,
    automatic_first_down: bool | None = None,
    loss_of_down: bool | None = None,
    spot_foul: bool | None = None,
    on_run: bool = False,
    on_return: bool = False,
    kick_yards: int | None = None,
    running: bool = False,
    may_punt: bool = False,
) -> Flag:
    """A checked flag, from `penalty`'s keywords. Each that is given outranks the foul's own.

    `may_punt` is whether the snap was one that teams punt on, which settles what a turnover was.
    """
    _check("against", against, (None, *SIDES), "offense or defense")
    _check("result", result, RESULTS, ", ".join(RESULTS))
    _check("yards", yards, (None, *range(rules.FIELD)), "whole yards from 0 to 99")
    _check("kick_yards", kick_yards, (None, *range(rules.FIELD)), "whole yards from 0 to 99")
    _check("gain", gain, range(-rules.FIELD, rules.FIELD + 1), "whole yards from -100 to 100")
    _check("foul_at", foul_at, (None, *range(-110, 111)), "whole yards from -110 to 110")

    name = None if foul is None else foul_name(foul)
    if name:
        rule = FOULS[name]
    elif yards is None:
        raise StateError("foul is required. Name it, or give its yards and who it is against.")
    else:
        rule = _by_its_yards(int(yards), against, automatic_first_down)
    result = _result(result, rule, name, may_punt and gain > 0)
    after_play = rule.after_play if after_play is None else bool(after_play)
    against = _offender(against, rule, name, result, after_play)

    kind = rule.kind
    if spot_foul:  # an offense is not given the ball where it fouled, so that one is walked off
        kind = IN_THE_PLAY if against == OFFENSE and (foul_at or 0) > 0 else AT_THE_SPOT
    elif spot_foul is not None and kind == AT_THE_SPOT:
        kind = AT_THE_LINE
    if kind == AT_THE_SPOT and foul_at is None and yards is not None:
        foul_at, yards = yards if against == DEFENSE else -yards, 0
    if yards is None:
        yards = OFFENSES_YARDS.get(name or "", rule.yards) if against == OFFENSE else rule.yards
    if automatic_first_down is None:
        automatic_first_down = rule.first_down or kind == AT_THE_SPOT
    if loss_of_down is None:  # a second pass from behind the line does not cost it
        loss_of_down = rule.loss_of_down and (kind != PAST_THE_LINE or (foul_at or 0) >= 0)
    rule = rule._replace(
        yards=int(yards),
        kind=kind,
        first_down=bool(automatic_first_down) and against == DEFENSE,
        loss_of_down=bool(loss_of_down) and against == OFFENSE,
        after_play=after_play,
    )
    # A foul just where the play ended was on the runner.
    when = bool(on_run) or foul_at == gain, bool(on_return) and result in RETURNED
    kicked = int(kick_yards) if kick_yards and result == "punt" else None
    return Flag(rule, against, result, int(gain), int(foul_at or 0), *when, kicked, bool(running))


def bears_on(flag: Flag) -> list[str]:
    """The keywords that can change what follows from this flag, beyond those that its name sets."""
    foul, kind, live = flag.foul, flag.foul.kind, not flag.foul.after_play
    was_play = not live or (kind != NO_SNAP and foul.plays != ("gain",))
    in_play = live and kind in (IN_THE_PLAY, PERSONAL)
    on_offense, by_runners = flag.against == OFFENSE, flag.result == "gain" or flag.by_returners
    matters = {
        "against": either_may_commit(foul, flag.result),
        "result": was_play and len(foul.plays) > 1,
        "gain": was_play and not flag.result.startswith("fg"),
        "foul_at": (live and kind in (AT_THE_SPOT, PAST_THE_LINE))
        or (in_play and by_runners and (on_offense or flag.by_returners)),
        "kick_yards": live and flag.by_returners and flag.result == "punt",
        "on_run": live and kind == IN_THE_PLAY and not on_offense and flag.result == "gain",
        "on_return": in_play and flag.result == "takeaway" and foul.by == EITHER,
        "after_play": not live or (kind == PERSONAL and foul.by == EITHER),
        "running": kind == NO_SNAP,
    }
    return [name for name, does in matters.items() if does]


def _by_its_yards(yards: int, against: str | None, first_down: bool | None) -> Foul:
    """A foul with no name. One that gives the kickers a first down is no foul on the return."""
    by = DEFENSE if against == DEFENSE and first_down else EITHER
    if yards == PERSONAL_YARDS:
        return Foul(yards, PERSONAL, by)
    if yards == BLOCKING_YARDS and against == DEFENSE and not first_down:
        return Foul(yards, IN_THE_PLAY, OFFENSE, first_down=False)  # a blocker's
    return Foul(yards, IN_THE_PLAY, DEFENSE if against == DEFENSE else by, first_down=False)


def _result(result: str, foul: Foul, name: str | None, like_a_punt: bool) -> str:
    if result == "turnover":
        punted = "punt" in foul.plays and (like_a_punt or "takeaway" not in foul.plays)
        result = "punt" if punted else "takeaway"
    if result not in foul.plays:
        raise StateError(
            f"result cannot be '{result}' with {name}. Give {' or '.join(foul.plays)}.", "result"
        )
    return result


def _offender(
    against: str | None, foul: Foul, name: str | None, result: str, after_play: bool
) -> str:
    if against is None:
        if not name or foul.by == EITHER or (either_may_commit(foul, result) and result == "punt"):
            where = "" if foul.by == EITHER else " on a punt"
            why = f"Either team can commit {name}{where}. " if name else ""
            raise StateError(f"against is required. {why}Give offense or defense.", "against")
        return foul.by
    # A defender too can block wrongly, line up wrongly for a kick, or spike a ball that he won.
    on_any_play = foul.by == OFFENSE and foul.plays == ANY_PLAY
    rarely = foul.kind == PERSONAL or (result != "gain" and (foul.kind != NO_SNAP or after_play))
    either = either_may_commit(foul, result) or (on_any_play and rarely)
    if name and against != foul.by and not either:
        raise StateError(f"against cannot be '{against}': {name} is the {foul.by}'s.", "against")
    return against


def _check(name: str, given: Any, allowed: Any, cure: str) -> None:
    if given not in allowed:
        raise StateError(f"{name} cannot be '{str(given)[:40]}'. Give {cure}.", name)
