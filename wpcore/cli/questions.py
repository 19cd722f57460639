"""A command for each question."""

import inspect
import json
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

import wpcore
from wpcore.cli.common import (
    MOMENT,
    SPOT,
    JsonOption,
    LineArgument,
    ModelOption,
    app,
    state_options,
)
from wpcore.errors import WpcoreError
from wpcore.football.challenges import RULINGS
from wpcore.football.flag import read_flag
from wpcore.football.fouls import RESULTS
from wpcore.football.line import read_line
from wpcore.football.state import GameState, down_of

if TYPE_CHECKING:
    from wpcore.advice.compare import Snap
    from wpcore.valuation.decision import Decision

DownOption = Annotated[int | None, typer.Option(help="1 to 4, unless the line gives it.")]
SideOption = Annotated[
    str | None, typer.Option(help="offense or defense. Else the line's, or offense.")
]
FLAG_KEYWORDS = inspect.signature(read_flag).parameters


def _says(meaning: str) -> Any:
    return typer.Option(help=meaning)


@app.command()
@state_options()
def decide(
    line: LineArgument = "",
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Go, field goal or punt, for one fourth down."""
    state = GameState(**_with_line(line, fields, down=4))
    from wpcore.advice.story import story
    from wpcore.text.wording import LABELS, caption

    _print_decision(decision := wpcore.decide(state, model), caption(state), as_json)
    if not as_json:
        told = story(decision, wpcore.load_model(model)).items()
        lines = (f"{LABELS[option]:12}{way.told()}" for option, ways in told for way in ways)
        print("", *lines, sep="\n")


@app.command()
@state_options(without=SPOT)
def two_point(
    line: LineArgument = "",
    moved: Annotated[int, _says("Yards that a flag has moved it toward the goal.")] = 0,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Kick or go for two. The lead includes the six points just scored."""
    from wpcore.football.tries import before_touchdown
    from wpcore.text.wording import after_touchdown, conditions, moved_try

    fields = _with_line(line, fields, down=None)
    decision = wpcore.two_point(moved=moved, model=model, **fields)
    before = before_touchdown(fields)
    words = [after_touchdown(before), *[moved_try(moved)] * bool(moved), *conditions(before)]
    _print_decision(decision, ", ".join(words), as_json)


@app.command()
@state_options()
def clock_call(
    line: LineArgument = "",
    down: DownOption = None,
    running: Annotated[bool, _says("The offense is at the line with the clock running.")] = False,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Play, kneel, spike or kick now, before fourth down."""
    state, down = _snap(line, down, fields)
    _print_snap(wpcore.clock_call(state, down, model, running=running), down, as_json)


@app.command()
@state_options()
def timeout(
    line: LineArgument = "",
    down: DownOption = None,
    side: SideOption = None,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Call timeout or wait. The situation is the offense's next snap, with the clock running."""
    (state, down), side = _snap(line, down, fields), _side(side, line, fields)
    _print_snap(wpcore.timeout(state, down, side, model), down, as_json, side)


@app.command()
@state_options()
def score_or_go_down(
    line: LineArgument = "",
    down: DownOption = None,
    side: SideOption = None,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Score, or go down at the 1. For the defense: let them score, or defend."""
    (state, down), side = _snap(line, down, fields), _side(side, line, fields)
    _print_snap(wpcore.score_or_go_down(state, down, side, model), down, as_json, side)


@app.command()
@state_options()
def timeout_or_delay(
    line: LineArgument = "",
    down: DownOption = None,
    running: Annotated[bool, _says("The game clock is running.")] = False,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """The play clock is running out: call timeout, or take the delay of game."""
    state, down = _snap(line, down, fields)
    _print_snap(wpcore.timeout_or_delay(state, down, model, running=running), down, as_json)


@app.command()
@state_options()
def penalty(
    line: LineArgument = "",
    down: DownOption = None,
    foul: Annotated[str | None, _says("Its name, such as 'offensive holding'.")] = None,
    against: Annotated[str | None, _says("offense or defense, if either can commit it.")] = None,
    result: Annotated[str, _says(f"What the play did: {', '.join(RESULTS)}.")] = "gain",
    gain: Annotated[int, _says("How far down the field the ball ended up.")] = 0,
    foul_at: Annotated[int | None, _says("Yards past the line; behind it is negative.")] = None,
    after_play: Annotated[bool | None, _says("The foul came after the whistle.")] = None,
    on_run: Annotated[bool, _says("It came on a run, or after the catch.")] = False,
    on_return: Annotated[bool, _says("It came after the defense had the ball.")] = False,
    kick_yards: Annotated[int | None, _says("The punt's length, if it came during it.")] = None,
    running: Annotated[bool, _says("The clock was running.")] = False,
    yards: Annotated[
        int | None, _says("For a foul with no name: before half the distance.")
    ] = None,
    automatic_first_down: Annotated[bool | None, _says("For a foul by the defense.")] = None,
    loss_of_down: Annotated[bool | None, _says("For a foul by the offense.")] = None,
    spot_foul: Annotated[bool | None, _says("It is not cut to half the distance.")] = None,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Accept or decline a flag. The situation is the flagged snap, at the clock now."""
    keywords = {name: value for name, value in locals().items() if name in FLAG_KEYWORDS}
    from wpcore.advice.penalty import flag_on

    state, down = _snap(line, down, fields)
    fouled = "offense" if flag_on(state, down, **keywords).against == "defense" else "defense"
    _print_snap(wpcore.penalty(state, down, model=model, **keywords), down, as_json, fouled)


@app.command()
@state_options()
def challenge(
    stands: Annotated[str, typer.Argument(help="The next snap if the ruling stands, in one line.")],
    overturned: Annotated[str, typer.Argument(help="What differs if it is overturned.")],
    chance: Annotated[float, _says("Of winning the challenge, from 0 to 1.")] = 0.5,
    defense: Annotated[bool, _says("If it stands, we are on defense.")] = False,
    changes_hands: Annotated[bool, _says("If it is overturned, the other team has it.")] = False,
    ruling: Annotated[str, _says(f"What was ruled: {', '.join(RULINGS)}.")] = "play",
    used: Annotated[int, _says("Challenges that we have used.")] = 0,
    won: Annotated[int, _says("How many of those we won.")] = 0,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Challenge, or let it stand. Write each snap from the side of the team with the ball."""
    snaps = _two_snaps(stands, overturned, changes_hands, fields)
    one, other = (replace(snap, ours=snap.ours != defense) for snap in snaps)
    decision = wpcore.challenge(one, other, model, chance=chance, ruling=ruling, used=used, won=won)
    words = f"If it stands: {one.words()}.\nIf it is overturned: {other.words()}."
    _print_decision(decision, words, as_json)


@app.command()
@state_options()
def compare(
    first: Annotated[str, typer.Argument(help="Our snap, in one line.")],
    second: Annotated[str, typer.Argument(help="What differs in the other snap.")],
    theirs: Annotated[bool, _says("The second is their ball, and is from their side.")] = False,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Which of two snaps we would rather have."""
    one, other = _two_snaps(first, second, theirs, fields)
    _print_decision(wpcore.compare(one, other, model), "Two snaps, for us", as_json)


@app.command()
@state_options(without=SPOT)
def onside(
    line: LineArgument = "",
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Kick deep or onside, from the kicking team's side."""
    _print_snap(wpcore.onside(model=model, **_with_line(line, fields, down=None)), None, as_json)


@app.command()
@state_options(without=SPOT + MOMENT)
def overtime_toss(
    model: ModelOption = "default", as_json: JsonOption = False, **fields: Any
) -> None:
    """Receive or kick, on winning overtime's toss."""
    _print_snap(wpcore.overtime_toss(model=model, **fields), None, as_json)


def _snap(line: str, down: int | None, options: dict[str, Any]) -> tuple[GameState, int]:
    """An option outranks the line."""
    given = {name: value for name, value in options.items() if value is not None}
    state = GameState.parse(line, **given).replace(**given)
    if down is None and state.down is None:
        raise WpcoreError("down is required. Give --down, or write it in the line, as 2nd & 7.")
    return state, down_of(state, down)


def _side(side: str | None, line: str, options: dict[str, Any]) -> str:
    return side or read_line(line, options).get("side", "offense")


def _two_snaps(first: str, second: str, theirs: bool, options: dict[str, Any]) -> list["Snap"]:
    """The second line gives what differs from the first."""
    one = wpcore.Snap(*_snap(first, None, options))
    return [one, wpcore.Snap.parse(second, not theirs, one.state.model_dump(), one.down)]


def _print_snap(decision: "Decision", down: int | None, as_json: bool, side: str = "") -> None:
    from wpcore.text.wording import caption

    whose = f". The chances are the {side}'s." if side else ""
    _print_decision(
        decision, caption(decision.state.replace(over_under=None), down) + whose, as_json
    )


def _with_line(line: str, options: dict[str, Any], down: int | None) -> dict[str, Any]:
    """An option outranks the line."""
    said = read_line(line, options)
    if said.pop("down", down) != down:
        raise WpcoreError(
            "This command is for fourth down only." if down else "This play has no down."
        )
    fields = {name: value for name, value in said.items() if name in GameState.model_fields}
    return fields | {name: given for name, given in options.items() if given is not None}


def _print_decision(decision: "Decision", situation: str, as_json: bool) -> None:
    from wpcore.text.sentences import headline, support
    from wpcore.text.table import decision_table

    if as_json:
        print(json.dumps(decision.to_dict(), indent=2))
        return
    print(situation, "", headline(decision), support(decision), "", sep="\n")
    options = decision_table(decision)  # turned on its side, so that it fits a terminal
    lines = [[name, *(option[name] for option in options)] for name in options[0]]
    if decision.words or "Then" in options[0]:  # long words and few figures: these stay upright
        lines = [list(column) for column in zip(*lines, strict=True)]
    first, *widths = (2 + max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        print(name.ljust(first) + "".join(map(str.rjust, cells, widths)).rstrip())
