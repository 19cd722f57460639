"""Where a user's plays and trained models live, and how files there are replaced."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from wpcore.errors import DataError


def plays_folder(named: Path | None = None) -> Path:
    """The folder named, or else WPCORE_DATA, or else the user's own."""
    return Path(named or os.environ.get("WPCORE_DATA") or _home() / "plays").expanduser()


def models_folder() -> Path:
    """The folder whose trained bundles the dashboard offers."""
    return _home() / "models"


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place in one step once it is whole."""
    draft = file.with_name(f".{uuid.uuid4().hex}.part")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(
            f"Cannot write in {file.parent}: {error.strerror or error}. Close the file if it is "
            "open elsewhere, or choose another place."
        ) from error


def check_writable(file: Path) -> None:
    """Fail now, and not after a long job, if this file's folder cannot be written."""
    probe = file.with_name(f".{uuid.uuid4().hex}")
    with replacing(probe) as draft:
        draft.touch()
    probe.unlink()


def _home() -> Path:
    return Path(os.environ.get("WPCORE_HOME") or user_data_path("wpcore", appauthor=False))
