"""What a user should know about a row that can still be graded."""

import pandas as pd

from wpcore.data.reader import sides
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.data.sources import corrections
from wpcore.football import rules

NO_SPREAD = "No spread was given, so the teams are taken as even."
NO_TIMEOUTS = "Timeouts were not given, so they are taken as all left."
NO_RULES = (
    "The plays do not show {}, which sets overtime's rules, so {} is taken. Give {} if it is not."
)
NO_WIND = f"A wind over {corrections.STRONGEST_WIND} mph cannot be, so a typical one is taken."
LEG = "'{0}' is read as the kicker's yards of range. If it is not, leave '{0}' unread as leg."
REPEATED = "This row repeats an earlier one."
BAD_SCORES = "This game's scores do not add up, so the lead may be wrong."


def notes_on(
    fields: pd.DataFrame, sheet: Sheet, scores: list[str], unsound: pd.Series
) -> pd.DataFrame:
    """A column for each kind of note. `scores` are the roles that gave the lead."""
    overtime = fields["quarter"].isin([rules.OVERTIME])
    leg = sheet.name("leg") if sheet.has("leg") and sheet.is_everyday("leg") else "leg"
    found = {
        "spread": (NO_SPREAD, fields["spread"].isna()),
        "timeouts": (NO_TIMEOUTS, fields[["timeouts", "opponent_timeouts"]].isna().any(axis=1)),
        "playoffs": (
            NO_RULES.format("whether this is a playoff game", "the regular season", "playoffs"),
            overtime & fields["playoffs"].isna(),
        ),
        "season": (
            NO_RULES.format("the season", "today's", "season"),
            overtime & fields["season"].isna(),
        ),
        "wind": (NO_WIND, numbers(fields["wind"]) > corrections.STRONGEST_WIND),
        "roof": (corrections.RETRACTABLE, sheet.read("roof") == "retractable"),
        "scores": (BAD_SCORES, unsound | _falling_scores(sheet, scores, fields)),
        "leg": (LEG.format(leg), fields["leg"].notna() & (leg != "leg")),
        "repeated": (REPEATED, sheet.repeats()),
    }
    return pd.DataFrame(
        {
            kind: pd.Series(note, rows.index, "str").where(rows)
            for kind, (note, rows) in found.items()
        }
    )


def unsound_games(sheet: Sheet) -> pd.Series:
    """For each row, whether its game's running score passes the final one, or ends off it."""
    totals = ("total_home_score", "total_away_score")
    if not sheet.has("game_id", *totals):
        return sheet.filled(False).astype(bool)
    last = sheet.rows(~sheet.cells["game_id"].duplicated(keep="last"))
    home, away = map(last.numbers, totals)
    over = last.read("desc").astype("str").str.startswith("end game")
    if sheet.has("result") and over.any():
        over &= (home - away - last.numbers("result")).abs() > 0
    else:
        over[:] = False
    passed = (home > last.numbers("home_score")) | (away > last.numbers("away_score"))
    return sheet.cells["game_id"].isin(last.cells["game_id"][over | passed])


def _falling_scores(sheet: Sheet, roles: list[str], fields: pd.DataFrame) -> pd.Series:
    """For each row, whether some team's score goes down during its game."""
    if len(roles) < 2 or not (sheet.has("game_id") or sheet.has("date")):
        return sheet.filled(False).astype(bool)
    scores = pd.DataFrame({role: sheet.numbers(role) for role in roles[:2]})
    scores = scores.assign(game=sheet.games(), team=sides.teams(sheet, "posteam").fillna(""))
    moments = scores.assign(quarter=numbers(fields["quarter"]), clock=-numbers(fields["clock"]))
    in_order = moments.sort_values(["quarter", "clock", *roles[:2]])
    falls = (in_order.groupby(["game", "team"])[roles[:2]].diff() < 0).any(axis="columns")
    return scores["game"].isin(in_order["game"][falls])
