"""Bringing the catalog's list of a live database's tables up to date."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from psycopg.conninfo import make_conninfo

from ...catalog.connection import Connection, parse, url_of, without_password
from ...catalog.records import Source, Table
from ...catalog.store import listings, progress, sources
from ...catalog.store.listings import TableUpdate
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...ingest.kinds import open_source
from ...ingest.source import given_urls
from . import renames
from .renames import Renames


def sync(connection: Connection, run: Run, source: Source) -> Source:
    """Nothing is stored, and so nothing retired, unless the whole listing was read."""
    source = _after_restore(connection, source)
    with open_source(source, connection) as reader:
        listing, is_local = reader.list(), reader.is_local()
        covered = [
            replace(table, fingerprint=f"{_hashed(table)} {_hashed(reader.fingerprint(table))}")
            for table in listing.tables
            if source.covers(table.path) and table.name not in listing.unlisted
        ]
        stored = sources.tables_of(connection, source)
        if source.kind == "postgres":
            found = renames.by_number(stored, listing.tables)
        else:
            found = renames.by_values(connection, reader, source, stored, listing.tables)
    unlisted = ((".".join(name), cause) for name, cause in listing.unlisted.items())
    run.failures.extend(
        f"{source.name}: {path}: {cause}" for path, cause in unlisted if source.covers(path)
    )
    run.notes.extend(listing.notes)
    for table in covered:
        denied = [column.name for column in table.columns if not column.readable]
        if 0 < len(denied) < len(table.columns):
            run.notes.append(f"{table.path}: no permission to read {', '.join(denied)}")
    if not (covered or listing.unlisted):
        run.notes.append(
            f"{source.name} has no table" + " that the filters let in" * bool(listing.tables)
        )
    with connection.transaction():
        source = sources.save(connection, replace(source, is_local=is_local))
        changed = list(_changed(stored, listing.tables, covered, found))
        listings.record(connection, run.run_id, source, changed)
        kept = {t.name for t in listing.tables} | {s.before.name for s in changed if s.before}
        gone = [t for t in stored if not t.retired and t.name not in kept and source.covers(t.path)]
        listings.retire(connection, run.run_id, gone)
    return source


def _changed(
    stored: Sequence[Table], listed: Sequence[Table], covered: Sequence[Table], found: Renames
) -> Iterator[TableUpdate]:
    by_name, taken = {table.name: table for table in stored}, {table.name for table in listed}
    for now in covered:
        before = by_name.get(now.name)
        was = by_name[found.tables[now.name]] if now.name in found.tables else None
        if was and not before and was.name not in taken:
            before, was = was, None
        if not before or before.retired or not progress.is_unchanged(before, now):
            yield TableUpdate(now, before, found.columns.get(now.name, {}), was)


def _hashed(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _after_restore(connection: Connection, source: Source) -> Source:
    """A source in the catalog's own database moves with it, if a restore brought its tables."""
    if not (source.is_local and source.location) or source.location in given_urls:
        return source
    with suppress(SemcatError), open_source(source, connection) as reader:
        if reader.is_local():
            return source
    if not sources.has_tables_here(connection, source):
        return source
    # Its user stays, who may have been chosen to see less than the catalog's owner.
    info, user = connection.info, parse(source.location).get("user")
    here = make_conninfo(host=info.host, port=info.port, dbname=info.dbname, user=user)
    moved = replace(source, location=without_password(here))
    if user == info.user:
        given_urls[moved.location] = url_of(connection)
    return moved
