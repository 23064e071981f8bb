"""Paths through keys, and the SELECT that `semcat join` prints, which each test runs."""

import itertools
import random
import re

import networkx
import pytest

from semcat.catalog.access import roles
from semcat.catalog.connection import one
from semcat.export import joins

SHOP = """
    CREATE TABLE users (id int PRIMARY KEY);
    CREATE TABLE currencies (id int PRIMARY KEY);
    CREATE TABLE customers (
        id int PRIMARY KEY, created_by int REFERENCES users, currency_id int REFERENCES currencies);
    CREATE TABLE products (id int PRIMARY KEY, currency_id int REFERENCES currencies);
    CREATE TABLE salaries (id int PRIMARY KEY, currency_id int REFERENCES currencies);
    CREATE TABLE "order" (
        id int PRIMARY KEY, referrer int REFERENCES customers, customer_id int REFERENCES customers,
        created_by int REFERENCES users);
    CREATE TABLE lines (
        order_id int REFERENCES "order", n int, product_id int REFERENCES products,
        PRIMARY KEY (order_id, n));
    CREATE TABLE returns (id serial PRIMARY KEY, order_id int, n int,
        FOREIGN KEY (order_id, n) REFERENCES lines);
    CREATE TABLE notes ("Owner Type" text, owner text);
    CREATE TABLE apart (remark text);
    INSERT INTO users VALUES (1); INSERT INTO currencies VALUES (1);
    INSERT INTO customers VALUES (1, 1, 1), (2, 1, 1), (3, 1, 1);
    INSERT INTO products VALUES (1, 1), (2, 1); INSERT INTO salaries VALUES (1, 1);
    INSERT INTO "order" VALUES (1, 3, 1, 1), (2, 3, 1, 1), (3, 3, 2, 1), (4, 3, NULL, 1);
    INSERT INTO lines VALUES (1, 1, 1), (1, 2, 2), (2, 1, 1), (3, 1, 2);
    INSERT INTO returns (order_id, n) VALUES (1, 2);
    INSERT INTO notes VALUES ('Customer', '001'), ('Product', '2'), ('Product', 'n/a')"""
POLYMORPHIC = """
    DELETE FROM relationships WHERE NOT declared;
    INSERT INTO relationships
    SELECT c.table_id, k.table_id, ARRAY[c.column_id], ARRAY[k.column_id], 0.95, false,
           E'two\\nlines', 'many_to_one', format('"Owner Type" = %L', owner)
    FROM semcat.columns c, semcat.columns k
    JOIN (VALUES ('customers', 'Customer'), ('products', 'Product')) v (table_name, owner)
         USING (table_name)
    WHERE (c.column_name, k.column_name) = ('owner', 'id')"""


@pytest.fixture
def shop(semcat, live, catalog):
    """Prints the join of some tables, and returns that with the rows that it selects."""
    live.execute(SHOP)
    semcat("scan", live.url, "--name", "shop")
    catalog.execute(POLYMORPHIC)

    def join(*names):
        query = semcat("join", *names).stdout
        live.execute(f"DROP VIEW IF EXISTS joined; CREATE VIEW joined AS {query}")
        return query, live.execute(f"SELECT * FROM ({query.strip()}) q").fetchall()

    return join


def path(semcat, start, end):
    return semcat.rows(
        f"""SELECT p.* FROM tables a, tables b, join_path(a.table_id, b.table_id) p
            WHERE (a.table_name, b.table_name) = ('{start}', '{end}')"""
    )


def test_a_real_link_and_a_main_key_are_preferred(shop, semcat):
    found = path(semcat, "customers", "products")
    assert [(r["step"], r["from_column"], r["direction"], r["multiplies"]) for r in found] == [
        (1, "customer_id", "to_child", True),
        (2, "order_id", "to_child", True),
        (3, "product_id", "to_parent", False),
    ]
    query, rows = shop("customers", "products")
    assert sorted((r.customers_id, r.products_id) for r in rows) == [(1, 1), (1, 1), (1, 2), (2, 2)]
    assert query.count("Rows multiply") == 2 and "shared" not in query
    assert '-- Another key: "order".referrer = customers.id' in query

    query, rows = shop("order", "customers")
    assert len(rows) == 4 and "multiply" not in query

    assert [r["shared_parent"] for r in path(semcat, "salaries", "products")] == [False, True]
    assert "Only a shared lookup or parent, currencies," in shop("salaries", "products")[0]


def test_composite_and_polymorphic_keys_are_joined_and_shown_whole(shop, semcat, catalog):
    found = path(semcat, "returns", "lines")
    assert [(r["step"], r["from_column"]) for r in found] == [(1, "order_id"), (1, "n")]
    assert [r.product_id for r in shop("returns", "lines")[1]] == [2]

    query, rows = shop("notes", "customers", "products")
    assert {r.owner: (r.customers_id, r.products_id) for r in rows} == {
        "001": (1, None),
        "2": (None, 2),
        "n/a": (None, None),
    }
    assert "inferred, with confidence 0.95: two\\nlines" in query

    shown = " ".join(semcat("show", "lines").stdout.split())
    assert "Key order_id, n (declared" in shown
    assert "order_id, n public.returns order_id, n many_to_one" in shown
    assert "\"Owner Type\" = 'Product'" in semcat("show", "notes").stdout

    catalog.execute("DELETE FROM relationships WHERE condition LIKE '%Customer%'")
    exported = semcat("export", "dbt").stdout
    assert exported.count("Refers to products.id") == 1 and "Refers to lines.o" not in exported


def test_a_reader_can_join_and_errors_say_why_not(shop, semcat, catalog, new_role, folder):
    semcat("scan", folder({"a b.csv": "Order No,x\n1,2\n"}))
    expected = shop("customers", "lines", "users")[0]
    semcat.url, reader = new_role(semcat.url)
    catalog.execute(f'GRANT "{roles.set_up(catalog)["reader"]}" TO {reader}')
    assert semcat("join", "customers", "lines", "users").stdout == expected
    assert path(semcat, "users", "apart") == path(semcat, "users", "users") == []
    for other, message in [
        ("apart", "No keys lead from shop.public.users to shop.public.apart"),
        ("public.users", "named twice"),
        ("a b", "different databases"),
        ("nothing", "No table is named nothing"),
    ]:
        refusal = semcat("join", "users", other, exit_code=1)
        assert message in refusal.stderr and not refusal.stdout
    semcat("join", "users", exit_code=2)


def test_loaded_files_are_joined_in_the_catalog(examples):
    query = examples("join", "orders", "customers").stdout
    assert examples.values(f"SELECT count(*) FROM ({query}) q") == examples.values(
        "SELECT row_count FROM tables WHERE table_name = 'orders'"
    )


def declare(catalog, tables, keys):
    """Replaces the catalog's tables by these, {name: {column: type}}. Returns their ids.

    A key is a table and its column, another two, and the cardinality.
    """
    catalog.execute(
        """DELETE FROM sources;
           INSERT INTO sources (name, kind, location, include, exclude, is_local)
           VALUES ('s', 'postgres', '', '{}', '{}', true)"""
    )
    ids, column_ids = {}, {}
    for name, columns in tables.items():
        ids[name] = one(
            catalog,
            """INSERT INTO tables (source_id, schema_name, table_name, kind, relation_schema,
                                   relation_name, fingerprint, hint, version, retired)
               SELECT source_id, 'public', %s, 'table', 'public', %s, '', '', 0, false FROM sources
               RETURNING table_id""",
            [name, name],
        )
        for position, (column, data_type) in enumerate(columns.items()):
            column_ids[name, column] = one(
                catalog,
                """INSERT INTO columns VALUES (DEFAULT, %s, %s, %s, %s, 0, %s, '', NULL, false,
                                               false, true, false, false) RETURNING column_id""",
                [ids[name], position, column, column, data_type],
            )
    for own, key, cardinality in keys:
        catalog.execute(
            "INSERT INTO relationships VALUES (%s, %s, %s, %s, 0.9, false, '', %s)",
            [ids[own[0]], ids[key[0]], [column_ids[own]], [column_ids[key]], cardinality],
        )
    return ids


@pytest.mark.parametrize("seed", range(2))
def test_any_graph_gives_a_tree_that_reaches_what_it_can_whatever_the_ids(catalog, seed):
    chance, names = random.Random(seed), list("abcdefghijkl")
    for size in range(6, 26, 5):
        kinds = ["one_to_one", *["many_to_one"] * 3]
        ends = [(*chance.choices(names, k=2), chance.choice(kinds)) for _ in range(size)]
        keys = [
            ((a, f"{b}_id"), (b, "id"), kind) for a, b, kind in {e[:2]: e for e in ends}.values()
        ]
        columns = dict.fromkeys(["id", *(f"{name}_id" for name in names)], "integer")
        graph = networkx.Graph([end[:2] for end in ends] + [(name, name) for name in names])
        questions = [chance.sample(names, chance.randint(2, 5)) for _ in range(8)]
        answers = []
        for order in (names, names[::-1]):
            ids = declare(catalog, dict.fromkeys(order, columns), keys)
            for wanted in questions:
                tree = joins.find(catalog, [ids[name] for name in wanted])
                named = {i: table.table_name for i, table in tree.tables.items()}
                steps = [(named[step.joined_id], named[step.table_id]) for step in tree.steps]
                joined = wanted[:1]
                for old, new in steps:
                    assert old in joined and new not in joined and graph.has_edge(old, new)
                    joined.append(new)
                assert set(joined[1:]) - {old for old, _ in steps} <= set(wanted)
                within = networkx.node_connected_component(graph, wanted[0])
                assert {named[i] for i in tree.unreached} == set(wanted) - within
                answers.append(steps)
        assert answers[: len(questions)] == answers[len(questions) :]


@pytest.mark.parametrize("seed", range(3))
def test_no_path_is_cheaper_than_the_one_found(catalog, seed):
    chance, names = random.Random(seed), [f"table_{letter}x" for letter in "abcdefghij"]
    pairs = (chance.sample(p, 2) for p in chance.sample([*itertools.combinations(names, 2)], 15))
    kinds = {(a, b): chance.choice(["one_to_one", "many_to_one"]) for a, b in pairs}
    keys = [((a, f"{b}_id"), (b, "id"), kind) for (a, b), kind in kinds.items()]
    columns = dict.fromkeys(["id", *(f"{name}_id" for name in names)], "integer")
    ids, graph = declare(catalog, dict.fromkeys(names, columns), keys), networkx.Graph([*kinds])

    def cost(tables):
        """In a word of the moves, U and D are up and down many to one, and u and d one to one."""
        word = "".join(
            "Uu"[kinds[pair] == "one_to_one"]
            if pair in kinds
            else "Dd"[kinds[pair[::-1]] == "one_to_one"]
            for pair in itertools.pairwise(tables)
        )
        return 14 * len(word) + 40 * len(re.findall("U[ud]*D", word)) + 20 * word.count("ud")

    named = {i: name for name, i in ids.items()}
    for a, b in itertools.permutations(graph, 2):
        steps = catalog.execute("SELECT * FROM semcat.join_tree(%s)", [[ids[a], ids[b]]])
        found = cost([a, *(named[step.table_id] for step in steps)])
        assert found == min(map(cost, networkx.all_simple_paths(graph, a, b)), default=0)


def test_two_subtypes_are_joined_by_a_link_before_their_root(catalog):
    columns = dict.fromkeys(["id", "staff_id", "vendor_id"], "integer")
    tables = dict.fromkeys(["party", "staff", "vendor", "purchase"], columns)
    keys = [((name, "id"), ("party", "id"), "one_to_one") for name in ("staff", "vendor")]
    links = [
        (("purchase", f"{name}_id"), (name, "id"), "many_to_one") for name in ("staff", "vendor")
    ]
    for declared, between in [(keys + links, "purchase"), (keys, "party")]:
        ids = declare(catalog, tables, declared)
        tree = joins.find(catalog, [ids["staff"], ids["vendor"]])
        assert tree.steps[0].table_id == ids[between]
    assert "may have no row in common" in joins.select(catalog, tree)


def test_any_names_and_types_give_a_select_that_runs(catalog):
    chance = random.Random(0)
    parts = [*"aA1_. \"'\\\n\r\u202e", "user", "left", "\x1b[0m", "--", "%s", "注文" * 5]
    cells = dict.fromkeys(["integer", "numeric(5,2)", "text", "character(3)", "jsonb"], "7")
    cells |= {"uuid": "0" * 32, "date": "2020-01-01", "integer[]": "{7}"}

    def names(count):
        drawn = ("".join(chance.choices(parts, k=chance.randint(1, 3))) for _ in range(50))
        return [name for name in dict.fromkeys(drawn) if len(name.encode()) < 64][:count]

    def quoted(name):
        return '"{}"'.format(name.replace('"', '""'))

    for types in itertools.product(cells, repeat=2):
        (child, parent), shared = names(2), names(4)
        tables = {child: dict.fromkeys(shared, types[0]), parent: dict.fromkeys(shared, types[1])}
        keys = [((child, own), (parent, shared[0]), "many_to_one") for own in shared[:2]]
        ids = declare(catalog, tables, keys)
        query = joins.select(catalog, joins.find(catalog, list(ids.values())))
        assert query.replace("\n", "").isprintable()
        with catalog.transaction(force_rollback=True):
            for name, kind in zip(tables, types, strict=True):
                own = ", ".join(f"'{cells[kind]}'::{kind} AS {quoted(c)}" for c in shared)
                catalog.execute(f"CREATE TABLE public.{quoted(name)} AS SELECT {own}")
            catalog.execute(f"CREATE VIEW public.joined AS {query}")
            row = one(catalog, "SELECT to_json(j.*) FROM public.joined j")
            assert (None not in row.values()) == (cells[types[0]] == cells[types[1]]), query
