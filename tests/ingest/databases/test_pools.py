"""Large tables: samples are spread and bounded, and probes find what is there."""

from collections import Counter

import pytest

from semcat.ingest.databases import pools, session
from semcat.ingest.source import Overloaded

ROWS = 60_000
KEYS = {
    "dense": ("bigint PRIMARY KEY", "n"),
    "with a far outlier": ("bigint PRIMARY KEY", "CASE n WHEN 9 THEN 9000000000000000 ELSE n END"),
    "with a thin, long tail": (
        "bigint PRIMARY KEY",
        "CASE WHEN n > 59500 THEN n * 1000000 ELSE n END",
    ),
    "half dense": (
        "bigint PRIMARY KEY",
        "CASE WHEN n > 30000 THEN n * n ELSE n END",
    ),
    "text": ("varchar(20) PRIMARY KEY", "'k' || n"),
    "none": ("bigint", "n"),
}


def create(database, key="dense", name="t", rows=ROWS):
    declared, value = KEYS[key]
    declared = declared.replace("bigint", "integer") if database.kind == "sqlite" else declared
    database.run(
        f"""CREATE TABLE {name} (id {declared}, n integer, rare varchar(9));
            INSERT INTO {name}
            SELECT {value}, n, CASE WHEN n % 400 = 7 THEN 'r' || n END
            FROM {database.numbers(rows)}"""
    )


def cells(batches):
    return [cell for batch in batches for cell in batch[0]]


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("duckdb", "dense"),  # whose samples do not go by key
        *(("sqlite", key) for key in KEYS),
        *(("mariadb", key) for key in ("with a thin, long tail", "text", "none")),
    ],
)
def test_a_large_table_is_drawn_from_all_over_and_read_whole_on_request(opened, request, kind, key):
    database = request.getfixturevalue(kind)
    create(database, key)
    reader, tables = opened(database.url)
    sampled, table = reader.sample(tables["t"]), tables["t"]
    _, n, rare = sampled.sample.columns
    assert sampled.row_count == pytest.approx(ROWS, rel=0.02)
    assert len(rare.extra) > 10
    assert not n.unread
    tenths = Counter(
        (int(v) - 1) * 10 // ROWS for v in cells(reader.rows(table, table.columns[1:2], 5000))
    )
    assert (tenths.total(), len(tenths)) == (5000, 10)
    assert min(tenths.values()) > 350
    again, _ = opened(database.url)
    assert again.sample(table).digest == sampled.digest
    every = cells(again.rows(table, table.columns[1:2], None))
    assert sorted(map(int, every)) == list(range(1, ROWS + 1))


@pytest.mark.parametrize("key", ["dense", "none"])
@pytest.mark.parametrize("scanned", [20_000, pools.SCANNED_ROWS])
def test_probes_of_a_large_table(opened, database, monkeypatch, key, scanned):
    monkeypatch.setattr("semcat.ingest.databases.probing.SCANNED_ROWS", scanned)
    monkeypatch.setattr("semcat.ingest.databases.probing._SCANNED_POOL", 30_000)
    create(database, key)
    database.run(
        f"""CREATE TABLE o (t_id varchar(9), n integer); INSERT INTO o VALUES ('n/a', 0);
            INSERT INTO o SELECT '0' || (n * 60), n * 60 FROM {database.numbers(2000)}"""
    )
    reader, tables = opened(database.url)
    ours, theirs = tables["o"], tables["t"]
    values = reader.probe_values((ours, ours.columns[:1]), (theirs, theirs.columns[:1]))
    rows = reader.probe_rows((ours, ours.columns), (theirs, theirs.columns[:2]), 1)
    assert (values.seen == 1) == (key == "dense" or scanned > ROWS)
    for overlap in (values, rows):
        assert overlap.found / overlap.tried / overlap.seen == pytest.approx(0.5, abs=0.12)
    assert rows.equal == rows.found
    assert not rows.is_whole


def test_what_cannot_be_drawn_from_all_over_says_so(opened, mariadb, monkeypatch):
    monkeypatch.setattr(pools, "SCANNED_ROWS", 30_000)
    create(mariadb, "none")
    mariadb.run("CREATE VIEW v AS SELECT * FROM t")
    reader, tables = opened(mariadb.url)
    for name, rows in (("t", "30,000"), ("v", "50,000")):
        column = reader.sample(tables[name]).sample.columns[0]
        assert column.unread == f"only its first {rows} rows were drawn from"


def test_long_cells_are_read_whole_in_bounded_memory(opened, database, monkeypatch):
    database.run(
        f"""CREATE TABLE t (id integer PRIMARY KEY, body text);
            INSERT INTO t SELECT n, '{"x" * 999}' || n FROM {database.numbers(3000)}"""
    )
    monkeypatch.setattr(session, "_MOST_CHARACTERS", 1_000_000)
    reader, tables = opened(database.url)
    table = tables["t"]
    assert {len(cell) for cell in reader.sample(table).sample.columns[1].values} == {256}
    with pytest.raises(Overloaded, match="characters"):
        cells(reader.rows(table, table.columns[1:], 10_000))
    assert {int(c[999:]) for c in cells(reader.rows(table, table.columns[1:], None))} == {
        *range(1, 3001)
    }


def test_sqlite_tables_with_no_rowid_of_their_own(opened, sqlite):
    sqlite.run(
        f"""CREATE TABLE a (n integer, m integer, PRIMARY KEY (n, m)) WITHOUT ROWID;
            CREATE TABLE b (n integer, rowid text);
            INSERT INTO a SELECT n / 3, n % 3 FROM {sqlite.numbers(ROWS)};
            INSERT INTO b SELECT n / 3, 'x' FROM {sqlite.numbers(ROWS)}"""
    )
    reader, tables = opened(sqlite.url)
    for table in tables.values():
        sampled = reader.sample(table)
        assert {int(n) * 30 // (ROWS + 1) for n in sampled.sample.columns[0].values} == {*range(10)}
        assert sampled.row_count == pytest.approx(ROWS, rel=0.05)


def test_a_warehouse_that_bills_is_read_only_where_asked_and_never_counted(
    semcat, unlisted, monkeypatch
):
    unlisted.run(
        "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (a_id int); INSERT INTO a VALUES (1)"
    )
    queries, fetch = [], session.Session.fetch
    monkeypatch.setattr(
        session.Session,
        "fetch",
        lambda self, own: queries.extend(map(str, own)) or fetch(self, own),
    )
    url = unlisted.url.replace("unlisted", "bigquery")
    assert "bills by the bytes" in semcat("scan", url).stderr
    assert not queries
    semcat("scan", url, "--include", "public.a")
    semcat("scan")
    (only,) = queries
    assert "LIMIT" in only
    assert semcat.values("SELECT row_count FROM semcat.tables ORDER BY table_name") == [1, None]
