"""The commands that fit and check models."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wpcore.cli.common import (
    DataOption,
    OutputOption,
    SeasonsOption,
    SeedOption,
    app,
    progress_bars,
)
from wpcore.errors import WpcoreError
from wpcore.progress import Progress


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
    with progress_bars() as progress:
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
    only: Annotated[
        str | None, typer.Option(help="One check to run. The file keeps its others.")
    ] = None,
) -> None:
    """Check both recipes on real plays."""
    from wpcore.data.training.tables import training_tables
    from wpcore.validation import evaluation, stored

    tables = training_tables(_read_plays(data, seasons))
    kept = stored.stored_in(output) if only else {}
    _run_check(
        lambda bars: kept | evaluation.evaluate(tables, splits, folds, seed, bars, only), output
    )


@app.command()
def tune(
    data: DataOption = None,
    seasons: SeasonsOption = None,
    folds: Annotated[int, typer.Option(min=2, help="For cross-validation by game.")] = 5,
    seed: SeedOption = 0,
    output: OutputOption = Path("tuning.json"),
) -> None:
    """Choose the default recipe's trees, without the held-out seasons."""
    from wpcore.data.training.tables import training_tables
    from wpcore.validation import tuning

    tables = training_tables(_read_plays(data, seasons))
    _run_check(lambda progress: tuning.tune(tables, folds, seed, progress), output)


@app.command()
def simulate(
    histories: Annotated[int, typer.Option(min=1, help="Of the toy game.")] = 50,
    members: Annotated[int, typer.Option(min=2, help="For each bootstrap of the toy game.")] = 101,
    seed: SeedOption = 0,
    output: OutputOption = Path("simulation.json"),
    leagues: Annotated[int, typer.Option(min=0, help="Histories of made-up football.")] = 5,
    toy: Annotated[bool, typer.Option(help="Else the file keeps its toy game.")] = True,
) -> None:
    """Check calls and intervals on made-up games, whose truth is known."""
    from wpcore.models.bundle import load_model
    from wpcore.validation.league.known_answer import known_answer
    from wpcore.validation.stored import stored_in
    from wpcore.validation.toy_game import toy_game

    def both(progress: Progress) -> dict[str, Any]:
        league = {"league": known_answer(load_model(), leagues, seed, progress)} if leagues else {}
        return (toy_game(histories, members, seed, progress) if toy else stored_in(output)) | league

    _run_check(both, output)


@app.command()
def summarize(
    data: DataOption = None,
    seasons: SeasonsOption = None,
    output: OutputOption = Path("league.json"),
) -> None:
    """Count the league's record, which the Decision page and the game card use."""
    from wpcore.data.files.write_file import writer_for
    from wpcore.data.training.league_counts import as_json, count_league

    write = writer_for(output, {".json": as_json})
    write(count_league(_read_plays(data, seasons)))
    print(f"Wrote {output}.")


def _read_plays(data: Path | None, seasons: str | None) -> Any:
    from wpcore.data.folders import plays_folder
    from wpcore.data.sources.seasons import parse_seasons, read_seasons

    return read_seasons(plays_folder(data), parse_seasons(seasons) if seasons else None)


def _run_check(check: Callable[[Progress], dict[str, Any]], output: Path) -> None:
    from wpcore.data.folders import check_writable
    from wpcore.validation.stored import as_text, store

    check_writable(output)
    with progress_bars() as progress:
        results = check(progress)
    store(results, output)
    print(as_text(results), f"Wrote {output}.", sep="\n")
