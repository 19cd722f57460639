"""A fitted model taken apart into plain values and files, and put together again.

The parts mirror the dataclasses, field by field. Nothing is pickled.
"""

import hashlib
import io
import json
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias, get_origin

import numpy as np
import xgboost as xgb

from wpcore.football.situation import Array
from wpcore.models.wp.trees import read_booster

Plain: TypeAlias = dict[str, Any]  # for JSON
Files: TypeAlias = dict[str, bytes]  # NumPy arrays and XGBoost's own format, by path


def take_apart(record: Any, prefix: str = "") -> tuple[Plain, Files]:
    plain: Plain = {}
    files: Files = {}
    for field in fields(record):
        value, name = getattr(record, field.name), prefix + field.name
        if is_dataclass(value):
            plain[field.name], inner = take_apart(value, f"{name}/")
            files |= inner
        elif isinstance(value, np.ndarray):
            files[f"{name}.npy"] = array_bytes(value)
        elif isinstance(value, xgb.Booster):
            files[f"{name}.ubj"] = bytes(value.save_raw("ubj"))
        else:
            plain[field.name] = value
    return plain, files


def put_together(kind: Any, plain: Plain, files: Files, prefix: str = "") -> Any:
    """A plain field that is not stored takes its default."""
    values = {}
    for field in fields(kind):
        name = prefix + field.name
        if is_dataclass(field.type):
            values[field.name] = put_together(field.type, plain[field.name], files, f"{name}/")
        elif field.type == Array:
            values[field.name] = read_array(files[f"{name}.npy"])
        elif field.type is xgb.Booster:
            values[field.name] = read_booster(files[f"{name}.ubj"])
        elif field.name in plain:
            stored = plain[field.name]
            values[field.name] = tuple(stored) if get_origin(field.type) is tuple else stored
    return kind(**values)


def fingerprint(plain: Plain, files: Files) -> str:
    """A hash of what was fitted: the recipe, every term's name and every number."""
    fitted = [plain[name] for name in ("wp", "outcomes", "average_over_under")]
    digest = hashlib.sha256(json.dumps(fitted, sort_keys=True).encode())
    for name in sorted(files):
        digest.update(files[name])
    return digest.hexdigest()[:16]


def array_bytes(array: Array) -> bytes:
    np.save(buffer := io.BytesIO(), array, allow_pickle=False)
    return buffer.getvalue()


def read_array(content: bytes) -> Array:
    return np.load(io.BytesIO(content))
