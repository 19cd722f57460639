"""Write a table as CSV, Parquet or .xlsx, so that text stays text in a spreadsheet."""

import datetime as dt
import gzip
import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from wpcore.data.folders import refuse_read_only, replacing
from wpcore.errors import DataError

if TYPE_CHECKING:
    import xlsxwriter

LOOKS_LIKE_FORMULA = r"\s*[=@]|[\t\r]|\s*[-+](?![\d.,]*(?:[eE][-+]?\d+)?\s*$)"
PLAIN_NUMBER = r"-?(?:0|[1-9]\d{0,14})(?:\.0|\.\d*[1-9])?(?:[eE]-\d+)?"  # not 007, 2.30, a long ID
FITTED_ROWS = 1000  # a longer sheet is not worth the time to fit its columns
KEPT_KINDS = ("boolean", "date", "datetime", "time")
DATE_FORMATS = {dt.date: "yyyy-mm-dd", dt.datetime: "yyyy-mm-dd hh:mm:ss", dt.time: "hh:mm:ss"}


def as_csv(table: pd.DataFrame) -> bytes:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""

    def defuse(column: pd.Series) -> pd.Series:
        if column.dtype.kind != "O":
            return column
        text = column.astype("str")
        return text.mask(text.str.match(LOOKS_LIKE_FORMULA), "'" + text)

    header = list(defuse(pd.Series(table.columns, dtype=object)))
    text = _each_column(table, defuse).to_csv(index=False, header=header, lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def as_parquet(table: pd.DataFrame) -> bytes:
    if table.columns.has_duplicates:
        raise DataError("Parquet cannot hold two columns of one name. Write CSV or .xlsx instead.")
    return _each_column(table, _typed).rename(columns=str).to_parquet(index=False)


def as_workbook(table: pd.DataFrame) -> bytes:
    return as_sheets({"Plays": table})


def as_sheets(tables: dict[str, pd.DataFrame]) -> bytes:
    with new_workbook(buffer := io.BytesIO()) as book:
        for name, table in tables.items():
            _fill(book, new_sheet(book, name), table)
    return buffer.getvalue()


def _fill(book: "xlsxwriter.Workbook", sheet: Any, table: pd.DataFrame) -> None:
    sheet.write_row(0, 0, map(str, table.columns), book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    typed = _each_column(table, _typed).to_numpy(object, na_value=None)
    dates = {kind: book.add_format({"num_format": form}) for kind, form in DATE_FORMATS.items()}
    for row, cells in enumerate(typed, start=1):
        for column, cell in enumerate(cells):
            cell = cell.to_pydatetime() if isinstance(cell, pd.Timestamp) else cell
            if type(cell) in dates:
                sheet.write_datetime(row, column, cell, dates[type(cell)])
            elif cell is not None:
                sheet.write(row, column, cell if isinstance(cell, float | int) else str(cell))
    if len(table) <= FITTED_ROWS:
        sheet.autofit()


def new_workbook(buffer: io.BytesIO) -> "xlsxwriter.Workbook":
    import xlsxwriter  # the dashboard's first page does not wait for it

    return xlsxwriter.Workbook(
        buffer, {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    )


def new_sheet(book: "xlsxwriter.Workbook", name: str) -> Any:
    """A sheet that writes every string as text, never as a formula or a link."""
    sheet = book.add_worksheet(name)
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    return sheet


WRITERS: dict[str, Callable[[pd.DataFrame], bytes]] = {
    ".csv": as_csv,
    ".csv.gz": lambda table: gzip.compress(as_csv(table)),
    ".parquet": as_parquet,
    ".xlsx": as_workbook,
}


def writer_for(file: Path, writers: dict[str, Callable[[Any], bytes]]) -> Callable[[Any], None]:
    """What saves to this file, by its ending. Ask before the work, so a bad name fails early."""
    render = next((w for end, w in writers.items() if file.name.lower().endswith(end)), None)
    if render is None:
        raise DataError(f"Cannot write {file}: its name must end in {' or '.join(writers)}.")
    refuse_read_only(file)

    def write(content: Any) -> None:
        rendered = render(content)
        with replacing(file) as draft:
            draft.write_bytes(rendered)

    return write


def _each_column(table: pd.DataFrame, change: Callable[[pd.Series], pd.Series]) -> pd.DataFrame:
    return pd.concat([change(column) for _, column in table.items()], axis="columns")


def _typed(column: pd.Series) -> pd.Series:
    """A column of text that is all plain numbers becomes numbers, and a mixed one all text."""
    if column.dtype.kind != "O" or pd.api.types.infer_dtype(column) in KEPT_KINDS:
        return column
    text = column.astype("str")
    numbers = text.mask(text == "NA")
    return pd.to_numeric(numbers) if numbers.dropna().str.fullmatch(PLAIN_NUMBER).all() else text
