import datetime as dt
import io
import re

import numpy as np
import openpyxl
import pytest

from tests.advice.card.paper import KICKS, fourth_down, pages_of, tables_of
from tests.helpers import random_states, states_of
from wpcore import WpcoreError, decide, game_card, game_cards, two_point
from wpcore.advice.card import chart, tries, words
from wpcore.advice.card.bands import LAYOUTS, ZONES_ACROSS, zones_for
from wpcore.advice.card.card import week_of
from wpcore.advice.card.cells import Cell, Plays, best_cell, humble_cell
from wpcore.advice.card.usual import DISTANCES
from wpcore.data.league import league
from wpcore.data.sources.seasons import read_seasons
from wpcore.data.training.tables import training_tables
from wpcore.figures.card_workbook import card_workbook
from wpcore.validation.card_loss import card_loss

FIELDS = {"spread": -3, "kicker": 1, "wind": 12, "max_kick_distance": 56}
WEEK = week_of(FIELDS)


@pytest.fixture(scope="module")
def cards():
    return {layout: game_card(layout=layout, **FIELDS) for layout in LAYOUTS}


@pytest.fixture
def card(cards):
    return cards["book"]


@pytest.fixture(params=LAYOUTS)
def either(request, cards):
    return cards[request.param]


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


def test_call_is_what_the_printed_page_says(either, states):
    tables = tables_of(either)
    said = [fourth_down(tables, state) for state in states]
    assert said == list(map(either.call, states))
    assert set(said) == (
        {"go", *KICKS.values()} if either.layout == "book" else {"go", "fg", "punt"}
    )


def test_whatever_the_card_says_is_on_offer(cards, states):
    for state in states[150:]:
        assert {card.call(state) for card in cards.values()} <= set(decide(state).options)


def test_following_the_card_loses_little_on_real_fourth_downs(model, real_folder):
    assert league().usual_seasons[1] < 2024
    rows = card_loss(training_tables(read_seasons(real_folder, [2024, 2025])), model)
    assert [row["layout"] for row in rows] == [*LAYOUTS] * 2
    for row in rows:
        assert row["off_the_card"] == 0
        if row["layout"] == "book":
            assert row["lost_a_game"] <= 0.002
            assert row["over_a_point"] < 0.01
            assert row["card_says"] == pytest.approx(row["lost_a_game"], abs=0.0005)
            assert row["of_those_unmarked"] <= 0.2 * row["against_confident"]
        else:
            assert row["lost_a_game"] <= 0.0045
            assert row["card_says"] == pytest.approx(row["lost_a_game"], abs=0.001)


def test_a_call_that_turns_inside_its_band_is_marked(card):
    state = WEEK.replace(yardline=89, yards_to_go=15, quarter=4, clock=153, lead=2)
    state = state.replace(timeouts=3, opponent_timeouts=0)
    assert card.call(state) == decide(state).call or card.cells[card.place(state)].turns


def plays_where(go, punt, fg=None):
    """One play at each distance. Each option is its gain over even [distance, member]."""
    options = {"go": go, "punt": punt} | ({} if fg is None else {"fg": fg})
    wps = {n: 0.5 + np.zeros((1, len(DISTANCES), 10)) + gain for n, gain in options.items()}
    return Plays(wps, {}, np.ones((1, len(DISTANCES))), trailing=False)


def test_two_kicks_that_are_close_are_both_named():
    assert str(best_cell(plays_where(-0.1, 0, -0.001), 0).printed) == "Punt/FG"
    assert str(best_cell(plays_where(-0.1, 0, -0.01), 0).printed) == "Punt"


@pytest.mark.parametrize(
    ("gains", "agreeing", "go_to"),
    [([4, 3, 1, 0.3, 0.2], 10, 4), ([4, 3, 1, 0.3, 0.2], 6, 1), ([-0.2], 10, 1), ([-0.3], 10, 0)],
)
def test_the_sideline_leaves_coaches_only_for_a_lean_and_a_quarter_point(gains, agreeing, go_to):
    gains = np.array(gains + [-5] * (len(DISTANCES) - len(gains)))[:, None] / 100
    plays = plays_where(gains * np.where(np.arange(10) < agreeing, 1, -1), 0)
    goes = (DISTANCES == 1)[None, :, None] * 0.8
    assert humble_cell(plays, {"go": goes, "punt": 1 - goes}, 0).go_to == go_to


def test_the_sideline_card_is_one_sheet_in_the_order_of_a_game(cards):
    sideline, sizes = cards["sideline"], []
    front, _ = pages_of(sideline)
    front.extract_text(visitor_text=lambda text, *place: sizes.append((text.strip(), place[-1])))
    cells = [size for text, size in sizes if re.fullmatch(r"(Punt|FG|Go(≤\d+)?)\*?", text)]
    assert len(cells) >= len(sideline.cells) and min(cells) >= 10
    assert sum(map(len, sideline.bands.values())) <= 33 and len(sideline.zones) == 8
    assert 0 < len(sideline.shaded) <= len(sideline.cells) / 5
    for card in cards.values():
        firsts = [
            next(iter(next(iter(rows.values())).clocks.items())) for rows in card.bands.values()
        ]
        times = [(quarter, -clocks[-1]) for quarter, clocks in firsts]
        assert times == sorted(times)


@pytest.mark.parametrize(
    "week",
    [
        {"max_kick_distance": 18, "opponent_max_kick_distance": 18, "season": 2005},
        {"max_kick_distance": 80, "leg": 10, "altitude": 9000, "playoffs": True, "spread": -30},
        {"model": "paper", "season": 2024, "conversion_edge": 20},
    ],
)
def test_an_odd_matchup_still_fits_one_sheet(week):
    card = game_card(layout="sideline", team="W" * 40, opponent="M" * 40, **week)
    assert len(pages_of(card)) == 2
    assert 0 < card.loses < 0.01 and all(0 <= (each.loses or 0) < 0.01 for each in card.charts)


def test_a_card_for_each_end_keeps_to_that_ends_longest_kick():
    cards = game_cards({"the lake": 60, "the tunnel": 46}, layout="sideline", team="Bears")
    state = week_of({}).replace(yardline=36, yards_to_go=9, quarter=4, clock=4, lead=-2)
    assert [card.call(state) for card in cards.values()] == ["fg", "go"]
    titles = [page.extract_text().partition("\n")[0] for page in pages_of(*cards.values())]
    assert titles == ["Bears, toward the lake"] * 2 + ["Bears, toward the tunnel"] * 2
    assert set(words.card_table(list(cards.values()))["toward"]) == set(cards)
    assert "Fourth downs 2" in openpyxl.load_workbook(io.BytesIO(card_workbook([*cards.values()])))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: game_card(layout="wall"), "layout cannot be 'wall'"),
        (lambda: game_card(least_gain=-1), "least_gain cannot be '-1'"),
        (lambda: game_card(layout="sideline", week=30), "week cannot be '30'"),
        (lambda: game_cards({"north": 55}), "must name two ends"),
        (lambda: game_cards({"north": 55, "south": 5}), "cannot be '5'"),
        (lambda: game_cards({"north": 55, "south": 50}, max_kick_distance=52), "not both"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(WpcoreError, match=cause):
        make()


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


def test_a_least_gain_only_takes_go_calls_away_and_who_receives_changes_nothing(either):
    careful = game_card(**FIELDS, layout=either.layout, least_gain=1, receives_second_half=True)
    pairs = [(careful.cells[place], cell) for place, cell in either.cells.items()]
    assert all(new.go_to <= old.go_to and old.kick in ("", new.kick) for new, old in pairs)
    assert np.mean([new.go_to < old.go_to for new, old in pairs[:20]]) > 0.8
    assert careful.loses > 1.5 * either.loses
    hopeless = WEEK.replace(lead=-2, quarter=4, clock=8, yardline=95, yards_to_go=10)
    assert careful.call(hopeless) == "go"
    assert careful.charts == either.charts


@pytest.mark.parametrize("layout", LAYOUTS)
def test_zones_cover_the_field_and_end_where_the_kickers_range_does(layout):
    for longest in range(63):
        zones = zones_for(np.linspace(1, 0.1, 62)[:longest], layout).values()
        assert [yardline for zone in zones for yardline in zone] == list(range(99, 0, -1))
        assert len(zones) == ZONES_ACROSS[layout]
        assert min(longest, 58) in {0, *(zone[0] for zone in zones)}


def test_every_try_has_a_call_that_seldom_loses_and_on_the_sideline_a_toss_up_is_a_kick(cards):
    random, lost = np.random.default_rng(0), []
    book, sideline = (cards[layout].charts[0].rows for layout in LAYOUTS)
    assert {mark for row in book.values() for mark in row} == {"Two", "Kick", "(Two)", "(Kick)"}
    for lead, (labels, marks) in zip(tries.LEADS, book.items(), strict=True):
        briefs = sideline.get(labels, sideline[(chart.OTHERS,)])
        for moments, mark, brief in zip(tries.PERIODS.values(), marks, briefs, strict=True):
            assert brief == "Kick" or brief == mark == "Two"
            quarter, clock, _ = moments[random.integers(3)]
            clock = max(clock + int(random.integers(-15, 15)), 1)
            decision = two_point(**FIELDS, quarter=quarter, clock=clock, lead=lead)
            lost.append(decision.gain * (decision.call != mark.strip("()").lower()))
    assert np.mean(np.array(lost) > 0.005) < 0.02


@pytest.mark.parametrize(
    ("cell", "said", "brief"),
    [
        (Cell(4, "fg", 2, (4, 5)), "Must go ≤2, Go ≤4, else FG, close 4-5", ("Go≤4", "FG")),
        (Cell(0, "punt", 0, (1,), turns=True), "Punt*, close 1", ("", "Punt*")),
        (Cell(99, "", 99), "Must go always, Go", ("Go", "")),
    ],
)
def test_a_cell_in_words(cell, said, brief):
    assert (str(cell.printed), cell.brief) == (said, brief)


def test_each_letter_page_has_the_matchup_and_the_day_and_each_grid_its_key(either):
    pages = pages_of(either.named("<b>A&M</b> Łódź", "=1+1 Спартак", week=12))
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(612, 792)}
    texts = [" ".join(page.extract_text().split()) for page in pages]
    made = f"Week 12, made {dt.date.today():%b}"
    for said in ("<b>A&M</b> Łódź v =1+1 Спартак", "Favored by 3", "no kick past 56", made):
        assert all(said in text for text in texts)
    assert all(words.key(either) in text for text in texts if "Own 1-" in text and "Punt" in text)
    assert words.key(either) in texts[0]
    assert all(
        said in " ".join(texts) for said in (words.loses(either), *(c.note for c in either.charts))
    )


@pytest.mark.parametrize("team", ["=1+1", "{=1+1}", "http://example.com", "<b>A</b>"])
def test_the_workbook_and_the_table_say_what_the_pdf_says_and_names_stay_text(either, team):
    book = openpyxl.load_workbook(io.BytesIO(card_workbook([either.named(team, "")])))
    title = book["Fourth downs"]["A1"]
    assert (title.value, title.data_type, title.hyperlink) == (team, "s", None)
    assert "black" not in book["Fourth downs"]["A3"].value.lower()
    said = [words.says(either, cell) for cell in either.cells.values()]
    across = len(either.zones) + 1
    rows = [row[1:across] for row in book["Fourth downs"].iter_rows(6, values_only=True) if row[1]]
    assert [cell.replace("\n", ", ") for row in rows if "Own" not in row[0] for cell in row] == said
    written = {tuple(filter(None, row)) for sheet in book for row in sheet.values}
    charted = [(*labels, *row) for each in either.charts for labels, row in each.rows.items()]
    assert {tuple(filter(None, row)) for row in charted} <= written
    marks = [
        cell.replace("\n", "; ") for c in either.charts for row in c.rows.values() for cell in row
    ]
    assert words.card_table([either])["says"].tolist() == said + marks
