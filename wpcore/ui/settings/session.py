"""One visitor's settings: the situation, from the offense's side, and the view.

This record is the only place where they live. Only what the visitor does changes it, and drawing
a page never does.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from wpcore.errors import BundleError
from wpcore.football import overtime, rules, teams
from wpcore.football.notation import clock_text
from wpcore.football.sides import EDGES, SPECIALISTS, TWINS, other_side
from wpcore.football.state import GameState
from wpcore.models.bundle import load_model, offered_models
from wpcore.models.model import Model
from wpcore.text.wording import Names
from wpcore.ui import visitor
from wpcore.ui.settings import link

NAMED = ("kicker", "punter", "opponent_kicker", "opponent_punter")  # each has a `_name` too
OUR_TEAM = (*SPECIALISTS, "kicker_name", "punter_name", *EDGES)
BOTH_TEAMS = (*OUR_TEAM, *(TWINS[name] for name in OUR_TEAM))
THE_DAY = ("roof", "wind", "temperature", "altitude", "over_under")
THE_GAME = ("team", "opponent", "spread", "season", "playoffs", "matchup")
TIMEOUTS = ("timeouts", "opponent_timeouts")
UNTIL_FOURTH = ("seconds", "timeouts_then", "opponent_timeouts_then")  # the look-ahead's own
ANY_DOWN = ("clock", "penalty")
PAGES_OF_DOWN = {True: ("decision", "chart", *ANY_DOWN), False: ("look_ahead", *ANY_DOWN)}  # if 4th
TRIMMED = {
    "yards_to_go": "Yards to go is now {}: it is goal to go.",
    "clock": "The clock is now {}, the length of this overtime.",
    "timeouts": "The offense's timeouts are now {}, all that overtime allows.",
    "opponent_timeouts": "The defense's are now {}, all that overtime allows.",
}


def settings() -> Mapping[str, Any]:
    return visitor.current().settings


def our_ball() -> bool:
    return bool(settings()["side"] == "offense")


def ours() -> Mapping[str, Any]:
    """The settings from the visitor's own side."""
    return settings() if our_ball() else other_side(settings())


def as_shown() -> Mapping[str, Any]:
    """With what the page took for the settings that are unset, so that a link reopens it."""
    return {**settings(), **visitor.current().implied}


def imply(**taken: Any) -> None:
    visitor.current().implied |= taken


def fields(of: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """With the season filled in, so that no answer rests on one that is not shown."""
    given = {name: (of or settings())[name] for name in GameState.model_fields}
    return given | {"season": given["season"] or rules.current_season()}


def state(of: Mapping[str, Any] | None = None) -> GameState:
    """It raises if the sidebar holds something that only the user can put right."""
    return GameState(**fields(of))


def model(of: Mapping[str, Any] | None = None) -> Model:
    return load_model(offered_models().get((of or settings())["model"], "default"))


def names(of: Mapping[str, Any] | None = None) -> Names:
    return Names(*((of or settings())[name] for name in Names._fields))


def players(role: str) -> dict[str, dict[str, Any]]:
    """The kickers or the punters that the model has rated, by the name that a link gives."""
    rated = model().specialists[role.removeprefix("opponent_")]
    return {known_as(player): player for player in rated}


def known_as(player: Mapping[str, Any]) -> str:
    return f"{player['name']} of {player['team']}"


def ratings(role: str, player: Mapping[str, Any]) -> dict[str, float]:
    """The fields that a player sets. An older model's kickers have no leg."""
    leg = {role.replace("kicker", "leg"): player.get("leg", 0.0)} if "kicker" in role else {}
    return {role: player.get("rating", 0.0)} | leg


def game_and_team(setting: str) -> tuple[str, str]:
    """Of `matchup` or `live`: the game's id, and the team whose side the visitor takes."""
    game, _, team = (settings()[setting] or "").partition("-")
    return game, team


def presenting() -> bool:
    return bool(settings()["present"])


def begin(start: Mapping[str, Any], given: Collection[str]) -> None:
    """Take a link's settings. Only those that it gave are worth a word if they must be mended."""
    visitor.current().settings = dict(start)
    _mend(given, quietly=start.keys() - set(given))


def change(**changes: Any) -> None:
    now, kept = visitor.current().settings, visitor.current().kept
    was_overtime = now["quarter"] == rules.OVERTIME
    is_overtime = changes.get("quarter", now["quarter"]) == rules.OVERTIME
    # Overtime may trim the timeouts, and gives them back when the user leaves it.
    if was_overtime and not is_overtime:
        changes = kept.pop("regulation_timeouts", {}) | changes
    elif is_overtime and not was_overtime:
        kept["regulation_timeouts"] = {name: now[name] for name in TIMEOUTS}
    elif is_overtime:  # under other rules, what was full is still full
        before, after = _limits(now), _limits(now | changes)
        changes = {n: after[n] for n in (*TIMEOUTS, "clock") if now[n] == before[n]} | changes
    for role in NAMED:
        if changes.get(f"{role}_name") == "" and now[f"{role}_name"]:
            changes = ratings(role, {}) | changes
    if changes.keys() & {"down", "quarter", "clock"}:
        changes = dict.fromkeys(UNTIL_FOURTH) | changes
    now.update(changes)
    _mend(given=changes)


def change_ours(**changes: Any) -> None:
    """From the visitor's own side."""
    change(**changes if our_ball() else other_side(changes))


def choose_team(code: str) -> None:
    """The visitor's own team, which his browser then remembers."""
    change(game_team=code)
    if code in teams.CODES:
        visitor.current().kept["team"] = code


def on_side(side: str) -> dict[str, Any]:
    """The changes that put the visitor's team on offense or on defense.

    With no team named, it is the same snap from the other sideline. With one, the ball changes
    hands, and each team keeps its own score, timeouts, kicker and end of the field.
    """
    now = settings()
    if side == now["side"] or not (now["team"] or now["opponent"]):
        return {"side": side}
    turned = other_side(now)
    return {name: turned[name] for name in now if turned[name] != now[name]} | {"side": side}


def load(play: GameState, **view: Any) -> None:
    """Open another play. It brings its own teams, day and rules, and the visitor is told."""
    now = settings()
    changes = _cleared() | play.model_dump() | {"side": "offense"} | view
    if any(now[name] not in (link.DEFAULTS[name], changes[name]) for name in BOTH_TEAMS + THE_DAY):
        visitor.tell("This play has its own weather and specialists, so your adjustments are off.")
    change(**changes)


def reset() -> None:
    """Two even teams with no names, on an ordinary day."""
    change(**_cleared())


def show_down(down: int) -> None:
    """Set the down, and leave a page that is not for it."""
    change(down=down)
    if visitor.current().page not in PAGES_OF_DOWN[down == 4]:
        visitor.go_to("decision" if down == 4 else "look_ahead")


def _cleared() -> dict[str, Any]:
    return {n: link.DEFAULTS[n] for n in (*BOTH_TEAMS, *THE_DAY, *THE_GAME, "live", "reading")}


def _limits(now: Mapping[str, Any]) -> dict[str, int]:
    seconds, timeouts = overtime.period(now["quarter"], now["season"], now["playoffs"])
    return {"yards_to_go": now["yardline"], "clock": seconds, **dict.fromkeys(TIMEOUTS, timeouts)}


def _mend(given: Collection[str], quietly: Collection[str] = ()) -> None:
    """Bring each field within what the others allow, and say so. A score is never changed."""
    now = visitor.current().settings
    for name, most in _limits(now).items():
        if now[name] > most:
            now[name] = most
            if name not in quietly:
                visitor.tell(TRIMMED[name].format(clock_text(most) if name == "clock" else most))
    if now["quarter"] != rules.OVERTIME:
        now["overtime_possession"] = None  # the next overtime asks again
    for role in NAMED:
        if name := now[f"{role}_name"]:
            with suppress(BundleError):  # the page says what is wrong with the model
                player = players(role).get(name)
                rated = ratings(role, player) if player else {}
                now.update({field: value for field, value in rated.items() if field not in given})
                # A name stands only beside its own ratings.
                if not player or any(now[field] != value for field, value in rated.items()):
                    now[f"{role}_name"] = ""
