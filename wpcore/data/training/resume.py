"""Keep long work on disk, so that a run that is stopped, or repeated, does not do it again."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from wpcore.data.folders import kept_folder

Done = TypeVar("Done")
PACKAGE = Path(__file__).parents[2]
MOST_BYTES = "1G"  # past this, what was used longest ago goes


def kept(work: Callable[[], Done], inputs: Any, code: Sequence[str]) -> Done:
    """What `work` gives, from disk if it was done before with the same `inputs` and the same code.

    `code` has the files and folders of the package that the work runs.
    """
    from joblib import Memory  # a single play never pays for this import

    memory = Memory(verbose=0)  # keeps nothing: a folder that cannot be written stops no run
    with suppress(OSError):
        memory = Memory(kept_folder() / "runs", verbose=0, compress=True)
    done = memory.cache(_do, ignore=["work"])(work, inputs, code_digest(code))
    memory.reduce_size(MOST_BYTES)
    return done


def _do(work: Callable[[], Done], inputs: Any, code: str) -> Done:
    """The last two only tell one piece of work from another."""
    return work()


def code_digest(code: Sequence[str]) -> str:
    """A hash of these files and folders of the package."""
    files = sorted(
        file for name in code for file in PACKAGE.glob(name if "." in name else f"{name}/**/*.py")
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
