"""The models of what each option does on the field, and how long it takes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from wpcore.models.bootstrap import Resample
from wpcore.models.outcomes.field_goal import FieldGoalModel
from wpcore.models.outcomes.kickoff import FreeKicks, KickoffModel
from wpcore.models.outcomes.late_passes import QuickThrows, SidelinePasses
from wpcore.models.outcomes.plays import PlayModel
from wpcore.models.outcomes.punt import PuntModel
from wpcore.models.outcomes.rare import DeepThrows
from wpcore.models.outcomes.timing import Timing
from wpcore.models.outcomes.tries import TryModel

if TYPE_CHECKING:
    from wpcore.data.training.schema import Tables


@dataclass(frozen=True)
class Outcomes:
    go: PlayModel
    field_goal: FieldGoalModel
    punt: PuntModel
    kickoff: KickoffModel
    tries: TryModel
    deep_throws: DeepThrows
    free_kicks: FreeKicks
    run: PlayModel
    dropback: PlayModel
    sideline_passes: SidelinePasses
    quick_throws: QuickThrows
    timing: Timing

    @classmethod
    def fit(cls, tables: "Tables", resample: Resample) -> Self:
        last_season = tables.seasons[-1]
        plays = resample.of(tables.scrimmage)
        dropback = PlayModel.fit(plays[plays["dropback"]], last_season)
        return cls(
            PlayModel.fit(plays[plays["down"] >= 3], last_season),
            FieldGoalModel.fit(resample.of(tables.field_goals), last_season),
            PuntModel.fit(resample.of(tables.punts), last_season),
            KickoffModel.fit(resample.of(tables.kickoffs), last_season),
            TryModel.fit(resample.of(tables.tries)),
            DeepThrows.fit(resample.of(tables.deep_throws)),
            FreeKicks.fit(resample.of(tables.free_kicks)),
            PlayModel.fit(plays[~plays["dropback"]], last_season),
            dropback,
            SidelinePasses.fit(resample.of(tables.sideline_passes)),
            QuickThrows.fit(resample.of(tables.quick_throws), dropback),
            Timing.fit(resample.of(tables.timings)).of_some_team(tables.timings, resample),
        )
