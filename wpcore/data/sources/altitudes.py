"""The fields that are high enough to matter to a kick, in feet."""

import re
from typing import Any

HOMES = {"DEN": 5280, "LV": 2030}  # by the code in a game's id, so Oakland's years are left out
MEXICO_CITY, SAO_PAULO, MADRID = 7280, 2550, 2200
STADIUMS = {"Azteca": MEXICO_CITY, "Banorte": MEXICO_CITY, "Corinthians": SAO_PAULO}
STADIUMS |= {"Bernab": MADRID, "Allegiant": HOMES["LV"], "Mile High": HOMES["DEN"]}
# The plays do not name the stadium, so the games away from the home team's are listed.
ELSEWHERE = {
    **dict.fromkeys(("2005_04_SF_ARI", "2016_11_HOU_OAK", "2017_11_NE_OAK"), MEXICO_CITY),
    **dict.fromkeys(("2019_11_KC_LAC", "2022_11_SF_ARI", "2026_11_MIN_SF"), MEXICO_CITY),
    **dict.fromkeys(("2024_01_GB_PHI", "2025_01_KC_LAC"), SAO_PAULO),
    **dict.fromkeys(("2025_11_WAS_MIA", "2026_09_CIN_ATL"), MADRID),
    "2023_22_SF_KC": HOMES["LV"],
    **dict.fromkeys(("2013_21_SEA_DEN", "2015_21_CAR_DEN"), 0),
}


def of_game(game_id: Any) -> int | None:
    """From an id such as 2024_05_LV_DEN. None for any other kind."""
    match = re.fullmatch(r"\d{4}_\d\d_[A-Z]+_([A-Z]+)", str(game_id).strip().upper())
    return ELSEWHERE.get(match[0], HOMES.get(match[1], 0)) if match else None


def of_stadium(name: str) -> int | None:
    return next((feet for part, feet in STADIUMS.items() if part in name), None)
