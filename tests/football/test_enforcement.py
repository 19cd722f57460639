"""The rule book on flags, with no model, and against what officials really did."""

import pytest

from tests.helpers import play
from tests.real_flags import is_the_snap
from wpcore import WpcoreError
from wpcore.advice.penalty import flag_on
from wpcore.football import fouls
from wpcore.football.enforcement import options_after
from wpcore.text.flags import what_follows

HOLDING, ROUGHNESS = {"foul": "offensive holding"}, {"foul": "unnecessary roughness"}
BY_DEFENSE, BY_OFFENSE = {"against": "defense"}, {"against": "offense"}
INTERFERENCE, GROUNDING = {"foul": "Defensive Pass Interference"}, {"foul": "intentional grounding"}
FALSE_START = {"foul": "false start", "running": True}
PUNT, TAKEAWAY = {"result": "punt", "gain": 35}, {"result": "takeaway", "gain": 5}


def follows(words, down, flag, **more):
    """By option, in words. Where the offense then picks, its choices are joined by a bar."""
    state = play(words, **{"season": 2025} | more)
    options = options_after(state, down, flag_on(state, down, **flag))
    return {
        name: " | ".join(what_follows(state, then, ours=True) for then in some)
        for name, some in options.items()
    }


@pytest.mark.parametrize(
    ("spot", "down", "flag", "then"),
    [
        # Added to the end of the play, or not
        ("10 70", 1, ROUGHNESS | BY_DEFENSE | {"gain": 22}, "1st & 10 at opp 33"),
        ("10 70", 1, BY_DEFENSE | {"yards": 15, "gain": 22}, "1st & 10 at opp 33"),
        ("10 70", 3, ROUGHNESS | BY_DEFENSE | {"gain": -8}, "1st & 10 at own 45"),
        ("10 30", 1, {"foul": "roughing the passer", "gain": 18}, "1st & goal at opp 6"),
        ("10 70", 2, {"foul": "defensive holding", "gain": 8}, "1st & 10 at own 35"),
        (
            "10 70",
            2,
            {"foul": "defensive holding", "gain": 8, "on_run": True},
            "1st & 10 at own 43",
        ),
        ("10 70", 2, {"foul": "defensive offside", "gain": 8, "on_run": True}, "2nd & 5 at own 35"),
        # The offense's
        ("5 60", 3, HOLDING | {"gain": 30, "foul_at": 20}, "1st & 10 at 50"),
        ("5 60", 3, HOLDING | {"gain": 30, "foul_at": 12}, "3rd & 3 at own 42"),
        ("5 60", 3, HOLDING | {"gain": 4, "foul_at": 12}, "3rd & 11 at own 34"),
        ("5 60", 3, HOLDING | {"gain": 30, "foul_at": -4}, "3rd & 15 at own 30"),
        ("8 8", 1, HOLDING | {"gain": 8, "foul_at": 11}, "1st & goal at opp 10"),
        ("10 98", 3, HOLDING | {"foul_at": -3}, "Safety"),
        ("10 98", 3, {"foul": "illegal formation", "foul_at": -3}, "3rd & 11 at own 1"),
        ("10 60", 2, {"foul": "illegal forward pass", "foul_at": 2}, "3rd & 13 at own 37"),
        # Spot fouls
        ("10 60", 3, INTERFERENCE | {"foul_at": 35}, "1st & 10 at opp 25"),
        ("20 60", 3, INTERFERENCE | {"yards": 4}, "1st & 10 at own 44"),
        ("10 30", 3, INTERFERENCE | {"foul_at": 35}, "1st & goal at opp 1"),
        ("10 60", 2, GROUNDING | {"foul_at": -6}, "3rd & 20 at own 30"),
        ("10 60", 2, GROUNDING | {"foul_at": -14}, "3rd & 24 at own 26"),
        ("10 88", 2, GROUNDING | {"foul_at": -9}, "3rd & 19 at own 3"),
        ("10 94", 2, GROUNDING | {"foul_at": -7}, "Safety"),
        ("10 88", 2, BY_OFFENSE | {"yards": 9, "spot_foul": True}, "2nd & 19 at own 3"),
        # After the whistle, the down counts
        ("10 70", 1, {"foul": "taunting", "gain": 4} | BY_OFFENSE, "2nd & 21 at own 19"),
        ("10 70", 1, {"foul": "taunting", "gain": 20} | BY_OFFENSE, "1st & 10 at own 35"),
        ("10 70", 3, {"foul": "taunting", "gain": -5} | BY_DEFENSE, "1st & 10 at own 40"),
        ("2 40", 4, {"foul": "taunting"} | BY_DEFENSE, "The defense takes over at opp 25"),
        # When the ball changes hands
        ("8 60", 4, HOLDING | BY_DEFENSE | PUNT, "The defense takes over at opp 15"),
        ("8 60", 4, BY_DEFENSE | PUNT | {"yards": 10, "result": "turnover"}, "over at opp 15"),
        ("8 60", 4, HOLDING | BY_DEFENSE | PUNT | {"foul_at": 44}, "over at opp 8"),
        ("8 60", 4, HOLDING | BY_DEFENSE | PUNT | {"gain": 5, "kick_yards": 35}, "over at opp 15"),
        ("8 45", 4, HOLDING | BY_DEFENSE | PUNT | {"gain": 45, "foul_at": 47}, "over at opp 10"),
        ("8 60", 4, PUNT | {"foul": "roughing the kicker"}, "1st & 10 at opp 45"),
        ("8 60", 4, PUNT | {"foul": "running into the kicker"}, "4th & 3 at own 45"),
        ("8 60", 2, TAKEAWAY | ROUGHNESS | BY_DEFENSE, "1st & 10 at opp 45"),
        ("8 60", 2, TAKEAWAY | ROUGHNESS | BY_DEFENSE | {"on_return": True}, "over at opp 40"),
        ("8 60", 2, TAKEAWAY | ROUGHNESS | BY_OFFENSE, "The defense takes over at own 30"),
        ("8 9", 2, TAKEAWAY | HOLDING | BY_DEFENSE | {"gain": -20, "foul_at": 11}, "Safety"),
        # On a score
        ("10 30", 1, ROUGHNESS | BY_DEFENSE | {"gain": 30}, "Touchdown, and the try moves closer"),
        ("10 30", 1, {"foul": "taunting", "gain": 30} | BY_OFFENSE, "and the try moves back"),
    ],
)
def test_the_yards_are_walked_off_by_the_book(spot, down, flag, then):
    assert follows(f"0 {spot} 2 9:00", down, flag)["accept"].endswith(then)


def test_the_kickers_foul_on_a_punt_leaves_three_options():
    assert follows("0 8 60 2 9:00", 4, HOLDING | BY_OFFENSE | PUNT) == {
        "accept": "4th & 18 at own 30",
        "tack_on": "The defense takes over at opp 35",
        "decline": "The defense takes over at opp 25",
    }


@pytest.mark.parametrize(
    ("foul", "kept"),
    [
        ("roughing the kicker", "Field goal, and 15 yards on the kick that follows"),
        ("defensive offside", "Field goal"),
    ],
)
def test_only_a_personal_foul_is_added_to_a_field_goal_that_is_kept(foul, kept):
    options = follows("0 4 30 2 9:00", 4, {"foul": foul, "result": "fg_made"})
    assert (options["accept"][:8], options["decline"]) == ("1st & 10", kept)


def test_a_false_start_on_a_running_clock_costs_ten_seconds_or_a_timeout():
    assert follows("-1 10 20 4 0:25", 1, FALSE_START) == {
        "accept": "1st & 15 at opp 25, with 0:15 left, on a running clock"
        " | 1st & 15 at opp 25, after our timeout",
        "yards_only": "1st & 15 at opp 25",
        "decline": "1st & 10 at opp 20",
    }
    assert follows("-1 10 20 4 0:10", 1, FALSE_START, timeouts=0)["accept"] == "Time runs out"


@pytest.mark.parametrize(
    ("moment", "flag", "season", "runs_off"),
    [
        ("2 1:30", FALSE_START, 2025, True),
        ("4 1:30", GROUNDING, 2025, True),
        ("4 1:30", FALSE_START, 2016, False),
        ("4 0:59", FALSE_START, 2016, True),
        ("4 2:10", FALSE_START, 2025, False),
        ("3 0:30", FALSE_START, 2025, False),
        ("4 1:30", FALSE_START | {"running": False}, 2025, False),
        ("4 1:30", HOLDING | {"running": True}, 2025, False),
        ("4 1:30", {"foul": "encroachment", "running": True}, 2025, False),
    ],
)
def test_the_run_off_is_for_an_offense_that_stops_the_clock_late(moment, flag, season, runs_off):
    assert ("yards_only" in follows(f"-1 10 40 {moment}", 1, flag, season=season)) == runs_off


@pytest.mark.parametrize(
    ("moment", "flag", "restarts"),
    [
        ("4 5:30", HOLDING, True),
        ("4 4:30", HOLDING, False),
        ("2 1:30", HOLDING, False),
        ("3 9:00", FALSE_START, True),
        ("4 9:00", FALSE_START, False),
        ("4 1:30", {"foul": "encroachment"}, True),
    ],
)
def test_a_running_clock_starts_again_on_the_ready_signal_until_late(moment, flag, restarts):
    then = follows(f"3 10 40 {moment}", 1, flag | {"running": True})["accept"]
    assert then.endswith("on a running clock") == restarts


@pytest.mark.parametrize(
    ("flag", "then"),
    [
        (INTERFERENCE | {"foul_at": 40}, "1st & goal at opp 1, untimed"),
        (HOLDING | {"gain": 40}, "Time runs out"),
        ({"foul": "taunting"} | BY_DEFENSE, "Time runs out"),
        (TAKEAWAY | ROUGHNESS | BY_OFFENSE, "The defense takes over at 50, untimed"),
    ],
)
def test_only_the_team_that_was_fouled_in_the_play_gets_an_untimed_down(flag, then):
    assert follows("-4 10 40 4 0:00", 1, flag)["accept"] == then


@pytest.mark.parametrize(
    ("flag", "says"),
    [
        ({"foul": "Offsetting"}, "Offsetting fouls cannot"),
        ({"foul": "kickoff out of bounds"}, "on a kickoff cannot"),
        ({"foul": ["false start", "taunting"]}, "Two fouls"),
        ({"foul": "holding"}, "offensive holding or defensive holding"),
        ({"foul": "facemask"}, "Give face mask"),
        (ROUGHNESS, "against is required"),
        (HOLDING | PUNT, "against is required"),
        ({"foul": "false start"} | BY_DEFENSE, "false start is the offense's"),
        ({"foul": "roughing the kicker"}, "Give punt or"),
        (HOLDING | {"foul_at": 2.5}, "^foul_at "),
        ({}, "foul is required"),
    ],
)
def test_what_cannot_be_entered_is_refused_by_name(flag, says):
    with pytest.raises(WpcoreError, match=says):
        follows("0 10 60 1 9:00", 1, flag)


@pytest.mark.parametrize("foul", fouls.FOULS)
def test_every_foul_leaves_a_snap_that_can_occur_or_a_score(foul):
    rule = fouls.FOULS[foul]
    for against in ("offense", "defense") if rule.by == fouls.EITHER else (rule.by,):
        for yardline, to_go, down in ((1, 1, 1), (3, 2, 4), (50, 25, 3), (99, 10, 4)):
            state = play(f"0 {to_go} {yardline} 4 0:05", season=2025)
            for result in rule.plays:
                for gain, at in ((0, 0), (-12, -12), (100, 100), (100, 3), (-100, 60), (4, 9)):
                    flag = {"result": result, "gain": gain, "foul_at": at, "running": True}
                    flag = flag_on(state, down, foul=foul, against=against, **flag)
                    for some in options_after(state, down, flag).values():
                        assert all(
                            then.score or (1 <= then.yards_to_go <= then.yardline <= 99)
                            for then in some
                        )


def test_the_rules_give_the_snap_that_the_officials_did(flags_of_three_seasons):
    right = {result: [] for result in ("gain", "takeaway", "punt")}
    for real in flags_of_three_seasons:
        if real.accepted and real.then:
            options = options_after(
                real.state, real.down, flag_on(real.state, real.down, **real.keywords)
            )
            taken = (some[0] for name, some in options.items() if name != "decline")
            right[real.keywords["result"]].append(any(is_the_snap(t, real.then) for t in taken))
    assert sum(map(len, right.values())) > 6000
    for found in right.values():
        assert sum(found) >= 0.97 * len(found)
