import io
import zipfile
from datetime import date, datetime, timedelta
from decimal import Decimal

import openpyxl
import pytest

from semcat.errors import SemcatError
from semcat.ingest.files import limits


def workbook(**sheets):
    """Each sheet is its rows, or its cells by address."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(content, dict):
            for address, value in content.items():
                sheet[address] = value
        else:
            for row in content:
                sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_each_sheet_that_holds_a_table_is_loaded(load_all):
    data = workbook(About=[["Made by finance"]], A=[["n"], [5]], Blank=[], B=[["x"], ["y"]])
    tables = load_all(data, "book.xlsx")
    assert [(table.sheet, table.rows) for table in tables] == [("A", [(5,)]), ("B", [("y",)])]


def test_cells_keep_their_values(load):
    when = datetime(2024, 1, 31, 10, 30)
    row = [12345678901, 0.1, "02134", True, date(2024, 1, 31), when, timedelta(hours=30), "#DIV/0!"]
    table = load(workbook(S=[list("abcdefgh"), row]), "book.xlsx")
    assert table.rows == [(row[0], Decimal("0.1"), *row[2:6], "30:00:00", "#DIV/0!")]


def test_a_table_may_start_anywhere_under_a_title(load):
    cells = {"C3": "Stock list", "C5": "item", "D5": "n", "C6": "nails", "D6": 5}
    cells |= {"C7": "bolts", "D7": 6, "C9": "Source: the stores"}
    table = load(workbook(S=cells), "book.xlsx")
    assert table.content == load("item,n\nnails,5\nbolts,6\n").content


def test_a_sheet_without_a_header_keeps_its_first_row(load):
    rows = [("Ines Duarte", "Hull"), ("Bo Berg", "York"), ("Cy Young", "Bath")]
    table = load(workbook(S=rows), "book.xlsx")
    assert (table.headers, table.rows) == (("", ""), rows)


def test_the_content_decides_the_format(load):
    assert load(workbook(S=[["n"], [5]]), "misnamed.xls").rows == [(5,)]


@pytest.mark.parametrize(
    "data", [b"a,b\n1,2\n", workbook(S=[["n"], [5]])[:-200]], ids=["csv", "cut"]
)
def test_a_damaged_workbook_is_refused(load, data):
    with pytest.raises(SemcatError, match="not a readable workbook"):
        load(data, "book.xlsx")


@pytest.mark.parametrize("address", ["CL1048576", "XFD1048576"])
def test_a_stray_cell_far_away_adds_one_row_and_one_column(load, address):
    row = [7, 0.1, True, date(2024, 1, 31), datetime(2024, 1, 31, 10, 30), timedelta(hours=30)]
    cells = {f"{letter}1": letter.lower() for letter in "ABCDEF"}
    cells |= {f"{letter}2": value for letter, value in zip("ABCDEF", row, strict=True)}
    clean, table = (load(workbook(S=cells | stray), "book.xlsx") for stray in ({}, {address: "x"}))
    assert (table.headers, table.types) == ((*clean.headers, ""), [*clean.types, "text"])
    assert table.rows == [(*clean.rows[0], None), (*[None] * 6, "x")]
    assert "1,048,573 empty rows" in table.notes


def ods(rows):
    data = io.BytesIO()
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def test_a_stray_cell_in_another_format_loads_or_is_named_as_the_cause(load):
    def with_stray(columns, rows):
        cell = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
        gap = f'<table:table-cell table:number-columns-repeated="{columns}"/>'
        return ods(
            f"<table:table-row>{cell}</table:table-row>"
            f'<table:table-row table:number-rows-repeated="{rows}">{gap}</table:table-row>'
            f"<table:table-row>{gap}{cell}</table:table-row>"
        )

    assert load(with_stray(90, 5000), "book.ods").rows[-1] == (None, "x")
    with pytest.raises(SemcatError, match="stray cell"):
        load(with_stray(90, 1_000_000), "book.ods")


def test_a_cell_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 1000)
    with pytest.raises(SemcatError, match="longer than the limit"):
        load(workbook(S=[["text"], ["x" * 1001]]), "book.xlsx")


def test_a_workbook_is_measured_unpacked(load, monkeypatch):
    data = workbook(S=[["x" * 30_000]] * 20)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 2 * len(data))
    with pytest.raises(SemcatError, match="unpacks to more than"):
        load(data, "book.xlsx")
