"""The league's teams, under today's codes, and the other names that files give them."""

from typing import Any

# Today's code, as nflverse has it: the city, the nickname, then former names and other codes.
_TEAMS = """
ARI Arizona, Cardinals, ARZ, CRD
ATL Atlanta, Falcons
BAL Baltimore, Ravens, BLT, RAV
BUF Buffalo, Bills
CAR Carolina, Panthers
CHI Chicago, Bears
CIN Cincinnati, Bengals
CLE Cleveland, Browns, CLV
DAL Dallas, Cowboys
DEN Denver, Broncos
DET Detroit, Lions
GB Green Bay, Packers, GNB
HOU Houston, Texans, HST, HTX
IND Indianapolis, Colts, CLT
JAX Jacksonville, Jaguars, JAC
KC Kansas City, Chiefs, KAN
LA Los Angeles, Rams, LAR, RAM, STL, SL, St Louis, St Louis Rams
LAC Los Angeles, Chargers, SD, SDG, San Diego, San Diego Chargers
LV Las Vegas, Raiders, LVR, OAK, RAI, Oakland, Oakland Raiders
MIA Miami, Dolphins
MIN Minnesota, Vikings
NE New England, Patriots, NWE, Pats
NO New Orleans, Saints, NOR
NYG New York, Giants
NYJ New York, Jets
PHI Philadelphia, Eagles, Philly
PIT Pittsburgh, Steelers
SEA Seattle, Seahawks
SF San Francisco, 49ers, SFO, Niners
TB Tampa Bay, Buccaneers, TAM, Bucs, Tampa
TEN Tennessee, Titans, OTI
WAS Washington, Commanders, WSH, Redskins, Washington Redskins, Washington Football Team
"""
_SPELLED = {
    code: names.split(", ")
    for code, names in (line.split(" ", 1) for line in _TEAMS.strip().splitlines())
}
CODES = list(_SPELLED)
_NAMES = {code: [name.upper() for name in names] for code, names in _SPELLED.items()}
_CITIES = [city for city, *_ in _NAMES.values()]
_CODES = {
    name: code
    for code, (city, nickname, *others) in _NAMES.items()
    for name in (code, city, nickname, f"{city} {nickname}", *others)
    if _CITIES.count(name) < 2
}


def team(name: Any) -> str | None:
    """Today's code. A name that is not the league's stays, in capitals, to be matched as it is."""
    capitals = str(name).upper().replace(".", "")
    return None if name is None else _CODES.get(capitals, capitals)


def same_side(one: str | None, ours: str | None, theirs: str | None) -> bool | None:
    """Whether `one` is our team and not theirs. None where the names do not settle it."""
    if one is None or ours is None:
        return None
    if one in (ours, theirs):
        return one == ours
    # Two of the league's codes are two teams. Two unknown names may be two spellings of one.
    return False if theirs is None and one in _NAMES and ours in _NAMES else None


def spellings(name: str) -> set[str]:
    """Every name of the team that has this one. A name that is not the league's is its only one."""
    if (code := team(name)) not in _NAMES:
        return {name.strip()} - {""}
    return {spelled for spelled, whose in _CODES.items() if whose == code} | {_NAMES[code][0]}


def full_name(code: str) -> str:
    return " ".join(_SPELLED.get(code, [code])[:2])


def nickname(code: str) -> str:
    return _SPELLED.get(code, [code])[:2][-1]
