"""Tables with many partitions or children are read under a bounded number of locks."""

from contextlib import contextmanager

import pytest

from semcat.catalog.connection import connect, one
from semcat.errors import SemcatError
from semcat.ingest.postgres import connections, listing, pools, probing, sampling

DAYS = 120
TREES = {
    "range": ("PARTITION BY RANGE (day)", "PARTITION OF sales FOR VALUES FROM ({0}) TO ({0} + 1)"),
    "list": ("PARTITION BY LIST (day)", "PARTITION OF sales FOR VALUES IN ({0})"),
    "hash": (
        "PARTITION BY HASH (day)",
        f"PARTITION OF sales FOR VALUES WITH (MODULUS {DAYS}, REMAINDER {{0}})",
    ),
    "inherits": ("", "() INHERITS (sales)"),
}


@pytest.fixture
def held(monkeypatch):
    """How many of users' relations each reading transaction had locked by its end."""
    counts = []

    @contextmanager
    def counting(connection, *seconds):
        with connections.reading(connection, *seconds):
            yield
            query = """SELECT count(*) FROM pg_locks
                       WHERE pid = pg_backend_pid() AND relation >= 16384"""
            counts.append(one(connection, query))

    monkeypatch.setattr(pools, "_MOST_LOCKS", 40)
    monkeypatch.setattr(pools, "_LOCK_TABLE", "SELECT 300")
    monkeypatch.setattr(sampling, "reading", counting)
    monkeypatch.setattr(probing, "reading", counting)
    return counts


def make(live, kind):
    """The second half of the days has nine tenths of the 12,000 rows."""
    how, child = TREES[kind]
    live.execute(f"CREATE UNLOGGED TABLE shops AS SELECT generate_series(1, {DAYS}) AS id")
    live.execute(f"CREATE TABLE sales (day int, note char(200)) {how}")
    for day in range(DAYS):
        live.execute(f"CREATE TABLE sales_{day:03} {child.format(day)}")
    for day in range(DAYS):
        into = f"sales_{day:03}" if kind == "inherits" else "sales"
        rows = 20 if day < DAYS / 2 else 180
        live.execute(f"INSERT INTO {into} SELECT {day}, 'x' FROM generate_series(1, {rows})")
    return {table.table_name: table for table in listing.list_tables(live)}


@pytest.mark.parametrize("kind", TREES)
def test_sample_is_spread_and_counted_with_or_without_rights_on_the_parts(
    live, new_role, held, kind
):
    tables = make(live, kind)
    sales, shops = tables["sales"], tables["shops"]
    url, role = new_role(live.url)
    live.execute(f"GRANT SELECT ON sales, shops TO {role}")
    with connect(url) as parent_only:
        if kind in ("hash", "inherits"):
            with pytest.raises(SemcatError, match="Grant SELECT on its partitions"):
                sampling.read(parent_only, sales)
        for connection in (live,) if kind in ("hash", "inherits") else (live, parent_only):
            reading = sampling.read(connection, sales)
            days = [int(day) for day in reading.sample.columns[0].values]
            assert len(days) == 200
            assert {day // 30 for day in days} == {0, 1, 2, 3}
            assert sum(day >= DAYS / 2 for day in days) == pytest.approx(180, abs=15)
            assert reading.is_estimate
            assert reading.row_count == pytest.approx(12_000, rel=0.15)
            assert sampling.read(connection, sales).digest == reading.digest
            overlap = probing.values(connection, sales, sales.columns[:1], shops, shops.columns[:1])
            assert overlap.found >= overlap.tried > 16
            assert probing.values(
                connection, shops, shops.columns[:1], sales, sales.columns[:1]
            ).found
    assert 16 < max(held) <= 42


def test_policy_on_the_parent_holds_and_a_view_over_it_all_is_refused(live, new_role, held):
    sales = make(live, "range")["sales"]
    url, role = new_role(live.url)
    live.execute(
        f"""ALTER TABLE sales ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON sales USING (day > 99);
            CREATE VIEW inner_view AS TABLE sales; CREATE VIEW outer_view AS TABLE inner_view;
            GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}"""
    )
    with connect(url) as connection:
        reading = sampling.read(connection, sales)
        assert min(map(int, reading.sample.columns[0].values)) > 99
        assert reading.row_count is None
        with pytest.raises(SemcatError, match="would lock 123 tables"):
            sampling.read(connection, listing.list_tables(connection)[1])
