"""The command line. Each command imports what it needs, so that help comes at once."""

import inspect
import json
import os
import runpy
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import wpcore
from wpcore.errors import ColumnError, DataError, WpcoreError
from wpcore.football.line import EXAMPLE, read_line
from wpcore.football.state import GameState
from wpcore.progress import Progress

if TYPE_CHECKING:
    from wpcore.valuation.decision import Decision

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

ModelOption = Annotated[
    str, typer.Option(help="default, paper, or a trained model's name or folder.")
]
DataOption = Annotated[
    Path | None,
    typer.Option(help="The folder of plays. Else WPCORE_DATA, or your own data folder."),
]
SeasonsOption = Annotated[
    str | None, typer.Option(help="Such as 2016-2025. Else all in the folder.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
SeedOption = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
LineArgument = Annotated[
    str, typer.Argument(help=f"The situation in one line: '{EXAMPLE}'.", show_default=False)
]
LOCAL = ("localhost", "127.0.0.1", "::1")
SPOT = ("yardline", "yards_to_go")
MOMENT = ("quarter", "clock", "lead", "timeouts", "opponent_timeouts", "overtime_possession")


def main() -> None:
    # Our matrices are small. Idle BLAS threads would only spin, and take the cores from real work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app()
    except WpcoreError as error:
        sys.exit(f"Error: {error}")


def state_options(*, without: Collection[str] = ()) -> Callable[[Any], Any]:
    """Give a command's `**fields` an option for each of `GameState`'s fields, which checks them."""

    def add(command: Any) -> Any:
        own = list(inspect.signature(command).parameters.values())[:-1]
        for name, field in GameState.model_fields.items():
            if name not in without:
                meaning = f"{'Required: ' if field.is_required() else ''}{field.description}."
                option = typer.Option(
                    help=meaning[0].upper() + meaning[1:],
                    metavar="VALUE",
                    rich_help_panel="Situation",
                )
                kind = bool | None if field.annotation is bool else str | None
                own.append(
                    inspect.Parameter(
                        name,
                        inspect.Parameter.KEYWORD_ONLY,
                        default=None,
                        annotation=Annotated[kind, option],
                    )
                )
        command.__signature__ = inspect.Signature(own)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return command

    return add


@app.callback(invoke_without_command=True)
def dashboard(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "localhost",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Else the first free one from 8501.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that visitors use, such as a proxy's."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open a browser.")
    ] = False,
    model: ModelOption = "default",
    data: DataOption = None,
) -> None:
    """Fourth-down calls, with how sure the data is. With no command, open the dashboard."""
    if context.invoked_subcommand:
        if model != "default" or data:
            raise WpcoreError(f"Put --model and --data after `{context.invoked_subcommand}`.")
        return
    if model != "default":
        wpcore.load_model(model)  # a bad one fails here, not in the browser
        os.environ["WPCORE_MODEL"] = model
    if data:
        os.environ["WPCORE_DATA"] = str(data)
    package = Path(__file__).parent
    checkout = package.parent / "pyproject.toml"  # its app.py is live; an installed copy is frozen
    script = (package.parent if checkout.exists() else package / "dashboard") / "app.py"
    sys.argv = ["streamlit", "run", str(script), f"--server.address={host}"]
    sys.argv += [f"--server.port={port}"] if port else []
    sys.argv += ["--server.headless=true"] if no_browser else []
    if allow_host or host not in LOCAL:
        names = (*LOCAL, host, *(allow_host or ["*"]))
        sys.argv += [f"--server.allowedHosts={name}" for name in names]
    if host != "localhost":  # Streamlit's greeting would ask an outside service for our address
        sys.argv.append("--logger.hideWelcomeMessage=true")
        print(
            f"Listening on {host}, port {port or '8501 or the next free one'}. There is no login."
        )
    runpy.run_module("streamlit", run_name="__main__")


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
    from wpcore.text.wording import caption

    _print_decision(wpcore.decide(state, model), caption(state), as_json)


@app.command()
@state_options(without=SPOT)
def two_point(
    line: LineArgument = "",
    model: ModelOption = "default",
    as_json: JsonOption = False,
    **fields: Any,
) -> None:
    """Kick or go for two. The lead includes the six points just scored."""
    from wpcore.advice.two_point import before_touchdown
    from wpcore.text.wording import after_touchdown, conditions

    fields = _with_line(line, fields, down=None)
    decision = wpcore.two_point(model=model, **fields)
    before = before_touchdown(fields)
    _print_decision(decision, ", ".join([after_touchdown(before), *conditions(before)]), as_json)


@app.command()
@state_options(without=SPOT + MOMENT)
def card(
    output: OutputOption,
    team: Annotated[str, typer.Option(help="For the title.")] = "",
    opponent: Annotated[str, typer.Option(help="For the title.")] = "",
    model: ModelOption = "default",
    **fields: Any,
) -> None:
    """Write this week's game card, as .pdf or .xlsx."""
    from wpcore.advice.card import game_card, week_of
    from wpcore.data.write_file import writer_for
    from wpcore.figures.card_pdf import card_pdf
    from wpcore.figures.card_workbook import card_workbook

    write = writer_for(output, {".pdf": card_pdf, ".xlsx": card_workbook})
    with _progress_bars() as progress:
        write(game_card(week_of(fields), wpcore.load_model(model), progress).named(team, opponent))
    print(f"Wrote {output}.")


@app.command()
def grade(
    file: Annotated[Path, typer.Argument(help="Parquet, CSV (gzipped too) or .xlsx.")],
    output: OutputOption,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=NAME", help="Which column gives a field. It can be repeated."),
    ] = None,
    model: ModelOption = "default",
) -> None:
    """Give the call for every fourth down in a file, and what each choice cost."""
    from wpcore.data.folders import same_file
    from wpcore.data.read_file import read_file
    from wpcore.data.write_file import WRITERS, writer_for
    from wpcore.review.grade import grade_snaps

    if same_file(file, output):
        raise DataError(
            f"Writing to {output} would replace the plays themselves. Name another file."
        )
    write, columns = writer_for(output, WRITERS), dict(map(_field_and_name, column or ()))
    plays = read_file(file, str(file))
    try:
        with _progress_bars() as progress:
            graded = grade_snaps(plays, wpcore.load_model(model), columns, progress)
    except ColumnError as error:
        raise DataError(f"{error} Say which column gives what with --column FIELD=NAME.") from None
    table, renamed = graded.beside(plays)
    print(*graded.reading.account(), *graded.summary(), *renamed, sep="\n")
    if not graded.count:
        why = "".join(graded.results["problem"][:1]) or "The plays hold no fourth down."
        raise DataError(f"Nothing was graded, so {output} was not written. {why}")
    write(table)
    print(f"Wrote {output}.")


def _field_and_name(pair: str) -> tuple[str, str | None]:
    field, equals, name = pair.partition("=")
    if not equals:
        raise DataError(f"--column cannot be '{pair}'. Give FIELD=NAME, such as clock=Left.")
    return field.strip().replace("-", "_"), name or None


@app.command()
def download(
    seasons: Annotated[str | None, typer.Option(help="Such as 2016-2026. Else the latest.")] = None,
    data: DataOption = None,
) -> None:
    """Fetch seasons of plays from nflverse, or refresh them."""
    from wpcore.data import download
    from wpcore.data.folders import plays_folder
    from wpcore.data.seasons import parse_seasons

    seasons = seasons or str(download.current_season())
    with _progress_bars() as progress:
        notices = download.download(parse_seasons(seasons), plays_folder(data), progress)
    print(f"Saved {seasons} in {plays_folder(data)}.", *notices, sep="\n")


@app.command()
def train(
    data: DataOption = None,
    seasons: SeasonsOption = None,
    members: Annotated[int | None, typer.Option(min=2, max=1001, help="Else the recipe's.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Else a folder that the dashboard offers.")
    ] = None,
    recipe: Annotated[str, typer.Option(help="default or paper.")] = "default",
    seed: SeedOption = 0,
) -> None:
    """Fit a model on seasons of plays."""
    from wpcore import training
    from wpcore.data.folders import check_writable, models_folder
    from wpcore.models.bundle import ARCHIVE, save_model
    from wpcore.models.recipe import RECIPES

    if recipe not in RECIPES:
        raise WpcoreError(f"recipe cannot be '{recipe}'. Give {' or '.join(RECIPES)}.")
    plays = _read_plays(data, seasons)
    out = out or models_folder() / f"{recipe}-{plays['season'].min()}-{plays['season'].max()}"
    check_writable(out / ARCHIVE)
    settings = replace(RECIPES[recipe], members=members or RECIPES[recipe].members)
    with _progress_bars() as progress:
        model = training.train(plays, settings, seed, progress)
    save_model(model, out)
    print(f"Saved {model} in {out}.")


@app.command()
def evaluate(
    data: DataOption = None,
    seasons: SeasonsOption = None,
    splits: Annotated[int, typer.Option(min=1, help="How many times to halve the games.")] = 4,
    folds: Annotated[int, typer.Option(min=2, help="For cross-validation by game.")] = 5,
    seed: SeedOption = 0,
    output: OutputOption = Path("evaluation.json"),
) -> None:
    """Check both recipes on real plays that they did not see."""
    from wpcore.data.tables import training_tables
    from wpcore.validation import evaluation

    tables = training_tables(_read_plays(data, seasons))
    _run_check(lambda progress: evaluation.evaluate(tables, splits, folds, seed, progress), output)


@app.command()
def tune(
    data: DataOption = None,
    seasons: SeasonsOption = None,
    folds: Annotated[int, typer.Option(min=2, help="For cross-validation by game.")] = 5,
    seed: SeedOption = 0,
    output: OutputOption = Path("tuning.json"),
) -> None:
    """Choose the default recipe's trees, without the held-out seasons."""
    from wpcore.data.tables import training_tables
    from wpcore.validation import tuning

    tables = training_tables(_read_plays(data, seasons))
    _run_check(lambda progress: tuning.tune(tables, folds, seed, progress), output)


@app.command()
def simulate(
    histories: Annotated[int, typer.Option(min=1, help="Made-up histories to average.")] = 50,
    members: Annotated[int, typer.Option(min=2, help="For each kind of bootstrap.")] = 101,
    seed: SeedOption = 0,
    output: OutputOption = Path("simulation.json"),
) -> None:
    """Check each kind of bootstrap on a toy game whose truth is known."""
    from wpcore.validation import simulation

    _run_check(lambda progress: simulation.simulate(histories, members, seed, progress), output)


def _with_line(line: str, options: dict[str, Any], down: int | None) -> dict[str, Any]:
    """An option outranks the line."""
    said = read_line(line, options)
    if said.pop("down", down) != down:
        raise WpcoreError(f"This command is for {'fourth down' if down else 'a try'} only.")
    return said | {name: given for name, given in options.items() if given is not None}


def _read_plays(data: Path | None, seasons: str | None) -> Any:
    from wpcore.data.folders import plays_folder
    from wpcore.data.seasons import parse_seasons, read_seasons

    return read_seasons(plays_folder(data), parse_seasons(seasons) if seasons else None)


def _run_check(check: Callable[[Progress], dict[str, Any]], output: Path) -> None:
    from wpcore.data.folders import check_writable
    from wpcore.validation.stored import as_text, store

    check_writable(output)
    with _progress_bars() as progress:
        results = check(progress)
    store(results, output)
    print(as_text(results), f"Wrote {output}.", sep="\n")


def _print_decision(decision: "Decision", situation: str, as_json: bool) -> None:
    from wpcore.text.sentences import headline, support
    from wpcore.text.table import decision_table

    if as_json:
        print(json.dumps(decision.to_dict(), indent=2))
        return
    print(situation, "", headline(decision), support(decision), "", sep="\n")
    options = decision_table(decision)  # turned on its side, so that it fits a terminal
    for name in options[0]:
        print(f"{name:22}" + "".join(f"{option[name]:>24}" for option in options).rstrip())


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    console = Console(stderr=True)
    steps: dict[str, TaskID] = {}
    with Bars(console=console, disable=not console.is_terminal) as bars:

        def report(step: str, done: int, total: int) -> None:
            if step not in steps:
                steps[step] = bars.add_task(step)
            bars.update(steps[step], completed=done, total=total)

        yield report
