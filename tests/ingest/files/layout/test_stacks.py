import pytest

from semcat.ingest.files import limits

PEOPLE = "name,city,age\nAda,Leeds,36\nBo,York,41\nCy,Hull,29\n"
PRICES = "product,price\nnails,5.50\nbolts,6.25\nglue,1.00\n"
YEARS = ",2019,2020\nNorth,1,2\nSouth,3,4\n"


@pytest.mark.parametrize("between", ["\n", ",,\n,,\n", "\nTable 2: the rest\n"])
@pytest.mark.parametrize("parts", [(PEOPLE, PRICES), (PRICES, PEOPLE), (YEARS, PEOPLE, PRICES)])
def test_stacked_tables_are_loaded_apart(load, load_all, between, parts):
    tables = load_all("Annual report\n\n" + between.join(parts))
    assert [table.content for table in tables] == [load(part).content for part in parts]
    assert [table.sheet for table in tables] == [None, "table 2", "table 3"][: len(parts)]
    assert "another table follows" in tables[0].notes


def test_no_gap_is_needed_where_the_rows_change_their_width(load_all):
    assert [len(table.rows) for table in load_all(PRICES + PEOPLE)] == [3, 3]


@pytest.mark.parametrize(
    "text",
    [
        PEOPLE + "\nDi,Bath,unknown\nEd,Ely,50\nFlo,Rye,22\n",
        PEOPLE + "\nDi,Bath,retired\nEd,Ely,50\nFlo,Rye,22\n",
        "table,column,type\norders,date,date\norders,total,number\n\n"
        "customer,name,text\ncustomer,email,text\n\nproduct,price,number\nproduct,code,text\n",
        "year,title\n1973,Gotcha\n1976/77,Race\n\n1996,Duke\n1997,Postal\n",
        "name,born,died\nAda,?,?\nBo,c. 1800,?\n\nLil,1887,1970\nEd,?,1950\nFlo,1890,?\n",
        "lake,place,age\n\nErie,USA,2 years\n\nBiwa,Japan,5 years\n\nSagami,Japan,short\n\n"
        "Como,Italy,4 years\n\nGarda,Italy,26 years\n",
        "talk,day\n\nOne,2020-09-29\n\nTwo,\n\nThree,soon\n\nFour,2020-01-02\n\nFive,2020-01-03\n",
    ],
)
def test_a_gap_alone_does_not_turn_a_row_into_a_header(load, text):
    assert len(load(text).rows) == len(list(filter(None, text.splitlines()))) - 1


def test_the_tables_past_the_limit_lose_no_row(load_all, monkeypatch):
    monkeypatch.setattr(limits, "STACKED_TABLES", 2)
    _, rest = load_all("\n".join([PRICES, PEOPLE, YEARS]))
    assert len(rest.rows) == 6 and "limit of 2" in rest.notes
