"""How large a file of plays may be, found before a small file can unpack into a huge table."""

import re
import zipfile
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wpcore.errors import DataError

MOST_MEGABYTES = 400  # unpacked; a season of all 372 nflverse columns is about 100 as CSV
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS, MOST_CELLS = 1_500_000, 120_000_000
# A sheet is read as a full rectangle, which one stray cell far away can make enormous.
FREE_CELLS, EMPTY_FOR_EACH_FILLED = 1_000_000, 20
FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]+)(\d+)["'][^>/]*>""")
SHARED_TEXT = re.compile(rb"""\st=["']s["'][^>/]*>\s*<(?:\w+:)?v>(\d{1,9})""")


def check_bytes(count: int) -> None:
    _within(count, MOST_BYTES, f"{MOST_MEGABYTES} MB, unpacked")


def check_shape(rows: int, cells: int) -> None:
    _within(rows, MOST_ROWS, f"{MOST_ROWS:,} rows")
    _within(cells, MOST_CELLS, f"{MOST_CELLS:,} cells")


def check_parquet(file: BinaryIO) -> None:
    about = pq.read_metadata(file)
    groups = map(about.row_group, range(about.num_row_groups))
    chunks = [group.column(at) for group in groups for at in range(about.num_columns)]
    check_shape(about.num_rows, sum(chunk.num_values for chunk in chunks))
    check_bytes(sum(chunk.total_uncompressed_size for chunk in chunks))
    # A text that repeats is stored once, so it is measured while it is still in that form.
    texts = {c.path_in_schema for c in chunks if c.physical_type == "BYTE_ARRAY"}
    repeating = list(texts & {c.path_in_schema for c in chunks if c.has_dictionary_page})
    size = 0
    for batch in pq.ParquetFile(file, read_dictionary=repeating).iter_batches(4096, columns=texts):
        size += sum(map(_text_bytes, batch.columns))
        check_bytes(size)


def check_workbook(file: BinaryIO) -> None:
    archive = zipfile.ZipFile(file)
    check_bytes(sum(part.file_size for part in archive.infolist()))
    shared = b"".join(archive.read(part) for part in archive.namelist() if "sharedStrings" in part)
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si[ />]", shared)[1:])))
    size = 0
    for sheet in (archive.read(part) for part in archive.namelist() if "worksheets/" in part):
        _check_extent(sheet)
        size += sum(lengths.get(int(text[1]), 0) for text in SHARED_TEXT.finditer(sheet))
        check_bytes(size)


def _check_extent(sheet: bytes) -> None:
    columns, rows, filled = {b"A"}, {b"1"}, 0
    for cell in FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        rows.add(cell[2])
        filled += 1
    column, row = (max(found, key=lambda name: (len(name), name)) for found in (columns, rows))
    width = sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(column[::-1]))
    if width * int(row) > FREE_CELLS + EMPTY_FOR_EACH_FILLED * filled:
        raise DataError(
            f"has a stray cell far from the rest: a sheet reaches column {column.decode()[:4]} and "
            f"row {int(row):,}. Delete that cell, or save the plays as CSV."
        )


def _text_bytes(array: Any) -> int:
    if pa.types.is_dictionary(array.type) and not pa.types.is_primitive(array.type.value_type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_text_bytes, array.flatten()))
    return _text_bytes(array.values) if pa.types.is_nested(array.type) else int(array.nbytes)


def _within(count: int, most: int, limit: str) -> None:
    if count > most:
        raise DataError(f"is over the limit of {limit}. Split it, or keep only the fourth downs.")
