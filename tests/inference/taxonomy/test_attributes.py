import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.encoders.text import default_encoder
from semcat.inference.taxonomy import attributes
from semcat.inference.taxonomy.alignments import Placed, realign
from semcat.inference.taxonomy.attributes import build_attributes
from semcat.inference.taxonomy.column_names import identifier
from semcat.inference.taxonomy.names import table_words
from semcat.inference.text import header_text
from semcat.inference.vectors import blocks

DAYS = "2024-01-05, 2024-02-11, 2024-03-02"


@pytest.fixture
def align(features):
    """Each attribute's headers, by its name."""

    def run(*samples, top="type:organization"):
        tables = features(samples)
        found = build_attributes(tables, [top] * len(tables), default_encoder())
        return {each.name: [tables[t].headers[c] for t, c in each.members] for each in found}

    return run


@pytest.fixture
def hospitals(sample):
    return [
        sample("hospitals", hospital_id=[1, 2], Hospital="Mercy, St. Luke", City="Reno, Boise"),
        sample("sites", site_id=[7, 8], site_name="Hope, Lakeside", Town="Leeds, York"),
    ]


def test_columns_that_say_the_same_share_a_plain_name(align, hospitals):
    assert align(*hospitals) == {
        "id": ["hospital_id", "site_id"],
        "name": ["Hospital", "site_name"],
        "city": ["City", "Town"],
    }


def test_keys_align_however_they_are_marked(align, sample):
    found = align(
        sample("orders", id=[1, 2], customer_id=[5, 6]),
        sample("sales", sale_key=[1, 2], customer_sk=[7, 8]),
    )
    assert found == {"id": ["id", "sale_key"], "customer_id": ["customer_id", "customer_sk"]}


@pytest.mark.parametrize("header", ["ship_date", "birth_date"])
def test_a_qualifier_can_make_another_attribute(header, align, sample):
    assert len(align(sample("a", date=DAYS), sample("b", **{header: DAYS}))) == 2


def test_a_column_with_no_header_joins_by_its_values(align, sample):
    found = align(
        sample("1", name="Acme, Globex", country="France, Japan, Brazil, Kenya, Spain"),
        sample("2", _0="Initech, Hooli", _1="Spain, France, Japan, Kenya, Chile"),
    )
    assert found["country"] == ["country", "_1"]


@pytest.mark.parametrize(
    ("first", "second", "cells"),
    [
        ("start_date", "end_date", DAYS),
        ("created_at", "updated_at", DAYS),
        ("customer_id", "product_id", [1, 2, 3]),
        ("city", "city_id", [1, 2, 3]),
        ("beds", "floors", [10, 20, 30]),
        ("sub_total", "total", [10, 20, 30]),
        ("list_price", "standard_cost", [10, 20, 30]),
        ("price_usd", "price_eur", [10, 20, 30]),
        ("email", "manager_email", "a@example.org, b@example.org"),
        ("payment_code", "carrier_ref_no", "A1, B2"),
    ],
)
def test_alike_values_under_contrasting_headers_stay_apart(first, second, cells, align, sample):
    assert len(align(sample("1", **{first: cells}), sample("2", **{second: cells}))) == 2


@pytest.mark.parametrize("header", ["total_due", "grand_total", "TotalAmt", "order_total"])
def test_words_that_add_no_meaning_do_not_part_figures(header, align, sample):
    orders = sample("sales_order_header", **{header: [10, 20]})
    assert len(align(orders, sample("web_orders", total=[15, 30]))) == 1


def test_a_stewards_alignment_brings_like_columns_along_but_never_two_of_a_table():
    headers = [(1, "total"), (2, "total"), (3, "amount"), (4, "amount"), (1, "paid"), (5, "paid")]
    placed = [Placed(n, table, name, name) for n, (table, name) in enumerate(headers)]

    def names(aligned=(), parted=()):
        return [*realign(placed, aligned, parted, ["total", "amount", "paid"]).values()]

    assert names([(0, 2)]) == ["amount"] * 4 + ["paid"] * 2
    assert names([(0, 2)], [(0, 3)]) == ["amount"] * 3 + ["amount_2", "paid", "paid"]
    assert names([(0, 5)]) == ["paid", "paid", "amount", "amount", "paid_2", "paid"]


def test_two_columns_of_one_table_never_share_an_attribute(align, sample):
    twice = sample("1", phone=[5550100, 5550101], Phone=[5550100, 5550101])
    assert align(twice, sample("2", tel=[5550102])) == {
        "phone": ["phone", "tel"],
        "phone_2": ["Phone"],
    }


def test_a_buyers_name_does_not_name_the_order(align, sample):
    orders = sample("orders", order_id=[1, 2], customer="Ada Lovelace, Alan Turing")
    assert set(align(orders, top="type:transaction")) == {"id", "customer"}


def test_columns_in_different_blocks_still_meet(align, sample, monkeypatch):
    monkeypatch.setattr(attributes, "blocks", lambda vectors, most: blocks(vectors, 1))
    found = align(sample("1", stars=[3, 4, 5]), sample("2", star_rating=[3, 4, 5]))
    assert found == {"stars": ["stars", "star_rating"]}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=80))
def test_any_header_gives_a_short_name_that_does_not_start_with_a_digit(header):
    name = identifier(header_text(header) or "column")
    assert 0 < len(name.encode()) < 60
    assert " " not in name and not name[0].isdigit()


@pytest.mark.parametrize(
    "name", ["t0a1b2c3d4e", "table_17", "data (1)", "123e4567-e89b-12d3-a456-426614174000"]
)
def test_a_name_that_says_nothing_has_no_words(name):
    assert table_words(name) == ""
