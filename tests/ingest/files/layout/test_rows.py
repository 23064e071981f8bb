import csv
from pathlib import Path

import pytest

TABLES = {
    "typed": "id,name,city,price\n1,Ada,Leeds,1.50\n2,Bo,York,2.25\n3,Cy,Hull,3.00\n",
    "words": "name,city,trade\nAda,Leeds,baker\nBo,York,smith\nCy,Hull,nurse\n",
    "two columns": "city,people\nLeeds,800\nYork,200\nHull,260\nBath,90\n",
}


def padded(text, table):
    """As a spreadsheet saves lines beside a table."""
    commas = table.partition("\n")[0].count(",")
    return "".join(line + "," * (commas - line.count(",")) + "\n" for line in text.splitlines())


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("pad", [False, True])
@pytest.mark.parametrize(
    ("above", "below", "note"),
    [
        ("Annual report\n", "", "1 title line"),
        ("Report\nAll regions\n\n", "", "2 title lines"),
        ("Exported:,2024-05-01\nUser:,admin\n\n", "", "2 title lines"),
        ("# made by a script\n# on Monday\n", "", "2 title lines"),
        ("", "Source: the survey\n", "1 footnote"),
        ("", "\nFigures are rounded\n* provisional\n", "2 footnotes"),
        ("", "Source: the survey, second edition\n", "1 footnote"),
        ("", "(3 rows affected)\n", "1 footnote"),
        ("", "\nPrepared by finance, March 2024\n", "1 footnote"),
    ],
)
def test_titles_and_footnotes_are_left_out_and_counted(load, kind, pad, above, below, note):
    clean = TABLES[kind]
    if pad:
        above, below = padded(above, clean), padded(below, clean)
    table = load(above + clean + below)
    assert table.content == load(clean).content
    assert note in table.notes


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n5,3,9\n4,8,1\n",
        "1,2,3\n5,3,9\n4,8,1\n",
        "2021,2022,2023\n5,3,9\n4,8,1\n",
        "country,2023\nPeru,34\nChile,19\n",
        "size,10,20,30\nsmall,5,3,9\nlarge,4,8,1\n",
        "place,1/22/20,1/23/20\nPeru,0,1\nChile,2,2\n",
        "q1,q2\n4,5\n3,1\n",
        ",a,b\n0,unknown,unknown\n1,4,5\n2,6,7\n3,8,9\n",
        "name,,\nAda,Leeds,baker\nBo,York,smith\n",
        "id,score\nunknown,unknown\n1,4\n2,6\n3,8\n",
        "id,name,city\n1,,\n2,Bo,York\n3,Cy,Hull\n4,,\n",
        "type,status\ntype,open\nbug,status\nbug,open\n",
        "name,phone,email\nAda Byron,555-0100,a@example.com\nMary Ann Evans,,\n",
        "task,owner\nBuy the milk,\nWalk the dog,Bo\nNote: call the bank today,\n",
        "name,email\nAda,a@example.com\nBo,b@example.com\nMary Ann de la Cruz,\n",
        "product,price\nnails,5\nbolts,6\n*Special,\n",
        "What did you think of the service today?,Why?\nSkipped,Skipped\n5,1\n4,0\n3,1\n",
        "id,name\n",
        "Forename,Surname,Diagnosis\nImogen,Okafor,Psoriasis\nTom,Reyes,Gout\nLi,Reyes,Eczema\n",
        "Full Name,Home Town\nInes Duarte,New York\nBo Berg,San Diego\nCy Young,Los Angeles\n",
        "Nachname,Wohnort\nKrause,Bonn\nVogel,Kiel\nBrandt,Jena\n",
        "gn,sn,ou\nImogen,Okafor,Legal\nTom,Reyes,Sales\nLi,Reyes,Sales\n",
        "Faculty\nMedicine\nLaw\nHistory\n",
        "a,b\nc,d\n",
        "height\nm\n619.02\n619.12\n620.5\n",
        "item,mass\n,5 kg\nnails,5\nscrews,6\nbolts,1\n",
        "Name:,Age:\nAda,36\nBo,41\n",
        "#,name\n#1,Ada\n#2,Bo\n",
    ],
)
def test_a_clean_file_keeps_its_header_and_every_row(load, text):
    header, *rows = text.splitlines()
    table = load(text)
    assert (table.headers, len(table.rows)) == (tuple(header.split(",")), len(rows))


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Account,123,Currency\nFrom,2024-01-01,EUR\n\n", ""),
        ("Prices, by city, 2024\n", ""),
        ("", "End of report,,,\n"),
        ("", "\x1a"),
    ],
)
def test_columns_of_values_give_away_subtler_titles_and_footnotes(load, above, below):
    assert load(above + TABLES["typed"] + below).content == load(TABLES["typed"]).content


def test_a_title_above_a_table_without_a_header_is_no_header(load):
    rows = TABLES["typed"].partition("\n")[2]
    assert load("# made by a script\n" + rows).content == load(rows).content


def test_a_small_table_above_a_wider_one_is_no_title(load_all):
    text = "Annual report\n" + TABLES["words"] + "\n" + "a,b,c,d,e,f,g\n" + "1,2,3,4,5,6,7\n" * 20
    assert [len(table.rows) for table in load_all(text)] == [3, 20]


def test_the_examples_load_as_written(load):
    paths = sorted((Path(__file__).parents[4] / "examples").rglob("*.csv"))
    assert len(paths) >= 20
    for path in paths:
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        table = load(path)
        assert (list(table.headers), len(table.rows), table.notes) == (header, len(rows), "")


@pytest.mark.parametrize(
    "text",
    [
        "1,Ada,1.50\n2,Bo,2.25\n3,Cy,3.00\n",
        "0.5,0.25\n0.7,0.1\n",
        "Ada,ada@example.com\nBo,bo@example.org\n",
        "Leeds,2019\nYork,2021\n",
        "Ada,2024-01-02,2024-01-05\nBo,2024-02-02,2024-02-03\n",
        "Ada,open,north\nBo,open,north\nCy,open,north\nDi,shut,south\n",
        "1,NA\n2,5\n3,6\n",
        "Ada,ada@example.com\n",
        "Imogen,Okafor,Psoriasis\nTom,Reyes,Gout\nLi,Reyes,Eczema\nTom,Baum,Gout\nUna,Holt,Gout\n",
        "Ines Duarte,4 Mill Lane,Hull\nBo Berg,71 High Street,York\nCy Young,9 High Street,York\n",
        "KOWALSKI,WELDER\nADEYEMI,CHEF\nLINDQVIST,PILOT\nTANAKA,CHEMIST\n",
        "mrossi,(212) 555-0147\njdoe,212.555.0190\nakhan,+1 212 555 0111\n",
        "Ольга Орлова,Казань\nИван Белов,Омск\nПётр Лебедев,Тверь\n",
    ],
)
def test_a_first_row_like_the_others_is_data(load, text):
    table = load(text)
    assert set(table.headers) == {""}
    assert table.names[:2] == ["column_1", "column_2"]
    assert len(table.rows) == text.count("\n")
    assert "not taken as a header" in table.notes


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("control,,treated,\nx,y,x,y", ("control x", "control y", "treated x", "treated y")),
        ("id,Travel,,total\n,air,rail,", ("id", "Travel air", "Travel rail", "total")),
        ("id,mass,time,n\n,(kg),[s],", ("id", "mass (kg)", "time [s]", "n")),
    ],
)
def test_a_header_of_two_rows_is_joined(load, header, expected):
    table = load(header + "\n5,2,7,4\n6,9,1,3\n")
    assert (table.headers, table.rows) == (expected, [(5, 2, 7, 4), (6, 9, 1, 3)])


def test_each_page_may_repeat_the_title_and_header(load):
    table = load(
        "Sales page 1\nid,n\n1,5\n2,6\n3,7\n4,8\n5,9\n\nSales page 2\nid,n\n6,1\n7,2\n8,3\n"
    )
    assert [row[0] for row in table.rows] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "1 repeated header" in table.notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("item,n\nnails,5\nscrews,6\nbolts,1\nTotal,9\n", "does not add up"),
        ("item,mass\n,heavy\nnails,5\nscrews,6\nbolts,1\n", "may hold units"),
    ],
)
def test_a_doubtful_row_is_kept_and_pointed_out(load, text, note):
    table = load(text)
    assert len(table.rows) == 4
    assert note in table.notes


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("pad", [False, True])
@pytest.mark.parametrize(
    "line", ["Setting {}: on\n", "# Note {}: keep this, see the manual\n", "Gain {}:,12\n"]
)
def test_a_preamble_may_be_longer_than_its_table(load, kind, pad, line):
    clean, above = TABLES[kind], "".join(map(line.format, range(200))) + "\n"
    table = load((padded(above, clean) if pad else above) + clean)
    assert table.content == load(clean).content
    assert "200 title lines" in table.notes


def test_a_preamble_may_have_other_separators_than_its_table(load):
    above = "Logger 4.2\n" + "Do not copy, sell or lend this\n" * 20
    assert load(above + TABLES["typed"].replace(",", ";")).content == load(TABLES["typed"]).content


def test_a_lone_title_above_numbers_is_no_header(load):
    assert load("1971\n2.5,100\n3.5,137\n4.5,174\n").types == ["numeric", "int4"]


def test_comments_among_the_rows_are_counted(load):
    table = load(TABLES["typed"].replace("2,Bo", "# checked up to here\n2,Bo"))
    assert (table.content, table.notes) == (load(TABLES["typed"]).content, "left out 1 comment")


def test_comments_may_have_as_many_commas_as_the_rows(load):
    table = load("# by Al, Bo, Cy\nsku,bin,qty\n1,a,2\n# seen, counted, moved\n2,b,3\n")
    assert (table.headers, table.rows) == (("sku", "bin", "qty"), [(1, "a", 2), (2, "b", 3)])


def test_a_short_row_that_begins_like_a_comment_is_data(load):
    table = load("measure,value,note\nvisits,5,rough\n# of users,7\nsales,3,net\n")
    assert table.rows[1] == ("# of users", 7, None)


def test_a_long_name_below_names_is_no_footnote(load):
    table = load("name,age,town\nAnn Lee,30,Hull\nJohn Berg,41,York\n\nMaria de la Cruz,,\n")
    assert table.rows[-1] == ("Maria de la Cruz", None, None)


def test_dashes_under_the_header_are_no_row(load):
    table = load("id,name\n--,----\n1,tea\n2,jam\n")
    assert (table.rows, table.notes) == ([(1, "tea"), (2, "jam")], "left out 1 underline")


def test_a_row_of_units_goes_into_a_note(load):
    table = load("item,mass,speed\n,kg,m/s\nnails,5,1\nscrews,6,2\n")
    assert table.rows == [("nails", 5, 1), ("screws", 6, 2)]
    assert "1 units row" in table.notes and "column 2 in kg, column 3 in m/s" in table.notes
