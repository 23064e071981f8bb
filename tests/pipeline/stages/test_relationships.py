import psycopg
import pytest

from semcat.catalog.session import open_catalog
from semcat.pipeline.stages import refresh

SHOP = """
    CREATE TABLE customers AS SELECT n AS id, 'Name ' || n AS name FROM generate_series(1, 900) n;
    CREATE TABLE regions AS SELECT n AS id, 'Region ' || n AS name FROM generate_series(1, 5) n;
    CREATE TABLE orders AS
    SELECT n AS id, 1 + n * 7 % 900 AS customer_id, 1 + n % 5 AS priority, 1 + n % 5 AS carrier_id,
           1 + n % 900 AS quantity
    FROM generate_series(1, 3000) n"""
ORDERS = "orders.customer_id > customers.id"


def found(semcat, condition="true"):
    return semcat.values(
        f"""SELECT from_table || '.' || from_column || ' > ' || to_table || '.' || to_column
            FROM semcat.relationships WHERE {condition} ORDER BY 1"""
    )


def test_the_examples_have_their_relationships_and_no_others(examples):
    assert found(examples) == [
        "agency reservations.hotel_id > hotels.hotel_id",
        "appointments.MRN > patients.MRN",
        "appointments.doctor_id > doctors.doctor_id",
        "bookings.guest_uid > guests.guest_uid",
        "bookings.hotel_id > hotels.hotel_id",
        "doctors.hospital_id > hospitals.hospital_id",
        "employees.hotel_id > hotels.hotel_id",
        "order_lines.SKU > products.SKU",
        "order_lines.order_id > orders.order_id",
        "orders.cust_id > customers.cust_id",
        "orders.store_id > stores.store_id",
        "products.supplier_id > suppliers.supplier_id",
        "restaurants.hotel_id > hotels.hotel_id",
        "reviews.SKU > products.SKU",
        "reviews.cust_id > customers.cust_id",
        "staff.store_id > stores.store_id",
        "web_orders_q4.Customer > customers.cust_id",
    ]
    assert examples.rows(
        """SELECT relationship_count, via FROM semcat.type_relationships
           WHERE (from_type, to_type) = ('Order', 'Customer')"""
    ) == [{"relationship_count": 2, "via": "Customer, cust_id"}]


def test_small_integers_that_merely_overlap_are_no_references(semcat, live):
    live.execute(SHOP)
    semcat("scan", live.url)
    assert found(semcat) == [ORDERS]


def test_declared_keys_are_certain_and_follow_the_source(semcat, live):
    live.execute(
        """CREATE TABLE a (x int, y int, PRIMARY KEY (x, y));
           CREATE TABLE b (p int, q int, CONSTRAINT k FOREIGN KEY (p, q) REFERENCES a)"""
    )
    semcat("scan", live.url)
    assert found(semcat, "declared AND confidence = 1") == ["b.p > a.x", "b.q > a.y"]
    live.execute("ALTER TABLE b DROP CONSTRAINT k")
    semcat("scan")
    assert found(semcat) == []


@pytest.mark.parametrize("indexed", [False, True])
def test_tables_whose_samples_hardly_overlap_are_probed(semcat, live, monkeypatch, indexed):
    monkeypatch.setattr("semcat.ingest.postgres.probing._KEY_PAGES", 100)
    live.execute(
        f"""CREATE TABLE "the accounts" AS
            SELECT md5(n::text)::uuid AS "to""ken" FROM generate_series(1, 60000) n;
            CREATE TABLE events AS
            SELECT n AS id, md5((1 + abs(hashint4(n) % 60000))::text)::uuid AS c2,
                   md5((-n / 2)::text)::uuid AS account_id
            FROM generate_series(1, 20000) n;
            {'CREATE INDEX ON "the accounts" ("to""ken")' * indexed}"""
    )
    semcat("scan", live.url)
    assert found(semcat) == ['events.c2 > the accounts.to"ken']
    [evidence] = semcat.values("SELECT evidence FROM semcat.relationships")
    assert ("sample of the key" in evidence) != indexed


def test_a_column_that_only_looks_unique_in_its_sample_still_refers(semcat, live):
    live.execute(
        """CREATE TABLE patients AS SELECT 'M' || n AS mrn FROM generate_series(1, 30000) n;
           CREATE TABLE visits AS
           SELECT 'M' || 1 + abs(hashint4(n) % 30000) AS mrn FROM generate_series(1, 30000) n"""
    )
    semcat("scan", live.url)
    assert found(semcat) == ["visits.mrn > patients.mrn"]


def test_each_schema_refers_to_its_own_tables(semcat, live):
    for schema in ("north", "south"):
        live.execute(f"CREATE SCHEMA {schema}; SET search_path = {schema}; {SHOP}")
    semcat("scan", live.url)
    assert found(semcat, "from_schema = to_schema") == found(semcat) == [ORDERS, ORDERS]


def test_files_scanned_one_by_one_are_related(semcat, folder):
    path = folder(
        {
            "users.csv": "id,name\n" + "".join(f"{n},User {n}\n" for n in range(1, 301)),
            "posts.csv": "id,user_id\n" + "".join(f"{n},{1 + n % 300}.0\n" for n in range(1, 700)),
        }
    )
    semcat("scan", path / "users.csv", path / "posts.csv")
    assert found(semcat) == ["posts.user_id > users.id"]


def test_a_large_catalog_fits_new_and_dropped_tables_in(semcat, live, monkeypatch):
    live.execute(f"{SHOP}; ALTER TABLE customers SET SCHEMA information_schema")
    semcat("scan", live.url)
    assert found(semcat) == []
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    monkeypatch.setattr(refresh, "_LARGE_CHANGE", 2)
    live.execute("ALTER TABLE information_schema.customers SET SCHEMA public")
    semcat("scan")
    assert found(semcat) == [ORDERS]
    live.execute("DROP TABLE customers")
    semcat("scan")
    assert found(semcat) == []


def test_a_source_is_asked_once_and_a_failed_probe_keeps_the_last_answer(semcat, live, monkeypatch):
    live.execute(f"{SHOP}; INSERT INTO customers SELECT generate_series(901, 9000), 'New'")
    semcat("scan", live.url)

    def refuse(*_):
        raise psycopg.errors.QueryCanceled

    monkeypatch.setattr("semcat.ingest.postgres.probing.layout", refuse)
    assert "not checked" not in semcat("scan", "--full").stderr
    live.execute("UPDATE customers SET name = 'Other'")
    assert "not checked" in semcat("scan").stderr
    assert found(semcat) == [ORDERS]


def test_two_catalogs_share_no_hash_of_the_same_values(new_database, folder, semcat):
    path = folder({"items.csv": "sku\n" + "".join(f"K-{n}\n" for n in range(30))})
    hashes = []
    for catalog in (semcat, type(semcat)(new_database())):
        catalog("scan", path)
        with open_catalog(catalog.url) as connection:
            [(packed,)] = connection.execute("SELECT hashes FROM sketches")
        hashes.append({packed[i : i + 8] for i in range(0, len(packed), 8)})
    assert len(hashes[0]) == 30
    assert hashes[0].isdisjoint(hashes[1])


def test_primary_keys_are_declared_or_inferred(semcat, live):
    live.execute(
        """CREATE TABLE prices (day date, sku text, PRIMARY KEY (sku, day));
           CREATE TABLE order_lines AS
           SELECT 1 + n / 2 AS order_id, 1 + n % 2 AS line_no, 1 + n % 7 AS quantity
           FROM generate_series(0, 99999) n;
           CREATE VIEW some_lines AS TABLE order_lines"""
    )
    semcat("scan", live.url)
    assert semcat.values(
        """SELECT concat_ws(' ', table_name, position, column_name, declared) FROM semcat.keys
           ORDER BY 1"""
    ) == ["order_lines 1 order_id f", "order_lines 2 line_no f", "prices 1 sku t", "prices 2 day t"]


def test_a_composite_key_is_one_relationship_and_each_has_its_cardinality(semcat, live):
    live.execute(
        """CREATE TABLE trips AS SELECT 1000 + n AS trip_id FROM generate_series(1, 600) n;
           CREATE TABLE trip_notes AS
           SELECT trip_id, 'Wet' AS remark FROM trips WHERE trip_id % 3 = 0;
           CREATE TABLE legs AS
           SELECT trip_id, leg_no, 5 AS miles
           FROM trips, generate_series(1, 1 + trip_id % 4) leg_no;
           CREATE TABLE delays AS
           SELECT row_number() OVER () AS delay_id, trip_id, leg_no
           FROM legs, generate_series(1, 2) WHERE (trip_id + leg_no) % 3 > 0"""
    )
    semcat("scan", live.url)
    keys = semcat.values(
        """SELECT concat_ws(' ', from_table, string_agg(from_column, '+' ORDER BY position),
                            to_table, cardinality)
           FROM semcat.relationships GROUP BY relationship_id, from_table, to_table, cardinality"""
    )
    assert set(keys) - {"delays trip_id trips many_to_one"} == {
        "delays trip_id+leg_no legs many_to_one",
        "legs trip_id trips many_to_one",
        "trip_notes trip_id trips one_to_one",
    }


@pytest.mark.parametrize("spelling", ["'Post', 'BlogPost'", r"'App\Post', 'Shop::BlogPost'"])
def test_the_conditions_of_a_polymorphic_key_part_its_rows(semcat, live, spelling):
    live.execute(
        f"""CREATE TABLE posts AS SELECT n AS id, 'P' || n AS title FROM generate_series(1, 50) n;
            CREATE TABLE blog_posts AS SELECT n AS id, 'B' AS topic FROM generate_series(1, 30) n;
            CREATE TABLE likes AS
            SELECT n AS id, (ARRAY[{spelling}])[1 + n % 2] AS "Item Type", 1 + n * 7 % 30 AS item_id
            FROM generate_series(1, 90) n"""
    )
    semcat("scan", live.url)
    rows = semcat.rows("SELECT to_table, condition FROM semcat.relationships ORDER BY 1")
    assert [row["to_table"] for row in rows] == ["blog_posts", "posts"]
    for row, parity in zip(rows, (1, 0), strict=True):
        assert "App" not in row["condition"]
        query = f"SELECT mod(id, 2), count(*) FROM likes WHERE {row['condition']} GROUP BY 1"
        assert [tuple(each) for each in live.execute(query)] == [(parity, 45)]


def test_a_key_that_a_steward_adds_teaches_the_schema(semcat, live):
    live.execute("CREATE TABLE clerks AS SELECT n AS id FROM generate_series(1, 40) n")
    names = ["memos", "drafts", "tickets", "reports", "letters"]
    for name in names:
        live.execute(
            f"""CREATE TABLE {name} AS
                SELECT n AS id, 'A' AS {name[:-1]}_title, 1 + n % 3 AS stamp
                FROM generate_series(1, 60) n"""
        )
    semcat("scan", live.url)
    assert found(semcat) == []
    for name in names[:4]:
        semcat("review", "set", f"{name}.stamp", "clerks.id", "--kind", "relationship")
    assert found(semcat, "decided_by = 'model'") == ["letters.stamp > clerks.id"]
