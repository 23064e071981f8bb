from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.entity_members import Base, Candidate, Reference, choose
from semcat.inference.taxonomy.vocabulary import builtin_key, builtin_vocabulary

PARTIES = 999


def table(table_id, name, kind, rows=100, attributes=None):
    types = builtin_vocabulary().paths[builtin_key(kind)][::-1]
    return Candidate(table_id, name, rows, types, kind, frozenset(attributes or [name]))


def key(target, header, in_key=False, is_unique=False):
    return Reference(target.table_id, target.name, [header], ["id"], in_key, is_unique)


def reasons(tables, bases=None, references=None):
    omitted = choose(tables, bases or {}, references or {})
    return {t.name: omitted[t.table_id].reason for t in tables if t.table_id in omitted}


def test_a_view_over_a_member_is_left_out_through_any_table_between():
    tables = [table(1, "customers", "Customer"), table(3, "best_customers", "Customer")]
    bases = {3: [Base(2, "view_of", 100)], 2: [Base(1, "copy", 100)]}
    assert reasons(tables, bases) == {"best_customers": "view_of"}
    assert reasons(tables[1:], bases) == {}


def test_a_view_that_only_looks_a_member_up_keeps_its_own_rows():
    tables = [table(1, "staff", "Employee", 5), table(2, "customers", "Customer")]
    assert reasons(tables, {2: [Base(1, "view_of", 5), Base(PARTIES, "view_of", 100)]}) == {}


def test_a_view_that_sums_a_members_children_is_left_out():
    products = table(1, "products", "Product")
    tables, bases = [products, table(2, "top_products", "Product")], {2: [Base(3, "view_of", 900)]}
    assert reasons(tables, bases, {3: [key(products, "product_id")]}) == {"top_products": "child"}


def test_tables_with_one_base_add_up_only_if_their_rows_may_differ():
    def left_out(kind, *tables):
        bases = {n: [Base(PARTIES, kind, 100)] for n in range(len(tables))}
        return [*reasons([table(n, *each) for n, each in enumerate(tables)], bases)]

    active, customers = ("active_customers", "Customer", 60), ("customers", "Customer", 60)
    assert left_out("view_of", active, ("new_customers", "Customer", 10)) == ["new_customers"]
    assert left_out("view_of", active, ("former_customers", "Customer", 40)) == []
    assert left_out("extends", active, ("trade_customers", "Customer", 10)) == []
    assert left_out("extends", customers, ("customer_details", "Customer", 9)) != []
    assert left_out("extends", customers, ("staff", "Employee", 30)) == []
    assert left_out("extends", customers, ("staff", "Employee", 50)) == ["staff"]


def test_of_two_tables_with_the_same_keys_the_one_named_for_the_type_stays():
    tables = [table(1, "customers", "Customer"), table(2, "customer_details", "Customer")]
    bases = {1: [Base(2, "extends", 100, is_inferred=True)]}
    assert reasons(tables, bases) == {"customer_details": "extends"}


def test_a_key_tells_a_child_and_a_lookup_from_another_list():
    products, makes = table(1, "products", "Product"), table(2, "makes", "Product")
    tables = [products, makes, table(3, "store_products", "Product"), table(4, "goods", "Product")]
    references = {
        1: [key(makes, "make_id")],
        3: [key(products, "product_id")],
        4: [key(products, "replaces_id")],
    }
    assert reasons(tables, {}, references) == {"makes": "lookup", "store_products": "child"}


def test_a_name_tells_a_part_unless_the_columns_are_the_same():
    columns = ["id", "date", "total"]
    tables = [
        table(1, "orders", "Order", attributes=columns),
        table(2, "order_history", "Order", attributes=columns),
        table(3, "order_status_history", "Order"),
        table(4, "orders_emea", "Order"),
        table(5, "line_items", "Order Line"),
        table(6, "daily_orders", "Order", 9),
    ]
    assert {*reasons(tables)} == {"order_status_history", "line_items", "daily_orders"}


def test_a_child_of_something_else_gives_way_to_the_types_own_table():
    budgets = table(9, "budgets", "Expense")
    tables = [
        table(1, "products", "Product", attributes="abcd"),
        table(2, "budget_items", "Product", attributes="axy"),
        table(3, "clearance", "Product", attributes="aby"),
    ]
    references = {n: [key(budgets, "budget_id")] for n in (2, 3)}
    assert reasons(tables, {}, references) == {"budget_items": "unlike"}


def test_a_table_whose_type_is_in_doubt_gives_way_only_to_a_main_table_unlike_it():
    main = table(1, "patients", "Patient", attributes="abc")
    wards, intake = (
        replace(table(n, name, "Patient", attributes=attributes), confidence=0.3)
        for n, name, attributes in [(2, "wards", "axy"), (3, "intake", "abc")]
    )
    assert reasons([main, wards, intake]) == {"wards": "unsure"}
    assert reasons([main, replace(wards, confidence=0.7)]) == reasons([wards, intake]) == {}


def test_a_saved_view_is_known_by_its_name_and_row_count():
    names = ["customers", "customer_list", "customers_2019", "trade_customers"]
    tables = [table(n, name, "Customer") for n, name in enumerate(names)]
    assert reasons(tables) == {"customer_list": "same_name"}


def test_a_subtype_with_its_supertypes_id_needs_no_key_to_be_its_child():
    tables = [
        table(1, "people", "Person", attributes=["id", "name"]),
        table(2, "customers", "Customer", attributes=["id", "person_id"]),
        table(3, "guests", "Guest", attributes=["id", "room_id"]),
    ]
    assert reasons(tables) == {"customers": "child"}


ids = st.integers(0, 7)
names = st.sampled_from(["people", "staff", "person_details", "person_notes", "all_people", "t1"])
kinds = st.sampled_from(["Person", "Employee", "Customer", "Price"])
layouts = st.frozensets(st.sampled_from("abc"), min_size=1)
rows = st.integers(0, 4)
catalogs = st.dictionaries(ids, st.tuples(names, kinds, rows, layouts), min_size=1).map(
    lambda found: [table(table_id, *fields) for table_id, fields in found.items()]
)
derivations = st.sampled_from(["view_of", "copy", "subset", "extends"])
overlaps = st.dictionaries(ids, st.lists(st.builds(Base, ids, derivations, rows, st.booleans())))
headers = st.sampled_from([["id"], ["made_by"]])
keys = st.builds(Reference, ids, names, headers, st.just(["id"]), st.booleans(), st.booleans())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(catalogs, overlaps, st.dictionaries(ids, st.lists(keys, max_size=3)))
def test_each_table_left_out_leads_to_one_that_stays_in_any_order(tables, bases, references):
    omitted = choose(tables, bases, references)
    members = {each.table_id for each in tables} - omitted.keys()
    for table_id in omitted:
        for _ in tables:
            table_id = omitted[table_id].other_table_id if table_id in omitted else table_id
        assert table_id in members
    assert choose(tables[::-1], {i: each[::-1] for i, each in bases.items()}, references) == omitted
    assert {each.reason for each in choose(tables, {}, {}).values()} <= {"part", "same_name"}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(names, st.none() | st.tuples(ids, derivations)), min_size=1, max_size=8))
def test_of_derived_tables_just_the_originals_stay(plan):
    tables = [table(n, name, "Person", attributes="a") for n, (name, _) in enumerate(plan)]
    bases = {n: [Base(to[0] % n, to[1], 100)] for n, (_, to) in enumerate(plan) if n and to}
    assert choose(tables, bases, {}).keys() == bases.keys()
