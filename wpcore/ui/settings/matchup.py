"""This week's game: picked from the schedule, and shown as two teams side by side.

Everything here is from the visitor's own side, whichever team has the ball.
"""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from typing import Any, NamedTuple

import streamlit as st

from wpcore.data.folders import plays_folder
from wpcore.data.sources import schedule
from wpcore.errors import DataError, StateError, WpcoreError
from wpcore.football import rules, teams
from wpcore.football.sides import TWINS, other_side
from wpcore.review.kickers import kicker_of
from wpcore.text import wording
from wpcore.ui import visitor
from wpcore.ui.settings import link, session
from wpcore.ui.settings.controls import held, labeled, our_control

FILLED = (*session.BOTH_TEAMS, *session.THE_DAY, *session.THE_GAME)
KICKER = ("kicker_name", "kicker", "leg")  # these are kept or replaced together
LATEST_WEEK = 99


class Filling(NamedTuple):
    settings: dict[str, Any]  # each of `FILLED`
    gaps: list[str]  # a sentence for each thing that is not known


def side_by_side() -> None:
    now, total = session.ours(), session.settings()["over_under"]
    with suppress(WpcoreError):  # the page says what is wrong with the model
        total = total or session.model().average_over_under
        columns = []
        for name, side, sign in (
            (now["team"] or "We", "", -1),
            (now["opponent"] or "They", "opponent_", 1),
        ):
            points, kicker = (total + sign * now["spread"]) / 2, now[f"{side}kicker_name"]
            kicker = f"<br>{escape(kicker.rpartition(' of ')[0])} kicks" if kicker else ""
            columns.append(f"<div><b>{escape(name)}</b><br>{points:.1f} pts expected{kicker}</div>")
        st.html(f'<div class="matchup">{"".join(columns)}</div>')


def picker() -> None:
    if (games := schedule.games()) is not None:
        names = {code: teams.full_name(code) for code in teams.CODES}
        team, picked = session.settings()["game_team"], session.game_and_team("matchup")[0]
        team = team if team in names else None
        held(st.selectbox, "own_team", "Team", team, _take_team, **labeled(names))
        weeks = {
            game.Index: _game_name(game, team) for game in _own(games, team)[::-1].itertuples()
        }
        picked_here = picked if picked in weeks else None
        held(st.selectbox, "own_game", "Game", picked_here, _take_game, **labeled(weeks))
    if visitor.current().page != "card":  # which has these two boxes itself
        for side in ("team", "opponent"):
            label = f"{side.capitalize()}'s name"
            our_control(st.text_input, side, label, max_chars=link.LONGEST_NAME)


def of_game(game: Any, team: str) -> Filling:
    """For a row of the schedule."""
    fields, opponent, gaps = schedule.filled(game, team)
    settings, unrated = without_schedule(team, opponent, fields["season"], int(game["week"]))
    for name, value in fields.items():
        if name != "season":
            with suppress(StateError):  # a slip in the schedule leaves the default
                settings[name] = link.read_one(name, value)
    return Filling(settings | {"matchup": f"{game.name}-{team}"}, gaps + unrated)


def without_schedule(team: str, opponent: str, season: int, week: int = LATEST_WEEK) -> Filling:
    """The names and the kickers, on an ordinary day."""
    settings, gaps = {name: link.DEFAULTS[name] for name in FILLED}, []
    for side, name, code in (("", "team", team), ("opponent_", "opponent", opponent)):
        settings[name] = nickname = teams.nickname(code)
        kicker = kicker_of(code, season, week, plays_folder(), session.model())
        settings[f"{side}kicker_name"] = session.known_as(kicker.rated) if kicker.rated else ""
        settings |= session.ratings(f"{side}kicker", kicker.rated)
        if not kicker.rated:
            who = f", {kicker.name}," * bool(kicker.name)
            gaps.append(f"The {nickname}' kicker{who} is not rated, and is taken as average.")
        elif kicker.season < season:
            gaps.append(
                f"{kicker.name} kicked for the {nickname} in {kicker.season}. Download the "
                f"{season} plays, on Game review, to follow any change."
            )
    settings["season"] = None if season == rules.current_season() else season
    return Filling(settings, gaps)


def last_filling() -> Mapping[str, Any]:
    """What the picked or the followed game filled in. Whatever differs, the visitor set himself."""
    now = session.ours()
    (picked, team), followed = session.game_and_team("matchup"), session.game_and_team("live")[1]
    if (game := schedule.by_id(picked)) is not None:
        return of_game(game, team).settings
    if followed:
        opponent = str(teams.team(now["opponent"]))
        return without_schedule(followed, opponent, session.fields()["season"]).settings
    return link.DEFAULTS


def over(filling: Filling, last: Mapping[str, Any]) -> dict[str, Any]:
    """A game's settings, but for those that the visitor set himself and that still hold.

    A team's own, such as its longest kick, hold while that team plays. The line and the weather
    hold for the same game. What the game lacks is told.
    """
    now, new = session.ours(), filling.settings
    if new["team"] == last["opponent"] or new["opponent"] == last["team"]:
        now, last = other_side(now), other_side(last)
    own = {name for name in FILLED if now[name] != last[name]}
    holds: set[str] = set()
    for team, twin in (("team", str), ("opponent", TWINS.__getitem__)):
        if last[team] in ("", new[team]):
            holds |= own.intersection(map(twin, session.OUR_TEAM))
            if own.intersection(kicker := set(map(twin, KICKER))):
                holds |= kicker
    games = {str(of["matchup"]).partition("-")[0] for of in (last, new) if of["matchup"]}
    same_teams = (last["team"], last["opponent"]) == (new["team"], new["opponent"])
    if (same_teams and len(games) < 2) or not (games or last["team"]):
        holds |= own.intersection(("spread", *session.THE_DAY))
        holds |= own.intersection(("team", "opponent")) if same_teams else set()
    if filling.gaps:
        visitor.tell(" ".join(filling.gaps))
    return new | {name: now[name] for name in holds}


def download() -> None:
    """Fetch the schedule, and give the picked or followed game its line and what else is new."""
    last = last_filling()
    try:
        visitor.tell(" ".join(["The schedule is downloaded.", *schedule.download_schedule()]))
    except DataError as error:
        visitor.tell(str(error))
        return
    (picked, team), (followed, our_team) = map(session.game_and_team, ("matchup", "live"))
    game = schedule.by_espn_id(followed) if followed else schedule.by_id(picked)
    if game is not None and (our_team or team) in (game["home_team"], game["away_team"]):
        filling = of_game(game, our_team or team)
        line = {name: filling.settings[name] for name in ("spread", "over_under")}
        session.change_ours(**over(filling, last) | (line if line["over_under"] else {}))


def _own(games: Any, team: str | None) -> Any:
    return games[(games["home_team"] == team) | (games["away_team"] == team)]


def _game_name(game: Any, team: str | None) -> str:
    rival = f"v {game.away_team}" if game.home_team == team else f"at {game.home_team}"
    return f"{game.season} {wording.week(game.season, game.week)}, {rival}"


def _take_team(team: str) -> None:
    """And its next game, or its last."""
    session.choose_team(team)
    session.change(game=None)
    if (games := schedule.games()) is not None and len(own := _own(games, team)):
        coming = own[own["gameday"].astype("str") >= dt.date.today().isoformat()]
        _take_game(coming.index[0] if len(coming) else own.index[-1])


def _take_game(game_id: str) -> None:
    if (game := schedule.by_id(game_id)) is not None:
        filling = of_game(game, session.settings()["game_team"])
        session.change_ours(**over(filling, last_filling()), live=None, reading=None)
