import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.keys_data import SECRET, foreign_key
from semcat.inference.keys import references, tokens
from semcat.inference.keys.candidates import Candidate
from semcat.inference.keys.habits import IN_LONGER_KEY
from semcat.inference.keys.tables import Table
from semcat.inference.samples import ColumnSample
from semcat.inference.scoring import Score

IDS, ROWS = range(1, 41), range(1, 61)
SOME = [1 + n * 7 % 40 for n in range(60)]
NAMES = [f"Name {n}" for n in IDS]


def named(columns):
    return f"{columns[0].table.place[2]}.{'+'.join(column.identifier for column in columns)}"


@pytest.fixture
def found(catalog_of):
    def find(declared=(), **tables):
        return {
            " > ".join(map(named, r.candidate[:2]))
            + f" if {r.candidate.condition}" * bool(r.candidate.condition)
            for r in catalog_of(tables, declared).find()
        }

    return find


@pytest.mark.parametrize(
    ("header", "table", "key"),
    [
        ("customer_id", "customers", "id"),
        ("CustomerID", "dim_customer", "customer_key"),
        ("billing_address_id", "addresses", "id"),
        ("product_id", "shop_product", "id"),
        ("suppid", "suppliers", "suppid"),
        ("fk_category", "categories", "rowid"),
        ("id_carrier", "ps_carrier", "id_carrier"),
        ("vehicule_id", "véhicules", "id"),
        ("Account_Id__c", "Account__c", "Id"),
        ("created_by", "users", "id"),
        ("sales_rep", "staff", "staff_id"),
        ("emp_no", "people", "emp_no"),
        ("bill_hdemo_sk", "household_demographics", "demo_sk"),
    ],
)
def test_a_name_points_to_a_table_of_serial_ids(found, header, table, key):
    tables = {"facts": {"id": ROWS, header: SOME}, table: {key: IDS}, "plants": {"id": IDS}}
    assert found(**tables) == {f"facts.{header} > {table}.{key}"}


@pytest.mark.parametrize("header", ["rooms", "floor", "seat_no", "warehouse_id", "column_2"])
def test_serial_ids_need_more_than_overlap(found, header):
    facts = {"id": ROWS, header: [1 + n % 12 for n in range(60)]}
    assert found(facts=facts, rooms={"id": IDS}, products={"id": range(1, 13)}) == set()


def test_a_name_is_not_enough_where_the_values_are_missing(found):
    orders = {"id": ROWS, "customer_id": [n + 30 for n in SOME]}
    assert found(orders=orders, customers={"id": IDS}) == set()


def test_a_few_orphans_and_placeholders_are_tolerated(found):
    orders = {"id": range(1, 64), "customer_id": [*SOME, 99, -1, None]}
    assert found(orders=orders, customers={"id": IDS}) == {"orders.customer_id > customers.id"}


def test_a_link_table_is_not_taken_for_what_it_links(found):
    assert found(
        shop_voucher={"id": IDS},
        basket_vouchers={"id": ROWS, "voucher_id": SOME},
        basket_refund={"id": ROWS, "voucher_id": SOME},
    ) == {f"basket_{name}.voucher_id > shop_voucher.id" for name in ("vouchers", "refund")}


def test_of_two_tables_that_end_alike_the_one_with_the_same_prefix_wins(found):
    notes = {"id": ROWS, "line_id": SOME}
    assert found(order_note=notes, basket_line={"id": IDS}, order_line={"id": IDS}) == {
        "order_note.line_id > order_line.id"
    }


def test_of_two_keys_with_the_same_values_the_namesake_wins(found):
    codes = [f"X{n}Z" for n in IDS]
    people = {"id": IDS, "archive_id": codes, "player_id": codes}
    batting = {"player_id": [f"X{n}Z" for n in SOME]}
    assert found(people=people, batting=batting) == {"batting.player_id > people.player_id"}


def test_codes_need_no_name(found):
    flights = {"id": ROWS, "c2": [f"X{n}Z" for n in SOME]}
    airports = {"faa": [f"X{n}Z" for n in IDS]}
    assert found(flights=flights, airports=airports) == {"flights.c2 > airports.faa"}


@pytest.mark.parametrize("header", ["parent_id", "manager_id", "reports_to"])
def test_a_table_can_refer_to_itself(found, header):
    employees = {"id": IDS, header: [None, *(1 + n // 5 for n in range(39))]}
    assert found(employees=employees) == {f"employees.{header} > employees.id"}


def test_tables_that_share_a_key_and_those_that_use_it_refer_to_the_root(found):
    assert found(
        access_code={"holder_id": IDS, "code_hash": [f"{n:x}{n**5:x}" for n in IDS]},
        rider={"holder_id": IDS, "name": NAMES, "town": ["Ely"] * 40, "born": [1990] * 40},
        marshal={"holder_id": IDS[:9], "post": ["Gate"] * 9},
        lap={"lap_id": range(501, 561), "holder_id": SOME},
    ) == {f"{table}.holder_id > rider.holder_id" for table in ("access_code", "marshal", "lap")}


def test_a_dated_copy_is_neither_parent_nor_child_of_its_original(found):
    riders = {"rider_id": IDS, "name": NAMES}
    laps = {"lap_id": range(501, 561), "rider_id": SOME}
    assert found(riders_20240131=riders, riders=riders, old_riders=riders, laps=laps) == {
        "laps.rider_id > riders.rider_id"
    }


def test_a_table_does_not_extend_a_list_that_is_named_after_it(found):
    rider, listed = {"rider_id": IDS, "name": NAMES}, {"id": IDS, "town": ["Ely"] * 40}
    assert "rider.rider_id > rider_list.id" not in found(rider=rider, rider_list=listed)


def test_a_key_of_two_columns_needs_their_pairs_and_not_only_their_values(found):
    berths = [(pier, n) for pier in range(101, 121) for n in range(1, 2 + pier % 4)]

    def with_moorings(pairs):
        return found(
            berths={"pier_id": [p for p, _ in berths], "berth_no": [n for _, n in berths]},
            moorings={
                "id": range(1, len(pairs) + 1),
                "pier_id": [p for p, _ in pairs],
                "berth_no": [n for _, n in pairs],
            },
        )

    key = "moorings.pier_id+berth_no > berths.pier_id+berth_no"
    assert key in with_moorings(berths[::2] * 2)
    assert key not in with_moorings([(p, 4) for p, _ in berths] + [(p, 3) for p, _ in berths])


@pytest.mark.parametrize(
    ("spell", "condition"),
    [
        (str.title, "subject_type = '{}'"),
        ("App\\Models\\{}".format, "subject_type ~* '(^|[^[:alnum:]_]){}$'"),
    ],
)
def test_a_polymorphic_key_has_a_condition_for_each_table(found, spell, condition):
    kinds = ["photo", "album"]
    likes = {"id": ROWS, "subject_type": [spell(k) for k in kinds] * 30, "subject_id": SOME}
    assert found(likes=likes, photos={"id": IDS}, albums={"id": IDS}, tags={"id": IDS}) == {
        f"likes.subject_id > {kind}s.id if {condition.format(spell(kind).rpartition(chr(92))[2])}"
        for kind in kinds
    }


def test_a_doubtful_longer_key_hides_no_reference_of_its_columns(catalog_of):
    shelves = [1 + n % 5 for n in IDS]
    catalog = catalog_of(
        {
            "books": {"id": IDS, "title": NAMES},
            "shelves": {"id": range(1, 6), "name": NAMES[:5]},
            "book_shelves": {"book_id": [*IDS, 1], "shelf_id": [*shelves, 5]},
            "loans": {"id": range(101, 141), "book_id": IDS, "shelf_id": shelves},
        }
    )

    class Doubting:
        """Takes no key of several columns, nor a column that is a part of one."""

        def score(self, rows):
            doubts = (row["it has several columns"] or row[IN_LONGER_KEY] for row in rows)
            return [
                Score(0.3 if doubt else row["it is likely by itself"], ())
                for row, doubt in zip(rows, doubts, strict=True)
            ]

    found = catalog.find([references.scorers()[0], Doubting()])
    assert {"loans.book_id", "loans.shelf_id"} <= {named(r.candidate.columns) for r in found}


def test_declared_keys_teach_their_namesakes(found):
    tables = {
        f"{name}s": {"id": ROWS, "title": [f"A {name}"] * 60, "stamp": [1 + n % 3 for n in ROWS]}
        for name in ("memo", "draft", "ticket", "report", "letter")
    } | {"clerks": {"id": IDS, "name": NAMES}, "desks": {"id": IDS, "name": NAMES}}
    declared = [foreign_key(table, ["stamp"], "clerks", ["id"]) for table in [*tables][:4]]
    assert found(**tables) == set()
    assert found(declared, **tables) == {"letters.stamp > clerks.id"}


def test_the_order_of_tables_changes_nothing(catalog_of):
    tables = {
        name: {"item_id": IDS, "owner_id": SOME[:40]} for name in ("a", "b", "items", "users")
    }

    def result(names):
        found = catalog_of({name: tables[name] for name in names}).find()
        return {(*map(named, r.candidate[:2]), *r[1:]) for r in found}

    assert result(tables) == result(random.Random(1).sample([*tables], 4)) != set()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.tuples(*[st.integers(0, 4)] * 2), st.floats(0, 1)))
def test_whatever_the_odds_a_column_has_one_parent_and_is_not_its_own_ancestor(odds):
    keys = []
    for number in range(5):
        table = Table(number, ("s", "", f"t{number}"), 1, ["id"], {})
        tokens.sketch_columns(
            table, [tokens.Sampled(number, True, None, ColumnSample("id"))], SECRET
        )
        keys.append((table.columns[number],))
    chosen = references.choose({Candidate(keys[a], keys[b]): p for (a, b), p in odds.items()})
    parents = {each.columns: each.keys for each in chosen}
    assert len(parents) == len(chosen)
    for key in keys:
        for _ in keys:
            key = parents.get(key)
        assert key is None


def test_secrets_and_money_are_not_sketched():
    table = Table(0, ("s", "", "t"), 40, ["a", "b", "c"], {})
    values = tuple(map(str, range(5000, 5040)))
    columns = [
        tokens.Sampled(i, False, kind, ColumnSample(table.headers[i], values))
        for i, kind in enumerate(["pin", "salary", None])
    ]
    tokens.sketch_columns(table, columns, SECRET)
    assert list(table.columns) == [2]
