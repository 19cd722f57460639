"""What the commands share: their options, and progress bars."""

import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from wpcore.football.line import EXAMPLE
from wpcore.football.state import GameState
from wpcore.progress import Progress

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


@contextmanager
def progress_bars() -> Iterator[Progress]:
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
