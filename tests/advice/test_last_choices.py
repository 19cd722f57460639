"""Football facts about going down short, the delay of game, challenges and moved tries."""

import random

import pandas as pd
import pytest

from tests.helpers import play
from wpcore import (
    GameState,
    Snap,
    WpcoreError,
    challenge,
    penalty,
    score_or_go_down,
    timeout_or_delay,
    two_point,
    win_probability,
)
from wpcore.data.sources.seasons import read_seasons
from wpcore.football.fouls import EITHER, FOULS
from wpcore.football.sides import SIDES
from wpcore.text.sentences import headline, support

SHORT, MADE = Snap(play("0 1 41 3 9:00"), 4), Snap(play("0 10 39 3 9:00"), 1)


@pytest.fixture(scope="module")
def since_2003(real_folder):
    """Tries, and the fourth quarter's last 1:20."""
    seasons = (read_seasons(real_folder, [season]) for season in range(2003, 2026))
    late = "down.isna() or (qtr == 4 and quarter_seconds_remaining <= 80)"
    return pd.concat([season.query(late) for season in seasons], ignore_index=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_needing_a_touchdown_late_first_and_goal_is_worth_what_teams_made_of_it(since_2003):
    plays = since_2003.query("down == 1 and yardline_100 <= 3 and -6 <= score_differential <= -4")
    plays = plays.query("quarter_seconds_remaining >= 15 and play_type != 'no_play'")
    won = (plays["result"] > 0) == (plays["posteam"] == plays["home_team"])
    assert len(plays) > 40
    assert win_probability(plays)["wp"].mean() == pytest.approx(won.mean(), abs=2 * won.sem())


@pytest.mark.parametrize("clock", ["1:09", "1:10", "1:11"])
@pytest.mark.parametrize(("lead", "best"), [(-1, "go_down"), (0, "go_down"), (-9, "score")])
def test_a_runner_goes_down_when_one_last_score_wins_and_not_when_it_takes_two(lead, best, clock):
    decision = score_or_go_down(play(f"{lead} 10 20 4 {clock}", opponent_timeouts=0), 1)
    assert (decision.call, decision.verdict) == (best, "confident")


@pytest.mark.parametrize(
    ("words", "down", "more", "best"),
    [
        ("1 10 30 4 1:40", 1, {"opponent_timeouts": 0}, "go_down"),  # and kneel it out
        ("-1 10 20 4 0:04", 1, {}, "score"),
        ("-5 10 20 4 0:15", 1, {"timeouts": 0}, "score"),
        ("-5 8 8 4 1:10", 3, {"opponent_timeouts": 0}, "score"),  # one snap from the 1 is too few
        ("-1 8 8 4 1:10", 4, {"opponent_timeouts": 0}, "score"),  # short is their ball
        ("0 10 20 2 9:00", 1, {}, "score"),
        ("0 10 20 5 5:00", 1, {"overtime_possession": 3}, "score"),
    ],
)
def test_a_runner_scores_unless_going_down_ends_the_game(words, down, more, best):
    assert score_or_go_down(play(words, **more), down).call == best


@pytest.mark.parametrize(
    ("words", "timeouts", "best"),
    [
        ("-1 6 6 4 1:30", 0, "let_score"),
        ("-5 6 6 4 1:30", 0, "defend"),
        ("0 6 6 3 9:00", 3, "defend"),
    ],
)
def test_a_defense_lets_them_score_only_to_get_the_ball_back(words, timeouts, best):
    decision = score_or_go_down(play(words, opponent_timeouts=timeouts), 1, "defense")
    assert (decision.call, decision.verdict) == (best, "confident")


@pytest.mark.parametrize(
    ("words", "down", "best"),
    [
        ("0 1 40 3 9:00", 3, "timeout"),
        ("-2 8 33 4 0:04", 4, "timeout"),
        ("-3 15 48 4 6:00", 4, "delay"),  # it is a punt either way
        ("-3 20 98 4 6:00", 3, "delay"),  # half the distance is a yard
    ],
)
def test_a_timeout_saves_five_yards_only_where_they_matter(words, down, best):
    assert timeout_or_delay(play(words), down).call == best


def test_with_no_timeout_the_delay_is_all_there_is():
    decision = timeout_or_delay(play("0 3 40 3 9:00", timeouts=0), 3)
    assert (decision.options, decision.yards_to_go_delay) == (("delay",), 8)
    assert support(decision) == "There is no timeout left to call."


def test_a_delay_on_a_running_clock_can_end_the_game():
    state = play("-1 10 20 4 0:08", timeouts=0)
    assert timeout_or_delay(state, 2, running=True).wp_delay == 0
    assert timeout_or_delay(state, 2).wp_delay > 0.7


def test_a_challenge_is_worth_it_from_its_break_even_chance_up():
    needed = challenge(SHORT, MADE).break_even
    assert 0.03 < needed < 0.4
    calls = [challenge(SHORT, MADE, chance=needed + more).call for more in (-0.02, 0.02)]
    assert calls == ["let_stand", "challenge"]
    assert f"over {needed:.0%}" in support(challenge(SHORT, MADE))


def test_a_yard_needs_a_surer_challenge_than_a_first_down_and_a_loss_needs_none():
    here, further = (Snap(play(f"0 {7 - n} {60 - n} 3 9:00"), 2) for n in (0, 1))
    assert challenge(here, further).break_even > 2 * challenge(SHORT, MADE).break_even
    assert (challenge(MADE, SHORT, chance=1).call, challenge(MADE, SHORT).break_even) == (
        "let_stand",
        None,
    )


def test_a_defenses_lost_challenge_costs_its_own_timeout():
    stands, overturned = (Snap(snap.state, snap.down, ours=False) for snap in (MADE, SHORT))
    assert challenge(stands, overturned, chance=0).call == "let_stand"
    assert challenge(stands, overturned, chance=0.9).call == "challenge"
    spent = Snap(MADE.state.replace(opponent_timeouts=0), 1, ours=False)
    assert "timeout in hand" in challenge(spent, overturned).why_not


@pytest.mark.parametrize(
    ("changes", "more", "says"),
    [
        ({"timeouts": 0}, {}, "timeout in hand"),
        ({"quarter": 2, "clock": 100}, {}, "after the two-minute warning"),
        ({"quarter": 5, "overtime_possession": 1}, {}, "overtime"),
        ({}, {"ruling": "short"}, "a fourth down ruled short"),
        ({}, {"used": 2}, "no challenge left"),
        ({"season": 2023}, {"used": 2, "won": 1}, "no challenge left"),
        ({}, {"used": 3, "won": 3}, "no challenge left"),
        ({"season": 2025}, {"used": 2, "won": 1}, None),
        ({"quarter": 3, "clock": 100}, {}, None),
    ],
)
def test_it_says_when_the_rules_allow_no_challenge(changes, more, says):
    snaps = (Snap(snap.state.replace(**changes), snap.down) for snap in (SHORT, MADE))
    decision = challenge(*snaps, chance=1, **more)
    assert decision.call == ("let_stand" if says else "challenge")
    if says:
        assert (decision.wp_challenge, says in support(decision)) == (None, True)
        assert headline(decision) == "The rules allow no challenge here."


@pytest.mark.parametrize("bad", [{"chance": 60}, {"ruling": "catch"}, {"used": 4}, {"won": 1}])
def test_a_bad_challenge_names_its_field(bad):
    with pytest.raises(WpcoreError, match=f"^{next(iter(bad))} "):
        challenge(SHORT, MADE, **bad)


def test_a_flag_that_moves_a_try_to_the_one_turns_a_kick_into_a_two():
    asked = {"quarter": 4, "clock": "3:00", "lead": 0}
    assert two_point(**asked, moved=15).call == "kick"  # one point takes the lead
    early = {"quarter": 2, "clock": "9:00", "lead": 6}
    closer, usual, back = (two_point(**early, moved=yards) for yards in (15, 0, -15))
    assert (closer.call, closer.verdict, back.call) == ("two", "confident", "kick")
    assert closer.p_kick > usual.p_kick > back.p_kick
    assert two_point(**early, moved=5).p_convert == closer.p_convert  # half the distance
    with pytest.raises(WpcoreError, match=r"^moved "):
        two_point(**early, moved=2.5)


@pytest.mark.parametrize(
    ("column", "good", "spots", "moved", "chance"),
    [
        ("two_point_conv_result", "success", [1], 5, "p_convert"),
        ("two_point_conv_result", "success", [7], -5, "p_convert"),
        ("extra_point_result", "good", [20], -5, "p_kick"),
        ("extra_point_result", "good", [30], -15, "p_kick"),
    ],
)
def test_moved_tries_work_as_often_as_real_ones(since_2003, column, good, spots, moved, chance):
    plays = since_2003[since_2003["season"] >= 2015].dropna(subset=column)
    worked = plays[plays["yardline_100"].isin(spots)][column] == good
    said = getattr(two_point(quarter=2, clock=540, lead=6, season=2020, moved=moved), chance)
    assert worked.mean() == pytest.approx(said, abs=2 * (said * (1 - said) / len(worked)) ** 0.5)


def any_moment(draw):
    """Mostly a half's last seconds, its two-minute warning, and overtime."""
    yardline, quarter = draw.choice([1, 2, 9, 40, 70, 98, 99]), draw.choice([1, 2, 3, 4, 4, 4, 5])
    fields = {"quarter": quarter, "lead": draw.randint(-9, 9), "playoffs": draw.random() < 0.3}
    if quarter == 5:
        possession = draw.randint(1, 3)
        lead = draw.choice([0, -3, -7]) * (possession == 2)
        fields |= {"overtime_possession": possession, "lead": lead}
    return GameState(
        yardline=yardline,
        yards_to_go=min(draw.randint(1, 12), yardline),
        clock=draw.choice([0, 1, 5, 10, 11, 39, 75, 120, 123, 280, 500]),
        timeouts=draw.randint(0, 2),
        opponent_timeouts=draw.randint(0, 2),
        **fields,
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_moment_has_an_answer_in_words(seed):
    draw = random.Random(seed)
    for _ in range(15):
        state, down, running = any_moment(draw), draw.randint(1, 4), draw.random() < 0.5
        foul, rule = draw.choice(list(FOULS.items())[:20])
        flag = {"result": draw.choice(rule.plays), "gain": draw.choice([-100, -5, 0, 7, 45, 100])}
        flag["against"] = draw.choice(SIDES) if rule.by == EITHER else rule.by
        flagged = penalty(
            state, down, foul=foul, foul_at=draw.randint(-4, 9), running=running, **flag
        )
        free = score_or_go_down(state, down, draw.choice(SIDES))
        for decision in (flagged, free, timeout_or_delay(state, down, running=running)):
            wps = [decision.of_option("wp", option) for option in decision.options]
            assert 0 <= min(wps) <= max(wps) <= min(wps[0] + 1e-5, 1)
            assert "None" not in headline(decision) + support(decision)
        if flagged.no_choice:
            assert flagged.next_accept in headline(flagged)
