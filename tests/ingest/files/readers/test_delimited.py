import csv
import gzip
import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from semcat.errors import SemcatError
from semcat.ingest.files import limits, load_file, read_text_tables
from semcat.ingest.files.readers import is_table_file
from semcat.ingest.files.text import _SAMPLE_BYTES

CLEAN = """id,name,city,joined,balance
1,José Muñoz,Málaga,2024-01-31,10.50
2,Zoë Müller,Zürich,2024-02-29,0.10
3,Chloé Lefèvre,Orléans,2024-03-15,1200.00
"""
LINES = CLEAN.splitlines()
SAME_TABLE = {
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "a space after each separator": CLEAN.replace(",", ", "),
    "Excel's separator line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "every cell quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in LINES),
    "single quotes": "".join("'" + line.replace(",", "','") + "'\n" for line in LINES),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "a separator ending each line": CLEAN.replace("\n", ",\n"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,\n  \n"),
    "NUL padding": CLEAN.replace("Málaga", "Málaga\0"),
    "a title above semicolons": "Members, by city\n\n" + CLEAN.replace(",", ";"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_table(load, variant):
    table = load(SAME_TABLE[variant])
    assert table.content == load(CLEAN).content
    assert table.rows[1] == (2, "Zoë Müller", "Zürich", date(2024, 2, 29), Decimal("0.10"))


def test_gzip_is_unpacked(load):
    packed = gzip.compress(CLEAN.replace(",", "\t").encode())
    assert load(packed, "table.TSV.gz").content == load(CLEAN).content


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1251", "Москва — столица России"), ("cp932", "東京都は日本の首都です")],
)
def test_other_code_pages_are_decoded(load, encoding, text):
    assert load(f"id,text\n1,{text}\n".encode(encoding)).rows == [(1, text)]


def test_the_first_accent_may_come_late(load):
    text = "id,city\n" + "1,Springfield and its surroundings\n" * 10_000 + "2,Besançon à côté\n"
    assert load(text.encode("cp1252")).rows[-1] == (2, "Besançon à côté")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Jürgen Müller", "Björn Weiß"]),
        ("cp1250", ["Łukasz Wójcik", "Małgorzata Dąbrowska"]),
        ("cp1251", ["Анна Смирнова", "Пётр Иванов"]),
    ],
)
def test_a_few_names_among_many_numbers_are_decoded(load, encoding, names):
    cells = ["Smith"] * 2000 + names
    text = "id,name,total\n" + "".join(f"{n},{cell},{n * 37}.25\n" for n, cell in enumerate(cells))
    assert [row[1] for row in load(text.encode(encoding)).rows] == cells


def test_utf_8_is_known_when_the_sample_would_end_within_its_only_accent(load):
    cell = "x" * (_SAMPLE_BYTES - len("text\n") - 1) + "é"
    assert load(f"text\n{cell}\n").rows == [(cell,)]


@pytest.mark.parametrize("rows_before", [1, 40_000])
def test_windows_punctuation_that_was_converted_as_latin_1_is_put_back(load, rows_before):
    plain = "1,Springfield and its surroundings\n"
    wrong = "2,d’Angludet – €5\n".encode("cp1252").decode("latin-1")
    table = load("id,text\n" + plain * rows_before + wrong + plain * 2 * rows_before)
    assert table.rows[rows_before] == (2, "d’Angludet – €5")
    assert "Windows-1252" in table.notes


def test_utf_8_that_was_encoded_twice_is_kept_so_that_it_can_be_undone(load):
    cell = "“Straße”".encode().decode("latin-1")
    assert load(f"id,text\n1,{cell}\n").rows == [(1, cell)]


@pytest.mark.parametrize(
    "cells",
    [
        ["Smith, John", "Ng, Ada", "Cher"],
        ["a;b", "c;d;e", "f;g"],
        ["red|green", "a|b"],
        ["Grill &amp; Tap", "Oak &amp; Ash", "Fish &amp; Chips"],
        ["Dune; Herbert; 8", "Emma; Austen; 9", "Kim; Kipling; 7"],
    ],
)
def test_a_single_column_may_hold_unquoted_separators(load, cells):
    table = load("\n".join(["names", *cells]))
    assert (table.headers, table.rows) == (("names",), [(cell,) for cell in cells])


def test_ragged_rows_keep_every_cell(load):
    table = load("a,b,c\n1,x\n2,y,p,extra\n3,z,q\n")
    assert table.headers == ("a", "b", "c", "")
    assert table.rows == [(1, "x", None, None), (2, "y", "p", "extra"), (3, "z", "q", None)]
    assert "more cells than the header" in table.notes


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"never closed', '"never closed'),
        ('"Weird" Al', '"Weird" Al'),
        ('"said "hi" twice"', 'said "hi" twice'),
        ('"two\nlines "of" it"', 'two\nlines "of" it'),
    ],
)
def test_stray_quotes_swallow_no_row(load, written, meant):
    table = load(f'id,text,n\n1,plain,5\n2,{written},6\n3,next,7\n4,"last",8\n')
    assert table.rows == [(1, "plain", 5), (2, meant, 6), (3, "next", 7), (4, "last", 8)]
    assert "line 3" in table.notes


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"Pipe, 3/4\", brass"', 'Pipe, 3/4", brass'),
        (r"Oak\, Ash", "Oak, Ash"),
        ("two\\\nlines\\, cut", "two\nlines, cut"),
    ],
)
@pytest.mark.parametrize("rows_before", [1, 70_000])
def test_backslashes_escape_if_that_cuts_the_rows_evenly(load, written, meant, rows_before):
    above = "id,name,stock\n" + '1,"L\\\\R hinge",5\n' * rows_before
    table = load(f"{above}2,{written},6\n3,\\N,7\n")
    assert table.rows[-3:] == [(1, "L\\R hinge", 5), (2, meant, 6), (3, None, 7)]
    assert (table.rows[0][1], table.notes) == ("L\\R hinge", "backslashes were read as escapes")


def test_backslashes_in_an_ordinary_file_stay(load):
    table = load('id,path,n\n1,"C:\\dir\\",5\n2,D:\\,6\n3,\\\\host\\new,7\n')
    assert [row[1] for row in table.rows] == ["C:\\dir\\", "D:\\", "\\\\host\\new"]


def test_one_ragged_row_does_not_make_escapes_of_paths(load):
    table = load("id,path,n\n1,C:\\data\\,5,\n2,\\\\host,6\n3,D:,7\n")
    assert table.rows == [(1, "C:\\data\\", 5), (2, "\\\\host", 6), (3, "D:", 7)]


def test_postgresql_s_end_of_data_mark_is_an_ordinary_cell(load):
    assert load("text\nfirst\n\\.\nlast\n").rows == [("first",), ("\\.",), ("last",)]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.text("ab ,;|\t\"'\n\r\\é\u2028", max_size=6)] * 2), max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_writes_comes_back(load, cells, delimiter, quoting):
    rows = [(number, *pair) for number, pair in enumerate(cells, 10)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([("n", "x", "y"), *rows])
    assume('"' in text.getvalue() or f"{delimiter}'" not in text.getvalue())  # or ' is the quote
    table = load(text.getvalue())
    assert table.headers == ("n", "x", "y")
    assert table.rows == [tuple(cell or None for cell in row) for row in rows]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "it is empty"),
        (" \n,,\n", "a.csv", "it is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.csv", "binary"),
        ("a,b\n1,2\n", "a.csv.gz", "not gzip"),
        (gzip.compress(CLEAN.encode())[:-20], "a.csv.gz", "cut short"),
        (",".join(f"c{n}" for n in range(1601)), "a.csv", "more than 1,600 columns"),
        ("a,b\n1,2\n" + "3," * 2000, "a.csv", "more than 1,600 columns"),
        (Path("/no/such/file.csv"), None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_refused_with_the_cause(load, content, name, cause):
    with pytest.raises(SemcatError, match=cause):
        load(content, name)


def test_a_cell_of_megabytes_loads(load):
    assert load(f'id,text\n1,"{"word " * 10**6}"\n2,b\n').rows == [(1, "word " * 10**6), (2, "b")]


def test_a_row_past_the_limit_is_refused_with_its_line(load, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 1000)
    with pytest.raises(SemcatError, match="line 3 is longer than the limit") as refusal:
        load("id,text\n1,a\n2," + "secret" * 10**6)
    assert "secret" not in str(refusal.value)


def test_a_gzip_bomb_is_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "GZIP_FREE_BYTES", 1000)
    with pytest.raises(SemcatError, match="unpacks to more than"):
        load(gzip.compress(b"0,0\n" * 10**6), "a.csv.gz")


def test_a_file_that_changes_while_it_is_read_is_refused(connection, tmp_path):
    path = tmp_path / "growing.csv"
    path.write_text("a,b\n1,2\n")

    def name_and_append(sheet):
        path.write_text("a,b\n1,2\n3,4\n")
        return "growing"

    with pytest.raises(SemcatError, match="changed while"), connection.transaction():
        load_file(connection, path, "public", name_and_append)


def test_table_files_are_known_by_their_names():
    assert all(is_table_file(Path(name)) for name in ("a.CSV", "a.b.jsonl.gz", "a.xlsx", "a.pq"))
    others = ("a.txt", "a.tar.gz", "a.xlsx.gz", "~$a.xlsx", "._a.csv", "csv")
    assert not any(is_table_file(Path(name)) for name in others)


def test_text_tables_are_untyped_and_rectangular(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("Our glossary\n\nterm;code;meaning\nARR;1;Yearly revenue\nNPS;2\n")
    (table,) = read_text_tables(path)
    assert table.headers == ("term", "code", "meaning")
    assert table.rows == [("ARR", "1", "Yearly revenue"), ("NPS", "2", "")]


def test_text_tables_keep_what_looks_like_a_total_or_a_second_table(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("term,code\nNet,40\nTax,60\nTotal,100\n\nName,Number\nFee,5\nTip,6\n")
    (table,) = read_text_tables(path)
    assert len(table.rows) == 6
