"""Read a user's file of plays: Parquet, CSV (gzipped too) or .xlsx."""

import csv
import gzip
import io
import re
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, CellError

from wpcore.data.files import limits
from wpcore.data.folders import DAMAGED_ARCHIVE
from wpcore.data.reader.columns import header_score
from wpcore.data.reader.fields import REQUIRED
from wpcore.errors import DataError

PLAYS = f"nflverse's columns, or with {', '.join(REQUIRED)}"
HEADER_WITHIN = 50  # rows
LEAST_KNOWN, LEAST_NAMES = 2, 4  # for a row to be a header
ENCODINGS = ["utf-8", "cp1252"]  # after a byte-order mark, which UTF-16 has
SEPARATORS = ",;\t| "
ROW_NAME = r'"\d+"'
LEAST_KNOWN_BY_SPACES = 4  # R writes tables with spaces, but every title has them too


class _NoHeaderError(Exception):
    pass


def read_file(source: Path | BinaryIO, name: str, needed: str = PLAYS) -> pd.DataFrame:
    """The table under the header. The kind of file is told from its content, not its name.

    `needed` names the columns, for the message if there is no header.
    """
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            limits.check_bytes(file.seek(0, io.SEEK_END))
            file.seek(0)
            start = file.read(4)
            file.seek(0)
            if start == b"PAR1":
                return _parquet(file)
            if start.startswith(b"PK\x03"):
                return _workbook(file)
            return _text(_unzipped(file) if start.startswith(b"\x1f\x8b") else file.read())
    except _NoHeaderError:
        raise DataError(
            f"{name} has no header that names its columns in its first {HEADER_WITHIN} rows. "
            f"Give a Parquet, CSV or .xlsx file with {needed}."
        ) from None
    except DataError as error:
        raise DataError(f"{name} {error}") from None
    except (*DAMAGED_ARCHIVE, csv.Error, pa.ArrowException, CalamineError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0][:150]
        raise DataError(
            f"{name} cannot be read ({cause}). Give a whole Parquet, CSV or .xlsx file."
        ) from error


def _unzipped(file: BinaryIO) -> bytes:
    content = gzip.GzipFile(fileobj=file).read(limits.MOST_BYTES + 1)
    limits.check_bytes(len(content))
    return content


def _parquet(file: BinaryIO) -> pd.DataFrame:
    limits.check_parquet(file)
    frame = pd.read_parquet(file)
    return frame.reset_index(drop=not any(frame.index.names))


def _text(content: bytes) -> pd.DataFrame:
    rows = max(content.count(b"\n"), content.count(b"\r"))
    limits.check_shape(rows, rows)
    text = io.StringIO(UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup, newline="")
    lines = [text.readline() for _ in range(HEADER_WITHIN)]
    readings = [
        (
            next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), []),
            at,
            separator,
        )
        for at, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    readings = [r for r in readings if r[2] != " " or header_score(r[0]) >= LEAST_KNOWN_BY_SPACES]
    header, at, separator = max(readings, key=lambda reading: _as_header(reading[0]))
    if not any(_as_header(header)):
        raise _NoHeaderError
    limits.check_shape(rows, rows * len(header))
    text.seek(sum(map(len, lines[: at + 1])))
    # R's write.table starts each row with its number, in quotes, and gives that no heading.
    names_rows = all(re.match(ROW_NAME, line) for line in lines[at + 1 :] if line.strip())
    return _rows_under(header, text, separator, names_rows and lines[at].startswith('"'))


def _rows_under(
    header: list[str], text: io.StringIO, separator: str, names_rows: bool
) -> pd.DataFrame:
    """Cells stay text, so that a user's own columns come back as they were."""
    spare = len(header)  # one more column shows a row whose cells have slipped
    rows = pd.read_csv(
        text,
        sep=separator,
        names=range(spare + 1),
        dtype="str",
        na_values=[""],
        keep_default_na=False,
        skipinitialspace=True,
    )
    if rows[spare].notna().any() and names_rows and rows[0].is_unique:
        return _table(["", *header], rows)
    slipped = rows[spare].notna().to_numpy()
    if slipped.any() or not isinstance(rows.index, pd.RangeIndex):
        raise DataError(
            f"has more cells in row {slipped.argmax() + 1} under the header than the header has. "
            f"Put quotes around any cell that holds '{separator}'."
        )
    return _table(header, rows.iloc[:, :spare])


def _workbook(file: BinaryIO) -> pd.DataFrame:
    limits.check_workbook(file)
    file.seek(0)
    book, tables = CalamineWorkbook.from_filelike(file), {}
    for sheet in book.sheet_names:
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(
            preserve_errors=True
        )
        scores = [_as_header(row) for row in rows[:HEADER_WITHIN]]
        if any(best := max(scores, default=(0, 0))):
            at = scores.index(best)
            body = [[_as_typed(cell) for cell in row] for row in rows[at + 1 :]]
            cells = pd.DataFrame(body, columns=range(len(rows[at])), dtype=object)
            tables[sheet, bool(best[0])] = _table([str(name) for name in rows[at]], cells)
    if not tables:
        raise _NoHeaderError
    likeliest = [key for key in tables if key[1]] or list(tables)
    if len(likeliest) > 1:
        sheets = ", ".join(sheet for sheet, _ in likeliest)
        raise DataError(f"has plays on several sheets ({sheets}). Keep one of them.")
    return tables[likeliest[0]]


def _as_header(row: list[Any]) -> tuple[int, int]:
    """How like a header a row is: by the names that we know, or else as a row of names."""
    if (known := header_score(row)) >= LEAST_KNOWN:
        return known, 0
    names = [name for cell in row if (name := str(cell).strip())]
    wordy = all(name.isprintable() and re.match(r"[^\W\d]|#", name) for name in names)
    return 0, len(names) * (wordy and len(names) >= LEAST_NAMES)


def _as_typed(cell: object) -> object:
    """Excel holds every number as a float, and an empty cell as empty text."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, CellError):
        return cell.value
    return None if cell == "" else cell


def _table(header: list[str], rows: pd.DataFrame) -> pd.DataFrame:
    """Without the rows that hold nothing, or the columns that have no name and hold nothing."""
    rows = rows.dropna(how="all")
    kept = [at for at, name in enumerate(header) if name.strip() or rows[at].notna().any()]
    return rows[kept].set_axis([header[at] for at in kept], axis="columns").reset_index(drop=True)
