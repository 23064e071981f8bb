"""Deciding on keys, overlaps, view members and alignments."""

import psycopg
import pytest

from semcat.catalog.connection import connect, one
from semcat.catalog.session import open_catalog
from semcat.catalog.store import progress

SHOP = """
    CREATE TABLE customers (id int PRIMARY KEY, name text);
    CREATE TABLE orders (id int PRIMARY KEY, cust int REFERENCES customers, payer int, total real);
    CREATE TABLE lines (order_id int, line_no int, sku text, PRIMARY KEY (order_id, line_no));
    CREATE TABLE returns (line int, sale int, "Sum, ""net"" (a.b)" real, ticket int);
    INSERT INTO customers SELECT n, 'Firm ' || n FROM generate_series(1, 20) n;
    INSERT INTO orders SELECT n, n % 20 + 1, n % 7 + 500, n * 1.5 FROM generate_series(1, 40) n;
    INSERT INTO lines SELECT n / 2, n % 2, 'S' || n % 9 FROM generate_series(2, 61) n;
    INSERT INTO returns SELECT n % 2, n / 2, n * 2.5, n * 13 FROM generate_series(2, 21) n;
    CREATE TABLE orders_bak AS TABLE orders"""
NET = 'Sum, "net" (a.b)'


@pytest.fixture
def shop(semcat, live):
    live.execute(SHOP)
    semcat("scan", live.url, "--name", "shop")
    return semcat


def review(semcat, line, exit_code=0):
    """The kind comes first."""
    kind, *words = (word.replace("NET", NET) for word in line.split())
    return semcat("review", *words, "--kind", kind, exit_code=exit_code).output


def joins(semcat, where="decided_by = 'steward'"):
    return semcat.values(
        f"""SELECT format('%s.%s > %s.%s',
                          from_table, string_agg(from_column, ',' ORDER BY position),
                          to_table, string_agg(to_column, ',' ORDER BY position))
            FROM semcat.relationships WHERE {where}
            GROUP BY relationship_id, from_table, to_table ORDER BY 1"""
    )


def key(semcat, table):
    return semcat.values(
        f"""SELECT column_name || ' ' || decided_by FROM semcat.keys
            WHERE table_name = '{table}' ORDER BY position"""
    )


def decided(semcat):
    return semcat.values(
        """SELECT concat_ws(' ', verdict, table_name, value, CASE WHEN is_waiting THEN 'waits' END)
                  COLLATE "C" FROM semcat.decisions ORDER BY 1"""
    )


def ids(connection, table, columns):
    query = "SELECT column_id FROM semcat.columns WHERE (table_name, column_name) = (%s, %s)"
    return [one(connection, query, [table, column]) for column in columns.split(",")]


def table_id(connection, table):
    return one(connection, "SELECT table_id FROM semcat.tables WHERE table_name = %s", [table])


def guess(catalog, own, other, condition=None):
    """Stands in for the inference."""
    catalog.execute(
        """INSERT INTO relationships
           VALUES (%s, %s, %s, %s, 0.8, false, 'guessed', 'many_to_one', %s)""",
        [
            *(table_id(catalog, side.split(".")[0]) for side in (own, other)),
            *(ids(catalog, *side.split(".")) for side in (own, other)),
            condition,
        ],
    )


def relate(connection, own, other, verdict="accept"):
    sides = [side and ids(connection, *side.split(".")) for side in (own, other)]
    return one(connection, "SELECT semcat.decide_relationship(%s, %s, %s)", [*sides, verdict])


def test_a_key_is_added_rejected_and_restored(shop):
    cust = "(from_table, from_column) = ('orders', 'cust')"
    assert "(cust) references shop.public.customers (id)" in review(
        shop, "relationship reject orders.cust"
    )
    assert joins(shop, cust) == []
    review(shop, "relationship set orders.payer customers")
    review(shop, "relationship accept returns.line,sale lines.line_no,order_id")
    review(shop, "relationship accept returns.ticket public.orders")
    assert joins(shop) == [
        "orders.payer > customers.id",
        "returns.sale,line > lines.order_id,line_no",
        "returns.ticket > orders.id",
    ]
    assert shop.values(
        """SELECT concat_ws(' ', confidence, cardinality) FROM semcat.relationships
           WHERE from_column IN ('payer', 'ticket') AND decided_by = 'steward'
           ORDER BY from_column"""
    ) == ["1 many_to_one", "1 one_to_one"]
    assert shop.values("SELECT sum(relationship_count) FROM semcat.type_relationships") == [
        len(joins(shop, "true"))
    ]
    assert "1 decision" in review(shop, "relationship undo orders.cust")
    assert "1 decision" in review(
        shop, "relationship undo returns.sale,line lines.order_id,line_no"
    )
    assert joins(shop, cust) == ["orders.cust > customers.id"]
    assert len(joins(shop)) == 2


def test_an_accepted_key_displaces_guesses_but_not_the_parts_of_a_polymorphic_key(shop, catalog):
    catalog.execute("DELETE FROM relationships")
    guess(catalog, "returns.ticket", "customers.id")
    guess(catalog, "orders.payer", "customers.id", "total > 9")
    guess(catalog, "orders.payer", "orders_bak.id", "total <= 9")
    with pytest.raises(psycopg.DataError, match="2 fit"):
        relate(catalog, "orders.payer", None)
    relate(catalog, "returns.ticket", "orders.id")
    relate(catalog, "orders.payer", "customers.id")
    assert catalog.execute(
        "SELECT to_table, condition, decided_by FROM semcat.relationships ORDER BY to_table_id"
    ).fetchall() == [
        ("customers", "total > 9", "steward"),
        ("orders", None, "steward"),
        ("orders_bak", "total <= 9", "model"),
    ]
    assert progress.is_recompute_due(catalog)


def test_a_composite_key_is_the_same_in_any_order_but_not_in_any_pairing(shop, catalog):
    catalog.execute("DELETE FROM relationships")
    guess(catalog, "returns.line,sale", "lines.line_no,order_id")
    before = shop.values("SELECT relationship_id FROM semcat.relationships")
    relate(catalog, "returns.line,sale", "lines.order_id,line_no", "reject")
    assert len(joins(shop, "true")) == 1
    relate(catalog, "returns.sale", None)
    assert shop.values("SELECT relationship_id FROM semcat.relationships") == before
    relate(catalog, "returns.sale,line", "lines.order_id,line_no", "reject")
    assert (joins(shop, "true"), len(decided(shop))) == ([], 2)


def test_a_primary_key_is_confirmed_replaced_and_rejected(shop):
    review(shop, "primary_key accept lines")
    assert key(shop, "lines") == ["order_id steward", "line_no steward"]
    review(shop, "primary_key set lines sku,order_id")
    assert key(shop, "lines") == ["order_id steward", "sku steward"]
    assert "1 decision" in review(shop, "primary_key undo lines")
    assert key(shop, "lines") == ["order_id source", "line_no source"]
    review(shop, "primary_key reject lines.line_no,order_id")
    assert key(shop, "lines") == []


def test_the_next_likeliest_key_stands_if_it_is_likely_enough(shop, catalog):
    returns = table_id(catalog, "returns")
    catalog.execute("DELETE FROM keys")
    for columns, confidence in [("ticket", 0.9), ("sale,line", 0.6), ("sale", 0.4)]:
        row = [returns, ids(catalog, "returns", columns), confidence]
        catalog.execute("INSERT INTO keys VALUES (%s, %s, %s, false, '')", row)
    for left in (["sale model", "line model"], []):
        catalog.execute("SELECT semcat.decide_key(%s, verdict => 'reject')", [returns])
        assert key(shop, "returns") == left


def test_an_alignment_is_one_decision_from_either_side(shop):
    review(shop, "alignment accept orders.total returns.NET")
    assert decided(shop) == [
        'accept orders (total) matches shop.public.returns ("Sum, ""net"" (a.b)")'
    ]
    review(shop, "alignment reject returns.NET orders.total")
    assert [line[:14] for line in decided(shop)] == ["reject returns"]
    assert "0 decisions" in review(shop, "alignment undo orders.payer")
    assert "1 decision" in review(shop, "alignment undo orders.total")


def test_two_tables_overlap_in_one_way(shop):
    review(shop, "overlap set orders orders_bak --as subset")
    review(shop, "overlap set orders_bak orders --as copy")
    assert decided(shop) == ["accept orders_bak copy shop.public.orders"]
    assert "rejected the overlap copy" in review(shop, "overlap reject orders_bak")
    assert "1 decision" in review(shop, "overlap undo orders_bak orders")
    review(shop, "overlap set orders orders_bak --as same_layout")
    assert "1 decision" in review(shop, "overlap undo orders_bak")


def test_a_view_s_member_outlives_a_rename_of_its_type_and_both_are_undone(shop, catalog):
    review(shop, "entity_type set returns Refund")
    review(shop, "view_member accept lines refund")
    review(shop, "view_member reject returns")
    shop("type", "rename", "Refund", "Credit Note")
    query = "SELECT view_name, verdict FROM decided_members ORDER BY table_id"
    assert catalog.execute(query).fetchall() == [
        ("credit_note", "accept"),
        ("credit_note", "reject"),
    ]
    assert "1 decision" in review(shop, "view_member undo lines credit_note")
    assert "1 decision" in review(shop, "entity_type undo returns")


def test_bad_input_is_refused_with_its_reason(shop, catalog, tmp_path):
    for line, reason in {
        "relationship set returns.line,sale orders.id": "not 2 and 1",
        "relationship set returns.line lines": "not 1 and 2",
        "relationship set returns.line,sale lines": "Name its columns on both sides",
        "relationship set returns.line,orders.id lines.line_no,sku": "all of one table",
        "relationship set orders.id orders.id": "itself",
        "relationship set orders.cust client.id": "No column is named client.id",
        "relationship accept orders.total": "knows no such relationship",
        "primary_key set orders id,id": "each column once",
        "primary_key set orders id,nope": "No column is named",
        "primary_key accept nope": "No table is named nope",
        "alignment set orders.cust orders.payer": "one table",
        "alignment accept orders.cust": "Name its columns on both sides",
        "alignment set orders.cust,payer lines.sku,line_no": "one column with one other",
        "overlap set orders orders --as copy": "itself",
        "overlap accept lines customers": "its kind, such as copy",
        "view_member set orders nope": "No entity view is named nope",
    }.items():
        assert reason in review(shop, line, 1), line
    for call, reason in {
        "decide_key(0)": "No table has the id 0",
        "decide_key(NULL)": "needs a table",
        "decide_relationship('{0}')": "No column has the id 0",
        "decide_table(1, 'primary_key', '(nope)')": "has no column nope",
        "decide_table(1, 'primary_key', 'name')": "written like this",
        "decide_table(1, 'overlap', 'copy shop.nope')": "No table is named shop.nope",
        "decide_overlap(1, 2, 'twin')": "An overlap is copy",
    }.items():
        with pytest.raises(psycopg.DataError, match=reason):
            catalog.execute(f"SELECT semcat.{call}")
    assert decided(shop) == []


def decide_everything(semcat):
    with open_catalog(semcat.url) as catalog:
        relate(catalog, "orders.payer", "customers.id")
        relate(catalog, "orders.cust", None, "reject")
        orders, copy = table_id(catalog, "orders"), table_id(catalog, "orders_bak")
        totals = ids(catalog, "orders", "total") + ids(catalog, "orders_bak", "total")
        catalog.execute("SELECT semcat.decide_alignment(%s, %s)", totals)
        catalog.execute("SELECT semcat.decide_overlap(%s, %s, 'copy')", [copy, orders])
        catalog.execute("SELECT semcat.decide_key(%s)", [orders])


def test_decisions_outlive_their_tables_and_travel_in_the_csv(
    shop, live, tmp_path, new_database, installed
):
    decide_everything(shop)
    review(shop, "alignment set returns.NET orders.total")
    review(shop, "view_member reject orders_bak")
    before, path = decided(shop), tmp_path / "decisions.csv"
    shop("review", "export", "--output", path)
    live.execute("DROP TABLE customers, orders, lines, returns, orders_bak;" + SHOP)
    shop("scan")
    shop("reindex")
    shop("source", "remove", "shop")
    shop("scan", live.url, "--name", "shop")
    other = type(shop)(new_database(installed))
    assert "7 of the decisions wait" in other("review", "import", path).stderr
    other("scan", live.url, "--name", "shop")
    assert decided(shop) == decided(other) == before
    assert joins(shop) == joins(other) == ["orders.payer > customers.id"]
    assert other("review", "export").stdout == path.read_text()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            """ALTER TABLE orders RENAME TO sales; ALTER TABLE sales RENAME payer TO paid_by;
               ALTER TABLE sales RENAME id TO no; ALTER TABLE customers RENAME TO "The Firms";
               ALTER TABLE orders_bak RENAME total TO amount""",
            [
                "accept orders_bak copy shop.public.sales",
                "accept sales (no)",
                'accept sales (paid_by) references shop.public."The Firms" (id)',
                "accept sales (total) matches shop.public.orders_bak (amount)",
                'reject sales (cust) references shop.public."The Firms" (id)',
            ],
        ),
        (
            """ALTER TABLE orders RENAME cust TO x; ALTER TABLE orders RENAME payer TO cust;
               ALTER TABLE orders RENAME x TO payer""",
            [
                "accept orders (cust) references shop.public.customers (id)",
                "accept orders (id)",
                "accept orders (total) matches shop.public.orders_bak (total)",
                "accept orders_bak copy shop.public.orders",
                "reject orders (payer) references shop.public.customers (id)",
            ],
        ),
        (
            "ALTER TABLE orders RENAME TO old; CREATE TABLE orders (LIKE old)",
            [
                "accept old (id)",
                "accept old (payer) references shop.public.customers (id)",
                "accept old (total) matches shop.public.orders_bak (total)",
                "accept orders (id)",
                "accept orders (payer) references shop.public.customers (id)",
                "accept orders (total) matches shop.public.orders_bak (total)",
                "accept orders_bak copy shop.public.old",
                "reject old (cust) references shop.public.customers (id)",
                "reject orders (cust) references shop.public.customers (id)",
            ],
        ),
        (
            "DROP TABLE orders; ALTER TABLE orders_bak RENAME TO orders",
            [
                "accept orders (id)",
                "accept orders (payer) references shop.public.customers (id)",
                "accept orders (total) matches shop.public.orders_bak (total) waits",
                "accept orders_bak copy shop.public.orders waits",
                "reject orders (cust) references shop.public.customers (id)",
            ],
        ),
    ],
    ids=["both sides", "columns swapped", "set aside", "replaced by its copy"],
)
def test_the_names_in_values_follow_renames(shop, live, change, expected):
    decide_everything(shop)
    live.execute(change)
    shop("scan")
    assert decided(shop) == expected


def test_a_key_between_sources_follows_renames_in_either(shop, live, folder):
    root = folder({"visits.csv": "who,day\n" + "".join(f"{n % 9},d{n}\n" for n in range(30))})
    shop("scan", root)
    review(shop, "relationship set visits.who customers.id")
    review(shop, "relationship set orders.payer visits.day")
    live.execute("ALTER TABLE customers RENAME TO firms; ALTER TABLE firms RENAME id TO no")
    (root / "visits.csv").rename(root / "calls.csv")
    shop("scan")
    assert joins(shop) == ["calls.who > firms.no", "orders.payer > calls.day"]


def test_a_steward_decides_and_a_reader_sees_it(shop, catalog, new_role):
    shop("roles", "setup", "--reader", "keys_reader", "--steward", "keys_steward")
    urls = {}
    for role in ("steward", "reader"):
        urls[role], name = new_role(shop.url)
        catalog.execute(f"GRANT keys_{role} TO {name}")
    with connect(urls["steward"]) as steward, connect(urls["reader"]) as reader:
        value = relate(steward, "orders.payer", "customers.id")
        steward.execute("SELECT semcat.decide_key(%s)", [table_id(steward, "orders")])
        for view in ("relationships", "keys"):
            assert one(reader, f"SELECT count(*) FROM semcat.{view} WHERE decided_by = 'steward'")
        assert one(reader, "SELECT bool_or(is_waiting) FROM semcat.decisions") is False
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            relate(reader, "orders.cust", None)
        undo = "SELECT semcat.undo_table(%s, 'relationship', %s)"
        assert one(steward, undo, [table_id(steward, "orders"), value]) == 1
