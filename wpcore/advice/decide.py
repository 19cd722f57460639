"""One fourth down's answer."""

from wpcore.football.state import GameState, check_fourth_down
from wpcore.models.bundle import ModelChoice, load_model
from wpcore.valuation.decision import Decision
from wpcore.valuation.options import CALLS, value_options
from wpcore.valuation.results import summarize
from wpcore.valuation.snaps import Snaps


def decide(state: GameState, model: ModelChoice = None) -> Decision:
    """Go, field goal or punt, and how sure the data is."""
    model = load_model(model)
    state = check_fourth_down(model.complete(state))
    play = Snaps.of_states([state], model)
    tally = summarize(play, value_options(play, model), model)
    return Decision.of(state, tally, CALLS, model.recipe.interval)
