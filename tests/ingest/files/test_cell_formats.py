from datetime import UTC, date, datetime, time
from decimal import Decimal
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.ingest.files.cell_formats import FORMATS
from semcat.ingest.files.columns import ColumnFormats, chosen_formats

ID = "0b9e4c1a-52d3-4f6e-8a7b-1c2d3e4f5a6b"
JANUARY = [date(2024, 1, 2), date(2024, 1, 31)]


@pytest.fixture
def column(load):
    def load_column(cells):
        table = load("n,cell\n" + "".join(f'{n},"{cell}"\n' for n, cell in enumerate(cells, 5)))
        return table.types[1], [row[1] for row in table.rows], table.notes

    return load_column


@pytest.mark.parametrize(
    ("cells", "data_type", "values"),
    [
        (["0", " -12 ", "", "NULL", r"\N"], "int4", [0, -12, None, None, None]),
        (["1", "9007199254740993"], "int8", [1, 9007199254740993]),
        (["true", "FALSE"], "bool", [True, False]),
        ([ID], "uuid", [UUID(ID)]),
        (["09:30:00"], "time", [time(9, 30)]),
        (["2024-01-02", "2024/1/31"], "date", JANUARY),
        (["02.01.2024", "31.01.2024"], "date", JANUARY),
        (["1/2/2024", "1/31/2024"], "date", JANUARY),
        (["2 Jan 2024", "January 31, 2024"], "date", JANUARY),
        (["02-JAN-2024", "31-jan-2024"], "date", JANUARY),
        (["1/31/2024 12:05 AM"], "timestamp", [datetime(2024, 1, 31, 0, 5)]),
        (["2024-01-31T10:00:00.25"], "timestamp", [datetime(2024, 1, 31, 10, 0, 0, 250000)]),
        (["2024-01-31T10:00+02:00"], "timestamptz", [datetime(2024, 1, 31, 8, tzinfo=UTC)]),
    ],
)
def test_a_column_gets_the_type_that_fits_all_its_cells(column, cells, data_type, values):
    assert column(cells)[:2] == (data_type, values)


@pytest.mark.parametrize(
    ("cells", "printed"),
    [
        (["1.10", "0.1234567890123456789012"], ["1.10", "0.1234567890123456789012"]),
        (["1.5e3", "2E-02", ".5"], ["1500", "0.02", "0.5"]),
        (["1,5", "1.234,50", "1 234 567,8"], ["1.5", "1234.50", "1234567.8"]),
        (["1,234", "0,125"], ["1.234", "0.125"]),
        (["1,234", "2.5"], ["1234", "2.5"]),
        (["1,234,567", "1,234"], ["1234567", "1234"]),
    ],
)
def test_decimals_are_exact(column, cells, printed):
    data_type, values, _ = column(cells)
    assert (data_type, [str(value) for value in values]) == ("numeric", printed)


@pytest.mark.parametrize(
    "cells",
    [
        ["90210", "02134"],
        ["+15555550100"],
        ["+1.5555550100"],
        ["+34.612.345.678"],
        ["+1", "+44"],
        ["12345678901234567890123"],
        ["12E3", "45E6"],
        ["1", "about 2"],
        ["n/a", "-"],
        ["1\n2"],
        ["١٢"],
        ["192.168.100.200"],
        ["612 345 678"],
        ["1,5", "2.5"],
        ["$5.00", "€6.00"],
        ["0.5", "12%"],
        ["(212)", "415"],
        ["USD100"],
        ["Yes", "No"],
        ["NULL", "null"],
        ["3:10"],
        ["2023-02-29"],
        ["31/01/2024", "01/31/2024"],
        ["31/01/24"],
        ["2024-01-31 10:00:00.123456789"],
        ["2024-01-31 10:00Z", "2024-01-31 10:00"],
    ],
    ids=str,
)
def test_what_a_type_would_change_stays_text(column, cells):
    assert column(cells)[:2] == ("text", cells)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2024", "03/04/2024"], "day or the month"),
        (["1.250", "950", "12.500"], "decimals or thousands"),
        (["1,234 €", "12 €"], "decimals or thousands"),
        (["1", "2", "3", "4", "5 kg"], "words or units"),
    ],
)
def test_an_ambiguous_column_stays_text_and_says_why(column, cells, cause):
    data_type, values, notes = column(cells)
    assert (data_type, values) == ("text", cells)
    assert notes.startswith("column 2 stays text") and cause in notes


@pytest.mark.parametrize(
    ("cells", "printed", "note"),
    [
        (["$1,200.50", "-$3", "($4.25)", "5"], ["1200.50", "-3", "-4.25", "5"], "is in $"),
        (["1.200,50 €", "+2,00 €", "3,10- €"], ["1200.50", "2.00", "-3.10"], "is in €"),
        (["CHF 1'200.50"], ["1200.50"], "is in CHF"),
        (["-1.200,00", "+2.500,00"], ["-1200.00", "2500.00"], ""),
        (["+0.5", "-3"], ["0.5", "-3"], ""),
        (["CHF 1’200.–", "CHF 5.50"], ["1200", "5.50"], "is in CHF"),
        (["1.200,- €", "-5,- €"], ["1200", "-5"], "is in €"),
        (["12.5%", "−3 %"], ["12.5", "-3"], "is in %"),
        (["1", "n/a", "#DIV/0!", "-"], ["1", "None", "None", "None"], "null for 3"),
        (["1,234", "12"], ["1234", "12"], "comma for thousands"),
        (["12,34,567", "1.5"], ["1234567", "1.5"], ""),
        (["1 250 000", "47 500"], ["1250000", "47500"], ""),
    ],
)
def test_numbers_are_read_as_people_type_them(column, cells, printed, note):
    data_type, values, notes = column(cells)
    assert data_type != "text" and [str(value) for value in values] == printed
    assert note in notes


@pytest.mark.parametrize(
    ("rows", "first", "note"),
    [
        ("47.500;2\n52.125;3", "47.500", "stays text"),
        ("47,500;2\n52,125;3", "47,500", "stays text"),
        ("47.500;2\n1.250.000;3", 47500, ""),
        ("47.500;2\n950;3", 47500, "point for thousands"),
        ("47.500;2,5", 47500, "point for thousands"),
        ("47.500;2.5", Decimal("47.5"), "point for decimals"),
        ("47.500;2.5\n950;3", "47.500", "stays text"),
        ("47,500;2,5", Decimal("47.5"), "comma for decimals"),
    ],
)
def test_a_lone_mark_between_semicolons_needs_evidence(load, rows, first, note):
    table = load(f"sales;rate\n{rows}\n")
    assert table.rows[0][0] == first and note in table.notes


def test_grouped_digits_stay_text_under_the_header_of_a_code(load):
    assert load("Customer No,Sales\n12.345.678,12.345.678\n").rows == [("12.345.678", 12345678)]


def test_versions_and_lists_are_no_amounts(load):
    table = load("App version;OS version;tag_ids\n1.100;1.10;1,2\n3;1.1;5\n")
    assert table.rows == [("1.100", "1.10", "1,2"), ("3", "1.1", "5")]


def test_a_version_that_a_view_reads_as_a_number_stays_one():
    column = ColumnFormats()
    column.see(["1.10"])
    (form,) = chosen_formats(["version"], [column], ",", {"version": "numeric"})
    assert form.data_type == "numeric"


def test_a_spreadsheet_s_day_numbers_are_pointed_out(load):
    table = load("hire_date,salary\n40183,40183\n")
    assert (table.rows, table.notes.count("day numbers")) == ([(40183, 40183)], 1)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}", "{}%"]),
)
def test_a_typed_amount_keeps_its_value(load, cents, marks, style):
    amounts = [Decimal(number).scaleb(-2) for number in cents]
    cells = (style.format(f"{x:,.2f}".translate(str.maketrans(",.", marks))) for x in amounts)
    table = load("item;amount\n" + "".join(f"tea;{cell}\n" for cell in cells))
    assert [row[1] for row in table.rows] == amounts


def test_exactly_the_days_of_the_calendar_are_dates():
    for year in (1900, 2000, 2023, 2024):
        for month in range(14):
            for day in range(33):
                column = ColumnFormats()
                column.see([f"{year}-{month:02}-{day:02}"])
                try:
                    expected = date(year, month, day) and "date"
                except ValueError:
                    expected = "text"
                assert column.format.data_type == expected


CELLS = st.sampled_from(FORMATS).flatmap(
    lambda form: st.from_regex(f"(?a){form.pattern}", fullmatch=True)
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(CELLS)
def test_postgresql_accepts_every_cell_that_a_format_admits(load, cell):
    ((_, value),) = load(f'n,cell\n5,"{cell}"\n').rows
    assert value is not None


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(CELLS, min_size=1, max_size=2), st.data())
def test_a_cell_that_fits_the_first_format_changes_nothing(cells, data):
    column = ColumnFormats()
    column.see(cells)
    before = column.formats
    if before:
        column.see([data.draw(st.from_regex(f"(?a){before[0].pattern}", fullmatch=True))])
        assert column.formats == before


@pytest.mark.parametrize(
    ("cell", "before", "data_type"),
    [
        ("$5", "text", "text"),
        ("5", "bigint", "bigint"),
        ("47.500", "numeric", "numeric"),
        ("47,500", "numeric", "text"),
        ("01/02/2024", "date", "text"),
        ("1.5", "integer", "numeric"),
    ],
)
def test_an_old_type_is_kept_only_where_that_takes_no_new_guess(cell, before, data_type):
    column = ColumnFormats()
    column.see([cell])
    assert chosen_formats(["a"], [column], ";", {"a": before})[0].data_type == data_type
