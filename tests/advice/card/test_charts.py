"""Each printed chart, read back from the PDF, against the engine on real late snaps.

Run with -s for each chart's figure.
"""

from functools import cache, partial

import pytest

from tests.advice.card.paper import Moment, at_the_clock, cell_for, seconds, tables_of
from wpcore import (
    clock_call,
    game_card,
    onside,
    overtime_toss,
    penalty,
    score_or_go_down,
    timeout,
    two_point,
)
from wpcore.advice.card import chart
from wpcore.advice.card.card import week_of
from wpcore.advice.card.flag_charts import OURS, THEIRS
from wpcore.data.sources.seasons import read_seasons
from wpcore.football.sides import other_side

FIELDS = {"spread": -3, "kicker": 1, "leg": 2, "season": 2025}
SEASONS = [2024, 2025]
MOMENT = {"yardline_100": "yardline", "ydstogo": "yards_to_go", "qtr": "quarter"}
MOMENT |= {"quarter_seconds_remaining": "clock", "score_differential": "lead"}
MOMENT |= {"posteam_timeouts_remaining": "timeouts"}
MOMENT |= {"defteam_timeouts_remaining": "opponent_timeouts"}
LATE = "(quarter == 4 and clock <= 300 or quarter == 2 and clock <= 120)"
LAST_MINUTE = "quarter in (2, 4) and clock <= 60 and down < 4 and (quarter == 2 or lead <= 0)"
WORDS = {"fg": "Kick", "kneel": "Play", "go_down": "Go down", "let_score": "Let score"}


@pytest.fixture(scope="module")
def printed():
    """By layout, then title."""
    cards = {layout: game_card(layout=layout, **FIELDS) for layout in ("book", "sideline")}
    return {name: {t.title: t for t in tables_of(card)} for name, card in cards.items()}


@pytest.fixture(scope="module")
def plays(real_folder):
    return read_seasons(real_folder, SEASONS).rename(columns=MOMENT)


def moments(plays, where, count, ours=True):
    """Some real snaps, each given the card's matchup."""
    snaps = plays.query(f"down > 0 and clock > 0 and yards_to_go <= yardline and {where}")
    snaps = snaps.sample(min(count, len(snaps)), random_state=0)
    week = week_of(FIELDS if ours else other_side(FIELDS))
    return [
        Moment(week.replace(**{n: int(row[n]) for n in MOMENT.values()}), int(row["down"]), ours)
        for _, row in snaps.iterrows()
    ]


def agrees(printed, title, asked, ask, read, misses=()):
    """On 95% of the engine's confident calls that gain a point, wherever the chart has a cell.

    `misses` are the layouts that are known to fall short. docs/accuracy.md gives their figures.
    """
    sure = [(m, d) for m in asked if (d := ask(m)).verdict == "confident" and d.gain >= 0.01]
    shares = {}
    for layout, tables in printed.items():
        if title in tables:
            said = [(read(tables[title], moment), decision.call) for moment, decision in sure]
            right = [word == WORDS.get(call, call.capitalize()) for word, call in said if word]
            print(f"{layout}, {title}: {sum(right)} of {len(right)}")
            assert len(right) >= 30
            shares[layout] = sum(right) / len(right)
    assert [layout for layout, share in shares.items() if share < 0.95] == list(misses), shares
    assert min(shares.values()) >= 0.9
    if misses:
        pytest.xfail(f"{title}: {shares}")


def by_the_clock(usual, table, moment, waiting=None):
    """To let it run and then act is to wait, at the whistle, and is the act at the line."""
    if (cell := cell_for(table, moment)) is None:
        return None
    does, _, later = at_the_clock(cell, moment.state.clock, usual).partition(" at ")
    return waiting if later and waiting and moment.state.clock > seconds(later)[0] else does


@pytest.mark.parametrize(
    ("side", "has"), [("offense", "timeouts"), ("defense", "opponent_timeouts")]
)
def test_when_to_call_timeout(printed, plays, side, has):
    ours = side == "offense"
    asked = moments(plays, f"{LATE} and {has} > 0 and abs(lead) <= 16", 450, ours)
    read = partial(by_the_clock, "Wait", waiting="Wait")
    agrees(printed, chart.TIMEOUTS[ours], asked, lambda m: timeout(m.state, m.down, side), read)


@pytest.mark.parametrize("running", [True, False])
def test_play_spike_or_kick(printed, plays, running):
    def ask(moment):
        return clock_call(moment.state, moment.down, running=running)

    asked = moments(plays, f"{LAST_MINUTE} and yardline <= 60 and lead >= -8", 350)
    read = partial(by_the_clock, "Play")
    agrees(printed, chart.AT_THE_LINE[running], asked, ask, read, misses=["book"] * running)


@pytest.mark.parametrize(("side", "usual"), [("offense", "Score"), ("defense", "Defend")])
def test_go_down_or_let_them_score(printed, plays, side, usual):
    def ask(moment):
        return score_or_go_down(moment.state, moment.down, side)

    where = "quarter == 4 and clock <= 300 and down < 4 and 2 <= yardline <= 35 and abs(lead) <= 8"
    asked = moments(plays, where, 150, side == "offense")
    agrees(printed, chart.SCORING[side == "offense"], asked, ask, partial(by_the_clock, usual))


def test_when_to_kick_onside(printed, plays):
    """After each real score that left the scorers behind in the fourth quarter."""
    kicks = plays.query("play_type == 'kickoff' and quarter == 4 and lead > 0 and clock > 0")
    asked = [
        Moment(week_of(FIELDS).replace(**other_side(row)))
        for row in kicks[["quarter", "clock", "lead", "timeouts", "opponent_timeouts"]]
        .astype(int)
        .to_dict("records")
    ]

    def ask(moment):
        return onside(**moment.state.model_dump(exclude={"yardline", "yards_to_go"}))

    agrees(printed, chart.ONSIDE, asked, ask, partial(by_the_clock, "Deep"))


def test_after_a_touchdown(printed, plays):
    tries = plays[plays["extra_point_result"].notna() | plays["two_point_conv_result"].notna()]
    tries = tries.query("quarter == 4 and abs(lead) <= 17")[["quarter", "clock", "lead"]]
    asked = [Moment(week_of(FIELDS).replace(**row)) for row in tries.astype(int).to_dict("records")]

    @cache
    def ask(moment):
        return two_point(**FIELDS, quarter=4, clock=moment.state.clock, lead=moment.state.lead)

    agrees(printed, chart.TRIES, asked, ask, lambda t, m: cell_for(t, m).strip("()"))


def declines(cell, gain, to_go):
    number = int("".join(filter(str.isdigit, cell)) or 0)
    return {
        "Never": False,
        "First down": gain >= to_go,
        f"First, {number}+": gain >= max(to_go, number),
        f"Gain {number}+": gain >= number,
        f"Gain ≤{number}": gain <= number and gain < to_go,
        f"Loss of {number}+": gain <= -number,
        f"{number}+ short": to_go - gain >= number,
    }[cell]


@pytest.mark.parametrize(("ours", "flags"), [(True, OURS), (False, THEIRS)])
@pytest.mark.parametrize(
    "when", ["quarter == 4 and clock <= 300 and abs(lead) <= 8", "quarter < 4"]
)
def test_when_to_decline(printed, plays, ours, flags, when):
    """Real plays and their real gains, each with a flag put on it."""
    plain = plays.query("play_type in ('run', 'pass') and interception == 0 and fumble_lost == 0")
    plain = plain.query(f"penalty == 0 and yards_gained < yardline and {when}")
    asked = moments(plain, "down > 0", 160, ours)
    gains = plain.query("down > 0 and clock > 0 and yards_to_go <= yardline")
    gains = gains.sample(len(asked), random_state=0)["yards_gained"].astype(int).tolist()
    flagged = {
        m: (list(flags)[at % 2], gain)
        for at, (m, gain) in enumerate(zip(asked, gains, strict=True))
    }

    def ask(moment):
        flag, gain = flagged[moment]
        return penalty(moment.state, moment.down, foul=flags[flag], gain=gain)

    def read(table, moment):
        flag, gain = flagged[moment]
        late = not ours and moment.state.quarter == 4 and moment.state.clock <= 180
        cell = late and cell_for(printed["book"][chart.LATE_FLAGS], moment, Flag=flag)
        cell = cell or cell_for(table, moment, Flag=flag)
        return "Decline" if declines(cell, gain, moment.state.yards_to_go) else "Accept"

    agrees(printed, chart.FLAGS[ours], asked, ask, read)


def test_the_toss_and_the_kneel_chart(printed):
    assert printed["book"][chart.TOSS].rows[0][1].lower() == overtime_toss(**FIELDS).call
    week = week_of(FIELDS).replace(quarter=4, lead=1, yardline=60, yards_to_go=10)
    for tables in printed.values():
        for down, theirs in ((1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (3, 0)):
            state = week.replace(opponent_timeouts=theirs)
            (most,) = seconds(cell_for(tables[chart.KNEELS], Moment(state, down)))
            assert clock_call(state.replace(clock=most), down).wp_kneel == pytest.approx(1)
            assert clock_call(state.replace(clock=most + 8), down).wp_kneel < 1


def test_every_chart_is_printed_and_says_what_it_loses(printed):
    assert [title for title in printed["book"] if title in chart.TITLES] == chart.TITLES
    for each in game_card(layout="sideline").charts:
        assert ("gives up" in each.note) == (each.title != chart.KNEELS)


def test_a_defense_down_3_waits_on_second_down_at_2_45(printed):
    state = week_of(other_side(FIELDS)).replace(yardline=70, yards_to_go=8, quarter=4, clock=165)
    moment = Moment(state.replace(lead=3, timeouts=3, opponent_timeouts=2), 2, ours=False)
    said = {
        by_the_clock("Wait", tables[chart.TIMEOUTS[False]], moment) for tables in printed.values()
    }
    assert said == {timeout(moment.state, 2, "defense").call.capitalize()} == {"Wait"}
