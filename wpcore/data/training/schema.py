"""The training tables, one for each thing that a model learns, and the columns of each.

Every table has `game`, a number from 0 that the bootstrap draws, and its rows are in order of play.
"""

import hashlib
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from wpcore.football.situation import Array

GAME = {"game": int, "season": int}
STATE = GAME | {
    **dict.fromkeys(("yardline", "yards_to_go", "quarter", "clock", "lead"), int),
    **dict.fromkeys(("timeouts", "opponent_timeouts"), int),
    **dict.fromkeys(("spread", "over_under", "overtime_possession"), float),
    **dict.fromkeys(("receives_second_half", "playoffs"), bool),
}
WEATHER = {"roof": object, "wind": float, "temperature": float, "altitude": float}
SPECIALIST = dict.fromkeys(("player", "name", "team"), object)
RUN_OR_PASS = (
    STATE
    | {"down": int, "gain": float}
    | dict.fromkeys(("dropback", "converted", "sideline", "incomplete", "lost", "returned"), bool)
    | {"safety": bool}
)
SCHEMA: dict[str, dict[str, type]] = {
    "first_downs": STATE
    | WEATHER
    | {"team": object, "opponent": object, "home": bool, "won": float, "vegas_wp": float},
    "later_downs": STATE | {"down": int, "won": float, "vegas_wp": float},
    "fourth_downs": STATE | WEATHER | {"team": object, "coach": object, "choice": object},
    "scrimmage": RUN_OR_PASS,
    "sideline_passes": RUN_OR_PASS,
    "quick_throws": RUN_OR_PASS,
    "deep_throws": STATE | {"scored": bool, "foul": bool},
    "field_goals": STATE | WEATHER | SPECIALIST | {"made": bool, "returned": bool},
    "punts": STATE
    | WEATHER
    | SPECIALIST
    | {"returned": bool, "kept": bool, "safety": bool, "next_yardline": float},
    "kickoffs": GAME | {"next_yardline": float, "onside": bool, "recovered": bool},
    "free_kicks": GAME | {"next_yardline": float, "returned": bool},
    "tries": GAME | {"for_two": bool, "good": bool},
    "timings": GAME
    | {"team": object, "kind": object, "clock": int, "seconds": float}
    | dict.fromkeys(("cut_short", "after_loss", "long_gain"), bool),
}


@dataclass(frozen=True)
class Tables:
    first_downs: pd.DataFrame  # 1st & 10 or goal to go, with who won
    later_downs: pd.DataFrame  # the second to the fourth, with who won: to check, not to fit
    fourth_downs: pd.DataFrame  # with the coach's choice
    scrimmage: pd.DataFrame  # runs and passes on every down, with how they ended
    sideline_passes: pd.DataFrame  # in the open field, as a half ends with no timeouts
    quick_throws: pd.DataFrame  # near the goal, as a half ends
    deep_throws: pd.DataFrame  # for the end zone, as a half ends
    field_goals: pd.DataFrame
    punts: pd.DataFrame
    kickoffs: pd.DataFrame
    free_kicks: pd.DataFrame  # after a safety
    tries: pd.DataFrame
    timings: pd.DataFrame  # the seconds from a snap to its whistle, or to the next snap

    @classmethod
    def of(cls, **tables: pd.DataFrame) -> Self:
        """Each table with just the schema's columns, of the schema's types."""
        return cls(**{n: tables[n][list(kinds)].astype(kinds) for n, kinds in SCHEMA.items()})

    @property
    def games(self) -> Array:
        return np.unique(self.first_downs["game"])

    @property
    def seasons(self) -> list[int]:
        return sorted(map(int, self.first_downs["season"].unique()))

    def of_games(self, games: Array) -> "Tables":
        return Tables(*(table[table["game"].isin(games)] for table in vars(self).values()))

    def of_seasons(self, first: int, last: int) -> "Tables":
        return Tables(*(t[t["season"].between(first, last)] for t in vars(self).values()))

    def digest(self) -> str:
        """A hash of every row's numbers, to tell whether two fits saw the same data."""
        numbers = (t.select_dtypes(["number", "bool"]).astype(float) for t in vars(self).values())
        rows = (pd.util.hash_pandas_object(table + 0.0, index=False) for table in numbers)
        return hashlib.sha256(b"".join(row.to_numpy().tobytes() for row in rows)).hexdigest()
