"""Where a source's tables are, in the parts by which other tools name a database."""

from pathlib import PurePath
from typing import NamedTuple

from ..catalog.connection import parse

# Where the URL's database is the first part of a table's name. Elsewhere that is its schema.
_THREE_PARTS = ("cockroachdb", "mssql", "presto", "redshift", "trino", "vertica")


class Server(NamedTuple):
    kind: str
    host: str
    port: int | None
    database: str | None
    path: str | None = None
    """Of a database that is a file. For Oracle, its service."""


def locate(source: str, kind: str, location: str) -> Server:
    """From a row of semcat.sources."""
    if kind == "postgres":
        parts = parse(location)
        host, port = (str(parts.get(key, "")).split(",")[0] for key in ("host", "port"))
        # As libpq would choose it. A service file's choice is not known here.
        database = parts.get("dbname") or ("service" not in parts and parts.get("user")) or source
        return Server(kind, "localhost" if host[:1] in "/@" else host, int(port or 0), database)

    from sqlalchemy import make_url

    url = make_url(location)
    name = url.database or ""
    names = dict.fromkeys(_THREE_PARTS, name.split("/")[0]) | {
        "bigquery": url.host,
        "databricks": url.query.get("catalog"),
        "duckdb": PurePath(name).stem,
        "snowflake": name.split("/")[0].upper(),  # as it stores a name that has no quotes
    }
    path = str(url.query.get("service_name", name))
    return Server(kind, url.host or "localhost", url.port, str(names.get(kind) or "") or None, path)
