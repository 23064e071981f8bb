import pytest

from semcat.inference.keys.names import column_names, table_words, without_prefixes


@pytest.mark.parametrize(
    ("header", "words", "habit"),
    [
        ("ship_cust_id", ("ship", "customer"), "*_id"),
        ("fk_user_author", ("user", "author"), "fk_*"),
        ("idcliente", ("cliente",), "id_*"),
        ("hostid", ("host",), "*_id"),
        ("EMP_NO", ("employee",), "*_no"),
        ("rowid", (), "rowid"),
        ("valid", ("valid",), "*"),
    ],
)
def test_a_header_is_what_it_names_and_how_it_is_marked(header, words, habit):
    (name,) = column_names([header])
    assert (name.words, name.habit) == (words, habit)


def test_a_prefix_on_every_column_is_no_part_of_its_name():
    names = column_names(["o_orderkey", "o_custkey", "o_valid"])
    assert [name.text for name in names] == ["order", "customer", "valid"]


def test_a_prefix_that_is_no_table_is_no_part_of_a_tables_name():
    tables = ["shop_vouchers", "shop_orders", "basket", "basket_vouchers", "basket_lines"]
    cores = without_prefixes(map(table_words, tables))
    assert cores["shop", "voucher"] == ("voucher",)
    assert cores["basket", "voucher"] == ("basket", "voucher")
