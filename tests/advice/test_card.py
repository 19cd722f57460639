import io

import numpy as np
import openpyxl
import pypdf
import pytest

from wpcore import decide, two_point
from wpcore.advice.card import PERIODS, SCORES, TRY_PERIODS, ZONES, Cell, game_card, week_of
from wpcore.figures.card_pdf import card_pdf
from wpcore.figures.card_workbook import card_workbook

WEEK = week_of({"spread": -3, "kicker": 1, "wind": 12, "max_kick_distance": 56})


@pytest.fixture(scope="module")
def card(model):
    return game_card(WEEK, model)


def moment_in(period, random):
    """Any moment of the period, not only those that the card checked."""
    left = [(4 - quarter) * 900 + clock for quarter, clock in (PERIODS | TRY_PERIODS)[period]]
    seconds = random.integers(min(left), max(left) + 1)
    return {"quarter": 4 - (seconds - 1) // 900, "clock": (seconds - 1) % 900 + 1}


def test_what_a_cell_says_holds_anywhere_in_its_band(card):
    random, checked = np.random.default_rng(0), []
    for (period, score, zone), cell in card.cells.items():
        lead, yardline = (
            random.integers(min(band), max(band) + 1) for band in (SCORES[score], ZONES[zone])
        )
        # The edges of the advice are where it is likeliest to be wrong.
        for to_go, said in ((cell.go_to, "go"), (cell.kick_from, cell.kick)):
            if max(1, yardline - 89) <= to_go <= min(yardline, cell.longest):
                state = WEEK.replace(
                    lead=lead, yardline=yardline, yards_to_go=to_go, **moment_in(period, random)
                )
                decision = decide(state)
                if not decision.decided:
                    assert decision.call in ({"fg", "punt"} if said == "either" else {said}), state
                    checked.append(said)
    assert min(checked.count(said) for said in ("go", "fg", "punt")) > 50


def test_the_two_point_marks_hold_anywhere_in_their_period(card):
    random = np.random.default_rng(0)
    week = WEEK.model_dump(exclude={"yardline", "yards_to_go"})
    marked = [(key, mark) for key, mark in card.tries.items() if mark != "?"]
    assert len(marked) > 50
    for (period, lead), mark in marked:
        decision = two_point(**week | moment_in(period, random) | {"lead": lead})
        assert decision.call == {"2": "two", "K": "kick"}[mark]


def test_a_call_that_changes_within_a_band_is_the_coachs(card):
    cell = card.cells["Q4 2:00 to 0:45", "Down 1-2", "Opp 20-9"]
    spot = WEEK.replace(
        quarter=4, lead=-1, yardline=15, yards_to_go=1, timeouts=0, opponent_timeouts=0
    )
    early, late = decide(spot.replace(clock=120)), decide(spot.replace(clock=45))
    assert (early.call, early.verdict, late.call, late.verdict) == (
        "go",
        "confident",
        "fg",
        "confident",
    )
    assert cell.go_to < 1 < cell.kick_from


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        (Cell(3, 7, "fg", 15), ("Go 1-3", "Call 4-6, FG")),
        (Cell(1, 2, "punt", 15), ("Go 1", "Punt")),
        (Cell(0, 1, "either", 15), ("Kick", "")),
        (Cell(8, 9, "fg", 8), ("Go 1-8", "")),
        (Cell(0, 16, "punt", 15), ("Your call", "Punt")),
    ],
)
def test_a_cell_in_print(cell, lines):
    assert cell.lines == lines


def test_the_pdf_is_four_letter_pages_with_its_settings_and_names_as_typed(card):
    pages = pypdf.PdfReader(io.BytesIO(card_pdf(card.named("<b>A&M</b>", "=1+1")))).pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 4
    texts = [page.extract_text() for page in pages]
    for text in texts:
        assert "<b>A&M</b> v =1+1" in text
        assert "Favored by 3" in text
        assert "no kick past 56" in text
    assert all(period in "".join(texts) for period in PERIODS)
    assert "How a cell was chosen" in texts[-1]


@pytest.mark.parametrize("team", ["=1+1", "{=1+1}", "http://example.com", "<b>A</b>"])
def test_the_workbook_holds_the_card_and_names_stay_text(card, team):
    sheet = openpyxl.load_workbook(io.BytesIO(card_workbook(card.named(team, ""))))["Fourth downs"]
    assert (sheet["A1"].value, sheet["A1"].data_type, sheet["A1"].hyperlink) == (team, "s", None)
    first = card.cells[next(iter(card.cells))]
    assert sheet["B6"].value == "\n".join(first.lines).strip()
