"""A view's counts and sums are the base tables', whatever has gathered around them."""

import pytest

from semcat.catalog.connection import connect, one
from semcat.pipeline.stages import refresh

NAME = """(ARRAY['Alma', 'Bram', 'Cora', 'Dario', 'Edith', 'Felix', 'Greta'])[1 + n % 7] || ' '
          || (ARRAY['Quillby', 'Marrowe', 'Tessland', 'Orvane', 'Fenwhistle'])[1 + n % 5]"""
CUSTOMERS = f"""
    CREATE TABLE {{0}} (customer_id int PRIMARY KEY, full_name text, email text, balance numeric);
    INSERT INTO {{0}} SELECT n, {NAME}, 'customer' || n || '@example.com', 10 * n
    FROM generate_series({{1}}, {{2}}) n"""
AROUND_CUSTOMERS = """
    CREATE VIEW active_customers AS SELECT * FROM customers WHERE customer_id % 4 > 0;
    CREATE TABLE customers_backup_20240131 AS SELECT * FROM customers WHERE customer_id <= 90;
    CREATE TABLE customer_details (customer_id integer PRIMARY KEY REFERENCES customers,
                                   birth_date date, city text);
    INSERT INTO customer_details
    SELECT n, date '1960-01-01' + n * 130, 'Omaha' FROM generate_series(1, 100) n"""
NURSERY = f"""
    CREATE TABLE party (party_id int PRIMARY KEY, added date);
    INSERT INTO party SELECT n, date '2020-01-01' + n FROM generate_series(1, 80) n;
    CREATE TABLE person (party_id int PRIMARY KEY REFERENCES party, full_name text, height int);
    INSERT INTO person SELECT n, {NAME}, 150 + n FROM generate_series(1, 60) n;
    CREATE TABLE employee (party_id int PRIMARY KEY REFERENCES person, job_title text, salary int);
    INSERT INTO employee SELECT n, 'Grower', 900 * n FROM generate_series(1, 20) n;
    CREATE TABLE customer (customer_id int PRIMARY KEY, person_id int REFERENCES person,
                           credit int);
    INSERT INTO customer SELECT 700 + n, 20 + n, 7 * n FROM generate_series(1, 30) n;
    CREATE TABLE vendor (party_id int PRIMARY KEY REFERENCES party, name text, rating int);
    INSERT INTO vendor SELECT n, 'Seed House ' || n, n % 5 FROM generate_series(61, 80) n;
    CREATE TABLE product_model (product_model_id int PRIMARY KEY, name text);
    INSERT INTO product_model SELECT n, 'Planter ' || n FROM generate_series(1, 8) n;
    CREATE TABLE product (product_id int PRIMARY KEY, name text, list_price numeric,
                          standard_cost numeric, product_model_id int REFERENCES product_model);
    INSERT INTO product SELECT n, 'Clay Pot ' || n, n * 2.5, n * 1.5, 1 + n % 8
    FROM generate_series(1, 40) n;
    CREATE TABLE product_cost_history (product_id int REFERENCES product, start_date date,
                                       standard_cost numeric, PRIMARY KEY (product_id, start_date));
    INSERT INTO product_cost_history
    SELECT 1 + n % 40, date '2022-01-01' + n, n FROM generate_series(1, 90) n;
    CREATE TABLE product_vendor (product_id int REFERENCES product, party_id int REFERENCES vendor,
        lead_time int, min_quantity int, PRIMARY KEY (product_id, party_id));
    INSERT INTO product_vendor SELECT n, 61 + n % 20, n, 3 FROM generate_series(1, 40) n;
    CREATE TABLE sales_order_header (sales_order_id int PRIMARY KEY, order_date date,
        customer_id int REFERENCES customer, sub_total numeric, total_due numeric);
    INSERT INTO sales_order_header
    SELECT n, date '2024-01-01' + n, 701 + n % 30, n * 10.5, n * 11.5 FROM generate_series(1, 70) n;
    CREATE TABLE sales_order_detail (sales_order_id int REFERENCES sales_order_header, line int,
        product_id int REFERENCES product, line_total numeric, PRIMARY KEY (sales_order_id, line));
    INSERT INTO sales_order_detail
    SELECT 1 + n % 70, n, 1 + n % 40, n FROM generate_series(1, 150) n;
    CREATE TABLE web_orders (order_id int PRIMARY KEY, order_date date, total numeric);
    INSERT INTO web_orders
    SELECT 500 + n, date '2023-01-01' + n, n * 3.25 FROM generate_series(1, 25) n;
    CREATE VIEW top_products AS
    SELECT product_id, sum(line_total) AS list_price FROM sales_order_detail GROUP BY 1"""
TOTAL = "SELECT count(*), sum(balance) FROM semcat_entities.customer"


@pytest.fixture
def owner(semcat):
    with connect(semcat.url) as connection:
        connection.execute(CUSTOMERS.format("customers", 1, 100))
        yield connection


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """In a large catalog only the changed tables are fitted in."""
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0 if request.param == "large" else 1000)
    monkeypatch.setattr(refresh, "_LARGE_CHANGE", 2)


def columns(connection, view):
    return [c.name for c in connection.execute(f"TABLE semcat_entities.{view}").description]


def test_views_backups_and_details_add_no_rows_and_other_customers_do(semcat, owner):
    owner.execute(AROUND_CUSTOMERS)
    semcat("scan", semcat.url)
    assert owner.execute(TOTAL).fetchone() == (100, 50500)
    why = """SELECT table_name, reason, other_table_name FROM semcat.entity_tables
             WHERE view_name = 'customer' ORDER BY 1"""
    assert owner.execute(why).fetchall() == [
        ("active_customers", "view_of", "customers"),
        ("customer_details", "extends", "customers"),
        ("customers", None, None),
        ("customers_backup_20240131", "subset", "customers"),
    ]
    owner.execute("CREATE SCHEMA north;" + CUSTOMERS.format("north.customers", 201, 210))
    semcat("scan")
    query = """SELECT source, source_schema, count(*) FROM semcat_entities.customer
               GROUP BY 1, 2 ORDER BY 2"""
    source = one(owner, "SELECT current_database()")
    assert owner.execute(query).fetchall() == [(source, "north", 10), (source, "public", 100)]


def test_children_lookups_and_subtypes_add_no_rows(semcat):
    with connect(semcat.url) as owner:
        owner.execute(NURSERY)
        semcat("scan", semcat.url)
        orders = (
            "(SELECT total_due FROM sales_order_header UNION ALL SELECT total FROM web_orders) o"
        )
        for view, column, base in [
            ("product", "list_price", "product"),
            ("product", "standard_cost", "product"),
            ("person", "height", "person"),
            ("employee", "salary", "employee"),
            ("customer", "credit", "customer"),
            ("supplier", "rating", "vendor"),
            ("order", "total_due", orders),
            ("transaction", "total_due", orders),
        ]:
            query = """SELECT view_column FROM semcat.entity_columns
                       WHERE (view_name, column_name) = (%s, %s)"""
            shown = one(owner, query, [view, column])
            found = owner.execute(f"SELECT count(*), sum({shown}) FROM semcat_entities.{view}")
            wanted = owner.execute(f"SELECT count(*), sum({column}) FROM {base}")
            assert found.fetchone() == wanted.fetchone(), view
        assert "sub_total" in {*columns(owner, "order")} - {*columns(owner, "transaction")}


def test_a_backup_stands_in_once_its_original_is_dropped(semcat, owner, any_size):
    semcat("scan", semcat.url)
    owner.execute("CREATE TABLE customers_20240131 AS SELECT * FROM customers LIMIT 90")
    semcat("scan")
    assert owner.execute(TOTAL).fetchone() == (100, 50500)
    owner.execute("DROP TABLE customers")
    semcat("scan")
    assert owner.execute(TOTAL).fetchone() == (90, 40950)


def test_a_table_that_turns_out_a_copy_leaves_a_view_that_is_depended_on(semcat, owner, any_size):
    owner.execute(CUSTOMERS.format("customers_old", 101, 150))
    semcat("scan", semcat.url)
    owner.execute(f"CREATE VIEW information_schema.total AS {TOTAL}")
    assert one(owner, TOTAL) == 150
    owner.execute("INSERT INTO customers TABLE customers_old")
    assert "customer no longer reads customers_old" in semcat("scan", "--full").stderr
    assert one(owner, "TABLE information_schema.total") == 150


def test_a_top_type_gains_an_attribute_once_it_is_shared(semcat, owner, any_size):
    staff = f"""CREATE TABLE {{}} AS
                SELECT {NAME} AS full_name, 'ann' || n || '@example.org' AS email,
                {{}} FROM generate_series(1, 30) n"""
    owner.execute(staff.format("employees", "n * 900 AS salary, 'Oslo' AS city"))
    semcat("scan", semcat.url)
    assert {*columns(owner, "person")[4:]} == {"name", "email"}
    owner.execute(staff.format("patients", "'Lyon' AS city, 'AB+' AS blood_type"))
    semcat("scan")
    assert columns(owner, "person")[6:] == ["city"]
    counts = "SELECT count(*) AS people, count(city) FROM semcat_entities.person"
    assert owner.execute(counts).fetchone() == (160, 60)


def test_a_steward_puts_tables_in_and_out_of_a_view_that_is_depended_on(semcat, owner):
    owner.execute("CREATE VIEW few_customers AS SELECT * FROM customers LIMIT 2")
    owner.execute("CREATE TABLE t9 AS SELECT 7 AS saldo")
    semcat("scan", semcat.url)
    owner.execute(f"CREATE VIEW information_schema.total AS {TOTAL}")
    for verb, target, value, kind, expected in [
        ("set", "few_customers", "customer", "view_member", (102, 50530)),
        ("reject", "customers", "customer", "view_member", (2, 30)),
        ("undo", "customers", "customer", "view_member", (102, 50530)),
        ("undo", "few_customers", "customer", "view_member", (100, 50500)),
        ("set", "t9", "customer", "view_member", (101, 50500)),
        ("set", "t9.saldo", "customers.balance", "alignment", (101, 50507)),
        ("undo", "t9", "customer", "view_member", (100, 50500)),
    ]:
        semcat("review", verb, target, value, "--kind", kind)
        assert owner.execute(TOTAL).fetchone() == expected, (verb, target)


def test_a_steward_aligns_and_parts_columns_of_a_view_that_is_depended_on(semcat, owner, any_size):
    owner.execute(CUSTOMERS.format("trade_customers", 201, 201))
    owner.execute("ALTER TABLE trade_customers ADD owed numeric DEFAULT 5")
    owner.execute(CUSTOMERS.format("web_customers", 301, 301).replace("balance", "arrears"))
    semcat("scan", semcat.url)
    owner.execute(f"CREATE VIEW information_schema.total AS {TOTAL}")
    for verb, other, expected in [
        ("reject", "trade_customers.balance", 50500),
        ("undo", "trade_customers.balance", 52510),
        ("set", "web_customers.arrears", 55520),
        ("undo", "web_customers.arrears", 52510),
        ("set", "trade_customers.owed", 50505),
    ]:
        semcat("review", verb, "customers.balance", other, "--kind", "alignment")
        assert owner.execute(TOTAL).fetchone() == (102, expected), (verb, other)
    owner.execute("ALTER TABLE trade_customers ADD city text")
    semcat("scan")
    assert owner.execute(TOTAL).fetchone() == (102, 50505)
