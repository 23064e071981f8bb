import pytest

SHOPS = "shop,town,sales,rate\nA,Hull,120,0.5\nB,York,340,0.25\nC,Bath,85,0.75\n"
COSTS = "item,cost\nrent,100\nfood,200\nfuel,50\n"


@pytest.mark.parametrize(
    ("clean", "foot"),
    [
        (COSTS, "Total,350\n"),
        (COSTS, "\nGRAND TOTAL:,351\n\nSource: the ledger\n"),
        (COSTS, ",350\n"),
        (SHOPS, "Total,,545,0.5\n"),
        (SHOPS, ",Summe,545,\n"),
        ("year,n\n2019,5\n2020,6\n2021,8\n", "Total,40\n"),
        ("item;cost\na;1.200,50\nb;n/a\nc;2.000,25\n", "Gesamt;3.200,75\n"),
    ],
)
def test_a_last_row_that_totals_the_others_is_left_out(load, clean, foot):
    table = load(clean + foot)
    assert table.content == load(clean).content
    assert "1 totals row" in table.notes


def test_a_total_may_come_first(load):
    assert load(COSTS.replace("rent", "Total,350\nrent")).rows == load(COSTS).rows


def test_subtotals_are_left_out_too(load):
    table = load(
        "area,item,cost\nNorth,a,10\nNorth,b,20\nNorth Total,,30\n"
        "South,a,40\nSouth,b,50\nSouth Total,,90\nGrand Total,,120\n"
    )
    assert [row[2] for row in table.rows] == [10, 20, 40, 50]
    assert table.notes == "left out 3 totals rows"


@pytest.mark.parametrize(
    "text",
    [
        "company,revenue\nShell,386\nBP,248\nEni,132\nTotal,263\n",
        "company,revenue\nShell,386\nBP,248\nTotal,263\nEni,132\n",
        "id,damage\n0,Unknown\n1,Slight\n2,Partial\n3,Total\n",
        "film,director,year,gross\nJaws,Spielberg,1975,100\nUp,Docter,2009,161\n"
        "Total Recall,Verhoeven,1990,261\n",
        COSTS + "savings,350\n",
        COSTS + ",75\n",
    ],
)
def test_neither_the_word_nor_the_sum_alone_makes_a_total(load, text):
    assert len(load(text).rows) == text.count("\n") - 1
