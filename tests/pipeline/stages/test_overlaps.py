import psycopg
import pytest

from semcat.catalog.connection import connect
from semcat.ingest.postgres import probing
from semcat.pipeline.stages import refresh

PEOPLE = """
    CREATE FUNCTION people(first int, last int, kin text DEFAULT '')
    RETURNS TABLE (id int, full_name text, email text, balance numeric, active boolean)
    LANGUAGE sql AS $$
      SELECT n, initcap(translate(left(md5(kin || n % 35), 12), '0123456789', 'aeiou lmnr')),
             kin || 'user' || n || '@example.com', 10.00 * n, n % 4 > 0
      FROM generate_series(first, last) n $$;
    CREATE TABLE customers AS SELECT * FROM people(1, 100);"""
KEYED = f"{PEOPLE} ALTER TABLE customers ADD PRIMARY KEY (id);"


def found(semcat, condition="true"):
    return semcat.values(
        f"""SELECT concat_ws(' ', table_name, kind, other_table_name, is_redundant)
            FROM semcat.table_overlaps WHERE {condition} ORDER BY table_name COLLATE "C", 1"""
    )


def row(semcat, name):
    [only] = semcat.rows(f"SELECT * FROM semcat.table_overlaps WHERE table_name = '{name}'")
    return only


@pytest.fixture
def probes(monkeypatch):
    """The names of the tables whose rows were probed."""
    names, probe = [], probing.rows

    def noted(connection, table, *rest):
        names.append(table.table_name)
        return probe(connection, table, *rest)

    monkeypatch.setattr(probing, "rows", noted)
    return names


def test_views_children_and_extensions_follow_from_what_is_declared(semcat, live):
    live.execute(
        f"""{KEYED}
            CREATE VIEW hidden AS SELECT * FROM customers;
            CREATE VIEW active AS SELECT * FROM hidden WHERE active;
            CREATE MATERIALIZED VIEW kept AS TABLE customers;
            CREATE TABLE details (id int PRIMARY KEY REFERENCES customers, city text);
            CREATE TABLE notes (id int REFERENCES customers, note text);
            INSERT INTO notes VALUES (1, 'Rang'), (1, 'Rang');
            CREATE TABLE staff (badge text, title text);
            CREATE TABLE remote () INHERITS (staff);
            INSERT INTO remote SELECT md5(n::text), 'Title ' || n FROM generate_series(1, 30) n"""
    )
    semcat("scan", live.url, "--exclude", "public.hidden")
    assert found(semcat, "decided_by = 'source' AND confidence = 1") == found(semcat)
    assert found(semcat) == [
        "active view_of customers",
        "details extends customers f",
        "kept view_of customers",
        "remote subset staff f",
    ]


@pytest.mark.parametrize("original", [KEYED, PEOPLE], ids=["keyed", "keyless"])
def test_copies_and_subsets_point_at_the_live_table_and_say_what_they_add(semcat, live, original):
    live.execute(
        f"""{original}
            CREATE TABLE customers_20240131 AS SELECT * FROM customers WHERE id <= 90;
            CREATE TABLE clients_export AS SELECT * FROM customers ORDER BY email;
            CREATE TABLE customers_old AS SELECT * FROM people(1, 110);
            CREATE TABLE customers_then AS TABLE customers;
            UPDATE customers_then SET balance = balance + 1 WHERE id <= 30;
            CREATE TABLE mailing AS SELECT email, full_name FROM customers;
            CREATE TABLE renumbered AS
            SELECT 101 - id AS id, full_name, email, balance, active FROM customers;
            CREATE TABLE restatement AS
            SELECT id, full_name, email, balance * 7 AS balance, NOT active AS active
            FROM customers;
            CREATE TABLE stamped_copy AS SELECT *, date '2024-01-31' AS copied_on FROM customers"""
    )
    semcat("scan", live.url)
    assert found(semcat) == [
        "clients_export copy customers t",
        "customers_20240131 subset customers t",
        "customers_old copy customers f",
        "customers_then copy customers f",
        "mailing subset customers t",
        "renumbered copy customers f",
        "restatement copy customers f",
        "stamped_copy copy customers f",
    ]
    drifted = row(semcat, "customers_then")
    assert drifted["evidence"] == "100 of its 100 rows are in the other, and 30 of those differ"
    assert (drifted["share_found"], drifted["share_equal"]) == pytest.approx((1, 0.7))
    assert row(semcat, "customers_old")["share_found"] == pytest.approx(100 / 110)


def test_tables_that_are_alike_and_hold_other_things_repeat_nothing(semcat, live):
    live.execute(
        f"""{KEYED}
            CREATE TABLE other_customers AS SELECT * FROM people(1, 100, 'other');
            CREATE TABLE customers_2023 AS SELECT * FROM people(101, 200, 'early');
            CREATE TABLE no_customers AS SELECT * FROM customers WHERE false;
            CREATE TABLE colours AS
            SELECT n AS id, 'Colour ' || n AS name FROM generate_series(1, 9) n;
            CREATE TABLE sizes AS SELECT id, 'Size ' || id AS name FROM colours;
            CREATE TABLE tickets AS
            SELECT id, active, 'DE' AS country, id % 3 AS status, md5(email) AS topic
            FROM customers;
            CREATE TABLE parcels AS
            SELECT id, active, country, status, md5(topic) AS label FROM tickets;
            CREATE TABLE sales_2024_01 AS
            SELECT 'SKU-' || id AS sku, 'Item ' || id AS item, date '2024-01-01' AS month,
                   abs(hashint4(id) % 90) AS units, abs(hashint4(-id) % 9000) AS revenue
            FROM customers;
            CREATE TABLE sales_2024_02 AS
            SELECT sku, item, date '2024-02-01' AS month, abs(hashtext(sku) % 90) AS units,
                   abs(hashtext(item) % 9000) AS revenue FROM sales_2024_01;
            CREATE TABLE flat_orders AS
            SELECT 1000 * n + id AS order_id, c.* FROM customers c, generate_series(1, 4) n;
            ALTER TABLE customers DROP CONSTRAINT customers_pkey"""
    )
    semcat("scan", live.url)
    assert found(semcat, "kind <> 'extends'") == [
        "customers_2023 same_layout customers f",
        "other_customers same_layout customers f",
        "sales_2024_02 same_layout sales_2024_01 f",
    ]


def test_rows_with_no_key_and_cells_of_any_type_are_compared_whole(semcat, live):
    live.execute(
        """CREATE TABLE "a%{b}" AS
           SELECT n % 40 AS "x%s", to_json(n % 40) AS body, point(n % 40, 1), (n % 7)::money AS fee,
                  sha256((n % 40)::text::bytea) AS blob, ARRAY[n % 40] AS list, 'NaN'::real AS odd,
                  NULL::date AS never, repeat('long ', 100) || n % 40 AS essay
           FROM generate_series(1, 600) n;
           CREATE TABLE same_copy AS TABLE "a%{b}";
           CREATE TABLE edited_copy AS TABLE "a%{b}";
           UPDATE edited_copy SET essay = essay || '!' WHERE "x%s" = 1"""
    )
    semcat("scan", live.url)
    assert found(semcat) == ["edited_copy copy a%{b} f", "same_copy copy a%{b} t"]


def test_a_file_in_another_format_is_a_copy(semcat, folder):
    rows = [(n, f"Person {n * 7919 % 1000}x", n * 2.5) for n in range(1, 60)]
    path = folder(
        {
            "people.csv": "Id,Full Name,Owed\n" + "".join(f"{a},{b},{c:.2f}\n" for a, b, c in rows),
            "old/people.jsonl": "".join(
                f'{{"owed": {c}, "full_name": "{b}", "id": {a}}}\n' for a, b, c in rows
            ),
        }
    )
    semcat("scan", path)
    assert found(semcat, "schema_name = 'old'") == found(semcat) == ["people copy people t"]


@pytest.mark.parametrize("indexed", [False, True])
def test_a_small_extract_of_a_large_table_is_probed(semcat, live, monkeypatch, indexed):
    monkeypatch.setattr(probing, "_KEY_PAGES", 300)
    monkeypatch.setattr(probing, "_SCANNED_VALUES", 500)
    live.execute(
        f"""{KEYED if indexed else PEOPLE} INSERT INTO customers SELECT * FROM people(101, 80000);
            CREATE TABLE chosen AS SELECT * FROM customers WHERE id % 100 = 7;
            CREATE TABLE strangers AS SELECT * FROM people(1, 800, 'other')"""
    )
    semcat("scan", live.url)
    assert found(semcat, "kind <> 'same_layout'") == ["chosen subset customers"]
    assert ("500 of 500 sampled rows" in row(semcat, "chosen")["evidence"]) == indexed


def test_one_changed_row_outside_the_sample_makes_a_copy_worth_keeping(semcat, live):
    live.execute(
        f"""{KEYED} INSERT INTO customers SELECT * FROM people(101, 1500);
            CREATE TABLE spare AS TABLE customers"""
    )
    semcat("scan", live.url)
    assert found(semcat) == ["spare copy customers t"]
    live.execute("UPDATE spare SET balance = 0 WHERE id = 1500")
    semcat("scan", "--full")
    assert found(semcat) == ["spare copy customers f"]


def test_two_databases_are_compared_by_sketches_alone(semcat, live, new_database):
    live.execute(KEYED)
    with connect(url := new_database()) as other:
        other.execute(
            f"""{PEOPLE} CREATE TABLE strangers AS SELECT * FROM people(1, 100, 'other');
                CREATE SCHEMA b; CREATE TABLE b.earlier AS SELECT * FROM people(1, 90)"""
        )
    semcat("scan", live.url, url)
    assert found(semcat, "kind <> 'same_layout'") == [
        "customers copy customers t",
        "earlier subset customers",
    ]
    assert "rows were not compared" in row(semcat, "earlier")["evidence"]


def test_a_table_that_two_sources_share_is_not_safe_to_drop(semcat, live):
    live.execute(KEYED)
    semcat("scan", live.url, "--name", "one")
    semcat("scan", live.url, "--name", "two")
    assert found(semcat) == ["customers copy customers"]


def test_tenants_make_one_row_each_and_no_probe(semcat, live, probes):
    live.execute(f"{PEOPLE} DROP TABLE customers")
    for n in range(25):
        live.execute(
            f"""CREATE SCHEMA t{n:02};
                CREATE TABLE t{n:02}.customers AS SELECT * FROM people(1, 40, 't{n}');
                CREATE TABLE t{n:02}.plans AS
                SELECT n AS id, 'Plan ' || md5(n::text) AS title FROM generate_series(1, 9) n"""
        )
    semcat("scan", live.url)
    expected = 24 * ["customers same_layout customers f"] + 24 * ["plans copy plans t"]
    assert found(semcat, "other_schema_name = 't00'") == found(semcat) == expected
    assert probes == []


def test_a_large_catalog_fits_one_table_in(semcat, live, monkeypatch):
    live.execute(
        f"""{PEOPLE} ALTER TABLE customers RENAME TO customers_old;
            CREATE TABLE customers_older AS SELECT * FROM people(1, 90);
            CREATE TABLE customers_of_asia AS SELECT * FROM people(1, 90, 'asia')"""
    )
    semcat("scan", live.url)
    before = found(semcat)
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    monkeypatch.setattr(refresh, "_LARGE_CHANGE", 2)
    live.execute("CREATE TABLE customers AS TABLE customers_old")
    semcat("scan")
    assert found(semcat) == [
        "customers_of_asia same_layout customers f",
        "customers_old copy customers t",
        "customers_older subset customers t",
    ]
    live.execute("DROP TABLE customers")
    semcat("scan")
    assert found(semcat) == before


def test_a_source_is_asked_once_and_after_a_failed_probe_no_table_is_safe_to_drop(
    semcat, live, probes, monkeypatch
):
    live.execute(
        f"""{KEYED} CREATE TABLE spare AS SELECT * FROM people(1, 90);
            CREATE TABLE wider AS SELECT * FROM people(20, 110)"""
    )
    semcat("scan", live.url)
    probes.clear()
    semcat("scan", "--full")
    assert "wider" not in probes
    assert found(semcat, "is_redundant") == ["spare subset customers t"]

    def refuse(*_):
        raise psycopg.errors.QueryCanceled

    monkeypatch.setattr(probing, "rows", refuse)
    live.execute("INSERT INTO spare SELECT * FROM people(500, 500)")
    assert "possible overlaps not checked" in semcat("scan").stderr
    assert found(semcat) == ["spare subset customers", "wider copy customers f"]


def test_a_steward_is_heeded_at_once(semcat, live, catalog):
    live.execute(f"{KEYED} CREATE TABLE spare AS TABLE customers")
    semcat("scan", live.url, "--name", "shop")

    def decide(table, other, verdict):
        catalog.execute(
            """INSERT INTO decisions VALUES ('shop', 'public', %s, '', 'overlap', %s, %s, 'me')""",
            [table, f"copy shop.public.{other}", verdict],
        )

    decide("customers", "spare", "accept")
    assert found(semcat, "decided_by = 'steward'") == found(semcat) == ["customers copy spare"]
    catalog.execute("DELETE FROM decisions")
    decide("spare", "customers", "reject")
    assert found(semcat) == []
