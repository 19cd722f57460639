"""The commands that write a file of results, or fetch plays."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wpcore
from wpcore.cli.common import (
    MOMENT,
    SPOT,
    DataOption,
    ModelOption,
    OutputOption,
    app,
    progress_bars,
    state_options,
)
from wpcore.errors import ColumnError, DataError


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
    with progress_bars() as progress:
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
        with progress_bars() as progress:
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
    with progress_bars() as progress:
        notices = download.download(parse_seasons(seasons), plays_folder(data), progress)
    print(f"Saved {seasons} in {plays_folder(data)}.", *notices, sep="\n")
