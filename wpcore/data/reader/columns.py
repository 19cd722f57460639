"""The names that people give a file's columns, and which column plays which role."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from wpcore.errors import ColumnError

Chosen: TypeAlias = Mapping[str, Any]  # a user's own choices: role to column name, or to None


class Role(NamedTuple):
    """Where a file has several of a role's names, the first is read. Its own name comes first."""

    label: str
    names: str = ""  # with one meaning
    everyday: str = ""  # which may head something else, so their cells must fit: see `fits`


# `total` is not here: it is a betting line to some and the final score to others, and both fit.
ROLES = {
    "down": Role("Down", "start.down, down & distance, down & dist, d&d", "dn, dwn"),
    "yards_to_go": Role("Yards to go", "ydstogo, to go, start.distance", "ytg, dist, distance"),
    "down_and_distance": Role(
        "Down and distance: 4th & 2", "down distance text, start.downDistanceText"
    ),
    "yardline_100": Role(
        "Yards to the end zone", "yards to goal, yards to end zone, start.yardsToEndzone"
    ),
    "yardline": Role("Yard line: OWN 35, or yards to the end zone"),
    "ball_on": Role(
        "Ball on: OWN 35, or -35",
        "yard ln, yd ln, yd line, yrdln, field position, field pos, ball placement",
        "spot, los, line of scrimmage",
    ),
    "spot_in_words": Role("The spot in words: KC 35", "possession text, start.possessionText"),
    "marker": Role("Yard marker, 1 to 50", "yardline fixed, yardline number", "marker"),
    "side": Role(
        "Side of the field",
        "side of field, yardline side, yardline direction, territory, own/opp, own or opp",
        "side, field side",
    ),
    "from_own_goal": Role("Yards from the own goal line", "yards from own goal"),
    "from_home_goal": Role("Yards from the home team's goal line", "start.yardLine"),
    "quarter": Role("Quarter", "qtr, period.number", "q, period"),
    "clock": Role("Clock: 10:28, or seconds", "quarter_seconds_remaining, clock.displayValue"),
    "game_seconds_remaining": Role("Seconds left in the game"),
    "half_seconds_remaining": Role("Seconds left in the half"),
    "game_clock": Role("Clock: 10:28 only", "", "game_clock, time left, time remaining, time"),
    "minute": Role("The clock's minutes", "", "minute, minutes, min"),
    "second": Role("The clock's seconds", "", "second, seconds, sec"),
    "lead": Role(
        "The offense's lead",
        "score_differential, pos_score_diff_start",
        "score diff, score difference, pos_score_diff",
    ),
    "home_lead": Role("The home team's lead", "", "home margin"),
    "offense_score": Role("The offense's score", "posteam_score, off score"),
    "defense_score": Role("The defense's score", "defteam_score, def score"),
    "our_score": Role("Our score", "own score", "team score, us, score"),
    "their_score": Role("Their score", "opp score, opponent score", "them"),
    "home_score": Role(
        "The home team's score", "pre snap home score", "home_score, home team score"
    ),
    "away_score": Role(
        "The away team's score",
        "pre snap visitor score",
        "away_score, away team score, visitor score",
    ),
    "timeouts": Role(
        "The offense's timeouts",
        "posteam_timeouts_remaining, offense timeouts, off timeouts, our timeouts, own timeouts, "
        "timeouts left, timeouts remaining",
        "tos, tos left, to left, our tos, our to",
    ),
    "opponent_timeouts": Role(
        "The defense's timeouts",
        "defteam_timeouts_remaining, defense timeouts, def timeouts, their timeouts, opp timeouts, "
        "opp timeouts left, opponent timeouts left",
        "opp tos, opp to, their tos, their to",
    ),
    "home_timeouts": Role("The home team's timeouts", "home_timeouts_remaining"),
    "away_timeouts": Role("The away team's timeouts", "away_timeouts_remaining"),
    "spread": Role("The offense's spread", "", "point spread"),
    "spread_line": Role("Points that the home team is favored by"),
    "over_under": Role("Over/under", "total_line", "o/u"),
    "actual": Role("What was done"),
    "your_actual": Role("What was done, in your own words"),
    "decision": Role("What was decided", "", "decision, choice, did"),
    "play_type": Role("Play type", "type.text"),
    "desc": Role("The play in words", "play description, play text", "description, text"),
    "game_id": Role("Game", "game"),
    "label": Role("A name for the play", "play name"),
    "posteam": Role(
        "The team with the ball",
        "offense, offense team, off team, possession team, possession, team",
    ),
    "defteam": Role("The team on defense", "defense, defense team, defensive team, opponent, opp"),
    "home_team": Role("Home team", "home team abbr"),
    "away_team": Role("Away team", "visitor team, visitor team abbr"),
    "odk": Role("Offense, defense or kicking"),
    "season": Role("Season", "season year"),
    "date": Role("Date", "game_date, gameday"),
    "week": Role("Week", "wk"),
    "playoffs": Role("Playoffs", "", "playoff, postseason"),
    "season_type": Role("REG or POST", "game_type"),
    "overtime_possession": Role("Which possession of overtime", "ot possession"),
    "receives_second_half": Role("The offense receives the second half"),
    "home_opening_kickoff": Role("The home team received the opening kickoff"),
    "roof": Role("Roof"),
    "wind": Role("Wind, in mph", "wind mph, wind speed"),
    "temperature": Role("Temperature, in °F", "temp, temp f, temperature f"),
    "altitude": Role("Altitude, in feet", "altitude ft", "elevation"),
    "kicker": Role("Kicker accuracy"),
    "leg": Role("Kicker's leg, in yards", "kicker leg", "leg"),
    "punter": Role("Punter quality"),
    "max_kick_distance": Role("Longest kick to try"),
    "opponent_kicker": Role("Their kicker's accuracy", "opp kicker"),
    "opponent_leg": Role("Their kicker's leg, in yards", "", "opp leg"),
    "opponent_punter": Role("Their punter's quality", "opp punter"),
    "opponent_max_kick_distance": Role("Their longest kick"),
    "conversion_edge": Role("Conversion edge"),
    "short_edge": Role("Short-yardage edge"),
    "extra_point_result": Role("How the extra point ended"),
    "two_point_conv_result": Role("How the two-point try ended"),
    # These settle overtime's possessions, and check the scores.
    "drive_game_clock_start": Role("The clock when the drive began"),
    "interception": Role("Interception"),
    "fumble_lost": Role("Fumble lost"),
    "total_home_score": Role("The home score after the play"),
    "total_away_score": Role("The away score after the play"),
    "result": Role("The home team's final margin"),
}
SITUATION = list(ROLES)[: list(ROLES).index("timeouts")]  # the roles that every play needs some of
# How a message tells its reader to say which column gives what.
CURE = re.compile(r"(?:[Hh]ave|[Ll]eave) '([^\n]+?)' (read|unread) as (\w+)")


def letters(name: Any) -> str:
    """ "Yards to go ", "YardsToGo" and PFF's "pff_YARDSTOGO" are one name."""
    return re.sub(r"^\s*pff_|[\W_]", "", str(name).lower())


def _listed(names: str) -> list[str]:
    return [letters(name) for name in names.split(",") if name]


EVERYDAY = {name for about in ROLES.values() for name in _listed(about.everyday)}
NAMES = {
    role: list(dict.fromkeys(_listed(f"{role},{about.names},{about.everyday}")))
    for role, about in ROLES.items()
}
_ROLE_OF = {name: role for role, names in NAMES.items() for name in names}


def cures_in(message: str) -> list[tuple[str, str, bool]]:
    """Each choice that a message offers: the role, the column, and whether to read it as that."""
    offers = dict.fromkeys(CURE.findall(message))
    return [(role, name, how == "read") for name, how, role in offers if role in ROLES]


def header_score(row: Iterable[Any]) -> int:
    """How many parts of a situation a row names. A title can name one by chance."""
    return len({_ROLE_OF.get(letters(cell)) for cell in row}.intersection(SITUATION))


def find_columns(header: Sequence[Any], chosen: Chosen) -> dict[str, int]:
    """Each role's position in the header. The user's choices come first, in every sense."""
    names = [letters(name) for name in header]

    def position(name: Any, role: str) -> int:
        exact = [at for at, given in enumerate(header) if given == name]
        found = exact or [at for at, given in enumerate(names) if given == letters(name)]
        if not found:
            raise ColumnError(f"The plays have no column named '{name}' to give {role}.")
        return found[0]

    if unknown := [role for role in chosen if role not in ROLES]:
        raise ColumnError(f"A column cannot give '{unknown[0]}'. Name one of {', '.join(ROLES)}.")
    found = {role: position(name, role) for role, name in chosen.items() if name is not None}
    for at in found.values():
        names[at] = ""
    for role, known in NAMES.items():
        if role not in chosen and (name := next((n for n in known if n in names), None)):
            found[role] = names.index(name)
    return found
