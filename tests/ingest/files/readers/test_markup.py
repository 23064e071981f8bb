"""What applications export under the name .xls, since Excel opens it."""

from datetime import date

import pytest

from semcat.errors import SemcatError
from semcat.ingest.files import limits

HEADERS = ("Supplier", "Day", "Amount")
ROWS = [("Oak & Ash", date(2024, 2, 11), 746), ("Café", date(2024, 7, 27), 887)]
CELLS = [HEADERS, ("Oak &amp; Ash", "2024-02-11", "746"), ("Café", "2024-07-27", "887")]


def marked(row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in CELLS)


TABLE = f"<table>{marked('<tr>{}</tr>', '<td>{}</td>')}</table>"
SAME_TABLE = {
    "HTML": f"<html><body>{TABLE}</body></html>",
    "no end tags": f"\n<TABLE>{marked('<TR>{}', '<TD> <b>{}</b>&nbsp;')}</TABLE>",
    "in a layout": f"<table><tr><td>Menu<tr><td><style>td {{}}</style>{TABLE}</table>",
    "Excel 2003's XML": '<?xml version="1.0"?><Workbook><Worksheet ss:Name="Sheet1"><Table>'
    + marked("<Row>{}</Row>", '<Cell><Data ss:Type="String">{}</Data></Cell>')
    + "</Table></Worksheet></Workbook>",
    "tabs in UTF-16": marked("{}\r\n", "{}\t").replace("&amp;", "&").encode("utf-16"),
}


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_text_named_xls_is_read_as_what_it_is(load, variant):
    table = load(SAME_TABLE[variant], "export.xls")
    assert (table.headers, table.rows) == (HEADERS, ROWS)


def test_merged_cells_keep_the_columns_in_line(load):
    table = load(
        "<table><tr><th rowspan=2>Area<th rowspan=2>Item<th colspan=2>Sales<tr><th>in<th>out"
        "<tr><td rowspan=2>North<br>coast<td>tea<td>7<td>2<tr><td>jam<td>3<td>4</table>",
        "export.xls",
    )
    assert table.headers == ("Area", "Item", "Sales in", "Sales out")
    assert table.rows == [("North\ncoast", "tea", 7, 2), ("North\ncoast", "jam", 3, 4)]


def test_a_heading_beside_data_fills_its_rows(load):
    table = load(
        "<table><tr><th>Area<th>Sales<tr><th rowspan=2>North<td>7<tr><td>3</table>", "export.xls"
    )
    assert table.rows == [("North", 7), ("North", 3)]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("5<sup>1</sup>", "5¹"),
        ("<div>5</div>1", "5\n1"),
        ('<span style="display: none">9</span>5', 5),
    ],
)
def test_digits_that_a_page_shows_apart_are_not_joined(load, written, shown):
    assert load(TABLE.replace("746", written), "export.xls").rows[0][2] == shown


def test_each_table_of_a_page_is_a_sheet(load_all):
    assert [table.sheet for table in load_all(TABLE * 2, "export.xls")] == [None, "sheet 2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("<html><body>Please log in</body></html>", "without a table"),
        (TABLE[:-30], "cut short"),
        ("<table><tr><td colspan=9999>a</table>", "1,600 columns"),
        (TABLE * 5, "limit of 3 tables"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_page_is_refused_with_the_cause(load, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "TABLES", 3)
    with pytest.raises(SemcatError, match=cause):
        load(content, "export.xls")
