"""How a long job reports to whoever is waiting: a terminal, a page, or nobody."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]  # the step's name, how much is done, of what


def quietly(step: str, done: int, total: int) -> None:
    """Report to nobody."""
