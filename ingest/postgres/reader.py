"""A live database behind the source protocol, over a connection that is renewed if it is lost."""

import re
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import psycopg

from ...catalog.connection import (
    Connection,
    cause_of,
    has_password,
    one,
    parse,
    url_of,
    without_password,
)
from ...catalog.records import Column, Source, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.overlaps.comparison import RowOverlap
from ..source import Batches, Listing, SampledTable, Selection, given_urls
from . import probing, sampling, searching
from .connections import connect_to_source
from .listing import list_tables

_MOST_SECONDS_UNANSWERED = 45
# Equal for two connections only if they are to one database of one running server.
_IDENTITY = """SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || oid
               FROM pg_database WHERE datname = current_database()"""
# Stays the same only while nothing in the server is written. Unlike the statistics counters it
# neither lags behind a commit nor stands still on a replica.
_WRITE_MARKER = f"SELECT concat_ws(' ', ({_IDENTITY}), current_user, pg_current_snapshot())"

# By source's name: how long it has been waited for in vain, since it last answered or was listed.
_seconds_unanswered: dict[str, float] = defaultdict(float)


class PostgresReader:
    """A source with no location is the catalog's own database."""

    def __init__(self, source: Source, catalog: Connection) -> None:
        self._source, self._catalog = source, catalog
        self._url = given_urls.get(source.location, source.location)
        self._database: Connection | None = None
        self._refusal = self._marker = self._view_marker = ""

    @staticmethod
    def locate(argument: str) -> Source | None:
        if not re.match(
            r"postgres(ql)?(\+\w+)?://|\s*(host|dbname|service|user|password) *=", argument
        ):
            return None
        parts, location = parse(argument), without_password(argument)
        given_urls[location] = argument
        name = parts.get("dbname") or parts.get("service") or parts.get("user") or "postgres"
        return Source(name, "postgres", location)

    @staticmethod
    def place(location: str) -> object:
        parts = {"port": "5432"} | parse(location) if location else {}
        database = parts.get("dbname") or parts.get("user")
        return database, *(parts.get(key) for key in ("host", "hostaddr", "port", "service"))

    def check(self) -> str:
        with self._connected():
            return "reachable"

    def is_local(self) -> bool:
        with self._connected() as database:
            return bool(one(database, _IDENTITY) == one(self._catalog, _IDENTITY))

    def list(self) -> Listing:
        _seconds_unanswered[self._source.name] = 0
        with self._connected() as database:
            try:
                self._marker, tables = one(database, _WRITE_MARKER), list_tables(database)
            except psycopg.Error as error:
                raise SemcatError(f"Its tables could not be listed: {cause_of(error)}.") from None
        # What foreign tables hold, and so what views show, can change though nothing is written.
        is_open = any(table.kind == "foreign" for table in tables)
        self._view_marker = uuid.uuid4().hex if is_open else self._marker
        note = (
            f"The password for {self._source.name} is not stored. A later scan or a worker reads"
            " it from PGPASSWORD or ~/.pgpass."
        )
        notes = [note] if self._url and has_password(self._url) else []
        return Listing([self._with_kind(table) for table in tables], notes)

    def fingerprint(self, table: Table) -> str:
        return {"table": self._marker, "view": self._view_marker, "names": ""}[table.kind]

    def sample(self, table: Table) -> SampledTable:
        with self._connected() as database:
            return sampling.read(database, table)

    def rows(self, table: Table, columns: Sequence[Column], most: int | None) -> Batches:
        with self._connected() as database:
            yield from searching.rows(database, table, columns, most)

    def probe_values(self, ours: Selection, key: Selection) -> Overlap:
        with self._connected() as database:
            return probing.values(database, *ours, *key)

    def probe_rows(self, ours: Selection, other: Selection, sought: int) -> RowOverlap:
        with self._connected() as database:
            return probing.rows(database, *ours, *other, sought)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _with_kind(self, table: Table) -> Table:
        """Reading a foreign table queries another system, so it has to be asked for by name."""
        if table.kind != "foreign":
            return table
        return replace(table, kind="view" if table.path in self._source.include else "names")

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        name, started = self._source.name, time.monotonic()
        if _seconds_unanswered[name] >= _MOST_SECONDS_UNANSWERED:
            raise SemcatError("its server has stopped answering. Scan again later")
        try:
            yield self._connection()
        except psycopg.Error as error:
            raise SemcatError(cause_of(error)) from None
        finally:
            if self._database and not self._database.closed:
                _seconds_unanswered[name] = 0
            else:
                _seconds_unanswered[name] += time.monotonic() - started

    def _connection(self) -> Connection:
        if self._refusal:
            raise SemcatError(self._refusal)
        if not self._database or self._database.closed:
            try:
                self._database = connect_to_source(self._url or url_of(self._catalog))
            except SemcatError as error:
                self._refusal = str(error)
                raise
        return self._database
