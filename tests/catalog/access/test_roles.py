import subprocess

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from semcat.catalog.access import roles
from semcat.catalog.connection import connect, one, url_of
from semcat.catalog.server.programs import program
from semcat.catalog.session import open_catalog
from semcat.catalog.store import settings

VIEWS = """SELECT oid::regclass::text FROM pg_class WHERE relkind = 'v'
           AND relnamespace IN ('semcat'::regnamespace, 'semcat_entities'::regnamespace)
           ORDER BY 1"""
DECIDE = "SELECT semcat.decide(min(column_id), 'sensitivity', 'secret') FROM semcat.columns"
READS = [
    "SELECT * FROM semcat.search('phone')",
    "SELECT * FROM semcat.similar_columns(1, 3)",
    "SELECT * FROM semcat.similar_tables(1, 3)",
    "SELECT * FROM semcat.tables_of('Person')",
]
PRIVATE = [
    "TABLE semcat.embeddings",
    "TABLE semcat_private.sketches",
    "TABLE semcat_private.sketch_key",
    "TABLE semcat_private.column_embeddings",
    "TABLE semcat_data.examples_shop_customers",
    "DELETE FROM semcat.metrics",
    "SELECT semcat_private.apply_grants()",
    "CREATE TABLE semcat_entities.mine ()",
]


@pytest.fixture(scope="module")
def url(new_database, scanned):
    return new_database(scanned)


@pytest.fixture
def as_role(new_role):
    def log_in(url, kind):
        own_url, name = new_role(url)
        with open_catalog(url) as owner:
            made = roles.set_up(owner)
            if kind:
                owner.execute(f"GRANT {made[kind]} TO {name}")
        return connect(own_url)

    return log_in


def refused(connection, query):
    try:
        connection.execute(query)
    except psycopg.errors.InsufficientPrivilege:
        return True
    return False


def views(url):
    with connect(url) as connection:
        return [row[0] for row in connection.execute(VIEWS)]


@pytest.mark.parametrize("kind", ["reader", "steward"])
def test_both_roles_read_the_public_views_and_nothing_private(url, as_role, kind):
    with as_role(url, kind) as connection:
        closed = [view for view in views(url) if refused(connection, f"TABLE {view}")]
        assert closed == ["semcat.embeddings"]
        assert all(connection.execute(query).fetchall() for query in READS)
        assert [query for query in PRIVATE if not refused(connection, query)] == []
        assert one(connection, "SELECT count(*) FROM semcat_entities.customer") == 0


@pytest.mark.parametrize("kind", ["reader", "steward"])
def test_only_a_steward_decides_and_tracks(url, as_role, kind):
    with as_role(url, kind) as connection, connect(url) as owner:
        owner.execute(f"CREATE TABLE {kind} (); GRANT SELECT ON {kind} TO {connection.info.user}")
        owner.execute(f"CREATE TABLE closed_{kind} ()")
        for query in (DECIDE, f"SELECT semcat.track('{kind}')"):
            assert refused(connection, query) == (kind == "reader")
        assert refused(connection, f"SELECT semcat.track('closed_{kind}')")


@pytest.mark.parametrize("command", [["retry"], ["type", "rename", "Hospital", "Clinic"]])
def test_a_steward_is_told_that_a_command_needs_the_owner(url, as_role, semcat, command):
    with as_role(url, "steward") as connection:
        result = semcat(*command, "--database", url_of(connection), exit_code=1)
    assert "Connect as the catalog's owner" in result.stderr


def test_others_get_nothing(url, as_role):
    with as_role(url, None) as connection:
        queries = [*READS, *PRIVATE, DECIDE, *(f"TABLE {view}" for view in views(url))]
        assert [query for query in queries if not refused(connection, query)] == []


def test_only_what_views_call_is_public_and_each_definer_pins_its_search_path(catalog):
    functions = catalog.execute(
        """SELECT proname, prosecdef, has_function_privilege('public', oid, 'EXECUTE') AS is_public,
                  array_to_string(proconfig, ';') ~ 'search_path=[^;]*pg_temp(;|$)' AS is_pinned
           FROM pg_proc WHERE pronamespace::regnamespace::text LIKE 'semcat%'"""
    ).fetchall()
    assert any(row.prosecdef for row in functions)
    assert [row for row in functions if row.prosecdef and not row.is_pinned] == []
    assert {row.proname for row in functions if row.is_public} == {
        "column_pairs",
        "is_reopened",
        "read_value",
        "require_whole",
    }


def test_grants_cover_what_an_upgrade_or_a_scan_adds(semcat, catalog, as_role, folder):
    with as_role(semcat.url, "reader") as reader:
        catalog.execute("DROP VIEW semcat.hierarchy; DROP FUNCTION semcat.search")
        settings.put(catalog, scripts="older")
        semcat("scan", folder({"hospitals.csv": "hospital,beds\nMercy Hospital,120\n"}))
        for query in ("TABLE semcat.hierarchy", READS[0], "TABLE semcat_entities.hospital"):
            assert not refused(reader, query)


def test_default_privileges_do_not_open_private_data(new_database, new_role):
    url = new_database()
    own_url, name = new_role(url)
    with connect(url) as owner:
        for kind in ("TABLES", "SCHEMAS", "FUNCTIONS"):
            owner.execute(f"ALTER DEFAULT PRIVILEGES GRANT ALL ON {kind} TO {name}")
    with open_catalog(url), connect(own_url) as other:
        assert all(refused(other, query) for query in [*PRIVATE[:4], DECIDE])
        assert not one(other, "SELECT has_schema_privilege('semcat_data', 'USAGE')")


def test_catalogs_on_one_server_share_no_rights(url, as_role, new_database, semcat):
    semcat("roles", "setup")
    copy = new_database(semcat.url)
    with as_role(semcat.url, "reader") as reader:
        for other in (url, copy):
            with open_catalog(other) as owner:
                roles.set_up(owner)
            with connect(make_conninfo(other, user=reader.info.user)) as stranger:
                assert refused(stranger, "TABLE semcat.tables")


def test_an_existing_role_gets_rights_only_when_it_is_named(semcat, catalog):
    name = f"semcat_{catalog.info.dbname}_reader"
    catalog.execute(f"CREATE ROLE {name}")
    assert f"--reader {name}" in semcat("roles", "setup", exit_code=1).stderr
    can_read = "SELECT has_table_privilege(%s, 'semcat.tables', 'SELECT')"
    semcat("roles", "setup", "--reader", name)
    assert one(catalog, can_read, [name])
    odd = f"""O'Neil "{name}"; %s {{}}"""[:63]
    semcat("roles", "setup", "--reader", odd)
    assert (one(catalog, can_read, [name]), one(catalog, can_read, [odd])) == (False, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["setup", "--reader", "public"],
        ["setup", "--reader", "x" * 64],
        ["setup", "--reader", "postgres"],
        ["setup", "--reader", "both", "--steward", "both"],
        ["login", "postgres"],
    ],
)
def test_unsafe_names_are_refused_and_change_nothing(semcat, catalog, arguments):
    assert "semcat stopped" not in semcat("roles", *arguments, exit_code=1).stderr
    assert "roles" not in settings.read(catalog)


def test_an_owner_who_cannot_create_roles_is_told_what_to_ask_for(new_database, new_role, semcat):
    url = new_database()
    own_url, name = new_role(url)
    with connect(url) as admin:
        admin.execute(
            f"CREATE EXTENSION vector; ALTER DATABASE {admin.info.dbname} OWNER TO {name}"
        )
        owner = type(semcat)(own_url)
        _, *statements, _, command = owner("roles", "setup", exit_code=1).stderr.splitlines()
        admin.execute("".join(statements))
        owner(*command.split()[1:])
        reader = command.split()[4]
        assert one(admin, "SELECT has_table_privilege(%s, 'semcat.tables', 'SELECT')", [reader])


def test_a_dump_restores_into_a_new_server_that_a_bi_tool_can_read(examples, home):
    examples("roles", "setup")
    examples("sql", f"{DECIDE}; CREATE VIEW mine AS TABLE semcat_entities.hospital")
    dump = [program("pg_dump"), "--no-owner", "--no-privileges", examples.url]
    dumped = subprocess.run(dump, capture_output=True, check=True).stdout
    home.open_port()
    restore = [program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", home.url]
    subprocess.run(restore, input=dumped, stdout=subprocess.DEVNULL, check=True)
    assert views(home.url) == views(examples.url)
    with connect(examples.url) as old, connect(home.url) as new:
        for query in [*READS, *(f"TABLE {view}" for view in [*views(home.url), "mine"])]:
            rows = f"SELECT r::text FROM ({query}) r ORDER BY 1"
            assert new.execute(rows).fetchall() == old.execute(rows).fetchall(), query
        assert one(new, "SELECT count(*) FROM semcat.decisions") == 1

    def login(*options):
        return home("roles", "login", "bi tool", *options).stdout.strip()

    hospitals = "SELECT count(*) FROM semcat_entities.hospital"
    with connect(first := login("--files")) as tool:
        assert (tool.info.host, tool.info.port) == ("127.0.0.1", home.port)
        assert one(tool, hospitals) > 0
        assert refused(tool, DECIDE)
    with connect(login("--steward")) as tool:
        assert one(tool, hospitals) == 0
        assert not refused(tool, DECIDE)
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(first)
