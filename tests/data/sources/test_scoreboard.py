import json
import threading
from contextlib import suppress
from functools import partial

import pytest

from tests.stand_in import recording, stand_in
from wpcore import WpcoreError
from wpcore.data.sources import scoreboard

SAINTS = "401437650"
# Offense, down, distance, yards to the end zone, clock, lead, and timeouts: from each game's words.
# In five games the feed's clock is the last snap's, and the play's six seconds are taken off.
LIVE = {
    "NO at ATL": ("NO", 1, 10, 90, 48, -2, 0, 3),
    "SF at CHI": ("SF", 3, 10, 80, 120, -9, 0, 3),
    "PIT at CIN": ("CIN", 2, 10, 12, 10, -6, 0, 2),
    "PHI at DET": ("DET", 3, 4, 66, 459, -10, 2, 1),
    "BAL at NYJ": ("NYJ", 4, 15, 22, 75, -21, 3, 2),
    "JAX at WSH": ("WAS", 3, 10, 64, 259, -2, 2, 3),
    "CLE at CAR": ("CAR", 1, 10, 54, 120, -2, 1, 3),
    "IND at HOU": ("IND", 1, 10, 77, 55, 0, 2, 2),
}


A_PLAY = 6  # seconds
games_in = partial(scoreboard.games_in, play_seconds=A_PLAY)


@pytest.fixture
def espn(monkeypatch):
    with stand_in() as (address, replies, _):
        monkeypatch.setattr(scoreboard, "SCOREBOARD", f"{address}/board")
        yield replies


def test_all_eight_live_games_give_the_state_that_their_words_describe(espn, samples):
    espn["/board"] = json.dumps(recording(samples)).encode()
    games = scoreboard.read_scoreboard(A_PLAY).values()
    names = ("yards_to_go", "yardline", "clock", "lead", "timeouts", "opponent_timeouts")
    snaps = {game.name: game.snap for game in games if game.in_progress}
    assert {n: (s.offense, s.down, *map(s.fields.get, names)) for n, s in snaps.items()} == LIVE
    assert {(s.fields["quarter"], s.fields["season"]) for s in snaps.values()} == {(4, 2022)}
    assert {game.why_not for game in games} == {"", "It is over.", "It has not begun."}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"down": -1}, "between plays"),
        ({"possession": None}, "who has the ball"),
        ({"possession": "99"}, "who has the ball"),
        ({"yardLine": 10}, "disagree"),
        ({"yardLine": None}, "disagree"),
        ({"distance": 0}, "cannot be"),
        ({"awayTimeouts": -1}, "cannot be"),
        ({"homeTimeouts": None}, "lacks part"),
    ],
)
def test_an_odd_entry_gives_no_state_and_spoils_no_other_game(samples, change, why):
    games = games_in(recording(samples, SAINTS, **change))
    assert games[SAINTS].snap is None
    assert why in games[SAINTS].why_not
    assert sum(game.snap is not None for game in games.values()) == 7


def test_a_flag_before_the_snap_takes_no_time(samples):
    flag = {"text": "(:48) (No Huddle, Shotgun) PENALTY on NO-J.Hurst, False Start, 5 yards"}
    snap = games_in(recording(samples, SAINTS, lastPlay=flag))[SAINTS].snap
    assert snap.fields["clock"] == snap.feed_clock == 48


@pytest.mark.parametrize(
    "status", [{"clock": 0}, {"type": {"state": "in", "name": "STATUS_END_PERIOD"}}]
)
def test_the_end_of_a_period_is_no_snap(samples, status):
    board = recording(samples)
    for event in board["events"]:
        event["competitions"][0]["status"].update(status)
    assert games_in(board)[SAINTS].why_not == "The period has ended."


def test_goal_to_go_and_midfield_are_read(samples):
    goal = {"yardLine": 4, "possessionText": "ATL 4", "downDistanceText": "1st & Goal at ATL 4"}
    for change, spot in (
        (goal | {"distance": 0}, (4, 4)),
        ({"yardLine": 50, "possessionText": "50"}, (50, 10)),
    ):
        fields = games_in(recording(samples, SAINTS, **change))[SAINTS].snap.fields
        assert (fields["yardline"], fields["yards_to_go"]) == spot


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (403, "answered 403"),
        (302, "answered 302"),
        (b"<html>Sign in</html>", "not a scoreboard"),
        (b'{"events": 3}', "not a scoreboard"),
        (b"[" * 6_000_000, "not a scoreboard"),
    ],
    ids=["refused", "moved", "a page", "changed", "huge"],
)
def test_an_odd_reply_says_why(espn, reply, why):
    espn["/board"] = reply
    with pytest.raises(WpcoreError, match=why):
        scoreboard.read_scoreboard(A_PLAY)


def test_it_gives_up_on_a_reply_that_drips(espn, monkeypatch):
    assert scoreboard.SECONDS < 5
    monkeypatch.setattr(scoreboard, "SECONDS", 0.3)
    over = threading.Event()

    def drip(handler):
        handler.send_response(200)
        handler.end_headers()
        with suppress(OSError):
            while not over.wait(0.05):
                handler.wfile.write(b" ")

    espn["/board"] = drip
    with pytest.raises(WpcoreError, match="did not answer"):
        scoreboard.read_scoreboard(A_PLAY)
    over.set()
