"""What the docs of 0.1.0 told users to write still works."""

import json

import pandas as pd
import pytest
from typer.testing import CliRunner

import wpcore
from wpcore.cli.common import app
from wpcore.ui.settings import link

SHARED = "call verdict boot_pct gain gain_low gain_high p_convert break_even"
RESULTS = {
    *f"{SHARED} p_fg wp_go_success wp_go_fail wp_fg_make wp_fg_miss".split(),
    *(f"{kind}_{option}" for kind in ("wp", "boot", "coach") for option in ("go", "fg", "punt")),
}
TRY_RESULTS = {
    *f"{SHARED} wp_kick wp_two boot_kick boot_two p_kick".split(),
    *("wp_kick_make", "wp_kick_miss", "wp_two_success", "wp_two_fail"),
}
FIELDS = {"yardline": 14, "yards_to_go": 1, "quarter": 2, "clock": "4:00", "lead": 3, "spread": -2}
FIELDS |= {"timeouts": 2, "opponent_timeouts": 1, "over_under": 47, "receives_second_half": True}
FIELDS |= {"season": 2024, "playoffs": False, "roof": "open", "wind": 5, "temperature": 50}
FIELDS |= {"kicker": 1, "punter": -1, "max_kick_distance": 55, "conversion_edge": 2}


@pytest.mark.parametrize("model", ["default", "paper"])
def test_a_program(model):
    state, frame = wpcore.GameState(**FIELDS).replace(lead=7), pd.DataFrame([FIELDS])
    decision = wpcore.decide(state, model=wpcore.load_model(model))
    assert decision.to_dict().keys() >= RESULTS
    assert RESULTS | {"yardline", "yards_to_go"} <= {*wpcore.decision_chart(state, model=model)}
    ahead = wpcore.look_ahead(state, 3, seconds=30, model=model)
    assert RESULTS | {"quarter", "clock", "wp_go_low", "wp_go_high"} <= {*ahead}
    assert (
        wpcore.two_point(quarter=4, clock=90, lead=-2, model=model).to_dict().keys() >= TRY_RESULTS
    )
    graded = wpcore.grade(frame.assign(lead=7), model=model)
    assert graded["wp_go"].item() == pytest.approx(decision.wp_go, abs=1e-5)
    wp = wpcore.win_probability(frame.drop(columns="yards_to_go"), model=model).iloc[0]
    assert 0.5 < wp["wp_low"] < wp["wp"] < wp["wp_high"]
    with pytest.raises(wpcore.WpcoreError, match="lead"):
        state.replace(lead=float("nan"))


def test_a_command():
    line = (
        "decide --yardline 8 --yards-to-go 8 --quarter 4 --clock 2:09 --lead -8 --spread -3 --json"
    )
    assert json.loads(CliRunner().invoke(app, line.split()).stdout).keys() >= RESULTS


def test_a_link():
    more = {"model": "paper", "down": 2, "present": True}
    given, ignored = link.read({name: str(v).lower() for name, v in (FIELDS | more).items()})
    assert (given, ignored) == (FIELDS | more | {"clock": 240}, [])
