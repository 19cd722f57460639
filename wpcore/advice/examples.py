"""The example plays of Brill, Yurko and Wyner (arXiv 2311.03490), with their published figures."""

from dataclasses import dataclass

from wpcore.advice.decide import decide
from wpcore.advice.look_ahead import look_ahead
from wpcore.football.state import GameState
from wpcore.text import wording
from wpcore.text.sentences import series_line


@dataclass(frozen=True)
class Example:
    number: int
    game: str
    state: GameState
    published: str
    down: int = 4
    note: str = ""


def _state(situation: str, timeouts: tuple[int, int], spread: float, **more: object) -> GameState:
    fields = zip(
        ("lead", "yards_to_go", "yardline", "quarter", "clock"), situation.split(), strict=True
    )
    return GameState(
        **dict(fields),
        timeouts=timeouts[0],
        opponent_timeouts=timeouts[1],
        spread=spread,
        season=2022,
        **more,
    )


EXAMPLES = (
    Example(
        1,
        "KC v CIN, 2022 playoffs",
        _state("3 1 14 2 4:00", (0, 3), -2, receives_second_half=True, playoffs=True),
        "Go 73.7%, field goal 72.2%; boot 54%; gain -3.6 to +4.5",
    ),
    Example(
        2,
        "PHI v SF, 2022 playoffs",
        _state("0 3 35 1 10:28", (3, 3), -2.5, playoffs=True),
        "Go 55.9%, field goal 54.1%, punt 52.4%; boot 89%; gain -0.7 to +4.9",
    ),
    Example(
        3,
        "SF, 1st & goal at the 8",
        _state("0 8 8 2 10:00", (3, 3), 0),
        "Boot under 60% from 4 to 8 yards",
        down=1,
        note="The paper gives only the down and the spot. The tie score, Q2 10:00, full timeouts "
        "and even spread are our own.",
    ),
    Example(
        4,
        "WAS at IND, 2022 week 8",
        _state("1 5 71 3 5:53", (3, 3), 3),
        "Punt 44.0%, go 43.6%; boot 100%; gain +0.3 to +4.6",
    ),
    Example(
        5,
        "LV at LA, 2022 week 14",
        _state("6 1 66 4 2:00", (2, 0), -6.5),
        "Go by 4.1; boot 96%; gain +0.3 to +5.2",
    ),
    Example(
        6,
        "CHI at NYJ, 2022 week 12",
        _state("-7 4 4 1 6:02", (3, 3), 8.5, receives_second_half=True),
        "Field goal by 1.8; boot 39%; gain -4.0 to +4.3",
    ),
    Example(
        7,
        "PHI v KC, Super Bowl LVII",
        _state("-1 3 68 4 10:00", (2, 2), -1.5, playoffs=True),
        "Go 42.0%, punt 39.3%; boot 77%; gain -2.9 to +4.8",
    ),
)


def beside_ours() -> list[dict[str, str]]:
    """Each play with its published figures, and those of both shipped models."""
    return [
        {
            "Play": f"{play.number}. {play.game}. {wording.describe(play.state, play.down)}",
            "Published": play.published,
            "The paper's recipe, refit": _answer(play, "paper"),
            "Our model": _answer(play, "default"),
        }
        for play in EXAMPLES
    ]


def _answer(play: Example, model: str) -> str:
    if play.down < 4:
        return series_line(list(look_ahead(play.state, play.down, model).itertuples()))
    decision = decide(play.state, model)
    chances = ", ".join(
        f"{wording.LABELS[option].lower()} {wording.percent(decision.of_option('wp', option), 1)}"
        for option in decision.options
    )
    gain = f"{wording.points(decision.gain_low)} to {wording.points(decision.gain_high)}"
    return f"{chances.capitalize()}; boot {wording.boot(decision.boot_pct)}; gain {gain}"
