"""Read a user's file of plays: Parquet, CSV (gzipped too) or .xlsx."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from wpcore.data.user_plays import REQUIRED, header_score
from wpcore.errors import DataError

MOST_MEGABYTES = 400  # unpacked; a season of all 372 nflverse columns is about 100 as CSV
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS, MOST_CELLS = 1_500_000, 120_000_000
HEADER_WITHIN = 50  # rows
LEAST_NAMED = 2  # of our columns, for a row to be a header
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",;\t|"
UNREADABLE = (OSError, EOFError, ValueError, csv.Error, zlib.error, zipfile.BadZipFile)


def read_file(source: Path | BinaryIO, name: str) -> pd.DataFrame:
    """The table under the header. The kind of file is told from its content, not its name."""
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
            _within(file.seek(0, io.SEEK_END), MOST_BYTES, "bytes")
            file.seek(0)
            start = file.read(4)
            file.seek(0)
            if start == b"PAR1":
                return _parquet(file)
            if start.startswith(b"PK\x03"):
                return _workbook(file)
            return _text(_unzipped(file) if start.startswith(b"\x1f\x8b") else file.read())
    except DataError as error:
        raise DataError(f"{name} {error}") from None
    except (*UNREADABLE, pa.ArrowException, CalamineError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0][:150]
        raise DataError(
            f"{name} cannot be read ({cause}). Give a whole Parquet, CSV or .xlsx file."
        ) from error


def _within(count: int, most: int, unit: str) -> None:
    if count > most:
        limit = f"{MOST_MEGABYTES} MB, unpacked" if unit == "bytes" else f"{most:,} {unit}"
        raise DataError(f"is over the limit of {limit}. Split it, or keep only the fourth downs.")


def _check_size(rows: int, columns: int) -> None:
    _within(rows, MOST_ROWS, "rows")
    _within(rows * columns, MOST_CELLS, "cells")


def _unzipped(file: BinaryIO) -> bytes:
    content = gzip.GzipFile(fileobj=file).read(MOST_BYTES + 1)
    _within(len(content), MOST_BYTES, "bytes")
    return content


def _parquet(file: BinaryIO) -> pd.DataFrame:
    about = pq.read_metadata(file)
    _check_size(about.num_rows, about.num_columns)
    groups = map(about.row_group, range(about.num_row_groups))
    _within(sum(group.total_byte_size for group in groups), MOST_BYTES, "bytes")
    frame = pd.read_parquet(file)
    return frame.reset_index(drop=not any(frame.index.names))


def _text(content: bytes) -> pd.DataFrame:
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    text = io.StringIO(str(decoded or ""), newline=None)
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
    header, at, separator = max(readings, key=lambda reading: header_score(reading[0]))
    if header_score(header) < LEAST_NAMED:
        raise _no_header()
    _check_size(content.count(b"\n"), len(header))
    text.seek(sum(map(len, lines[: at + 1])))
    return _rows_under(header, text, separator)


def _rows_under(header: list[str], text: io.StringIO, separator: str) -> pd.DataFrame:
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
    slipped = rows[spare].notna().to_numpy()
    if slipped.any() or not isinstance(rows.index, pd.RangeIndex):
        raise DataError(
            f"has more cells in row {slipped.argmax() + 1} under the header than the header has. "
            f"Put quotes around any cell that holds '{separator}'."
        )
    return _table(header, rows.iloc[:, :spare])


def _workbook(file: BinaryIO) -> pd.DataFrame:
    archive = zipfile.ZipFile(file)
    _within(sum(part.file_size for part in archive.infolist()), MOST_BYTES, "bytes")
    for part in archive.namelist():
        if "worksheets/" in part:
            _check_extent(archive.read(part))
    file.seek(0)
    book, tables = CalamineWorkbook.from_filelike(file), {}
    for sheet in book.sheet_names:
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
        scores = [header_score(row) for row in rows[:HEADER_WITHIN]]
        if max(scores, default=0) >= LEAST_NAMED:
            at = scores.index(max(scores))
            body = [[_as_typed(cell) for cell in row] for row in rows[at + 1 :]]
            cells = pd.DataFrame(body, columns=range(len(rows[at])), dtype=object)
            tables[sheet] = _table([str(name) for name in rows[at]], cells)
    if len(tables) > 1:
        raise DataError(f"has plays on several sheets ({', '.join(tables)}). Keep one of them.")
    if not tables:
        raise _no_header()
    return tables.popitem()[1]


def _as_typed(cell: object) -> object:
    """Excel holds every number as a float, and an empty cell as empty text."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return None if cell == "" else cell


def _check_extent(sheet: bytes) -> None:
    """A sheet is read as a full rectangle, which one stray cell far away can make enormous."""
    wide = re.search(rb"\sr=[\"'](?:[B-Z][A-Z]{2})\d+[\"'][^>/]*>", sheet)
    long = re.search(rb"\sr=[\"'][A-Z]+(?:[2-9]\d{5}|\d{7,})[\"'][^>/]*>", sheet)
    if wide or long:
        raise DataError(
            "has a cell past the limit of a sheet (row 199,999 or column AZZ). "
            "Delete it, or save the plays as CSV."
        )


def _table(header: list[str], rows: pd.DataFrame) -> pd.DataFrame:
    """Without the rows that hold nothing, or the columns that have no name and hold nothing."""
    rows = rows.dropna(how="all")
    kept = [at for at, name in enumerate(header) if name.strip() or rows[at].notna().any()]
    return rows[kept].set_axis([header[at] for at in kept], axis="columns").reset_index(drop=True)


def _no_header() -> DataError:
    return DataError(
        f"has no header that names the plays' columns in its first {HEADER_WITHIN} rows. Give a "
        f"Parquet, CSV or .xlsx file with nflverse's columns, or with {', '.join(REQUIRED)}."
    )
