"""A row must agree with the row before it, and a spot with the kick that was tried from it."""

import numpy as np
import pandas as pd

from wpcore.data.reader import actual, cells, sides, spots
from wpcore.data.reader.sheet import Sheet, numbers
from wpcore.errors import ColumnError
from wpcore.football import rules

MIRRORED_SHARE = 0.1  # of the rows that can tell; in a mirrored file about half are impossible
CLOSEST_USUAL_PUNT = 33  # about one punt in a thousand is from closer
ONE_SNAP_SECONDS, IN_ORDER_SHARE = 60, 0.8
SNAP = ["yardline", "yards_to_go", "quarter", "clock", "lead"]


def in_pairs(fields: pd.DataFrame, downs: pd.Series, sheet: Sheet) -> pd.DataFrame:
    """Each snap's numbers, and as `lead_before` and so on those of the snap read before it.

    `later` is whether it came after that one in the same game, and `next_down` whether it was the
    very next down.
    """
    snaps = fields[SNAP].assign(down=downs[fields.index]).apply(numbers)
    snaps = snaps.assign(game=sheet.games(), team=sides.teams(sheet, "posteam").fillna(""))
    before = snaps.shift()
    quarters, seconds = snaps["quarter"].diff(), -snaps["clock"].diff()
    same_game, same_team = (snaps[name] == before[name] for name in ("game", "team"))
    moments_later = same_game & (quarters == 0) & seconds.between(0, ONE_SNAP_SECONDS)
    later = same_game & ((quarters > 0) | (quarters == 0) & (seconds > 0))
    next_down = moments_later & same_team & (snaps["down"].diff() == 1)
    # Rows that were made up, or shuffled, follow one another only by chance.
    in_order = (later | moments_later)[same_game].mean() > IN_ORDER_SHARE
    moved_as_far = snaps["yardline"].diff().abs() == snaps["yards_to_go"].diff().abs()
    in_series = moved_as_far[next_down].mean() > 0.5
    return snaps.join(before.add_suffix("_before")).assign(
        later=later & in_order, next_down=next_down & in_order & in_series
    )


def wrong_spots(pairs: pd.DataFrame, did: pd.Series, sheet: Sheet, role: str) -> pd.Series:
    """A problem for each spot that cannot be. Where there are many, it refuses the file."""
    gain = (pairs["yards_to_go_before"] - pairs["yards_to_go"]).where(pairs["next_down"], 0)
    did, spot = did.reindex(pairs.index), pairs["yardline"]

    def impossible(spot: pd.Series, closest_punt: int) -> pd.Series:
        why = {
            "a punt from": (did == "punt") & (spot < closest_punt),
            "a field goal from": (did == "fg") & (spot > actual.FURTHEST_REAL_KICK),
            "a gain that ends further back, at": (gain != 0) & (spot.diff() == gain),
        }
        what = pd.Series(np.select(list(why.values()), list(why), ""), spot.index, "str")
        return what[what != ""] + spot[what != ""].map(" {:g} yards out".format).astype("str")

    # Our own names say which end they count from. Under another, a very rare punt counts too.
    in_doubt = role in ("yardline", "ball_on") and role not in (sheet.name(role), *sheet.chosen)
    closest = CLOSEST_USUAL_PUNT if in_doubt else actual.CLOSEST_REAL_PUNT
    if len(odd := impossible(spot, closest)):
        can_tell = ((did.isin(["fg", "punt"]) | (gain != 0)) & spot.notna()).sum()
        bare = role in spots.FROM_ANY_END and sheet.read(role).map(cells.is_number).all()
        ends = spots.other_ends(spot, sheet) if bare else {}
        fitting = [end for end, counted in ends.items() if impossible(counted, closest).empty]
        # One is enough where the rest fit another end, or never pass midfield.
        one_will_do = can_tell > 1 and (fitting or (bare and spot.max() <= rules.FIELD / 2))
        if len(odd) >= max(MIRRORED_SHARE * can_tell, 1 if one_will_do else 2):
            fitting += ["yardline_100"] * impossible(spot, actual.CLOSEST_REAL_PUNT).empty
            cures = (f" If it {spots.ENDS[end]}, {sheet.read_as(role, end)}." for end in fitting)
            raise ColumnError(
                f"The yard lines in '{sheet.name(role)}' look mirrored on {len(odd):,} of the "
                f"{can_tell:,} rows that can tell, such as {odd.iloc[0]}. Give them from the "
                f"offense's side, as OWN 35 and OPP 35.{''.join(cures)}"
            )
        odd = impossible(spot, actual.CLOSEST_REAL_PUNT)
    return "yardline makes this " + odd + ". Check which side of the field it was on."


def wrong_leads(pairs: pd.DataFrame, sheet: Sheet, role: str) -> pd.Series:
    """A problem where the lead moves within a series, or does not turn when the ball does."""
    lead, before, name = pairs["lead"], pairs["lead_before"], sheet.name(role)
    new_team = pairs["team"] != pairs["team_before"]
    turned = pairs["later"] & new_team & (lead != 0)
    kept, flipped = (turned & (lead == before)).sum(), (turned & (lead == -before)).sum()
    # Under our own name it takes more than one, which a touchdown between two rows could explain.
    if role == "lead" and role not in sheet.chosen and kept > 3 * flipped + 2 * (name == role):
        home = f"If it is the home team's, {sheet.read_as(role, 'home_lead')}. "
        return pd.Series(
            f"lead cannot be told: '{name}' keeps its sign when the ball changes hands. "
            f"{home * sides.knows_home(sheet)}If it is the offense's, {sheet.read_as(role, role)}.",
            lead.index[lead != 0],
        )
    same_series = pairs["next_down"] & ((pairs["yardline"] - pairs["yards_to_go"]).diff() == 0)
    what_if = ~pairs["later"] & (role == "lead")  # one moment, tried with several leads
    wrong = differs = same_series & ~what_if & ((lead - before).abs() > 0)
    points = actual.points_scored(sheet)
    after_kick = pairs["later"] & new_team & (points.shift() == rules.FIELD_GOAL)
    still = (lead == -before)[after_kick].mean() > actual.STILL_SHARE and role == "lead"
    may_score = (points > 0) | (actual.choices_named(sheet) == "fg")
    if still or may_score[differs].any():
        wrong = differs | may_score
    why = pd.Series("The lead differs from that of the down before. ", lead.index).where(
        differs, ""
    )
    return (why + actual.OWN_POINTS.format(name))[wrong].astype(object)
