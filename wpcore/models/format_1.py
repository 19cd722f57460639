"""The one migration: a bundle of format 1, which stored its terms and eras by position."""

import json
from functools import reduce
from pathlib import Path

import numpy as np

from wpcore.models.parts import Files, Plain, array_bytes, fingerprint, read_array

LEG_LIMIT = "outcomes/field_goal/coefficients", -0.012  # its last term, which lived in the code


def to_format_2(plain: Plain, files: Files) -> None:
    """Every number is kept. Each array of terms or of eras gets its names."""
    path, fall = LEG_LIMIT
    fitted = read_array(files[f"{path}.npy"])
    files[f"{path}.npy"] = array_bytes(np.concatenate([fitted, np.full_like(fitted[:1], fall)]))
    labels = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    for path, label in labels.items():
        *parents, name = path.split("/")
        reduce(dict.__getitem__, parents, plain)[name] = label
        files[f"{path}/{'values' if 'names' in label else 'means'}.npy"] = files.pop(f"{path}.npy")
    plain["fingerprint"] = fingerprint(plain, files)
