"""`wpcore train` on every season in the folder."""

import tempfile

from benchmarks.commands import measure
from benchmarks.timing import real_plays


def run() -> None:
    if folder := real_plays():
        with tempfile.TemporaryDirectory() as scratch:
            measure("`wpcore train`, all seasons", "train", f"--data={folder}", f"--out={scratch}")
