"""The league's record, as counts. They ship with wpcore, so that no plays are needed."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wpcore.football.situation import Array

FILE = Path(__file__).with_suffix(".json")
# The last second of each part of a quarter that is counted apart.
CLOCK_ENDS = np.array([6, 14, 30, 60, 90, 120, 180, 240, 360, 480, 690, 900])
MOST_LEAD, LONGEST_DISTANCE = 28, 20  # the last count holds all beyond it too


@dataclass(frozen=True)
class League:
    record_seasons: Array  # the first and the last
    tries: Array  # [distance, (tried, converted)], on fourth down
    kicks: Array  # [yard line, (tried, made)]
    drives: Array  # [yard line, (began there, ended in a touchdown or a field goal)]
    passes: Array  # [down - 1, distance, (runs and passes, dropbacks)], before fourth down
    kickers: Array  # [change, (team, season, week, name)], as text: who began to kick, and when
    # Where and when fourth downs come. These leave out the seasons that the card is scored on.
    usual_seasons: Array
    team_games: Array
    spots: Array  # [yard line, distance]
    leads: Array  # [quarter - 1, part, lead + MOST_LEAD]
    timeouts: Array  # [quarter - 1, part, sign of the lead + 1, ours, theirs]


@cache
def league() -> League:
    counts = json.loads(FILE.read_text(encoding="utf-8"))
    return League(**{name: np.array(values) for name, values in counts.items()})
