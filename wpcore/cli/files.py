"""The commands that write a file of results, or fetch plays."""

from functools import partial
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
    layout: Annotated[str, typer.Option(help="book, or sideline for one sheet.")] = "book",
    team: Annotated[str, typer.Option(help="For the title.")] = "",
    opponent: Annotated[str, typer.Option(help="For the title.")] = "",
    week: Annotated[int | None, typer.Option(help="For the title.")] = None,
    toward: Annotated[
        list[str] | None,
        typer.Option(metavar="END=YARDS", help="The longest kick toward an end. Give both ends."),
    ] = None,
    least_gain: Annotated[float, typer.Option(help="Go only to gain this many points.")] = 0,
    model: ModelOption = "default",
    **fields: Any,
) -> None:
    """Write this week's game card, as .pdf, .xlsx or .csv."""
    from wpcore.advice.card.words import card_table, loses
    from wpcore.data.files.write_file import as_csv, writer_for
    from wpcore.figures.card_pdf import card_pdf
    from wpcore.figures.card_workbook import card_workbook

    forms: dict[str, Any] = {
        ".pdf": card_pdf,
        ".xlsx": card_workbook,
        ".csv": lambda cards: as_csv(card_table(cards)),
    }
    write = writer_for(output, forms)
    fields |= {"layout": layout, "model": model, "least_gain": least_gain}
    fields |= {"team": team, "opponent": opponent, "week": week}
    if toward:
        ends = {end: yards for end, _, yards in (pair.rpartition("=") for pair in toward)}
        if len(toward) != 2 or len(ends) != 2 or "" in ends:
            raise DataError("Give --toward twice, as in --toward Lake=58 --toward Tunnel=51.")
        cards = list(wpcore.game_cards(ends, **fields).values())
    else:
        cards = [wpcore.game_card(**fields)]
    write(cards)
    print(f"Wrote {output}. {loses(cards[0])}")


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
    from wpcore.data.files.read_file import read_file
    from wpcore.data.files.write_file import WRITERS, writer_for
    from wpcore.data.folders import same_file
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
        how = _options(str(error)) or " Say which column gives what with --column FIELD=NAME."
        raise DataError(f"{error}{how}") from None
    table, renamed = graded.beside(plays)
    for line in (*graded.reading.account(), *graded.summary(), *renamed):
        print(line + _options(line))
    if not graded.count:
        why = "".join(graded.results["problem"][:1]) or "The plays hold no fourth down."
        raise DataError(f"Nothing was graded, so {output} was not written. {why}{_options(why)}")
    write(table)
    print(f"Wrote {output}.")


@app.command()
def scout(
    team: Annotated[str, typer.Argument(help="Such as DET or Lions, or a head coach's name.")],
    output: OutputOption,
    seasons: Annotated[str | None, typer.Option(help="Such as 2022-2025. Else the latest.")] = None,
    least_gain: Annotated[
        float | None, typer.Option(help="Points that a call must gain to count. Else 1.")
    ] = None,
    data: DataOption = None,
    model: ModelOption = "default",
) -> None:
    """Write a team's or a coach's scouting report, as .pdf or .xlsx."""
    from wpcore.data.files.write_file import writer_for
    from wpcore.data.folders import plays_folder
    from wpcore.data.sources.seasons import parse_seasons, seasons_in
    from wpcore.figures.scout_pdf import scout_pdf
    from wpcore.figures.scout_workbook import scout_workbook
    from wpcore.review import report, scout
    from wpcore.text.wording import model_note

    note, folder = "".join(model_note(Path(model).name)), plays_folder(data)
    forms = {".pdf": scout_pdf, ".xlsx": scout_workbook}
    write = writer_for(output, {end: partial(form, model_note=note) for end, form in forms.items()})
    years = parse_seasons(seasons) if seasons else seasons_in(folder)[-1:] or [0]
    with progress_bars() as progress:
        found = scout.scout(team, folder, years, wpcore.load_model(model), least_gain, progress)
    write(found)
    print(report.title(found), *report.habits(found), *report.cost(found), sep="\n")
    print(f"Wrote {output}.")


@app.command()
def coach(
    team: Annotated[str, typer.Argument(help="Such as BUF or Bills.")],
    name: Annotated[str, typer.Argument(help="The head coach's whole name.")],
    season: Annotated[int, typer.Option(help="The year in which the season began.")],
    week: Annotated[int, typer.Option(help="His first week in charge.")] = 1,
) -> None:
    """Correct who coached a team, from one week of a season on."""
    from wpcore.data.folders import coaches_file
    from wpcore.data.sources.coaches import add_change

    new = add_change(season, team, week, name)
    print(f"{new.coach} coaches {new.team} from week {new.week} of {new.season}.")
    print(f"Wrote {coaches_file()}.")


def _options(message: str) -> str:
    """What to type for each choice of a column that the message offers."""
    from wpcore.data.reader.columns import cures_in

    options = [f'--column "{role}={name * read}"' for role, name, read in cures_in(message)]
    return f" ({', '.join(options)})" if options else ""


def _field_and_name(pair: str) -> tuple[str, str | None]:
    field, equals, name = pair.partition("=")
    if not equals:
        raise DataError(f"--column cannot be '{pair}'. Give FIELD=NAME, such as clock=Left.")
    return field.strip().replace("-", "_"), name or None


@app.command()
def download(
    seasons: Annotated[str | None, typer.Option(help="Such as 2016-2026. Else the latest.")] = None,
    data: DataOption = None,
    schedule: Annotated[
        bool, typer.Option("--schedule", help="Fetch the schedule, and plays only with --seasons.")
    ] = False,
) -> None:
    """Fetch seasons of plays from nflverse, or refresh them."""
    from wpcore.data.folders import plays_folder
    from wpcore.data.sources import download
    from wpcore.data.sources.schedule import download_schedule
    from wpcore.data.sources.seasons import parse_seasons

    if schedule:
        print("Saved the schedule.", *download_schedule(), sep="\n")
        if not seasons:
            return
    seasons = seasons or str(download.current_season())
    with progress_bars() as progress:
        notices = download.download(parse_seasons(seasons), plays_folder(data), progress)
    print(f"Saved {seasons} in {plays_folder(data)}.", *notices, sep="\n")
