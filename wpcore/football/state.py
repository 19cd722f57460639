"""The game state that users give: one snap, from the offense's side."""

import re
from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from wpcore.errors import StateError
from wpcore.football import overtime, rules
from wpcore.football.line import read_line
from wpcore.football.notation import DOWNS, clock_text, score_text
from wpcore.football.overtime import Overtime
from wpcore.football.sides import EDGES, TWINS

Roof = Literal["outdoors", "open", "closed", "dome"]
INDOOR_ROOFS = ("closed", "dome")
MINUTES_AND_SECONDS = re.compile(r"(\d{0,3}):([0-5]\d)")


def _between(low: float, high: float, meaning: str, default: Any = ...) -> Any:
    return Field(default, ge=low, le=high, description=f"{meaning}, from {low} to {high}")


class GameState(BaseModel):
    """A snap, checked against the rules. An impossible one raises `StateError`.

    The field names are also the CSV columns, the URL parameters and the command-line options.
    A field left as None takes today's season, or the league's average.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    yardline: int = _between(1, 99, "whole yards to the opponent's end zone")
    yards_to_go: int = _between(1, 99, "whole yards to a first down")
    quarter: int = _between(1, 5, "the quarter (5 is overtime)")
    clock: int = Field(
        ge=0,
        le=rules.QUARTER_SECONDS,
        description="the time left in the quarter, from 0:00 to 15:00, as 10:28 or in seconds",
    )
    lead: int = _between(-99, 99, "own score minus the opponent's")
    timeouts: int = _between(0, 3, "own timeouts left", None)
    opponent_timeouts: int = _between(0, 3, "the opponent's timeouts left", None)
    spread: float = _between(-30, 30, "the point spread (-3 is favored by 3)", 0.0)
    over_under: float | None = _between(20, 80, "the betting total", None)
    receives_second_half: bool = Field(False, description="true or false")
    season: int | None = Field(
        None,
        ge=rules.FIRST_SEASON,
        description=f"the year the season began, from {rules.FIRST_SEASON} to next season",
    )
    playoffs: bool = Field(False, description="true or false")
    overtime_possession: int | None = _between(
        1, 3, "which possession of overtime it is (3 for any after the second)", None
    )
    roof: Roof = Field("outdoors", description="outdoors, open, closed or dome")
    wind: float | None = _between(0, 80, "the wind in mph", None)
    temperature: float | None = _between(-30, 130, "degrees Fahrenheit", None)
    altitude: float = _between(0, 10_000, "the field's altitude in feet", 0.0)
    kicker: float = _between(-4, 4, "the kicker's accuracy in standard deviations", 0.0)
    leg: float = _between(-10, 10, "the kicker's yards of range beyond an average one's", 0.0)
    punter: float = _between(-4, 4, "the punter's quality in standard deviations", 0.0)
    max_kick_distance: int | None = _between(18, 80, "the longest kick to try, in yards", None)
    opponent_kicker: float = _between(-4, 4, "their kicker's accuracy in standard deviations", 0.0)
    opponent_leg: float = _between(-10, 10, "their kicker's yards of range beyond average", 0.0)
    opponent_punter: float = _between(-4, 4, "their punter's quality in standard deviations", 0.0)
    opponent_max_kick_distance: int | None = _between(18, 80, "their longest kick, in yards", None)
    conversion_edge: float = _between(-40, 40, "points of conversion chance to add", 0.0)
    short_edge: float = _between(-40, 40, "points more to add with 1 yard to go", 0.0)
    _down: int | None = PrivateAttr(None)

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**{name: given for name, given in fields.items() if given is not None})
        except ValidationError as error:
            raise _explain(error) from None

    @classmethod
    def parse(cls, text: str, *, team: str = "", opponent: str = "", **fields: Any) -> "GameState":
        """From one line, such as "4&2 own 28 Q4 2:08 up 6". `fields` give what it leaves out.

        With `team` and `opponent`, the line may name them, as in "KC 35". The state remembers a
        down that the line gives.
        """
        said = read_line(text, fields | {"team": team, "opponent": opponent})
        unused = ("down", "side", *(TWINS[edge] for edge in EDGES))
        state = cls(**fields | {name: said[name] for name in said if name not in unused})
        return state.replace(down=said.get("down"))

    def replace(self, **changes: Any) -> "GameState":
        """A copy with some fields, or its `down`, changed, and checked again."""
        down = changes.pop("down", self._down)
        given = {name: getattr(self, name) for name in self.model_fields_set}
        state = GameState(**given | changes)
        if down is not None:
            state._down = check_down(down)
        return state

    def __eq__(self, other: object) -> bool:
        """By the fields alone: a remembered down is no part of any answer's key."""
        return isinstance(other, GameState) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    @property
    def down(self) -> int | None:
        """The down that the state's line gave, if it came from one that did."""
        return self._down

    @property
    def overtime(self) -> Overtime:
        return overtime.of(self.season, self.playoffs)

    @property
    def period(self) -> tuple[int, int]:
        """The seconds and the timeouts that this quarter, or overtime, began with."""
        return overtime.period(self.quarter, self.season, self.playoffs)

    @field_validator("clock", mode="before")
    @classmethod
    def _read_clock(cls, clock: Any) -> Any:
        if isinstance(clock, str) and (match := MINUTES_AND_SECONDS.fullmatch(clock.strip())):
            return 60 * int(match[1] or 0) + int(match[2])
        return clock

    @field_validator("season")
    @classmethod
    def _check_season(cls, season: int) -> int:
        if season > (latest := rules.current_season() + 1):
            message = (
                f"season cannot be {season}: its rules are not known. Give {latest} or earlier."
            )
            raise StateError(message, "season")
        return season

    @field_validator("roof", mode="before")
    @classmethod
    def _read_roof(cls, roof: Any) -> Any:
        return roof.strip().lower() if isinstance(roof, str) else roof

    @model_validator(mode="after")
    def _check_against_rules(self) -> Self:
        if self.yards_to_go > self.yardline:
            raise StateError(
                f"yards_to_go is {self.yards_to_go}, but the end zone is only {self.yardline} "
                f"away (yardline). Give {self.yardline} or less.",
                "yards_to_go",
            )
        length, allowed = self.period
        for field in ("timeouts", "opponent_timeouts"):
            if self.__dict__[field] is None:
                self.__dict__[field] = allowed
            elif self.__dict__[field] > allowed:
                raise StateError(
                    f"{field} must be {allowed} or less in regular-season overtime.", field
                )
        if self.quarter == rules.OVERTIME:
            self._check_overtime(length)
        return self

    def _check_overtime(self, length: int) -> None:
        if self.clock > length:
            raise StateError(
                f"clock must be {clock_text(length)} or less: that is the length of "
                "regular-season overtime in this season.",
                "clock",
            )
        if self.overtime_possession is None:
            raise StateError(
                "overtime_possession is required in overtime. Give 1, 2, or 3 for any later one.",
                "overtime_possession",
            )
        leads = self.overtime.leads(self.overtime_possession)
        if self.lead not in leads:
            raise StateError(
                f"lead must be {scores_text(leads)} on {possession_text(self.overtime_possession)} "
                f"of overtime. Under {rules_text(self.season, self.playoffs)}, another score "
                "cannot occur with the game still on.",
                "lead",
            )


def check_down(down: Any, last: int = 4) -> int:
    if down not in range(1, last + 1):
        raise StateError(f"down cannot be '{down}'. Give 1 to {last}.", "down")
    return int(down)


def down_of(state: GameState, down: Any, last: int = 4) -> int:
    """The down that was given, or else the one that the state's line gave."""
    down = state.down if down is None else down
    if down is None:
        raise StateError("down is required. Give it, or write it in the line, as 2nd & 7.", "down")
    return check_down(down, last)


def check_fourth_down(state: GameState) -> GameState:
    if state.down not in (None, 4):
        raise StateError(
            f"This is {DOWNS[state.down]} down, and the question is for fourth down only. Ask for "
            "the look-ahead, or write 4th down.",
            "down",
        )
    return state


def scores_text(leads: Sequence[int]) -> str:
    return " or ".join(f"{lead} ({score_text(lead)})" for lead in leads)


def rules_text(season: int | None, playoffs: bool) -> str:
    whose = f"the {season}" if season else "today's"
    return f"{whose} {'playoff' if playoffs else 'regular-season'} rules"


def possession_text(possession: int | None) -> str:
    return {1: "the first possession", 2: "the second possession"}.get(
        possession or 0, "a later possession"
    )


def _explain(error: ValidationError) -> StateError:
    """The first of pydantic's complaints, in football's words."""
    problem = error.errors()[0]
    if isinstance(cause := problem.get("ctx", {}).get("error"), StateError):
        return cause
    field = str(problem["loc"][0])
    if field not in GameState.model_fields:
        known = ", ".join(GameState.model_fields)
        return StateError(f"{field} is not a field of a game state. Use {known}.", field)
    meaning = GameState.model_fields[field].description
    if problem["type"] == "missing":
        return StateError(f"{field} is required. Give {meaning}.", field)
    given = problem["input"]
    if field == "clock" and isinstance(given, int) and given > 0:
        given = clock_text(given)
    return StateError(f"{field} cannot be '{str(given)[:40]}'. Give {meaning}.", field)
