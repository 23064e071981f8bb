"""The contract of the source protocol. A new kind of source adds its way to store tables."""

from dataclasses import replace

import pytest
from psycopg import sql

from semcat.catalog.store import sources
from semcat.errors import SemcatError
from semcat.inference.samples import SAMPLE_ROWS
from semcat.ingest import kinds

ROWS = 1000


def rows(name, count=ROWS):
    """Each customer has an order, and as many orders name a customer who is not there."""
    last = {"customers": count, "orders": 2 * count}[name]
    return [(n, f"secret {name} {n}") for n in range(1, last + 1)]


def ids(table):
    return table, table.columns[:1]


@pytest.fixture
def postgres(live):
    def store(name, cells):
        table = sql.Identifier(name)
        live.execute(
            sql.SQL("CREATE TABLE IF NOT EXISTS {0} (id int, note text); TRUNCATE {0}").format(
                table
            )
        )
        with live.cursor().copy(sql.SQL("COPY {} FROM STDIN").format(table)) as copy:
            for row in cells:
                copy.write_row(row)
        return live.url

    return store


@pytest.fixture
def files(folder):
    def store(name, cells):
        return str(folder({f"{name}.csv": "id,note\n" + "".join(f"{n},{c}\n" for n, c in cells)}))

    return store


@pytest.fixture
def other(request):
    database = request.getfixturevalue(request.node.callspec.params["store"])

    def store(name, cells):
        database.run(f"CREATE TABLE IF NOT EXISTS {name} (id int, note text); DELETE FROM {name}")
        database.insert(name, cells)
        return database.url

    return store


@pytest.fixture(params=["postgres", "files", "sqlite", "duckdb", "mariadb", "unlisted"])
def store(request):
    return request.getfixturevalue(request.param if request.param in kinds.READERS else "other")


@pytest.fixture
def argument(store):
    store("customers", rows("customers"))
    return store("orders", rows("orders"))


@pytest.fixture
def reader(semcat, catalog, argument):
    """Of a source that has been listed, and loaded if its kind needs that."""
    semcat("scan", argument, "--enqueue")
    (source,) = sources.known(catalog)
    with kinds.open_source(source, catalog) as reader:
        yield reader


def test_its_own_kind_takes_an_argument_and_finds_the_same_place_again(argument, request):
    found = kinds.locate(argument)
    assert found.kind == request.node.callspec.params["store"].replace("mariadb", "mysql")
    assert found.name
    assert kinds.is_same_place(found, kinds.locate(found.location))


def test_a_fingerprint_changes_with_the_rows(reader, store, request):
    def fingerprints():
        listing = reader.list()
        assert not listing.failures
        return {table.table_name: reader.fingerprint(table) for table in listing.tables}

    before = fingerprints()
    assert sorted(before) == ["customers", "orders"]
    # Any write to a server changes its tables' fingerprints, and autovacuum writes when it likes.
    is_steady = any(fingerprints() == (before := fingerprints()) for _ in range(5))
    assert is_steady == (request.node.callspec.params["store"] not in ("mariadb", "unlisted"))
    store("orders", rows("orders")[1:])
    assert fingerprints()["orders"] != before["orders"]


def test_a_sample_is_bounded_seeded_and_from_all_over(reader, catalog):
    customers, _ = sources.tables(catalog)
    sampled = reader.sample(customers)
    ids, notes = sampled.sample.columns
    assert (ids.name, len(ids.values), sampled.row_count) == ("id", SAMPLE_ROWS, ROWS)
    assert {(int(n) - 1) * 10 // ROWS for n in ids.values} == set(range(10))
    assert notes.values == tuple(f"secret customers {n}" for n in ids.values)
    assert reader.sample(customers).digest == sampled.digest


def test_rows_are_all_or_a_seeded_draw_from_all_over(reader, catalog):
    customers, _ = sources.tables(catalog)

    def read(most):
        batches = reader.rows(customers, customers.columns, most)
        return [row for batch in batches for row in zip(*batch, strict=True)]

    expected = {(str(n), f"secret customers {n}") for n in range(1, ROWS + 1)}
    every, some = read(None), read(300)
    assert (len(every), set(every)) == (ROWS, expected)
    assert len(some) == len(expected.intersection(some)) == 300
    assert {(int(n) - 1) * 10 // ROWS for n, _ in some} == set(range(10))
    assert read(300) == some


def test_a_probe_counts_the_values_that_a_key_has(reader, catalog):
    customers, orders = sources.tables(catalog)
    inside = reader.probe_values(ids(customers), ids(orders))
    half = reader.probe_values(ids(orders), ids(customers))
    assert inside.found == inside.tried >= 100
    assert half.found / half.tried == pytest.approx(0.5, abs=0.1)


def test_a_probe_finds_rows_by_some_columns_and_compares_the_rest(reader, catalog):
    customers, orders = sources.tables(catalog)
    half = reader.probe_rows((orders, orders.columns), (customers, customers.columns), sought=1)
    assert half == (2 * ROWS, ROWS, 0, 0, [0], 1, True)
    assert reader.probe_rows(
        (orders, orders.columns), (orders, orders.columns), sought=2
    ).is_all_equal


def test_a_table_that_has_gone_is_an_error_of_ours_and_the_reader_goes_on(reader, catalog):
    customers, orders = sources.tables(catalog)
    gone = replace(orders, relation_name="gone")
    with pytest.raises(SemcatError):
        reader.sample(gone)
    with pytest.raises(SemcatError):
        next(reader.rows(gone, gone.columns, 10))
    with pytest.raises(SemcatError):
        reader.probe_values(ids(gone), ids(customers))
    assert reader.sample(orders).row_count == 2 * ROWS
    assert reader.check()
