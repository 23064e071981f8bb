import shutil
from pathlib import Path

import psycopg
import pytest

from semcat.catalog.access import roles
from semcat.catalog.connection import connect
from semcat.pipeline.stages import catalog_job, refresh

EXAMPLES = Path(__file__).parents[3] / "examples"
HOSPITALS = """
    CREATE TABLE {0} (hospital_name text, city text, beds {1});
    INSERT INTO {0} VALUES ('Mercy General Hospital', 'Boston', '120'),
      ('Saint Luke Medical Center', 'Denver', '340'), ('Riverside Hospital', 'Austin', '85')"""
BEDS = "SELECT beds FROM semcat_entities.hospital ORDER BY beds"


@pytest.fixture
def owner(semcat):
    """A connection to a catalog that lives beside a table of hospitals."""
    with connect(semcat.url) as connection:
        connection.execute(HOSPITALS.format("hospitals", "integer"))
        semcat("scan", semcat.url)
        yield connection


def values(connection, query):
    return [row[0] for row in connection.execute(query)]


def test_a_view_has_the_rows_of_its_type_and_subtypes(examples):
    assert examples.rows(
        """SELECT source_table, count(name) AS names, count(city) AS cities
           FROM semcat_entities.hospital GROUP BY 1 ORDER BY 2"""
    ) == examples.rows(
        """SELECT table_name AS source_table, row_count AS names, row_count AS cities
           FROM semcat.tables_of('Hospital') ORDER BY 2"""
    )
    views = examples.rows(
        """SELECT v.relation, (SELECT sum(row_count) FROM semcat.entity_tables t
                               WHERE t.view_name = v.view_name AND is_member) AS rows
           FROM semcat.entity_views v"""
    )
    assert len(views) == examples.values("SELECT count(*) FROM semcat.taxonomy")[0] > 10
    assert examples.values(
        "SELECT table_name FROM semcat.entity_tables WHERE NOT is_member ORDER BY 1"
    ) == ["order_lines"]
    counts = " UNION ALL ".join(f"SELECT count(*) FROM {view['relation']}" for view in views)
    assert examples.values(counts) == [view["rows"] for view in views]
    assert examples.values("SELECT DISTINCT pg_typeof(beds) FROM semcat_entities.hospital") == [
        "bigint"
    ]


def test_the_owner_can_alter_and_drop_a_member(owner):
    owner.execute("ALTER TABLE hospitals ALTER beds TYPE text, DROP city")
    owner.execute("UPDATE hospitals SET beds = 'many' WHERE beds = '340'")
    with pytest.raises(psycopg.DataError, match="hospitals has a value that does not fit"):
        owner.execute(BEDS)
    assert values(owner, "SELECT city FROM semcat_entities.hospital") == [None] * 3
    owner.execute("DROP TABLE hospitals")
    assert values(owner, BEDS) == []
    owner.execute(HOSPITALS.format("hospitals", "smallint"))
    assert values(owner, BEDS) == [85, 120, 340]


@pytest.mark.parametrize("large", [False, True])
def test_a_view_built_on_one_survives_rescans(semcat, owner, monkeypatch, large):
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0 if large else 1000)
    monkeypatch.setattr(refresh, "_LARGE_CHANGE", 2)
    owner.execute("CREATE SCHEMA mine")
    owner.execute("CREATE VIEW mine.hospital_beds AS TABLE semcat_entities.hospital")
    owner.execute(HOSPITALS.format('"Hospitals; 2"', "text"))
    owner.execute("""UPDATE "Hospitals; 2" SET beds = '340+' WHERE beds = '340' """)
    owner.execute("""UPDATE "Hospitals; 2" SET hospital_name = 'New ' || hospital_name""")
    owner.execute("""UPDATE "Hospitals; 2" SET city = 'Omaha', beds = '1' || beds""")
    semcat("scan")
    beds = "SELECT beds FROM mine.hospital_beds ORDER BY 1"
    with pytest.raises(psycopg.DataError, match="Hospitals; 2 has a value") as caught:
        owner.execute(beds)
    assert "340" not in str(caught.value)
    assert values(owner, "SELECT count(city) FROM mine.hospital_beds") == [6]
    assert "1340+" in values(owner, "SELECT beds_text FROM semcat_entities.hospital")
    owner.execute('DROP TABLE hospitals, "Hospitals; 2"')
    semcat("scan")
    assert values(owner, beds) == []


def test_the_view_of_a_vanished_type_goes_once_nothing_needs_it(semcat, owner):
    owner.execute("CREATE VIEW information_schema.mine AS TABLE semcat_entities.hospital")
    owner.execute("DROP TABLE hospitals")
    semcat("scan")
    views = "SELECT viewname FROM pg_views WHERE schemaname = 'semcat_entities'"
    assert values(owner, views) == ["hospital"]
    owner.execute("DROP VIEW information_schema.mine")
    semcat("reindex")
    assert values(owner, views) == []


def test_a_scan_does_not_wait_for_a_reader(semcat, owner):
    owner.execute("ALTER TABLE hospitals ADD phone text DEFAULT '617-555-0100'")
    with owner.transaction():
        owner.execute(BEDS)
        assert "wait for the next scan" in semcat("scan").stderr
        assert values(owner, BEDS) == [85, 120, 340]
    semcat("scan")
    assert len(values(owner, "SELECT phone FROM semcat_entities.hospital")) == 3


def test_a_reader_sees_only_the_rows_and_columns_granted(semcat, catalog, owner, new_role):
    url, name = new_role(semcat.url)
    owner.execute(f"GRANT {roles.set_up(catalog)['reader']} TO {name}")
    owner.execute("CREATE VIEW shared AS TABLE semcat_entities.hospital")
    owner.execute(f"GRANT SELECT ON shared TO {name}")
    with connect(url) as reader:
        assert values(reader, BEDS) == values(reader, "TABLE shared") == []
        owner.execute(f"GRANT SELECT (city) ON hospitals TO {name}")
        assert values(reader, BEDS) == [None] * 3
        owner.execute(
            f"""GRANT SELECT ON hospitals TO {name};
                ALTER TABLE hospitals ENABLE ROW LEVEL SECURITY;
                CREATE POLICY small ON hospitals USING (beds < 200)"""
        )
        assert values(reader, BEDS) == [85, 120]
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            reader.execute("TABLE semcat_private.entity_sources")


def test_a_large_partitioned_table_is_read_whole_but_not_for_a_limit(owner):
    owner.execute(
        """DROP TABLE hospitals;
           CREATE TABLE hospitals (hospital_name text, beds int) PARTITION BY RANGE (beds);
           CREATE TABLE low PARTITION OF hospitals FOR VALUES FROM (0) TO (100);
           CREATE TABLE high PARTITION OF hospitals DEFAULT;
           INSERT INTO hospitals SELECT repeat('x', 1000), n FROM generate_series(1, 8000) n"""
    )
    assert values(owner, BEDS) == list(range(1, 8001))
    owner.execute("SELECT pg_stat_force_next_flush()")
    with owner.transaction():
        owner.execute("SELECT beds FROM semcat_entities.hospital LIMIT 5")
        [read] = values(owner, "SELECT pg_stat_get_xact_tuples_returned('high'::regclass)")
    assert 0 < read < 2500


def test_tables_in_another_database_are_left_out_and_the_summary_says_so(semcat, live):
    live.execute(HOSPITALS.format("hospitals", "integer"))
    assert "leave out 1 table" in semcat("scan", live.url).stdout
    assert semcat.values(BEDS) == []


def test_a_value_is_converted_exactly_or_refused(semcat, owner):
    owner.execute("ALTER TABLE hospitals ADD opened date DEFAULT '2001-02-03'")
    semcat("scan")
    for column, kind, cell, expected in [
        ("beds", "numeric", "526.0", "526"),
        ("beds", "numeric", "526.5", psycopg.DataError),
        ("beds", "numeric", "1e30", psycopg.DataError),
        ("beds", "float8", "526", "526"),
        ("beds", "float8", "NaN", psycopg.DataError),
        ("beds", "text", " 526.00", "526"),
        ("beds", "text", "0526", psycopg.DataError),
        ("beds", "text", "1,526", psycopg.DataError),
        ("beds", "text", "N/A", None),
        ("opened", "timestamp", "2001-02-03 00:00", "2001-02-03"),
        ("opened", "timestamp", "2001-02-03 10:00", psycopg.DataError),
        ("opened", "timestamptz", "2001-02-03 00:00Z", "2001-02-03"),
        ("opened", "text", "2001-02-03T00:00:00", "2001-02-03"),
        ("opened", "text", "02/03/2001", psycopg.DataError),
        ("opened", "text", "today", psycopg.DataError),
    ]:
        owner.execute(f"ALTER TABLE hospitals ALTER {column} DROP DEFAULT")
        owner.execute(f"ALTER TABLE hospitals ALTER {column} TYPE {kind} USING '{cell}'")
        try:
            [found] = values(owner, f"SELECT DISTINCT {column}::text FROM semcat_entities.hospital")
        except psycopg.DataError:
            found = psycopg.DataError
        assert found == expected, (kind, cell)


def test_a_total_is_right_or_fails_when_a_file_changes_type(examples, tmp_path):
    root = shutil.copytree(EXAMPLES, tmp_path / "examples")
    path, total = root / "clinics/hospitals.csv", "SELECT sum(beds) FROM semcat_entities.hospital"
    text = path.read_text()

    def reexport(cell):
        path.write_text(text.replace(",526,", f",{cell},", 1))
        return examples("scan", root, "--name", "examples").stderr

    examples("sql", f"CREATE VIEW mine AS {total}")
    reexport("526.0")
    assert examples.values("TABLE mine") == [25500]
    assert "hospital.beds stays bigint" in reexport("many")
    assert "hospitals has a value that does not" in examples("sql", total, exit_code=1).stderr
    examples("sql", "DROP VIEW mine")
    assert "hospital.beds is now numeric" in reexport("526.5")
    assert examples.values(total) == [25500.5]


def test_a_name_keeps_its_meaning_while_something_depends_on_it(examples):
    def tables(view):
        return examples.values(f"SELECT DISTINCT source_table FROM {view} ORDER BY 1")

    customers, guests = (tables(f"semcat_entities.{name}") for name in ("customer", "guest"))
    examples("sql", "CREATE VIEW buyers AS TABLE semcat_entities.customer")
    examples("sql", "CREATE VIEW beds AS SELECT sum(beds) FROM semcat_entities.hospital")
    examples("type", "rename", "Customer", "Client")
    assert "customer_2" in examples("type", "rename", "Guest", "Customer").stderr
    assert tables("buyers") == tables("semcat_entities.client") == customers
    assert tables("semcat_entities.customer_2") == guests
    examples("reindex", "--taxonomy", "emtt")
    assert (tables("buyers"), examples.values("TABLE beds")) == (customers, [25500])
    examples("type", "set", customers[0], "Supplier")
    assert tables("buyers") == customers[1:]


def test_rows_that_tables_inherit_count_once(semcat, catalog, owner, new_role):
    owner.execute(
        """CREATE TABLE city_hospitals (LIKE hospitals);
           CREATE TABLE rural_hospitals () INHERITS (hospitals);
           CREATE TABLE small_hospitals () INHERITS (rural_hospitals, city_hospitals);
           CREATE TABLE hidden () INHERITS (hospitals, city_hospitals);
           INSERT INTO city_hospitals VALUES ('Elm Hospital', 'Omaha', 1);
           INSERT INTO rural_hospitals VALUES ('Oak Hospital', 'Tulsa', 2);
           INSERT INTO small_hospitals VALUES ('Ash Hospital', 'Boise', 3);
           INSERT INTO hidden VALUES ('Fir Hospital', 'Salem', 4)"""
    )
    semcat("scan", "--exclude", "public.hidden")
    assert values(owner, BEDS) == [1, 2, 3, 4, 85, 120, 340]
    sources = "SELECT source_table FROM semcat_entities.hospital WHERE beds < 4 ORDER BY beds"
    assert values(owner, sources) == ["city_hospitals", "rural_hospitals", "small_hospitals"]
    url, name = new_role(semcat.url)
    owner.execute(f"GRANT {roles.set_up(catalog)['reader']} TO {name}")
    with connect(url) as reader:
        for grant, expected in [
            ("SELECT ON hospitals", [2, 3, 4, 85, 120, 340]),
            ("SELECT (beds) ON hospitals", [2, 3, 4, 85, 120, 340]),
            ("SELECT ON rural_hospitals", [2, 3]),
            ("SELECT ON rural_hospitals, city_hospitals", [1, 2, 3, 4]),
            ("SELECT (beds) ON rural_hospitals, small_hospitals", [2, 3]),
        ]:
            owner.execute(f"GRANT {grant} TO {name}")
            assert values(reader, BEDS) == expected, grant
            owner.execute(f"REVOKE {grant} FROM {name}")
    semcat("type", "set", "rural_hospitals", "Hotel")
    assert values(owner, BEDS) == [1, 2, 3, 4, 85, 120, 340]


def test_a_member_that_cannot_be_read_whole_fails_the_query(semcat, owner):
    with connect(semcat.url) as reader, reader.transaction(force_rollback=True):
        reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        owner.execute("TRUNCATE hospitals; INSERT INTO hospitals VALUES ('Elm Hospital', 'Ely', 1)")
        with pytest.raises(psycopg.errors.SerializationFailure, match="truncated"):
            reader.execute(BEDS)
    owner.execute(
        """ALTER TABLE hospitals RENAME TO base;
           CREATE FUNCTION count_beds() RETURNS integer LANGUAGE plpgsql
             AS 'BEGIN RETURN (SELECT count(*) FROM missing); END';
           CREATE VIEW hospitals AS SELECT hospital_name, count_beds() AS beds FROM base"""
    )
    with pytest.raises(psycopg.errors.UndefinedTable):
        owner.execute(BEDS)


def test_a_view_that_changes_can_be_read_until_the_job_is_all_but_done(semcat, owner, monkeypatch):
    seen = []
    owner.execute("SET lock_timeout = '2s'")
    owner.execute("ALTER TABLE hospitals ADD phone text")
    monkeypatch.setitem(catalog_job.STAGES, "Reading", lambda *_: seen.extend(values(owner, BEDS)))
    semcat("scan")
    assert seen == [85, 120, 340]
    assert values(owner, "SELECT count(phone) FROM semcat_entities.hospital") == [0]
