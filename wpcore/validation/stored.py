"""Results of `evaluate`, `simulate` and `tune`. The shipped ones sit beside the shipped models."""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from wpcore.data.folders import replacing
from wpcore.errors import DataError
from wpcore.models.bundle import SHIPPED

DIGITS = 5


@cache
def shipped(name: str) -> dict[str, Any]:
    """`name` is "evaluation", "simulation" or "tuning"."""
    return json.loads((SHIPPED / f"{name}.json").read_text(encoding="utf-8"))


def store(results: dict[str, Any], file: Path) -> None:
    with replacing(file) as draft:
        draft.write_text(json.dumps(_plain(results), indent=1) + "\n", encoding="utf-8")


def stored_in(file: Path) -> dict[str, Any]:
    """The results that a file has, or none."""
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except FileNotFoundError:
        return {}
    except (OSError, TypeError, ValueError) as error:
        raise DataError(f"{file} does not hold earlier results. Name another file.") from error


def as_text(results: dict[str, Any], heading: str = "") -> str:
    """Every figure and table in the results, for a terminal."""
    lines = []
    for name, value in results.items():
        if isinstance(value, dict):
            lines.append(as_text(value, f"{heading}{name} / "))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines.append(
                f"\n{heading}{name}\n{pd.DataFrame(value).round(DIGITS).to_string(index=False)}\n"
            )
        else:
            lines.append(f"{heading}{name}: {value}")
    return "\n".join(lines)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float):
        return None if math.isnan(value) else round(value, DIGITS)
    return value
