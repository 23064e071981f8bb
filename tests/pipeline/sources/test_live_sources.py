"""Sources that hide rows, hold long or odd cells, are slow, or freeze."""

import select
import socket
import threading
from contextlib import suppress

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from semcat.catalog.connection import connect
from semcat.ingest.postgres import connections, listing, reader, sampling
from semcat.pipeline.stages import batches

PARTS = """
    CREATE TABLE parts (id int PRIMARY KEY, shelf text, colour text);
    INSERT INTO parts SELECT n, 'top', 'red' FROM generate_series(1, 30) n;"""


def found(semcat, column="colour"):
    rows = semcat.rows(
        f"""SELECT t.table_name, sensitivity, row_count FROM columns JOIN tables t USING (table_id)
            WHERE column_name = '{column}'"""
    )
    return {row["table_name"]: (row["sensitivity"], row["row_count"]) for row in rows}


def evidence(semcat, table, column="colour"):
    where = f"(table_name, column_name) = ('{table}', '{column}')"
    return semcat.values(f"SELECT evidence FROM columns WHERE {where}")[0]


def test_rows_that_a_policy_may_hide_leave_no_count_and_nothing_safe(semcat, live, new_role):
    (url, role), (_, owner) = new_role(live.url), new_role(live.url)
    live.execute(PARTS)
    policies = {
        "some": "USING (id < 4)",
        "everything": "USING (true)",
        "forced": "USING (id < 4)",
        "owned": "USING (id < 4)",
        "restricted": "AS RESTRICTIVE USING (id < 4); CREATE POLICY q ON restricted USING (true)",
        "others": f"TO {owner} USING (true)",
    }
    for name, policy in policies.items():
        live.execute(
            f"""CREATE TABLE "{name}" AS TABLE parts; CREATE POLICY p ON "{name}" {policy};
                ALTER TABLE "{name}" ENABLE ROW LEVEL SECURITY"""
        )
    live.execute(
        f"""ALTER TABLE owned OWNER TO {role};
            ALTER TABLE forced OWNER TO {role}, FORCE ROW LEVEL SECURITY;
            CREATE VIEW as_superuser AS TABLE "some";
            CREATE VIEW as_invoker WITH (security_invoker) AS TABLE "some";
            CREATE VIEW as_owner AS TABLE "some"; ALTER VIEW as_owner OWNER TO {owner};
            CREATE FUNCTION f() RETURNS SETOF "some" LANGUAGE plpgsql
              AS 'BEGIN RETURN QUERY TABLE "some"; END';
            CREATE VIEW by_function AS SELECT * FROM f();
            CREATE TABLE alarming AS SELECT 'ann@example.com' AS colour;
            ALTER TABLE alarming ENABLE ROW LEVEL SECURITY;
            CREATE POLICY p ON alarming USING (colour > '');
            GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}, {owner}"""
    )
    semcat("scan", url)
    whole = dict.fromkeys(["parts", "everything", "owned", "as_superuser"], ("none", 30))
    hidden = ["some", "forced", "restricted", "others", "as_invoker", "as_owner", "by_function"]
    assert found(semcat) == whole | dict.fromkeys(hidden, (None, None)) | {
        "alarming": ("personal", None)
    }
    assert "row security" in evidence(semcat, "as_owner")


def test_none_outlasts_a_failed_read_but_not_a_policy_that_takes_effect(semcat, live, new_role):
    url, role = new_role(live.url)
    live.execute(f"{PARTS} GRANT SELECT ON parts TO {role}")
    for change, exit_code, sensitivity in (
        ("CREATE POLICY p ON parts USING (id > 0)", 0, "none"),
        (f"REVOKE SELECT ON parts FROM {role}", 1, "none"),
        (f"GRANT SELECT ON parts TO {role}", 0, "none"),
        ("ALTER TABLE parts ENABLE ROW LEVEL SECURITY", 0, None),
    ):
        live.execute(change)
        semcat("scan", url, exit_code=exit_code)
        assert found(semcat)["parts"][0] == sensitivity


def test_hidden_rows_neither_make_a_key_nor_break_a_reference(semcat, live, new_role):
    url, role = new_role(live.url)
    live.execute(
        f"""CREATE TABLE customers (id int PRIMARY KEY, region_code text);
            INSERT INTO customers SELECT n, 'RG-' || n % 20 FROM generate_series(1, 100) n;
            CREATE TABLE orders AS SELECT n AS id, n % 100 + 1 AS customer_id,
              'RG-' || n % 9 + 1 AS region_code FROM generate_series(1, 150) n;
            ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
            CREATE POLICY p ON customers USING (id <= 12);
            GRANT SELECT ON customers, orders TO {role}"""
    )
    semcat("scan", url)
    assert semcat.values("SELECT from_column || ' ' || to_table FROM relationships") == [
        "customer_id customers"
    ]


def test_view_is_safe_only_if_all_its_rows_were_drawn_from(semcat, live):
    for name, rows in (("short", 100), ("middling", 20_000), ("endless", 10**12)):
        live.execute(
            f"""CREATE VIEW {name} AS
                SELECT CASE WHEN n > 6000 AND n < {rows} / 2 AND {rows} < 50000
                            THEN 'Write to a' || n || '@example.com' ELSE 'Red' END AS colour
                FROM (SELECT generate_series(1, {rows}) AS n) s"""
        )
    semcat("scan", live.url)
    assert found(semcat) == {
        "short": ("none", 100),
        "middling": ("personal", 20_000),
        "endless": (None, None),
    }
    assert "the view's first" in evidence(semcat, "endless")


def test_long_cells_are_searched_whole_or_not_called_safe(semcat, live, folder):
    words = "repeat('plain words ', {})".format
    late = f"{words(250)} || 'ann@example.com'"
    cells = {
        "harmless": words(90),
        "late": f"CASE WHEN n = 7 THEN {late} ELSE 'plain words' END",
        "dated": f"'2024-01-01 ' || {late}",
        "listed": f"ARRAY[{words(250)}, 'ann@example.com']",
        "nested": f"jsonb_build_object('a', {words(250)}, 'password', 'hunter22')",
        "one_long": f"CASE WHEN n = 7 THEN {words(8000)} ELSE 'plain words' END",
        "too_long": f"CASE WHEN n = 7 THEN {words(9000)} ELSE 'plain words' END",
        "too_many": words(6000),
        "reference": "'plain words &#' || repeat('1', 5000)",
        "blobs": "ARRAY['ann@example.com'::bytea]",
    }
    for name, cell in cells.items():
        live.execute(
            f"CREATE TABLE {name} AS SELECT {cell} AS colour FROM generate_series(1, 60) n"
        )
    live.execute(
        f"""CREATE TABLE sparse AS SELECT CASE WHEN n = 4000 THEN {late} END AS colour
            FROM generate_series(1, 5000) n"""
    )
    file = folder(
        {"loaded.csv": f"id,colour\n1,plain words\n2,{'plain words ' * 250}a@example.com\n"}
    )
    semcat("scan", live.url, file)
    assert {name: level for name, (level, _) in found(semcat).items()} == {
        **dict.fromkeys(["harmless", "one_long", "too_many", "reference"], "none"),
        **dict.fromkeys(["late", "dated", "listed", "sparse", "loaded"], "personal"),
        **dict.fromkeys(["too_long", "blobs"]),
        "nested": "secret",
    }
    assert "only to character 100,000" in evidence(semcat, "too_long")


@pytest.mark.parametrize(
    ("encoding", "odd", "shown"),
    [("SQL_ASCII", b"\xe9", "é"), ("WIN1252", b"\x81", "\ufffd"), ("LATIN1", b"\xe9", "é")],
)
def test_odd_bytes_in_cells_names_and_comments_are_read(semcat, server, encoding, odd, shown):
    with connect(server) as admin:
        admin.execute(
            f"""CREATE DATABASE "{encoding}" TEMPLATE template0 ENCODING '{encoding}'
                LOCALE_PROVIDER libc LOCALE 'C'"""
        )
    url = make_conninfo(server, dbname=encoding)
    letter = "é".encode("utf-8" if encoding == "SQL_ASCII" else "latin-1")
    with connect(url) as live:
        live.execute(f"SET client_encoding = '{encoding}'")
        live.execute(
            b"""CREATE TABLE "caf?" ("cl?" int PRIMARY KEY, colour text, long text);
                INSERT INTO "caf?" SELECT n, 'Ren? at r' || n || '@example.com',
                  repeat('x', 255) || repeat('!', 900) FROM generate_series(1, 50) n;
                CREATE TABLE visits AS SELECT "cl?" AS id FROM "caf?";
                ALTER TABLE visits ADD FOREIGN KEY (id) REFERENCES "caf?";
                COMMENT ON TABLE "caf?" IS 'd?j!'""".replace(b"?", odd).replace(b"!", letter)
        )
    semcat("scan", url)
    assert found(semcat) == {f"caf{shown}": ("personal", 50)}
    assert semcat.values("SELECT max(comment) FROM tables") == [f"d{shown}jé"]
    assert semcat.values("SELECT to_column FROM relationships") == [f"cl{shown}"]
    with connections.connect_to_source(url) as live:
        long = sampling.read(live, listing.list_tables(live)[0]).sample.columns[2]
    assert long.distinct == ("x" * 255 + "é",)


def test_slow_view_is_left_alone_until_it_changes(semcat, live, monkeypatch):
    monkeypatch.setattr(sampling, "_VIEW_SECONDS", 0.5)
    tried, read = [], sampling.read
    monkeypatch.setattr(sampling, "read", lambda c, t: tried.append(t.table_name) or read(c, t))
    live.execute(
        """CREATE TABLE pause AS SELECT 60 AS seconds;
           CREATE FUNCTION nap() RETURNS text RETURN (SELECT 'ok' || pg_sleep(seconds) FROM pause);
           CREATE VIEW slow AS SELECT nap() AS colour"""
    )

    def scan(change, *options, exit_code=1):
        live.execute(change)
        tried.clear()
        output = semcat("scan", live.url, *options, exit_code=exit_code).stderr
        assert output.count("public.slow: reading it took too long") == exit_code
        return "slow" in tried

    assert scan("SELECT")
    assert not scan("UPDATE pause SET seconds = 50")
    assert found(semcat) == {"slow": (None, None)}
    assert "--full" in semcat.values("SELECT max(error) FROM tables")[0]
    assert scan("ALTER FUNCTION nap STABLE")
    assert scan("UPDATE pause SET seconds = 0", "--full", exit_code=0)
    assert scan("UPDATE pause SET seconds = 0.001", exit_code=0)
    assert found(semcat) == {"slow": ("none", 1)}


@pytest.fixture
def proxy(live, monkeypatch):
    """Reaches `live` at its `url`, and stops forwarding at a query that holds its `trigger`."""
    target = conninfo_to_dict(live.url)
    monkeypatch.setattr(
        connections._SourceConnection, "patience", property(lambda _: 2, lambda *_: None)
    )
    state = threading.Event()
    state.frozen = 0

    def forward(client):
        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            server.connect(f"{target['host']}/.s.PGSQL.{target['port']}")
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(1 << 16):
                if ready is client and state.trigger in data:
                    state.frozen += 1
                    state.wait()
                    return
                (server if ready is client else client).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=forward, args=listener.accept()[:1], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        state.url = make_conninfo(live.url, host="127.0.0.1", port=listener.getsockname()[1])
        threading.Thread(target=accept, daemon=True).start()
        yield state
        state.set()


def test_frozen_connection_fails_one_table_or_one_listing(semcat, live, proxy):
    live.execute(f"{PARTS} CREATE TABLE frozen AS TABLE parts")
    proxy.trigger = b'"frozen"'
    assert "frozen: the server did not answer" in semcat("scan", proxy.url, exit_code=1).stderr
    assert found(semcat) == {"frozen": (None, None), "parts": ("none", 30)}
    proxy.trigger = b"foreign_keys"
    assert "did not answer" in semcat("scan", exit_code=1).stderr


def test_frozen_server_is_waited_for_only_so_long(semcat, live, proxy, monkeypatch):
    monkeypatch.setattr(reader, "_MOST_SECONDS_UNANSWERED", 1)
    monkeypatch.setattr(batches, "TABLES_PER_BATCH", 3)
    for number in range(12):
        live.execute(f"CREATE TABLE t{number} AS SELECT 1 AS n")
    proxy.trigger = b"relhassubclass"
    assert "stopped answering" in semcat("scan", proxy.url, exit_code=1).stderr
    assert proxy.frozen <= 2
    proxy.trigger = b"no query has this"
    semcat("scan")
    assert semcat.values("SELECT sum(row_count)::int FROM tables") == [12]
