"""Where a sheet has two ways to a field, they must agree.

A field is a column of values. Where a row's cells could mean two things, or two things that
differ, its value is a `StateError` that says so.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wpcore.data.reader import sides
from wpcore.data.reader.sheet import Sheet, all_numbers, each, numbers
from wpcore.errors import DataError, StateError


class Field(NamedTuple):
    """A way is the roles that it needs, such as "minute second", and what reads them."""

    name: str
    ways: dict[str, Callable[..., pd.Series]]  # the best first
    outranks: bool = False  # a user may set it over what the other ways say, as with a spread
    mirror: Callable[[pd.Series], pd.Series] = lambda values: values * np.nan  # the other side's
    may_be_mirrored: Callable[[Sheet, str], bool] = lambda sheet, role: False


def from_cells(reader: Callable[..., Any], *arguments: Any) -> Callable[[Sheet, str], pd.Series]:
    """A way that reads one column, cell by cell."""
    return lambda sheet, role: sheet.read(role, partial(reader, *arguments))


def ways_to(field: Field, sheet: Sheet) -> list[list[str]]:
    """Those that the sheet has, as lists of roles. The user's own choice comes first."""
    ways = [roles for roles in map(str.split, field.ways) if sheet.has(*roles)]
    ways = [roles for roles in ways if "posteam" not in roles or sides.knows_home(sheet)]
    return sorted(ways, key=lambda roles: roles[0] not in sheet.chosen)


def read_field(sheet: Sheet, field: Field) -> tuple[pd.Series, list[str]]:
    """The values, and the roles that gave them: none, if the sheet has no way to the field."""
    if not (ways := ways_to(field, sheet)):
        return sheet.filled(None), []
    best = _Read(field.ways[" ".join(ways[0])](sheet, *ways[0]), ways[0])
    for roles in ways[1:]:
        if _known(best.values).all() and (best.checked or not _is_checked(field, sheet, best)):
            break
        with suppress(DataError):  # a second way that cannot be read is no reason to stop
            other = _Read(field.ways[" ".join(roles)](sheet, *roles), roles)
            best = _agreed(best, other, field, sheet)
    return best.values, best.roles


class _Read(NamedTuple):
    values: pd.Series
    roles: list[str]
    checked: bool = False  # a second way has borne it out


def _is_checked(field: Field, sheet: Sheet, read: _Read) -> bool:
    return not field.outranks or field.may_be_mirrored(sheet, read.roles[0])


def _agreed(first: _Read, second: _Read, field: Field, sheet: Sheet) -> _Read:
    """The first way, checked against the second and filled in from it."""
    if not _known(first.values).any() and _known(second.values).any():
        return second
    roles = first.roles[0], second.roles[0]
    one, other = numbers(first.values), numbers(second.values)
    both, differ = one.notna() & other.notna(), (one - other).abs() > 0
    if both.all() and not differ.any():
        return first._replace(checked=True)
    mirrored = differ & (field.mirror(one) == other)
    conflicts = _conflicts(one, other[differ & (not field.outranks)], field.name, sheet, roles)
    unexplained = conflicts.notna() & ~mirrored

    def without(doubted: str, why: str) -> _Read:
        kept = second if doubted == roles[0] else first
        sheet.set_aside(doubted, f"'{sheet.name(kept.roles[0])}' {why}.")
        return kept

    # A margin may be the other team's, and a bare yard line may count from the other end.
    doubted = [role for role in roles if field.may_be_mirrored(sheet, role)]
    if len(doubted) == 1 and 2 * mirrored.sum() > differ.sum():
        kept = without(doubted[0], "shows that it is not from the offense's side")
        return kept._replace(values=kept.values.mask(unexplained, conflicts))

    # An everyday name that seldom agrees heads something else, as does one that the user passed by.
    passed_by = roles[0] in sheet.chosen and roles[1] not in sheet.chosen
    doubted = [roles[1]] if passed_by else list(filter(sheet.is_everyday, roles))
    if len(doubted) == 1 and 2 * unexplained.sum() > both.sum():
        return without(doubted[0], "says otherwise")

    borne_out = 2 * (both & ~differ).sum() > both.sum()
    gaps = ~_known(first.values) & _known(second.values)
    gaps |= first.values.isna() & second.values.notna() & field.outranks  # with its problem
    gaps &= borne_out or roles[1] not in doubted
    values = first.values.mask(gaps, second.values).mask(conflicts.notna(), conflicts)
    return _Read(values, first.roles + second.roles * int(gaps.any()), borne_out)


def _conflicts(
    one: pd.Series, other: pd.Series, field: str, sheet: Sheet, roles: tuple[str, str]
) -> pd.Series:
    """A problem that names both columns for each row of `other`, and nothing for the rest."""
    names, cures = [sheet.name(role) for role in roles], ", or ".join(map(sheet.unread, roles))

    def conflict(first: float, second: float) -> StateError:
        return StateError(
            f"{field} is {first:g} by '{names[0]}' and {second:g} by '{names[1]}'. "
            f"Mend the one that is wrong, or {cures}."
        )

    return each(conflict, one[other.index], other).reindex(one.index)


def _known(values: pd.Series) -> pd.Series:
    return values.notna() & (all_numbers(values) or values.map(type) != StateError)
