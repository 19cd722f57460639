"""A team or a coach over a run of seasons: his habits, and what his choices cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from wpcore.errors import DataError
from wpcore.football import teams
from wpcore.football.rules import KICK_EXTRA_YARDS
from wpcore.models.coach import OPTIONS
from wpcore.models.model import Model
from wpcore.progress import Progress, quietly
from wpcore.review import kept
from wpcore.review.coaches import USUAL_LEAST_GAIN, judged, ranking
from wpcore.review.tendencies import tendencies

LISTED = 5
FAKE = r"(?i)punt formation|field goal formation|\bfake"
MISTAKES = {  # by what was done, then the call
    ("punt", "go"): "Punted on a Go",
    ("fg", "go"): "Kicked on a Go",
    **dict.fromkeys([("go", "fg"), ("go", "punt")], "Went on a kick"),
    **dict.fromkeys([("fg", "punt"), ("punt", "fg")], "Took the wrong kick"),
    ("kick", "two"): "Kicked on a try for two",
    ("two", "kick"): "Went for two on a kick",
}


@dataclass(frozen=True, eq=False)
class Scouting:
    who: str  # a team's code or a coach's name
    by: str  # team or coach
    games: pd.DataFrame  # as `kept.sides` has them
    plays: pd.DataFrame  # as `kept.graded_games` has them, with `counts` and what each `lost`
    league: pd.DataFrame  # `ranking`, over the same seasons
    least_gain: float

    @property
    def name(self) -> str:
        return teams.full_name(self.who) if self.by == "team" else self.who

    @cached_property
    def fourth_downs(self) -> pd.DataFrame:
        """Those that were graded and on which a choice stood."""
        return self.plays[self.plays["kind"] == kept.FOURTH_DOWN].dropna(subset=["call", "actual"])

    @cached_property
    def contested(self) -> pd.DataFrame:
        """The fourth downs that show his habits: those of games not yet decided."""
        return self.fourth_downs[self.fourth_downs["verdict"] != "decided"]

    @cached_property
    def tries(self) -> pd.DataFrame:
        return self.plays[self.plays["kind"] == kept.TRY].dropna(subset=["call", "actual"])

    @cached_property
    def tendencies(self) -> pd.DataFrame:
        return tendencies(self.contested)

    @property
    def rank(self) -> int | None:
        """None with too few games."""
        return self.league.set_index(self.by)["rank"].get(self.who)

    def costliest(self) -> pd.DataFrame:
        return self.plays[self.plays["lost"] > 0].nlargest(LISTED, "lost")

    def best(self) -> pd.DataFrame:
        """The calls that he followed, by what each `won` over the league's mix of choices there."""
        downs = self.fourth_downs
        downs = downs[downs["counts"] & (downs["call"] == downs["actual"])]
        wps, shares = (
            downs[[f"{kind}_{o}" for o in OPTIONS]].to_numpy(float) for kind in ("wp", "coach")
        )
        won = np.fmax.reduce(wps, axis=1) - np.nansum(wps * shares, axis=1)
        return downs.assign(won=won).nlargest(LISTED, "won")

    def longest_kicks(self) -> pd.DataFrame:
        kicks = self.plays[self.plays["actual"] == "fg"]
        official = kicks["desc"].str.extract(r"(\d+) yard field goal")[0].astype(float)
        distance = official.fillna(kicks["yardline"] + KICK_EXTRA_YARDS)
        return kicks.assign(distance=distance).nlargest(LISTED, "distance")

    def fakes(self) -> pd.DataFrame:
        downs = self.fourth_downs
        return downs[(downs["actual"] == "go") & downs["desc"].str.contains(FAKE)]

    def by_week(self) -> pd.DataFrame:
        """Each game, with the WP `lost` on its fourth downs."""
        lost = self.fourth_downs.groupby("game_id")["lost"].sum()
        return self.games.assign(lost=self.games["game_id"].map(lost).fillna(0))

    def by_mistake(self) -> pd.DataFrame:
        wrong = self.plays[self.plays["lost"] > 0]
        kinds = [MISTAKES[pair] for pair in zip(wrong["actual"], wrong["call"], strict=True)]
        table = wrong.assign(mistake=kinds).groupby("mistake")["lost"].agg(plays="size", lost="sum")
        return table.sort_values("lost", ascending=False).reset_index()


def scout(
    name: str,
    folder: Path,
    seasons: Sequence[int],
    model: Model,
    least_gain: float | None = None,
    progress: Progress = quietly,
) -> Scouting:
    sides = kept.sides(folder, seasons)
    by, who = find(name, sides)
    games, least_gain = sides[sides[by] == who], counted_gain(least_gain, model)
    graded = []
    for done, (season, played) in enumerate(by_season := games.groupby("season")):
        progress("Grading seasons", done, len(by_season))
        graded.append(kept.graded_games(folder, season, set(played["game_id"]), model))
    plays = pd.concat(graded, ignore_index=True)
    plays = plays[plays["posteam"] == plays["game_id"].map(games.set_index("game_id")["team"])]
    counts = judged(plays, least_gain)
    plays = plays.assign(counts=counts, lost=plays["wp_lost"].where(counts, 0))

    years = games["season"].unique()
    totals = kept.league_totals(folder, years, model, progress)
    totals = totals[totals["season"].isin(years) & (totals["least_gain"] == least_gain)]
    return Scouting(who, by, games, plays, ranking(totals, by), least_gain)


def counted_gain(asked: float | None, model: Model) -> float:
    """The stored totals are for a few least gains, and an older model's for 0 alone."""
    stored = sorted(set(model.coach_summary["least_gain"]))
    if asked is None:
        return USUAL_LEAST_GAIN if USUAL_LEAST_GAIN in stored else stored[0]
    if asked not in stored:
        choices = " or ".join(f"{least:g}" for least in stored)
        raise DataError(f"The least gain cannot be {asked:g} with this model. Give {choices}.")
    return asked


def find(name: str, sides: pd.DataFrame) -> tuple[str, str]:
    """Whether it names a team or a coach, and which. A last name will do if it is his alone."""
    if (code := teams.team(name.strip())) in set(sides["team"]):
        return "team", str(code)
    wanted, coaches = " ".join(name.lower().split()), sorted(set(sides["coach"].dropna()))
    found = [coach for coach in coaches if f" {coach.lower()}".endswith(f" {wanted}")]
    if len(found) == 1:
        return "coach", found[0]
    if found:
        raise DataError(f"'{name}' could be {' or '.join(found)}. Give the whole name.")
    raise DataError(
        f"No team or coach named '{name[:40]}' has a game in {span(sides['season'])}. Give a "
        "team, as DET or Lions, or a head coach, as Dan Campbell."
    )


def span(seasons: pd.Series) -> str:
    years = sorted(set(seasons))
    in_a_row = len(years) > 1 and years[-1] - years[0] == len(years) - 1
    return f"{years[0]}-{years[-1]}" if in_a_row else ", ".join(map(str, years))
