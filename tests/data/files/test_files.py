"""A file as people really save it gives the clean file's states, or a message."""

import datetime as dt
import gzip
import io

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.helpers import play
from wpcore import WpcoreError
from wpcore.data.files import limits
from wpcore.data.files.read_file import read_file
from wpcore.data.files.write_file import WRITERS, as_csv, as_workbook
from wpcore.data.reader.snaps import read_snaps

CLEAN = """yardline,yards_to_go,quarter,clock,lead,spread,playoffs,overtime_possession,coach
40,2,4,10:28,-3,-2.5,true,,Muñoz
35,5,5,0:45,0,0,false,1,Lee
"""
STATES = [
    play("-3 2 40 4 10:28", spread=-2.5, playoffs=True),
    play("0 5 35 5 0:45", overtime_possession=1),
]
HEADER, *ROWS = CLEAN.splitlines()
VARIANTS = {
    "clean": CLEAN.encode(),
    "gzipped": gzip.compress(CLEAN.encode()),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("2.5", "2,5").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "header in other words": CLEAN.replace(HEADER, HEADER.replace("_", " ").title()).encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n").encode(),
    "title": f"sep=,\nSeason,2025,Quarter,4\n\n{CLEAN}".encode(),
    "trailing separators": f"{HEADER}\n{ROWS[0]},\n{ROWS[1]},\n".encode(),
    "quarters in words": CLEAN.replace(",4,10", ",Q4,10").replace(",5,0:", ",OT,0:").encode(),
    "clock as a time of day": CLEAN.replace("10:28", "10:28:00 AM")
    .replace("0:45", "12:45:00 AM")
    .encode(),
    "clock with hours": CLEAN.replace("10:28", "00:10:28").replace(",0:45", ",00:00:45").encode(),
    "yes and no": CLEAN.replace("true", "Yes").replace("false", "N").encode(),
    "pick 'em": CLEAN.replace(",0,0,", ",0,PK,").encode(),
    "ledger minus and exponent": CLEAN.replace("-3", "3-")
    .replace("-2.5", "(2.5)")
    .replace("40", "4.0e+01")
    .encode(),
    "a title that names a team and a date": f"Team,KC,Date,2024-10-06\n{CLEAN}".encode(),
    **{
        f"R's table, with row names and {name}": "\n".join(
            gap.join(f'"{cell}"' for cell in [*[row] * (row > 0), *line.split(",")])
            for row, line in enumerate([HEADER, *ROWS])
        ).encode()
        for name, gap in (("spaces", " "), ("tabs", "\t"))
    },
    "typeset minus": CLEAN.replace("-", "\u2212").encode(),
}


def read(content):
    return read_file(io.BytesIO(content), "plays")


def snaps(content):
    return read_snaps(read(content), down=4).snaps


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_csv_as_people_save_it(name):
    assert snaps(VARIANTS[name])["state"].tolist() == STATES
    assert read(VARIANTS[name]).iloc[0, -1].strip() == "Muñoz"


def test_a_workbook_with_a_title_and_clocks_that_excel_made_times_of_day():
    rows = [
        ["Fourth downs"],
        [],
        HEADER.split(","),
        [40, 2, 4, dt.time(10, 28), -3, -2.5, True, None, "Muñoz"],
        [35, 5, "OT", dt.time(0, 45), 0, "PK", "no", 1, "Lee"],
    ]
    assert snaps(workbook([["Notes"]], rows))["state"].tolist() == STATES


@pytest.mark.parametrize(
    ("other", "seconds"), [("02:09:00", 10), ("00:02:09", 600), ("2:09", None)]
)
def test_an_ambiguous_time_of_day_follows_its_column_or_is_a_problem(other, seconds):
    first = snaps(CLEAN.replace("10:28", "00:10:00").replace(",0:45", f",{other}").encode()).iloc[0]
    if seconds:
        assert first["state"].clock == seconds
    else:
        assert "could mean 0:10 or 10:00" in first["problem"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header"),
        (bytes(range(256)) * 9, "no header"),
        (b"a,b\n1,2\n", "no header"),
        (b"PAR1 cut short", "cannot be read"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (gzip.compress(CLEAN.encode())[:60], "cannot be read"),
        (CLEAN.replace("Lee", '"Lee').encode(), "cannot be read"),
        (CLEAN.replace("-2.5", "-2,5").encode(), "more cells in row 1"),
        (CLEAN.replace("coach", "Lead").encode(), "Two columns both give lead"),
        (workbook([HEADER.split(",")], [HEADER.split(",")]), "several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(content, cause):
    with pytest.raises(WpcoreError, match=cause):
        snaps(content)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_file_past_the_limit_is_refused_however_well_it_packs(kind, monkeypatch):
    content = WRITERS[kind](pd.DataFrame({"lead": range(9000), "clock": "x" * 40}))
    monkeypatch.setattr(limits, "MOST_BYTES", 60_000)
    with pytest.raises(WpcoreError, match="over the limit of 400 MB"):
        read(content)


@pytest.mark.parametrize("nested", [False, True])
def test_text_that_parquet_stores_once_counts_each_time(nested):
    text = pa.DictionaryArray.from_arrays([0] * 6000, ["x" * 100_000])
    column = pa.ListArray.from_arrays(range(6001), text) if nested else text
    pq.write_table(pa.table({"notes": column}), packed := io.BytesIO(), store_schema=False)
    with pytest.raises(WpcoreError, match="over the limit of 400 MB"):
        read(packed.getvalue())


def test_text_that_a_workbook_stores_once_counts_each_time():
    packed = as_workbook(pd.DataFrame({"lead": 0, "clock": ["x" * 30_000] * 15_000}))
    with pytest.raises(WpcoreError, match="over the limit of 400 MB"):
        read(packed)


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_rows_count_toward_the_limit_however_lines_end(end, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 50)
    assert len(read(end.join([HEADER, *ROWS * 20]).encode())) == 40
    with pytest.raises(WpcoreError, match="over the limit of 50 rows"):
        read(end.join([HEADER, *ROWS * 30]).encode())


@pytest.mark.parametrize("text", ["\u2713", "\u22122.5", "Zo\u00eb \U0001f3c8", "\u00bd"])
def test_valid_utf8_comes_back_as_typed(text):
    assert read(CLEAN.replace("Muñoz", text).encode())["coach"][0] == text


def test_a_header_of_names_that_we_do_not_know_is_still_found():
    table = read(b"Our fourth downs\nWhere,Need,When,Left,Ahead\n40,2,4,2:09,-3\n")
    assert table.to_dict("records") == [
        {"Where": "40", "Need": "2", "When": "4", "Left": "2:09", "Ahead": "-3"}
    ]


@pytest.mark.parametrize("cell", ["XFD999", "B1048576", "SF199999"])
def test_a_stray_cell_far_away_is_refused(cell):
    book = openpyxl.load_workbook(io.BytesIO(workbook([HEADER.split(",")])))
    book.worksheets[1][cell] = "x"
    book.save(buffer := io.BytesIO())
    with pytest.raises(WpcoreError, match="stray cell far from the rest"):
        read(buffer.getvalue())


@pytest.mark.parametrize("kind", WRITERS)
def test_what_we_write_reads_back(kind):
    table = read(CLEAN.encode()).assign(code=["007", "010"], score=["17.10", "7.3"])
    written = WRITERS[kind](table)
    assert snaps(written)["state"].tolist() == STATES
    assert read(written)[["coach", "code", "score"]].to_numpy().tolist() == [
        ["Muñoz", "007", "17.10"],
        ["Lee", "010", "7.3"],
    ]


def test_text_never_becomes_a_formula():
    texts = ["=1+1", "@SUM(A1)", "+cmd", "-2+3", "{=1+1}"]
    table = pd.DataFrame({"=head": texts, "lead": ["-3", "-3,5", "+2", "0", "1"]})
    lines = as_csv(table).decode().splitlines()
    assert lines[:5] == ["'=head,lead", "'=1+1,-3", '\'@SUM(A1),"-3,5"', "'+cmd,+2", "'-2+3,0"]
    cells = openpyxl.load_workbook(io.BytesIO(as_workbook(table))).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=head", *texts]]


def test_a_spreadsheets_error_is_not_an_empty_cell():
    rows = [HEADER.split(","), [40, 2, 4, 600, -3, "#DIV/0!"]]
    assert snaps(workbook(rows))["problem"][0].startswith("spread cannot be '#div/0!'")


def test_a_callers_open_file_is_left_open():
    upload = io.BytesIO(CLEAN.encode())
    assert read_file(upload, "plays").equals(read_file(upload, "plays"))


def test_a_clock_typed_with_a_point_is_not_taken_for_seconds():
    problems = snaps(CLEAN.replace("10:28", "2.00").replace(",0:45", ",2.30").encode())["problem"]
    assert problems.str.startswith("clock").tolist() == [True, True]


def test_a_users_own_values_come_back_as_they_were():
    own = [2022091100, dt.datetime(2024, 9, 8, 13), True, "-5.1e-05"]
    table = read(workbook([["lead", "clock", "id", "day", "won", "wpa"], [0, 5, *own]]))
    assert (
        as_csv(table).decode().splitlines()[1] == "0,5,2022091100,2024-09-08 13:00:00,True,-5.1e-05"
    )
    row = openpyxl.load_workbook(io.BytesIO(as_workbook(table))).active[2]
    assert [cell.value for cell in row[2:]] == [*own[:3], -5.1e-05]
