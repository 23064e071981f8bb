"""Whole scans of SQLite, DuckDB and MariaDB, as a user would run them."""

from pathlib import Path

import pytest

from semcat.pipeline.stages import table_job
from semcat.pipeline.writing import writing

COLUMNS = """SELECT table_name, column_name, semantic_type, sensitivity, primary_key
             FROM semcat.columns WHERE source = '{}' ORDER BY 1, 2"""
KEYS = """SELECT from_table || '.' || from_column || ' ' || to_table || ' ' || declared
          FROM semcat.relationships r JOIN semcat.tables t ON t.table_id = from_table_id
          WHERE t.source = '{}' ORDER BY 1"""
FIRST = ["Anna", "Ben", "Chloé", "David", "Emma", "Felix", "Grace"]


def fill(database):
    database.run(
        """CREATE TABLE customers (id integer PRIMARY KEY, first_name varchar(40),
             email varchar(80) UNIQUE, joined_on date, is_active boolean, region varchar(20));
           CREATE TABLE "order" (id integer PRIMARY KEY, customer_id integer, total decimal(8, 2));
           CREATE TABLE order_lines (order_id integer, "line %s: no" integer, note text,
             PRIMARY KEY (order_id, "line %s: no"), FOREIGN KEY (order_id) REFERENCES "order" (id));
           CREATE VIEW mailing AS SELECT email FROM customers"""
    )
    database.insert(
        "customers",
        [
            (
                n,
                FIRST[n % 7],
                f"user{n}@example.com",
                f"2024-03-{n % 28 + 1:02}",
                n % 3 > 0,
                "North",
            )
            for n in range(1, 301)
        ],
    )
    database.insert('"order"', [(n, n * 7 % 300 + 1, n + 0.25) for n in range(5001, 5601)])
    notes = ["left at the door"] * 499 + ["card 4111 1111 1111 1111"]
    database.insert("order_lines", [(5001 + n // 2, n % 2, notes[n % 500]) for n in range(1000)])


def test_the_same_data_gets_the_same_results_as_in_postgresql(semcat, database, unlisted, live):
    fill(database)
    fill(unlisted)
    for name, url in (("theirs", database.url), ("generic", unlisted.url), ("ours", live.url)):
        semcat("scan", url, "--name", name)
    columns = semcat.rows(COLUMNS.format("ours"))
    assert (
        semcat.rows(COLUMNS.format("theirs")) == columns == semcat.rows(COLUMNS.format("generic"))
    )
    flagged = {row["column_name"] for row in columns if row["sensitivity"] == "personal"}
    assert flagged >= {"email", "first_name", "note"}
    keys = ["order.customer_id customers false", "order_lines.order_id order true"]
    for source in ("theirs", "generic"):
        assert set(semcat.values(KEYS.format(source))) >= set(keys)
    assert semcat.values(KEYS.format("theirs")) == semcat.values(KEYS.format("ours"))
    views = "SELECT other_table_name FROM semcat.table_overlaps WHERE kind = 'view_of'"
    assert semcat.values(views) == ["customers"] * 3


def test_a_join_runs_in_the_sources_own_sql(semcat, catalog, database):
    fill(database)
    database.run('CREATE TABLE "Notes" ("Owner Type" text, "group" text)')
    rows = [("Shop::BigCustomer", "1"), ("Shop::Customer", "002"), ("customer", "3 dwarfs")]
    database.insert('"Notes"', rows)
    semcat("scan", database.url)
    assert len(database.run(semcat("join", "order_lines", "customers").stdout)) == 1000
    for condition in ("= 'Shop::Customer'", "~* '(^|[^[:alnum:]_])cus[^[:alnum:]]*tomer$'"):
        catalog.execute("DELETE FROM relationships WHERE condition IS NOT NULL")
        catalog.execute(
            """INSERT INTO relationships
               SELECT c.table_id, k.table_id, ARRAY[c.column_id], ARRAY[k.column_id], 0.95, false,
                      '', 'many_to_one', '"Owner Type" ' || %s
               FROM semcat.columns c, semcat.columns k
               WHERE (c.column_name, k.table_name, k.column_name) = ('group', 'customers', 'id')""",
            [condition],
        )
        query = semcat("join", "customers", "Notes").stdout
        assert [row[0] for row in database.run(query)] == [2]


def test_ids_and_decisions_follow_a_rename_but_not_a_replacement(semcat, database):
    def create(name, prefix):
        database.run(f"CREATE TABLE {name} (id integer, code varchar(9), tag varchar(9))")
        database.insert(name, [(n, f"{prefix}{n}", f"t{n % 9}") for n in range(400)])

    def decided():
        return semcat.rows(
            """SELECT column_id, table_name || '.' || column_name AS name FROM semcat.columns
               WHERE semantic_type = 'batch_code'"""
        )

    create("stock", "a")
    semcat("scan", database.url)
    semcat("review", "set", "stock.code", "batch_code")
    (first,) = decided()
    database.run("ALTER TABLE stock RENAME TO goods; DELETE FROM goods WHERE id < 50")
    semcat("scan")
    database.run("ALTER TABLE goods RENAME COLUMN code TO lot")
    semcat("scan")
    assert decided() == [first | {"name": "goods.lot"}]
    database.run("DROP TABLE goods")
    create("wares", "b")
    database.run("ALTER TABLE wares RENAME COLUMN code TO lot")
    semcat("scan")
    assert decided() == []


def test_a_dropped_column_is_not_taken_for_renamed(semcat, database):
    database.run("CREATE TABLE t (id integer, a varchar(9), b varchar(9))")
    database.insert("t", [(n, f"a{n}", f"b{n}") for n in range(50)])
    semcat("scan", database.url)
    database.run("ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMN c varchar(9) DEFAULT 'x'")
    semcat("scan")
    changes = "SELECT change FROM semcat.changes WHERE column_id IS NOT NULL ORDER BY 1"
    assert semcat.values(changes) == ["column added", "column dropped"]


@pytest.mark.parametrize("kind", ["duckdb", "mariadb"])
def test_comments_are_read(semcat, request, kind):
    database = request.getfixturevalue(kind)
    scripts = {
        "mariadb": "CREATE TABLE t (a int COMMENT 'Größe') COMMENT 'Things'",
        "duckdb": """CREATE TABLE t (a int); COMMENT ON TABLE t IS 'Things';
                     COMMENT ON COLUMN t.a IS 'Größe'""",
    }
    database.run(scripts[kind])
    semcat("scan", database.url)
    comments = "SELECT comment FROM semcat.tables UNION ALL SELECT comment FROM semcat.columns"
    assert sorted(semcat.values(comments)) == ["Größe", "Things"]


def test_a_broken_view_is_named_and_keeps_its_results(semcat, database):
    database.run("CREATE TABLE t (a int, b int); CREATE VIEW v AS SELECT a FROM t")
    semcat("scan", database.url)
    database.run("DROP TABLE t; CREATE TABLE u (c text)")
    assert f"{database.schema}.v: " in semcat("scan", exit_code=1).stderr
    assert semcat.values("SELECT table_name FROM semcat.columns ORDER BY 1") == ["u", "v"]
    semcat("scan", "--exclude", "*.v")


def test_a_deep_scan_finds_text_in_one_row_of_a_column_of_numbers(semcat, sqlite):
    sqlite.run(
        f"""CREATE TABLE readings (level integer);
            INSERT INTO readings SELECT n % 7 FROM {sqlite.numbers(60_000)};
            UPDATE readings SET level = '4111 1111 1111 1111' WHERE rowid = 43000"""
    )
    semcat("scan", sqlite.url, "--deep")
    found = semcat.rows("SELECT sensitivity, rows_checked FROM semcat.columns")
    assert found == [{"sensitivity": "personal", "rows_checked": 60_000}]


def test_a_deep_search_stays_due_while_its_table_cannot_be_read(semcat, catalog, sqlite):
    sqlite.run(f"CREATE TABLE t AS SELECT 'ok' AS note FROM {sqlite.numbers(12_000)}")
    semcat("scan", sqlite.url, "--deep", "--enqueue")
    Path(sqlite.url).rename(away := Path(f"{sqlite.url}.away"))
    with writing(catalog, "scan") as run:
        table_job.analyse(catalog, run, semcat.values("SELECT table_id FROM semcat.tables"), "cpu")
    assert run.failures
    away.rename(sqlite.url)
    semcat("scan")
    assert semcat.values("SELECT rows_checked FROM semcat.columns") == [12_000]


@pytest.mark.parametrize("kind", ["duckdb", "mariadb"])
def test_a_join_runs_across_collations_and_in_a_schema_named_as_its_file(semcat, request, kind):
    database = request.getfixturevalue(kind)
    schema, collation = {
        "duckdb": ("shop.shop", ""),
        "mariadb": (database.schema, "COLLATE utf8mb4_unicode_ci"),
    }[kind]
    database.run(
        f"""CREATE SCHEMA IF NOT EXISTS {schema};
            CREATE TABLE {schema}.land (land_code varchar(4) {collation} PRIMARY KEY, name text);
            CREATE TABLE {schema}.site (id integer PRIMARY KEY, land_code varchar(4))"""
    )
    database.insert(f"{schema}.land", [(f"L{n}", f"Land {n}") for n in range(30)])
    database.insert(f"{schema}.site", [(n, f"L{n % 30}") for n in range(90)])
    semcat("scan", database.url)
    assert len(database.run(semcat("join", "site", "land").stdout)) == 90


def test_a_folder_names_the_databases_in_it(semcat, sqlite):
    sqlite.run("CREATE TABLE t (a)")
    folder = Path(sqlite.url).parent
    assert f"{sqlite.url} looks like a database" in semcat("scan", folder, exit_code=1).stderr
    (folder / "people.csv").write_text("name\nAnna\n")
    assert f"{sqlite.url} looks like a database" in semcat("scan", folder).stderr


def test_a_worker_reads_a_source_with_the_url_from_its_environment(semcat, mariadb, monkeypatch):
    mariadb.run(
        f"""CREATE TABLE t (email text); INSERT INTO t VALUES ('a@example.com');
            CREATE USER {mariadb.schema} IDENTIFIED BY 'p@ss€w0rd';
            GRANT SELECT ON t TO {mariadb.schema}"""
    )
    url = mariadb.url.replace("root@", f"{mariadb.schema}:p%40ss€w0rd@")
    assert "SEMCAT_URL_MY_SHOP" in semcat("scan", url, "--name", "my shop", "--enqueue").stderr
    assert "w0rd" not in str(semcat.rows("SELECT * FROM semcat.sources"))
    with semcat.start("scan") as without:
        assert "Access denied" in without.communicate()[1]
    monkeypatch.setenv("SEMCAT_URL_MY_SHOP", url)
    with semcat.start("worker", "--drain") as worker:
        assert "w0rd" not in worker.communicate()[1]
    assert semcat.values("SELECT row_count FROM semcat.tables") == [1]
