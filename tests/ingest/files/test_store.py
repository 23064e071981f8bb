from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.ingest.files.columns import column_names


def test_headers_stay_as_written_and_names_become_legal(load):
    long = "é" * 40
    headers = (
        "Name",
        "name",
        "name",
        "name_2",
        "",
        "xmin",
        "a%s.b",
        "select",
        long + "1",
        long + "2",
    )
    table = load(",".join(headers) + "\n" + ",".join("5" * len(headers)))
    assert table.headers == headers
    assert table.names == [
        *("Name", "name", "name_3", "name_2", "column_5", "xmin_2", "a%s.b", "select"),
        *("é" * 31, "é" * 30 + "_2"),
    ]


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from(["", "a", "a_2", "column_1", "ctid", "é" * 31, "é" * 32, "x" * 70]))
)
def test_column_names_are_distinct_and_short_enough(headers):
    names = column_names(headers)
    assert len(set(names)) == len(headers)
    assert all(0 < len(name.encode()) <= 63 for name in names)


def test_the_most_columns_that_postgresql_allows_load(load):
    table = load(",".join(f"c{n}" for n in range(1600)) + "\n" + "7," * 1599 + "7\n")
    assert table.rows == [(7,) * 1600]


def test_rows_too_wide_for_a_page_are_stored_in_parts(load_all):
    headers = [f"q{n}" for n in range(600)]
    rows = [[f"answer {letter} to the {n:04}" for n in range(600)] for letter in "ab"]
    parts = load_all("\n".join(map(",".join, [headers, *rows, ["short", "row", "here"]])))
    assert [part.sheet for part in parts] == ["columns 1-250", "columns 251-500", "columns 501-600"]
    assert [name for part in parts for name in part.headers[:-1]] == headers
    assert [cell for part in parts for cell in part.rows[1][:-1]] == rows[1]
    assert all([row[-1] for row in part.rows] == [1, 2, 3] for part in parts)
    assert "join on row_number" in parts[0].notes
