"""The finished parts of a long check, kept on disk so that it resumes."""

from collections.abc import Callable
from typing import Any

from wpcore.data.training.resume import Done, kept
from wpcore.models.fitting import FITTING_CODE

CHECKING_CODE = (*FITTING_CODE, "data", "valuation", "advice", "validation")


def finished(name: str, work: Callable[[], Done], *inputs: Any) -> Done:
    """One part of a check. `inputs` are all that it depends on, but for the code."""
    return kept(work, (name, inputs), CHECKING_CODE)
