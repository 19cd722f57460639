"""What overtime needs that a file seldom gives: which possession it is."""

import pandas as pd

from wpcore.data.reader import cells, sides
from wpcore.data.reader.clocks import clocks
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.data.sources import corrections, nflverse
from wpcore.football import rules


def mend_overtime(fields: pd.DataFrame, sheet: Sheet, first_downs: Sheet) -> None:
    """Fill in the possession where the plays show it, and undo nflverse's slips."""
    quarter = numbers(fields["quarter"])
    if not (rows := quarter >= rules.OVERTIME).any():
        return
    sheet, counts = sheet.rows(rows), ["timeouts", "opponent_timeouts"]
    snaps = fields.loc[rows, ["quarter", "clock", "lead", "season", *counts]].apply(numbers)
    snaps = snaps.assign(
        game_id=sheet.raw("game_id"),
        posteam=sides.teams(sheet, "posteam"),
        playoffs=fields["playoffs"].isin([True, "true", "yes", "y"]),
        gave_up=nflverse.gives_up_the_ball(
            sheet.read("play_type", cells.word),
            sheet.numbers("interception"),
            sheet.numbers("fumble_lost"),
        ),
        drive_began=numbers(clocks(sheet, "drive_game_clock_start")),
    )
    with_first_downs = first_downs.raw("game_id").dropna().unique()
    possession = nflverse.overtime_possessions(snaps, snaps["game_id"].isin(with_first_downs))
    fields["overtime_possession"] = fields["overtime_possession"].fillna(possession)
    if sheet.names("quarter", "qtr"):  # it numbers a second overtime 6
        fields["quarter"] = fields["quarter"].mask(quarter == 6, rules.OVERTIME)
    if sheet.names("timeouts", "posteam_timeouts_remaining"):
        short = snaps.index[corrections.missing_timeouts(snaps) == 1]
        fields.loc[short, counts] = snaps.loc[short, counts] + 1
