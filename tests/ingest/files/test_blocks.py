"""Large files, imitated with small pieces: skipping the parser must change nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.errors import SemcatError
from semcat.ingest.files import blocks, limits
from semcat.ingest.files.readers import delimited


@pytest.fixture(scope="module")
def in_pieces(load):
    """Loads text in many pieces, and counts those that went unparsed."""

    def run(text):
        verdicts, is_clean = [], blocks.is_clean

        def record(*arguments):
            verdicts.append(is_clean(*arguments))
            return verdicts[-1]

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(delimited, "PIECE_CHARACTERS", 2000)
            patch.setattr(delimited, "_TAIL_CHARACTERS", 300)
            patch.setattr(blocks, "is_clean", record)
            return load(text), sum(verdicts)

    return run


def table(row, late="", end=""):
    rows = [row.format(n) for n in range(10, 910)]
    return "".join(["id,a,b\n", *rows[:700], late, *rows[700:], end])


@pytest.mark.parametrize(
    "row",
    [
        "{},1.50,plain\n",
        "{},2024-01-31,é\r\n",
        '"{}","","two\nlines, ""quoted"""\n',
        '{},31/01/2024 10:00,"1,234.50"\n',
        '{},"Jan 31, 2024","1,5"\n',
        "{},true,x,,\n",
        "{0},NULL,null\n1{0},5,Null\n",
        "{},a short row\n",
        '{0},"$1,200.50",12%\n1{0},($3.00),n/a\n',
    ],
)
def test_clean_rows_go_unparsed_and_give_the_same_table(load, in_pieces, row):
    found, unparsed = in_pieces(table(row))
    assert unparsed and len(found.rows) >= 900
    assert found == load(table(row))


@pytest.mark.parametrize(
    ("cell", "data_type"),
    [
        ("007", "text"),
        ("n/a", "int4"),
        ("$5", "int4"),
        ("five", "text"),
        ("1.5", "numeric"),
        ("5000000000", "int8"),
        ("NULL", "int4"),
    ],
)
def test_a_late_odd_value_widens_its_column(load, in_pieces, cell, data_type):
    text = table("{},25,plain text\n", late=f"1,{cell},x\n")
    found, unparsed = in_pieces(text)
    assert unparsed and found.types[1] == data_type
    assert found == load(text)


@pytest.mark.parametrize(
    ("end", "rows"),
    [("Total,22500,\n", [900]), ("Total,25,x\n", [901]), ("\nname,n\nAda,1\nBo,2\n", [900, 2])],
)
def test_what_ends_a_table_is_found_below_unparsed_rows(load_all, monkeypatch, end, rows):
    monkeypatch.setattr(delimited, "PIECE_CHARACTERS", 2000)
    monkeypatch.setattr(delimited, "_TAIL_CHARACTERS", 300)
    assert [len(one.rows) for one in load_all(table("shop,25,w{}\n", end=end))] == rows


def test_a_single_column_goes_unparsed_up_to_the_end_of_data_mark(in_pieces):
    cells = [f"cell number {n}" for n in range(900)]
    cells[700] = "\\."
    found, unparsed = in_pieces("\n".join(["text", *cells]))
    assert unparsed and found.rows == [(cell,) for cell in cells]


@pytest.mark.parametrize("late", ["", '1,"2","x"\n', '1,"",x\n', '1,2,"open again\n'])
def test_a_quote_that_stays_open_past_the_limit_swallows_no_row(load, in_pieces, monkeypatch, late):
    text = table("{},25,plain text\n", late).replace("10,25,", '10,25,"', 1)
    small = load(text)
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 8000)
    assert small.rows[0] == (10, 25, '"plain text') and len(small.rows) == 900 + bool(late)
    assert in_pieces(text)[0] == small


@pytest.mark.parametrize(
    "cell", ["x" * 8001, '"' + "line\n" * 1601 + '"', '"' + "a\n" * 20_000 + '"'], ids=len
)
def test_a_cell_past_the_limit_is_refused_among_clean_rows(in_pieces, monkeypatch, cell):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 8000)
    assert in_pieces(table("{},25,x\n", late=f"1,2,{'x' * 7996}\n"))[0].rows[700][2] == "x" * 7996
    with pytest.raises(SemcatError, match="line 702 is longer than the limit"):
        in_pieces(table("{},25,x\n", late=f"1,2,{cell}\n"))


def test_a_very_long_header_is_cut_and_still_known_when_repeated(in_pieces):
    header = f"id,a,{'why ' * 400}\n"
    found, unparsed = in_pieces(header + table("w{},x,y\n", late=header).partition("\n")[2])
    assert unparsed and (found.headers[2], len(found.rows)) == ("why " * 250, 900)
    assert "headers were cut" in found.notes


ODD_ROWS = [
    "1,NULL,NULL\n",
    *("\n", ",,\n", '"", ,\u00a0\n', "id,a,b\n", "1\n", "1,2,3,4\n", "1,2,x\r\n", "1,2,x\r"),
    *('1,2,5" disk\n', '1,2,"open\n', '1,2,"a"b\n', "1, 2 ,x\n", "1,1,234,x\n", "\\.\n", "1,,\n"),
    *("1,n/a,x\n", "1,$5,x\n", "# a comment\n", '1,2,"a \\"b\\", c"\n'),
    *("1,13/01/2024,x\n", "1,01/13/2024,x\n", '1,"1,5",x\n', '1,2,"' + "long\n" * 900 + '"\n'),
]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.sampled_from(["{},25,x", "{},1.234,", "{},01/02/2024,x", '{},"1,234","a\nb"', "w{},,x"]),
    st.lists(st.sampled_from(ODD_ROWS), max_size=2),
    st.integers(0, 2000),
    st.sampled_from(["", "\nSource: a survey,,\nand some more words,,\n"]),
)
def test_the_size_of_the_pieces_never_matters(load, in_pieces, row, odd, shift, end):
    text = table(row + "\n", late=f"1,,{'x' * shift}\n" + "".join(odd), end=end)
    assert in_pieces(text)[0] == load(text)
