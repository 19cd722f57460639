"""Football facts about flags, and about any two snaps."""

import random

import pytest

from tests.helpers import call, play
from wpcore import Snap, WpcoreError, compare, penalty
from wpcore.text.sentences import headline

HOLDING = {"against": "offense", "yards": 10}
OFFSIDE = {"against": "defense", "yards": 5}


@pytest.mark.parametrize(
    ("words", "down", "flag", "best"),
    [
        ("0 10 60 1 9:00", 1, HOLDING | {"gain": 25}, "accept"),
        ("0 10 70 1 9:00", 3, HOLDING | {"gain": -8}, "decline"),
        ("0 10 60 1 9:00", 2, HOLDING | {"result": "turnover"}, "decline"),
        ("0 3 40 1 9:00", 4, HOLDING, "decline"),
        ("0 10 60 1 9:00", 1, OFFSIDE, "accept"),
        ("0 10 60 1 9:00", 1, OFFSIDE | {"gain": 30}, "decline"),
        ("0 10 20 1 9:00", 3, OFFSIDE | {"gain": 20}, "decline"),
        ("0 4 70 1 9:00", 4, OFFSIDE | {"result": "turnover", "gain": 45}, "accept"),
        ("-6 4 12 4 2:00", 4, OFFSIDE | {"result": "fg_made"}, "accept"),
        ("-2 9 20 4 0:00", 4, OFFSIDE | {"result": "fg_made"}, "decline"),
    ],
)
def test_plain_flags(words, down, flag, best):
    decision = penalty(play(words), down, **flag)
    assert (decision.call, decision.verdict) == (best, "confident")


@pytest.mark.parametrize(
    ("words", "down", "flag", "then"),
    [
        ("0 8 8 1 9:00", 2, OFFSIDE, "2nd & goal at opp 4"),
        ("0 1 1 1 9:00", 3, OFFSIDE, "3rd & goal at opp 1"),
        ("0 10 93 1 9:00", 1, HOLDING, "1st & 13 at own 4"),
        ("0 9 30 1 9:00", 3, OFFSIDE | {"automatic_first_down": True}, "1st & 10 at opp 25"),
        ("0 9 30 1 9:00", 3, OFFSIDE | {"yards": 35, "spot_foul": True}, "1st & goal at opp 1"),
        ("0 9 60 1 9:00", 2, HOLDING | {"loss_of_down": True}, "3rd & 19 at own 30"),
        ("0 9 60 1 9:00", 4, HOLDING | {"loss_of_down": True}, "The defense takes over at own 30"),
    ],
)
def test_it_walks_off_the_penalty(words, down, flag, then):
    assert penalty(play(words), down, **flag).next_accept == then


def next_snap(decision, option="accept"):
    return [decision.of_option(name, option) for name in ("down", "yards_to_go", "yardline")]


def test_a_personal_foul_is_added_to_the_gain_and_leaves_nothing_to_choose():
    flag = {"foul": "unnecessary roughness", "against": "defense", "gain": 22}
    decision = penalty(play("0 10 70 2 9:00"), 1, **flag)
    assert (decision.call, next_snap(decision), decision.clock_accept) == (
        "accept",
        [1, 10, 33],
        540,
    )
    assert headline(decision).endswith("the yards are added. 1st & 10 at opp 33.")
    assert penalty(play("40 10 70 4 1:00"), 1, **flag).no_choice


def test_holding_in_the_end_zone_is_taken_for_a_safety():
    decision = penalty(play("1 10 98 4 3:20"), 3, foul="offensive holding", foul_at=-3)
    assert (decision.call, decision.next_accept) == ("accept", "Safety")
    assert next_snap(decision) == [None] * 3


def test_holding_far_downfield_leaves_a_first_down():
    decision = penalty(play("0 5 60 2 9:00"), 3, foul="OFFENSIVE HOLDING", gain=30, foul_at=20)
    assert (decision.call, next_snap(decision)) == ("accept", [1, 10, 50])


def test_receivers_who_hold_during_a_punt_keep_the_ball():
    flag = {"foul": "offensive holding", "against": "defense", "result": "punt", "gain": 35}
    decision = penalty(play("0 8 60 2 9:00"), 4, **flag)
    assert (decision.call, decision.next_accept) == ("accept", "The defense takes over at opp 15")


@pytest.mark.parametrize(("net", "best"), [(25, "tack_on"), (58, "accept")])
def test_a_poor_punt_is_kept_with_the_yards_and_a_fine_one_is_kicked_again(net, best):
    flag = {"foul": "illegal formation", "result": "punt", "gain": net}
    decision = penalty(play("0 12 60 2 9:00"), 4, **flag)
    assert (decision.call, len(decision.options)) == (best, 3)
    assert decision.wp_tack_on > decision.wp_decline


@pytest.mark.parametrize("clock", [6, 8, 10])
def test_the_run_off_ends_the_game_unless_the_offense_has_a_timeout(clock):
    flag = {"foul": "false start", "running": True}
    decision = penalty(play(f"-1 10 20 4 {clock}", timeouts=0), 1, **flag)
    assert (decision.call, decision.wp_accept, decision.clock_accept) == ("accept", 1, None)
    saved = penalty(play(f"-1 10 20 4 {clock}", timeouts=1), 1, **flag)
    assert saved.wp_accept < 0.3
    assert (saved.clock_accept, saved.restart_accept) == (clock, "snap")


def test_a_defense_that_trails_refuses_the_run_off():
    decision = penalty(
        play("3 10 60 4 1:30", opponent_timeouts=0), 3, foul="false start", running=True
    )
    assert decision.call == "yards_only"
    assert (decision.clock_accept, decision.clock_yards_only) == (80, 90)


def test_a_defense_saves_no_time_by_jumping_offside():
    state = play("3 10 60 4 0:35", opponent_timeouts=0)
    assert penalty(state, 4, foul="encroachment", running=True).wp_accept == pytest.approx(1)
    assert penalty(state, 4, foul="encroachment").wp_accept < 0.99


@pytest.mark.parametrize(
    ("words", "best"), [("-6 9 25 4 3:00", "accept"), ("-2 9 25 4 0:00", "decline")]
)
def test_points_come_off_for_a_first_down_unless_they_win(words, best):
    decision = penalty(play(words), 4, foul="roughing the kicker", result="fg_made")
    assert decision.call == best
    assert decision.words["decline"][0] == "Keep the points"


def test_a_foul_on_a_touchdown_moves_the_try_for_whoever_was_fouled():
    scored = {"foul": "taunting", "gain": 20}
    for against in ("offense", "defense"):
        decision = penalty(play("-7 10 20 4 2:00"), 1, against=against, **scored)
        assert (decision.call, decision.verdict) == ("accept", "confident")
        assert decision.gain > 0.005


def test_coaches_do_what_a_confident_call_on_a_real_flag_says(flags_of_three_seasons):
    agrees = []
    for real in random.Random(0).sample(flags_of_three_seasons, 300):
        decision = penalty(real.state, real.down, **real.keywords)
        if decision.verdict == "confident" and decision.gain >= 0.01:
            agrees.append((decision.call != "decline") == real.accepted)
    assert len(agrees) > 150
    assert sum(agrees) >= 0.95 * len(agrees)


def test_a_half_ends_on_the_offenses_foul_but_not_on_the_defenses():
    last = play("-2 10 30 4 0:00")
    assert penalty(last, 2, **HOLDING, gain=30).wp_accept == 1
    untimed = penalty(last, 2, **OFFSIDE)
    assert untimed.wp_decline == 0
    assert untimed.wp_accept == pytest.approx(call("-2 5 25 4 0:00").wp_fg, abs=0.05)


def test_the_fourth_down_after_a_declined_flag_is_decides():
    decision = penalty(play("0 6 40 2 9:00"), 3, **HOLDING, gain=4)
    assert decision.wp_decline == pytest.approx(1 - call("0 2 36 2 9:00").wp_go, abs=1e-5)


def test_we_would_rather_have_the_ball_and_a_first_down():
    short, made = Snap(play("0 1 41 3 9:00")), Snap(play("0 10 40 3 9:00", timeouts=2), 1)
    assert compare(short, made).call == "second"
    ours, theirs = (Snap(play("0 10 50 3 9:00"), 1, mine) for mine in (True, False))
    decision = compare(ours, theirs)
    assert (decision.call, decision.wp_first + decision.wp_second) == ("first", pytest.approx(1))


def test_their_snap_in_a_line_starts_from_our_situation_turned_around():
    base = play("3 2 40 4 5:00", timeouts=1, spread=-7, kicker=2).model_dump()
    snap = Snap.parse("", False, base)
    turned = {"opponent_timeouts": 1, "opponent_kicker": 2, "receives_second_half": True}
    assert snap == Snap(play("-3 10 60 4 5:00", spread=7, **turned), 1, False)
    assert (
        snap.words()
        == "Their ball, 1st & 10 at their own 40, Q4 5:00; we are up 3, timeouts 1 to 3"
    )


@pytest.mark.parametrize(
    "bad", [{"against": "us"}, {"yards": -5}, {"result": "sack"}, {"gain": 2.5}]
)
def test_a_bad_flag_names_its_field(bad):
    with pytest.raises(WpcoreError, match=f"^{next(iter(bad))} "):
        penalty(play("0 10 60 1 9:00"), 1, **HOLDING | bad)


@pytest.mark.parametrize("spread", [-14, -7, 0, 7, 14])
@pytest.mark.parametrize("words", ["-3 2 2 4 11:33", "-4 2 2 4 14:00", "7 2 2 1 5:00"])
def test_no_flag_is_worth_giving_back_a_touchdown_with_time_left(words, spread):
    decision = penalty(play(words, spread=spread), 1, against="defense", yards=5, gain=2)
    assert decision.wp_decline >= decision.wp_accept
