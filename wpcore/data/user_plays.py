"""A user's table of plays, in nflverse's columns or `GameState`'s, as checked game states."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from wpcore import rules
from wpcore.data import cells, nflverse
from wpcore.errors import DataError, StateError
from wpcore.state import GameState

FIELDS = list(GameState.model_fields)
REQUIRED = [name for name, field in GameState.model_fields.items() if field.is_required()]
NFLVERSE_TEXT = ["game_id", "posteam", "home_team", "away_team", "season_type", "play_type", "desc"]
NFLVERSE_NUMBERS = ["spread_line", "home_opening_kickoff", "interception", "fumble_lost"]
KNOWN = {
    *(*FIELDS, *nflverse.RENAMED, *NFLVERSE_TEXT, *NFLVERSE_NUMBERS),
    *("down", "actual", "drive_game_clock_start"),
}
READERS: dict[str, Callable[[Any], Any]] = {
    "spread": cells.spread,
    "spread_line": cells.spread,
    "quarter": cells.quarter,
    "down": cells.ordinal,
    "overtime_possession": cells.ordinal,
    "season": cells.season,
    "kicker": cells.quality,
    "punter": cells.quality,
}
ACTUAL = {
    **nflverse.CHOICES,
    **dict.fromkeys(("go", "go_for_it", "went_for_it", "rush"), "go"),
    **dict.fromkeys(("fg", "fieldgoal"), "fg"),
}
MOST_SNAPS = 150_000  # the NFL has played about 110,000 fourth downs since 1999
NO_CHOICE = ("no_play", "qb_kneel", "kneel", "qb_spike", "spike", "penalty", "safety")


def column_key(name: Any) -> str:
    """ "Yards to go " and "YardsToGo" both give "yards_to_go"."""
    return _BY_LETTERS.get(re.sub(r"[\W_]", "", str(name).lower()), "")


_BY_LETTERS = {name.replace("_", ""): name for name in KNOWN}


def header_score(row: Iterable[Any]) -> int:
    """How many of our columns a row names. A title can name one or two by chance."""
    return len({column_key(cell) for cell in row} - {""})


def read_snaps(frame: pd.DataFrame, down: int) -> pd.DataFrame:
    """The frame's snaps on one down, indexed by position in it.

    Each has a `state` or else a `problem`, and `no_spread`. Where the frame says what was done,
    there is `actual` too, and `unread` for a word that we do not know.
    """
    known = known_columns(frame)
    from_nflverse = "ydstogo" in known
    known = nflverse.renamed(known)
    if missing := [name for name in REQUIRED if name not in known]:
        theirs = {new: old for old, new in nflverse.RENAMED.items()}
        raise DataError(
            f"The plays have no column for {', '.join(missing)}. Name it so, or as nflverse does "
            f"({', '.join(theirs[name] for name in missing)})."
        )
    if "spread_line" in known and not ("spread" in known or {"posteam", "home_team"} <= set(known)):
        raise DataError(
            "spread_line is the home team's, so the plays need posteam and home_team too. "
            "Or give the offense's own as spread."
        )
    wanted, downs = pd.Series(down == 4, known.index), pd.Series(down, known.index)
    if "down" in known:
        downs = _read(known["down"])
        wanted = ~downs.isin({1, 2, 3, 4} - {down})
        if from_nflverse or "play_type" in known:  # kickoffs, tries and timeouts have no down
            wanted &= downs.notna() & (downs != 0)
    elif "play_type" in known and from_nflverse:
        raise DataError("The plays have no column for down, so the fourth downs cannot be found.")

    if wanted.sum() > MOST_SNAPS:
        raise DataError(f"The plays hold more than {MOST_SNAPS:,} such downs. Split them.")

    # Other downs are read only as far as overtime's possessions need them.
    needed = wanted | (_read(known["quarter"]).isin(range(rules.OVERTIME, 10)) & downs.notna())
    snaps = pd.DataFrame({name: _read(column[needed]) for name, column in known.items()})
    fields = _fields(snaps, from_nflverse)[wanted[needed]]

    checked = [
        _check(dict(zip(FIELDS, row, strict=True)), read, down)
        for row, read in zip(fields.to_numpy(object, na_value=None), downs[wanted], strict=True)
    ]
    result = pd.DataFrame(checked, fields.index, ["state", "problem"], dtype=object)
    result["no_spread"] = fields["spread"].isna() & result["problem"].isna()
    if "play_type" in snaps or "actual" in snaps:
        result = result.join(_actual(snaps.loc[fields.index]))
    return result


def known_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """The columns that we read, under our spelling of their names, indexed by position."""
    if not isinstance(frame, pd.DataFrame):
        raise DataError(f"The plays must be a pandas DataFrame, not a {type(frame).__name__}.")
    positions: dict[str, int] = {}
    for position, name in enumerate(frame.columns):
        if (key := column_key(name)) in positions:
            raise DataError(f"Two columns both give {key}. Remove or rename one.")
        if key:
            positions[key] = position
    known = frame.iloc[:, list(positions.values())].set_axis(list(positions), axis="columns")
    return known.reset_index(drop=True)


def _read(column: pd.Series) -> pd.Series:
    """Each distinct cell is read once."""
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    if column.name in ("clock", "drive_game_clock_start"):
        read = cells.clocks(list(distinct))
    else:
        read = [READERS.get(str(column.name), cells.plain)(cell) for cell in distinct]
    return pd.Series(read, dtype=object).iloc[codes].set_axis(column.index)


def _fields(snaps: pd.DataFrame, from_nflverse: bool) -> pd.DataFrame:
    """`GameState`'s columns: those given, with nflverse's filling in the rest."""
    numbers = snaps.reindex(
        columns=[*REQUIRED, *NFLVERSE_NUMBERS, "down", "season", "drive_game_clock_start"]
    ).apply(lambda column: pd.to_numeric(column.map(_no_error), errors="coerce").astype(float))
    text = snaps.reindex(columns=NFLVERSE_TEXT).astype("str")
    in_id = text["game_id"].str.extract(r"^(\d{4})_\d\d_", expand=False).astype(float)
    numbers["season"] = numbers["season"].fillna(in_id)
    typed = numbers.join(text.assign(season_type=text["season_type"].str.upper()))
    derived = nflverse.derived_fields(typed).assign(season=numbers["season"])

    fields = snaps.reindex(columns=FIELDS).astype(object)
    for name, column in derived.items():
        fields[name] = fields[name].where(fields[name].notna(), column)
    if "spread_line" in snaps:  # an unreadable one is a problem, not a missing spread
        unreadable = snaps["spread_line"].notna() & numbers["spread_line"].isna()
        fields["spread"] = fields["spread"].mask(
            unreadable & fields["spread"].isna(), snaps["spread_line"]
        )
    if from_nflverse:  # it numbers a second overtime 6, and a few goal-to-go distances run over
        fields["quarter"] = fields["quarter"].mask(numbers["quarter"] == 6, rules.OVERTIME)
        too_far = numbers["yards_to_go"] > numbers["yardline"]
        fields["yards_to_go"] = fields["yards_to_go"].mask(too_far, numbers["yardline"])
    return fields


def _no_error(cell: Any) -> Any:
    return cell if isinstance(cell, int | float | str) else None


def _check(fields: dict[str, Any], read: Any, down: int) -> tuple[GameState | None, str | None]:
    try:
        if read != down:
            raise StateError(f"down cannot be '{'' if read is None else read}'. Give 1 to 4.")
        if isinstance(fields["clock"], StateError):
            raise fields["clock"]
        return GameState(**fields), None
    except StateError as error:
        return None, str(error)


def _actual(snaps: pd.DataFrame) -> pd.DataFrame:
    """The user's own word for what was done, or else nflverse's."""
    words = snaps.reindex(columns=["actual", "play_type", "desc"]).astype("str")
    said, played = (
        words[name].str.rstrip(".").str.replace(r"[ -]", "_", regex=True)
        for name in ("actual", "play_type")
    )
    recorded = nflverse.choice_made(words.assign(play_type=played), ACTUAL)
    word = said.fillna(played)
    return pd.DataFrame(
        {
            "actual": said.map(ACTUAL).astype(object).where(said.notna(), recorded),
            "unread": word.mask(word.isin([*ACTUAL, *NO_CHOICE])),
        }
    )
