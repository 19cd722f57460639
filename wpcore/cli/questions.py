"""A command for each question."""

import json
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
from wpcore.football.line import read_line
from wpcore.football.state import GameState, down_of

if TYPE_CHECKING:
    from wpcore.valuation.decision import Decision

DownOption = Annotated[int | None, typer.Option(help="1 to 4, unless the line gives it.")]
SideOption = Annotated[str, typer.Option(help="offense or defense.")]


def _switch(meaning: str) -> Any:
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
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Kick or go for two. The lead includes the six points just scored."""
    from wpcore.football.tries import before_touchdown
    from wpcore.text.wording import after_touchdown, conditions

    fields = _with_line(line, fields, down=None)
    decision = wpcore.two_point(model=model, **fields)
    before = before_touchdown(fields)
    _print_decision(decision, ", ".join([after_touchdown(before), *conditions(before)]), as_json)


@app.command()
@state_options()
def clock_call(
    line: LineArgument = "",
    down: DownOption = None,
    running: Annotated[bool, _switch("The offense is at the line with the clock running.")] = False,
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
    side: Annotated[
        str | None, typer.Option(help="offense or defense. Else the line's, or offense.")
    ] = None,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Call timeout or wait. The situation is the offense's next snap, with the clock running."""
    state, down = _snap(line, down, fields)
    side = side or read_line(line, fields).get("side", "offense")
    _print_snap(wpcore.timeout(state, down, side, model), down, as_json, side)


@app.command()
@state_options()
def penalty(
    against: SideOption,
    yards: Annotated[int, typer.Option(help="The penalty's, before any half the distance.")],
    line: LineArgument = "",
    down: DownOption = None,
    result: Annotated[str, typer.Option(help="gain, turnover, fg_made or fg_missed.")] = "gain",
    gain: Annotated[int, typer.Option(help="How far down the field the ball ended up.")] = 0,
    automatic_first_down: Annotated[bool, _switch("For a foul by the defense.")] = False,
    loss_of_down: Annotated[bool, _switch("For a foul by the offense.")] = False,
    spot_foul: Annotated[bool, _switch("It is not cut to half the distance.")] = False,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Accept or decline a flag. The situation is the flagged snap, at the clock now."""
    state, down = _snap(line, down, fields)
    decision = wpcore.penalty(
        state,
        down,
        against=against,
        yards=yards,
        result=result,
        gain=gain,
        automatic_first_down=automatic_first_down,
        loss_of_down=loss_of_down,
        spot_foul=spot_foul,
        model=model,
    )
    _print_snap(decision, down, as_json, "offense" if against == "defense" else "defense")


@app.command()
@state_options()
def compare(
    first: Annotated[str, typer.Argument(help="Our snap, in one line.")],
    second: Annotated[str, typer.Argument(help="What differs in the other snap.")],
    theirs: Annotated[bool, _switch("The second is their ball, and is from their side.")] = False,
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Which of two snaps we would rather have."""
    one = wpcore.Snap(*_snap(first, None, fields))
    other = wpcore.Snap.parse(second, not theirs, one.state.model_dump(), one.down)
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
    if decision.words:  # plans are long, and have few figures, so these stay upright
        lines = [list(column) for column in zip(*lines, strict=True)]
    first, *widths = (2 + max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        print(name.ljust(first) + "".join(map(str.rjust, cells, widths)).rstrip())
