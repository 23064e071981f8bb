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
    "rows",
    [
        "N,a,10 N,b,20 N_Total,,30 S,a,5 S_Total,,5 Grand_Total,,35",
        "N,a,1 Subtotal,,1 S,a,1 S,b,2 Subtotal,,3 Total,,4",
        "N,a,1 ,b,1 N_Total,,2 S,a,7 ,b,0 S_Total,,7 Total,,9",
        "N,a,10,2 N,b,20,4 Total_N,,30,3 S,a,5,1 S,b,6,3 Total_S,,11,2 Total,,41,2",
        "N,a,1 N,a,4 ,a_Total,5 N,b,6 ,b_Total,6 N_Total,,11"
        " S,c,2 S,c,7 ,c_Total,9 S,d,8 ,d_Total,8 S_Total,,17 Grand_Total,,28",
    ],
    ids=["one row", "small", "named once", "means", "nested"],
)
def test_subtotals_are_found_whatever_their_groups(load, rows):
    lines = ["area,item,cost,rate", *(row.replace("_", " ") for row in rows.split())]
    clean = [line for line in lines if "total" not in line.lower()]
    assert load("\n".join(lines)).content == load("\n".join(clean)).content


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
        "product,price\nColgate,2.99\nColgate Total,2.99\nCrest,3.49\n",
        "oil,price\n5W30,120\n5W40,130\n0W20,50\nTotal Quartz,12\n",
        "vendor,order,due\nAcme,1001,120\nBolt,1002,130\nCorp,1003,50\nTotal Wine,,310\n",
        "item,qty\ntea,1\njam,2\noil,3\n,6\n",
        "company,stations\nShell,5\nTotal,5\nBP,7\nEni,3\n",
    ],
)
def test_neither_the_word_nor_the_sum_alone_makes_a_total(load, text):
    assert len(load(text).rows) == text.count("\n") - 1
