"""The scouting report as a workbook, with every play behind it."""

import pandas as pd

from wpcore.data.files.write_file import as_sheets
from wpcore.review import report
from wpcore.review.scout import Scouting

UNITS = "Rates, gains and win probability lost are shares, from 0 to 1, unless a heading says %."


def scout_workbook(found: Scouting, model_note: str = "") -> bytes:
    said = [report.subject(found), model_note, *report.habits(found), *report.cost(found)]
    said += [f"{name}: {words}" for name, words in report.kicking_game(found).items()]
    said += [report.counting(found), report.TENDENCY_KEY, UNITS]
    sheets = {
        "Summary": pd.DataFrame({report.title(found): list(filter(None, said))}),
        "Tendencies": found.tendencies,
        "Costliest": pd.DataFrame(report.listed(found, found.costliest())),
        "Best": pd.DataFrame(report.listed(found, found.best())),
        "Mistakes": found.by_mistake(),
        "Weeks": found.by_week(),
        "Plays": report.every_play(found),
    }
    return as_sheets({name: table for name, table in sheets.items() if len(table)})
