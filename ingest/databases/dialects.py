"""What differs between databases. One that is not listed gets only what is safe on any."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from ..source import LOCK_SECONDS, STATEMENT_SECONDS

Expression = sa.ColumnElement[Any]


@dataclass(frozen=True)
class Dialect:
    package: str = ""  # what to install
    driver: str = ""  # for a URL that names none
    options: Mapping[str, Any] = field(default_factory=dict)  # for that driver's `connect`
    settings: tuple[str, ...] = ()  # run on each connection
    seconds: int = STATEMENT_SECONDS
    causes: Mapping[object, str] = field(default_factory=dict)  # by the driver's code for an error
    grammar: str = ""  # sqlglot's name for it, if that is another
    listing: str = ""  # a file of queries, where SQLAlchemy's inspection will not do
    internal: str = ""  # a query for the names of tables that hold only other tables' workings
    declared_types: str = ""  # a query of one table, where inspection changes them
    has_one_schema: bool = False  # the URL's database is a schema, and the others are left alone
    is_file: bool = False
    is_loose: bool = False  # a cell need not be of its column's type
    is_billed: bool = False  # by the bytes of the columns named, whatever the LIMIT
    is_indexed: bool = False  # a primary key can be sought, and rows counted up to a limit
    row_ids: tuple[str, ...] = ()  # names for a row's place, any of which a column may have taken
    chance: str = ""  # a condition that holds for a seeded {share} of the rows
    has_blocks: bool = False  # TABLESAMPLE skips some, and counting costs nothing
    estimate: str = ""  # a query for a table's number of rows
    cell: Callable[[Expression, str, int], Expression] = lambda column, base_type, limit: column


def _sqlite_cell(column: Expression, base_type: str, limit: int) -> Expression:
    """Cut as bytes, since its functions of text stop at a NUL."""
    whole = sa.cast(column, sa.LargeBinary)
    start = sa.func.substr(whole, 1, 4 * limit)
    return sa.case(
        (sa.func.length(whole) <= 4 * limit, column),
        (sa.func.typeof(column) == "text", sa.cast(start, sa.Text)),
        else_=start,
    )


def _duckdb_cell(column: Expression, base_type: str, limit: int) -> Expression:
    if base_type == "bytea":
        return sa.func.array_slice(column, 1, limit)
    is_nested = base_type == "jsonb" or base_type.endswith("[]")
    return sa.func.left(sa.cast(sa.func.to_json(column) if is_nested else column, sa.Text), limit)


def _mysql_cell(column: Expression, base_type: str, limit: int) -> Expression:
    """The server writes the text, in the connection's character set whatever the column's."""
    if base_type in ("boolean", "bit"):
        return column + sa.literal_column("0")
    is_binary = base_type in ("bytea", "geometry")
    return sa.func.left(sa.cast(column, sa.LargeBinary if is_binary else sa.CHAR), limit)


LOCKED = f"another session kept it locked for over {LOCK_SECONDS} s. Scan again later"
TOO_SLOW = "reading it took too long"
OUTSIDE = "it reads from outside the database"
DENIED = "permission to read it was denied. Grant SELECT, or leave it out with --exclude"
_DAMAGED = "the file is damaged, encrypted or not a database"

_MYSQL = Dialect(
    package="PyMySQL, as the extra `mysql` does",
    driver="pymysql",
    options={"charset": "utf8mb4", "connect_timeout": 10, "program_name": "semcat source"},
    # MariaDB runs only the first of these comments, and MySQL only the second.
    settings=(
        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY",
        f"""SET autocommit = 1, time_zone = '+00:00', sql_select_limit = 18446744073709551615,
            lock_wait_timeout = {LOCK_SECONDS}, innodb_lock_wait_timeout = {LOCK_SECONDS},
            net_write_timeout = {STATEMENT_SECONDS}
            /*M! , max_statement_time = {STATEMENT_SECONDS} */
            /*!50708 , max_execution_time = {STATEMENT_SECONDS}000 */""",
    ),
    causes={
        **dict.fromkeys([1142, 1143], DENIED),
        **dict.fromkeys([1969, 3024], TOO_SLOW),
        **dict.fromkeys([2006, 2013], "the connection was lost. Scan again later"),
        1146: "it is no longer there",
        1205: LOCKED,
        1356: "it is a view of something that is gone, or that its definer may not read",
    },
    grammar="mysql",
    listing="mysql.sql",
    has_one_schema=True,
    is_indexed=True,
    chance="rand(1) < {share}",
    estimate="""SELECT table_rows FROM information_schema.tables
                WHERE table_schema = :schema AND table_name = :table""",
    cell=_mysql_cell,
)
_DIALECTS = {
    "sqlite": Dialect(
        driver="pysqlite",
        options={"uri": True, "timeout": LOCK_SECONDS, "check_same_thread": False},
        settings=("PRAGMA query_only = ON", "PRAGMA temp_store = MEMORY"),
        seconds=4,  # a reader may hold up writers, most of which give up after five
        causes={
            "SQLITE_BUSY": LOCKED,
            "SQLITE_CORRUPT": _DAMAGED,
            "SQLITE_NOTADB": _DAMAGED,
            "SQLITE_READONLY_ROLLBACK": "a write was cut short. Open it once with its own program",
            "SQLITE_ERROR": "it needs a table, function, collation or module that is not there",
        },
        internal="SELECT name FROM pragma_table_list WHERE type = 'shadow'",
        declared_types="SELECT name, type FROM pragma_table_xinfo(:table)",
        has_one_schema=True,
        is_file=True,
        is_loose=True,
        is_indexed=True,
        row_ids=("rowid", "_rowid_", "oid"),
        cell=_sqlite_cell,
    ),
    "duckdb": Dialect(
        package="duckdb, as the extra `duckdb` does",
        driver="semcat",
        options={
            "read_only": True,
            "config": {
                "enable_external_access": False,
                "autoinstall_known_extensions": False,
                "temp_directory": "",
                "memory_limit": "2GB",
                "threads": 1,  # for the same sample each time
            },
        },
        settings=("SET GLOBAL TimeZone = 'UTC'",),
        causes={"PermissionException": OUTSIDE},
        listing="duckdb.sql",
        is_file=True,
        is_indexed=True,
        row_ids=("rowid",),
        chance="hash(rowid) < {share} * 2 ** 64",
        has_blocks=True,
        cell=_duckdb_cell,
    ),
    "mysql": _MYSQL,
    "mariadb": _MYSQL,
    "mssql": Dialect(
        settings=(f"SET LOCK_TIMEOUT {LOCK_SECONDS}000", "SET DEADLOCK_PRIORITY LOW"),
        grammar="tsql",
        is_indexed=True,
    ),
    "oracle": Dialect(has_one_schema=True, is_indexed=True),
    "awsathena": Dialect("PyAthena[SQLAlchemy]", grammar="athena", is_billed=True),
    "bigquery": Dialect("sqlalchemy-bigquery", is_billed=True),
    "databricks": Dialect("databricks-sqlalchemy"),
    "redshift": Dialect("sqlalchemy-redshift"),
    "snowflake": Dialect("snowflake-sqlalchemy"),
    "trino": Dialect("trino[sqlalchemy]"),
}


def of(kind: str) -> Dialect:
    return _DIALECTS.get(kind, Dialect())


def grammar(kind: str) -> str:
    """The name of sqlglot's dialect for a kind of source, or of its standard one."""
    from sqlglot import Dialects

    name = "postgres" if kind == "files" else of(kind).grammar or kind
    return name if name in {each.value for each in Dialects} else ""
