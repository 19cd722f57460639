import io
import re
from itertools import groupby

import numpy as np
import openpyxl
import pypdf
import pytest

from tests.helpers import random_states, states_of
from wpcore import WpcoreError, decide, game_card, timeout, two_point
from wpcore.advice.card import tries, words
from wpcore.advice.card.bands import PAGES, zones_for
from wpcore.advice.card.card import week_of
from wpcore.advice.card.cells import Cell
from wpcore.advice.clock import kneel_rows
from wpcore.data.league import league
from wpcore.data.sources.seasons import read_seasons
from wpcore.data.training.tables import training_tables
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook
from wpcore.validation.card_loss import card_loss

FIELDS = {"spread": -3, "kicker": 1, "wind": 12, "max_kick_distance": 56}
WEEK = week_of(FIELDS)
CALLS = {"Punt": "punt", "FG": "fg", "Safety": "safety", "Run out": "run_out"}


@pytest.fixture(scope="module")
def card():
    return game_card(**FIELDS)


@pytest.fixture(scope="module")
def states():
    late = {"quarter": range(2, 5, 2), "lead": range(-10, 11)}
    frames = [
        random_states(150, 1, lead=range(-30, 31)),
        random_states(150, 2, clock=range(300), **late),
    ]
    frames.append(random_states(150, 3, clock=range(35), **late))
    overtime = {"quarter": 5, "clock": range(601), "timeouts": 2, "opponent_timeouts": 1}
    for lead, possession in ((0, 1), (0, 3), (-3, 2), (-7, 2)):
        frames.append(random_states(15, 4, lead=lead, overtime_possession=possession, **overtime))
    return [state.replace(**FIELDS) for frame in frames for state in states_of(frame)]


def pages_of(card):
    return pypdf.PdfReader(io.BytesIO(card_pdf(card))).pages


def read_off_the_page(pages, state):
    """As a coach would, from the headings and labels alone."""

    def seconds(text):
        return [60 * int(m) + int(s) for m, s in re.findall(r"(\d+):(\d\d)", text)]

    def clock_fits(text):
        if not (times := seconds(text)):
            return True
        if "over" in text or "Q1" in text:
            return state.quarter == 1 or state.clock > 120
        return [*times, 0][1] <= state.clock <= times[0]

    def row_fits(label):
        for who, count in (
            ("we have", state.timeouts),
            ("they(?: have)?", state.opponent_timeouts),
        ):
            if (m := re.search(rf"{who} (\d)-?(\d)?", label)) and not int(m[1]) <= count <= int(
                m[2] or m[1]
            ):
                return False
        if m := re.match(r"(Up|Down|Within) (\d+)(?:-(\d+)|(\+))?", label):
            low, high = int(m[2]), 99 if m[4] else int(m[3] or m[2])
            low, high = {"Up": (low, high), "Down": (-high, -low), "Within": (-low, low)}[m[1]]
            return low <= state.lead <= high
        opening = state.overtime_possession == 1
        drive_fits = opening if "First" in label else not opening if "later" in label else True
        return drive_fits and clock_fits(label) and (state.lead == 0 or state.quarter == 2)

    def zone_fits(label):
        sides, marks = re.findall("Own|Opp", label), map(int, re.findall(r"\d+", label))
        ends = [
            100 - m if side == "Own" else m
            for side, m in zip([*sides, sides[-1]], marks, strict=False)
        ]
        return min(ends) <= state.yardline <= max(ends)

    quarter = "Overtime" if state.quarter == 5 else f"Q{state.quarter}"
    ((_, zones, rows),) = [t for t in pages if quarter in t[0] and clock_fits(t[0])]
    (column,) = [at for at, zone in enumerate(zones) if zone_fits(zone)]
    (cell,) = [cells[column] for label, cells in rows if row_fits(label)]
    go = re.search(r"Go(?: ≤(\d+))?", cell)
    if go and state.yards_to_go <= int(go[1] or 99):
        return "go"
    return CALLS[re.search("|".join(CALLS), cell)[0]]


def tables_in(page):
    """(heading, zones, [(label, cells)]), from the boxes that are drawn and the type after each."""
    boxes, tables = [[0, 0, 0, ""]], []

    def see(operator, operands, *matrices):
        if operator == b"re" and float(operands[2]) > 12:  # a must-go's chip is part of its cell
            boxes.append([*map(float, operands[:3]), ""])

    def read(text, *place):
        boxes[-1][-1] += f" {text}"

    page.extract_text(visitor_operand_before=see, visitor_text=read)
    for _, row in groupby(boxes[2:], lambda box: box[1]):
        first, *rest = (" ".join(box[-1].split()) for box in row)
        if not rest:
            tables.append((first, [], []))
        elif not tables[-1][1]:
            tables[-1][1].extend([first, *rest])
        else:
            tables[-1][2].append((first, rest))
    return tables


def test_call_is_what_the_printed_page_says(card, states):
    tables = [table for page in pages_of(card)[:-1] for table in tables_in(page)]
    said = [read_off_the_page(tables, state) for state in states]
    assert said == list(map(card.call, states))
    assert set(said) == {"go", *CALLS.values()}


def test_whatever_the_card_says_is_on_offer(card, states):
    assert all(card.call(state) in decide(state).options for state in states[150:])


def test_following_the_card_loses_little_on_real_fourth_downs(model, real_folder):
    assert league().usual_seasons[1] < 2024
    for row in card_loss(training_tables(read_seasons(real_folder, [2024, 2025])), model):
        assert row["off_the_card"] == 0
        assert row["lost_a_game"] <= 0.002
        assert row["over_a_point"] < 0.01
        assert row["card_says"] == pytest.approx(row["lost_a_game"], abs=0.0005)


def test_a_must_go_is_confident_and_close_is_narrow(card, states):
    musts = [s for s in states if s.yards_to_go <= card.cells[card.place(s)].must_to]
    answers = [decision for decision in map(decide, musts) if not decision.decided]
    assert np.mean([(d.call, d.verdict) == ("go", "confident") for d in answers]) > 0.95
    assert len(answers) > 25
    assert all(cell.must_to <= cell.go_to and len(cell.close) <= 2 for cell in card.cells.values())


def test_the_kick_that_wins_it_is_on_the_card(card):
    assert card.call(WEEK.replace(lead=-1, quarter=4, clock=17, yards_to_go=7, yardline=25)) == "fg"
    assert (
        card.call(WEEK.replace(lead=5, quarter=4, clock=8, yards_to_go=10, yardline=95)) == "safety"
    )


def test_a_least_gain_makes_it_go_less_and_lose_more_and_who_receives_changes_nothing(card):
    careful = game_card(**FIELDS, least_gain=1, receives_second_half=True)
    early = [place for place in card.cells if place[0] in PAGES[0]]
    assert np.mean([careful.cells[p].go_to < card.cells[p].go_to for p in early]) > 0.8
    assert careful.loses > 2 * card.loses
    assert (
        careful.call(WEEK.replace(lead=-2, quarter=4, clock=8, yardline=95, yards_to_go=10)) == "go"
    )
    assert careful.tries == card.tries
    with pytest.raises(WpcoreError, match="least_gain cannot be '-1'"):
        game_card(least_gain=-1)


@pytest.mark.parametrize("longest", range(63))
def test_zones_cover_the_field_and_end_where_the_kickers_range_does(longest):
    zones = zones_for(np.linspace(1, 0.1, 62)[:longest]).values()
    assert [yardline for zone in zones for yardline in zone] == list(range(99, 0, -1))
    assert len(zones) == 10
    assert min(longest, 58) in {0, *(zone[0] for zone in zones)}


def test_every_try_has_a_call_and_a_plain_one_seldom_loses(card):
    random, lost = np.random.default_rng(0), []
    assert set(card.tries.values()) == {"2", "K", "(2)", "(K)"}
    for (period, lead), mark in card.tries.items():
        quarter, clock, _ = tries.PERIODS[period][random.integers(3)]
        clock = max(clock + int(random.integers(-15, 15)), 1)
        decision = two_point(**FIELDS, quarter=quarter, clock=clock, lead=lead)
        lost.append(decision.gain * (decision.call != ("two" if "2" in mark else "kick")))
    assert np.mean(np.array(lost) > 0.005) < 0.02


GUIDED = [  # as `TIMEOUT_GUIDE` has them: the offense's state, who asks, and the call
    (
        {"lead": range(1, 9), "clock": range(10, 181), "opponent_timeouts": range(1, 4)},
        "defense",
        "timeout",
    ),
    (
        {
            "lead": range(-8, -3),
            "clock": range(5, 41),
            "yardline": range(26, 100),
            "timeouts": range(1, 4),
        },
        "offense",
        "timeout",
    ),
    (
        {
            "lead": range(-2, 1),
            "clock": range(19, 41),
            "timeouts": range(1, 4),
            "yardline": range(2, 16),
        },
        "offense",
        "wait",
    ),
    ({"lead": range(1, 17), "clock": range(5, 900), "timeouts": range(1, 4)}, "offense", "wait"),
]


@pytest.mark.parametrize(("where", "side", "advice"), GUIDED)
def test_the_guide_to_timeouts_holds(where, side, advice):
    assert len(GUIDED) == len(words.TIMEOUT_GUIDE)
    states = states_of(random_states(40, 0, quarter=4, spread=0, **where))
    answers = [timeout(state, 1 + at % 4, side) for at, state in enumerate(states)]
    assert np.mean([d.gain * (d.call != advice) > 0.01 for d in answers]) <= 0.05


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (Cell(2, 4, "fg", (4, 5)), "Must go ≤2, Go ≤4, else FG, close 4-5"),
        (Cell(0, 0, "punt", (1,)), "Punt, close 1"),
        (Cell(99, 99, ""), "Must go always, Go"),
    ],
)
def test_a_cell_in_words(cell, said):
    assert str(cell.printed) == said


def test_the_pdf_is_six_letter_pages_each_with_the_key_and_the_matchup(card):
    pages = pages_of(card.named("<b>A&M</b> Łódź", "=1+1 Спартак"))
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 6
    texts = [" ".join(page.extract_text().split()) for page in pages]
    for said in ("<b>A&M</b> Łódź v =1+1 Спартак", "Favored by 3", "no kick past 56", words.KEY):
        assert all(said in text for text in texts)
    assert all(period in texts[0] for period in ("Q1", "Q3", "Q4 15:00 to 8:00"))
    assert all(said in texts[-1] for said in (words.loses(card), "Kneel chart", "Late timeouts"))


@pytest.mark.parametrize("team", ["=1+1", "{=1+1}", "http://example.com", "<b>A</b>"])
def test_the_workbook_and_the_table_say_what_the_pdf_says_and_names_stay_text(card, team, model):
    book = openpyxl.load_workbook(io.BytesIO(card_workbook(card.named(team, ""))))
    title = book["Fourth downs"]["A1"]
    assert (title.value, title.data_type, title.hyperlink) == (team, "s", None)
    said = [str(cell.printed) for cell in card.cells.values()]
    rows = [row[1:11] for row in book["Fourth downs"].iter_rows(6, values_only=True) if row[1]]
    assert [cell.replace("\n", ", ") for row in rows if "Own" not in row[0] for cell in row] == said
    marks = [mark for row in book["Two-point"].iter_rows(7, values_only=True) for mark in row[1:]]
    assert words.card_table(card)["says"].tolist()[: len(said) + len(marks)] == said + marks
    assert tuple(kneel_rows(model)[0].values()) == next(
        book["Clock"].iter_rows(7, max_col=5, values_only=True)
    )
