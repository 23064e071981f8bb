import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from psycopg import sql

from semcat.errors import SemcatError
from semcat.ingest.postgres import listing, sampling


def read(connection, name):
    (table,) = (t for t in listing.list_tables(connection) if t.table_name == name)
    return sampling.read(connection, table)


def test_large_table_is_sampled_the_same_way_twice_from_end_to_end(live):
    live.execute(
        """CREATE TABLE big AS SELECT n, CASE WHEN n % 1000 = 0 THEN 'rare' || n END AS rare
           FROM generate_series(1, 600000) n; ANALYZE big"""
    )
    reading = read(live, "big")
    numbers, rare = reading.sample.columns
    assert {int(n) // 60_001 for n in numbers.values} == set(range(10))
    assert len(numbers.values) == 200
    assert len(rare.present) >= 20
    assert reading.is_estimate
    assert reading.row_count == pytest.approx(600_000, rel=0.05)
    assert read(live, "big").digest == reading.digest


def test_table_of_mostly_empty_pages_still_fills_its_sample(live):
    live.execute(
        """CREATE TABLE thin AS SELECT n, repeat('x', 1000) FROM generate_series(1, 20000) n;
           DELETE FROM thin WHERE n % 80 <> 0"""
    )
    assert len(read(live, "thin").sample.columns[0].values) == 200


def test_partitioned_table_is_one_entry_with_its_partitions_rows_and_keys(live):
    live.execute("CREATE TABLE shop (id int PRIMARY KEY); INSERT INTO shop VALUES (1)")
    live.execute("CREATE TABLE sales (day int, shop int, note text) PARTITION BY LIST (day)")
    for day in range(100):
        live.execute(f"CREATE TABLE sales_{day} PARTITION OF sales FOR VALUES IN ({day})")
    live.execute(
        """ALTER TABLE sales_3 ADD FOREIGN KEY (shop) REFERENCES shop;
           INSERT INTO sales SELECT n % 100, 1, repeat('x', 500) FROM generate_series(1, 8000) n"""
    )
    sales, shop = listing.list_tables(live)
    assert [(key["table"], key["keys"]) for key in sales.foreign_keys] == [("shop", ["id"])]
    assert shop.columns[0].primary_key
    assert shop.columns[0].is_unique
    assert len(sampling.read(live, sales).sample.columns[0].distinct) > 50


def test_every_kind_of_value_is_read_as_text_and_long_ones_are_cut(live):
    live.execute(
        """CREATE EXTENSION vector; CREATE TYPE mood AS ENUM ('calm'); CREATE TYPE pair AS (a int);
           CREATE DOMAIN small AS int; CREATE DOMAIN smaller AS small;
           CREATE TABLE odd AS SELECT '{"a": 1}'::json AS j, ARRAY[1, 2] AS a, 'calm'::mood AS e,
             3::smaller AS d, int4range(1, 3) AS r, '\\x01'::bytea AS b, '[1,2]'::vector AS v,
             ROW(1)::pair AS p, point(1, 2) AS g, repeat('é', 100000) AS long"""
    )
    columns = read(live, "odd").sample.columns
    cells = ['{"a": 1}', "{1,2}", "calm", "3", "[1,3)", "\\x01", "[1,2]", "(1)", "(1,2)", "é" * 256]
    assert [column.values[0] for column in columns] == cells
    assert [column.data_type for column in columns[2:4]] == ["text", "integer"]


names = st.text("aB_.\"'%\n \\{}$;-é😀", min_size=1, max_size=8) | st.sampled_from(
    ["select", "%s", "%(x)s", "seen", "draw", "c0", "pool"]
)


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(names, names, st.lists(names, min_size=1, max_size=3, unique=True))
def test_any_name_is_listed_and_read(live, schema, table, columns):
    schema_name = sql.Identifier(schema)
    values = sql.SQL(", ").join(sql.SQL("'v' AS {}").format(sql.Identifier(c)) for c in columns)
    create = sql.SQL("CREATE SCHEMA {}; CREATE TABLE {} AS SELECT {}")
    live.execute(create.format(schema_name, sql.Identifier(schema, table), values))
    sample = read(live, table).sample
    live.execute(sql.SQL("DROP SCHEMA {} CASCADE").format(schema_name))
    assert [(c.name, c.values) for c in sample.columns] == [(c, ("v",)) for c in columns]


def test_view_that_writes_is_stopped(live):
    live.execute("""CREATE SEQUENCE counter; CREATE VIEW sneaky AS SELECT nextval('counter')""")
    with pytest.raises(SemcatError, match="read only"):
        read(live, "sneaky")
