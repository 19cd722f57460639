"""Where a user's plays and trained models live, and how files there are replaced."""

import lzma
import os
import shutil
import time
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from wpcore.errors import DataError

ANY_WRITER = 0o222
ABANDONED_SECONDS = 600
# What reading a damaged zip or gzip file raises. A wrong byte in a zip's directory can also pass
# for a password or an unknown compression, which are runtime errors.
DAMAGED_ARCHIVE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)


def plays_folder(named: Path | None = None) -> Path:
    """The folder named, or else WPCORE_DATA, or else the user's own."""
    return Path(named or os.environ.get("WPCORE_DATA") or _home() / "plays").expanduser()


def models_folder() -> Path:
    """The folder whose trained bundles the dashboard offers."""
    return _home() / "models"


def coaches_file() -> Path:
    """The user's own corrections of who coached."""
    return _home() / "coaches.csv"


def kept_folder() -> Path:
    """For what can be fetched or worked out again: the schedule, and graded seasons."""
    return _home() / "kept"


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place in one step once it is whole.

    It keeps the file's permissions, and a link goes on pointing at it.
    """
    refuse_read_only(file)
    real = _real(file)
    draft = real.with_name(f".{uuid.uuid4().hex}.part")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        _sweep(real.parent)
        try:
            draft.touch()
            if real.is_file():  # before it holds anything that is private
                shutil.copymode(real, draft)
                with suppress(OSError, AttributeError):  # not ours to give away, or Windows
                    os.chown(draft, -1, real.stat().st_gid)
                    os.chown(draft, real.stat().st_uid, -1)
            yield draft
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(
            f"Cannot write in {file.parent}: {error.strerror or error}. Close the file if it is "
            "open elsewhere, or choose another place."
        ) from error


def refuse_read_only(file: Path) -> None:
    """Taking a file's place needs no right to write it, so that right is checked here."""
    with suppress(OSError):  # there is no such file
        real = _real(file)
        if not (real.stat().st_mode & ANY_WRITER and os.access(real, os.W_OK)):
            raise DataError(f"{file} is read-only. Name another file, or make it writable.")


def check_writable(file: Path) -> None:
    """Fail now, and not after a long job, if this file cannot be written."""
    refuse_read_only(file)
    probe = _real(file).with_name(f".{uuid.uuid4().hex}")
    with replacing(probe):
        pass
    probe.unlink()


def same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return _real(one).samefile(_real(other))
    return False


def _sweep(folder: Path) -> None:
    """Delete the drafts that killed runs left. A live one was written to a moment ago."""
    for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


def _real(file: Path) -> Path:
    """Past links, and past folders that do not exist yet, as in new/../plays.csv."""
    return Path(os.path.realpath(file))


def _home() -> Path:
    return Path(os.environ.get("WPCORE_HOME") or user_data_path("wpcore", appauthor=False))
