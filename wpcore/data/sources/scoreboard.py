"""The situation in each game in progress, from ESPN's public scoreboard.

The feed is unofficial. Whatever is odd in a reply is said, and never guessed at.
"""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import requests

from wpcore.errors import DataError, StateError
from wpcore.football import rules, teams
from wpcore.football.state import GameState

SCOREBOARD = "https://site.api.espn.com/apis/site/v2/sports/football/nfl/scoreboard"
SECONDS = 4.5  # for the whole reply
LARGEST_REPLY = 5_000_000  # bytes; a full Sunday's is a tenth of this
POSTSEASON = 3
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class LiveSnap:
    fields: dict[str, Any]  # `GameState`'s, from the offense's side
    down: int
    offense: str
    defense: str
    feed_clock: int  # as ESPN gave it; the fields' is later where that was the last snap's


@dataclass(frozen=True)
class LiveGame:
    name: str
    snap: LiveSnap | None
    why_not: str = ""  # if there is no snap
    in_progress: bool = True


def read_scoreboard(play_seconds: int) -> dict[str, LiveGame]:
    """Every game on it, by ESPN's id."""
    worker = ThreadPoolExecutor(1, "scoreboard")
    try:  # a socket's timeout alone would let a slow reply drip on
        return games_in(worker.submit(_fetch).result(SECONDS), play_seconds)
    except (TimeoutError, requests.Timeout):
        raise DataError(f"ESPN did not answer in {SECONDS} seconds.") from None
    except requests.HTTPError as error:
        raise DataError(f"ESPN answered {error}.") from None
    except requests.RequestException as error:
        raise DataError(f"ESPN could not be reached ({type(error).__name__}).") from None
    except (*_MALFORMED, RecursionError):
        raise DataError("ESPN's reply is not a scoreboard. The feed may have changed.") from None
    finally:
        worker.shutdown(wait=False)


def _fetch() -> Any:
    deadline, content = time.monotonic() + SECONDS, b""
    with requests.get(SCOREBOARD, timeout=SECONDS, stream=True, allow_redirects=False) as reply:
        if reply.status_code != requests.codes.ok:
            raise requests.HTTPError(reply.status_code)
        for part in reply.iter_content(2**14):
            content += part
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(content) > LARGEST_REPLY:
                raise ValueError
    return json.loads(content)


def games_in(scoreboard: Any, play_seconds: int) -> dict[str, LiveGame]:
    return {str(event["id"]): _game(event, play_seconds) for event in scoreboard["events"]}


def _game(event: Any, play_seconds: int) -> LiveGame:
    name = str(event["shortName"])[:20].replace("@", "at")
    try:
        (game,) = event["competitions"]
        if (stage := game["status"]["type"]["state"]) != "in":
            over = {"pre": "It has not begun.", "post": "It is over."}[stage]
            return LiveGame(name, None, over, in_progress=False)
        return LiveGame(name, _snap(game, event["season"], play_seconds))
    except DataError as error:
        return LiveGame(name, None, str(error))
    except StateError as error:
        return LiveGame(name, None, f"ESPN gives a situation that cannot be. {error}")
    except _MALFORMED:
        return LiveGame(name, None, "ESPN's entry for it lacks part of the situation.")


def _snap(game: Any, season: Any, play_seconds: int) -> LiveSnap:
    now, status = game.get("situation") or {}, game["status"]
    if status["type"].get("name") == "STATUS_HALFTIME":
        raise DataError("It is halftime.")
    if status["type"].get("name") == "STATUS_END_PERIOD" or not int(status["clock"]):
        raise DataError("The period has ended.")
    if now.get("down") not in (1, 2, 3, 4):
        raise DataError("It is between plays, with no down to give.")
    sides = {str(side["id"]): side for side in game["competitors"]}
    if (offense := sides.pop(str(now.get("possession")), None)) is None:
        raise DataError("ESPN does not say who has the ball.")
    (defense,) = sides.values()
    ours, theirs = (str(teams.team(s["team"]["abbreviation"])) for s in (offense, defense))

    # The feed counts from the home team's goal line.
    yardline = now["yardLine"] if offense["homeAway"] == "away" else rules.FIELD - now["yardLine"]
    if spot := now.get("possessionText"):
        *side, marker = spot.split()
        own = bool(side) and teams.team(side[0]) == ours
        if yardline != (rules.FIELD - int(marker) if own else int(marker)):
            raise DataError("ESPN's yard line and its own words disagree.")
    goal_to_go = "Goal" in now.get("downDistanceText", "")
    fields = {
        "yardline": yardline,
        "yards_to_go": yardline if goal_to_go else now["distance"],
        "quarter": min(status["period"], rules.OVERTIME),
        "clock": _clock_now(int(status["clock"]), now.get("lastPlay") or {}, play_seconds),
        "lead": int(offense["score"]) - int(defense["score"]),
        "timeouts": int(now[f"{offense['homeAway']}Timeouts"]),
        "opponent_timeouts": int(now[f"{defense['homeAway']}Timeouts"]),
        "season": int(season["year"]),
        "playoffs": season["type"] == POSTSEASON,
    }
    checked = GameState(**fields, overtime_possession=2)  # which allows every score that can be
    return LiveSnap(
        checked.model_dump(include=set(fields)),
        int(now["down"]),
        ours,
        theirs,
        int(status["clock"]),
    )


def _clock_now(clock: int, last_play: Any, play_seconds: int) -> int:
    """The feed's clock often stands where the last play's words begin, as in "(1:21) Pass".

    An average play's seconds are then still to come off. A flag before the snap took none.
    """
    words = str(last_play.get("text", ""))
    snapped = re.match(r"\((\d*):(\d\d)\)(?! *(?:\([\w ,]+\) *)*PENALTY)", words)
    stale = snapped and 60 * int(snapped[1] or 0) + int(snapped[2]) == clock
    return max(clock - play_seconds, 1) if stale else clock
