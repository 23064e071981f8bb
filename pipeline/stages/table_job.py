"""The per-table job: sample, search, type, embed and match. Scans and workers both run it."""

import os
from collections.abc import Callable, Sequence

import psycopg

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Table
from ...catalog.store import bulk, embeddings, progress, sources
from ...catalog.store.column_types import noting_flags
from ...catalog.store.runs import Run
from ...errors import SemcatError
from ...inference.profiles import profile
from ...inference.taxonomy.descriptions import describe_tables
from ...ingest.source import SLOW_VIEW, names_only
from ..reporting import explain
from . import batches, column_types, matching, overlaps, privacy, relationships
from .batches import Batch


def analyse(connection: Connection, run: Run, table_ids: Sequence[int], device: str) -> None:
    """Stores each table's results whole or not at all."""
    privacy.store_categories(connection)
    batches.adopt_value_model(connection)
    for tables in batches.bounded(sources.tables(connection, table_ids)):
        _analyse_apart(connection, run, tables, device)


def _analyse_apart(connection: Connection, run: Run, tables: Sequence[Table], device: str) -> None:
    """If they crash together each is tried alone, so that one strange table fails no other."""
    try:
        _analyse(connection, run, tables, device)
    except Exception as error:
        no_tables_fault = SemcatError | psycopg.ProgrammingError | psycopg.errors.DiskFull | OSError
        if isinstance(error, no_tables_fault) or connection.closed or os.getenv("SEMCAT_DEBUG"):
            raise
        if len(tables) > 1:
            for table in tables:
                _analyse_apart(connection, run, [table], device)
        else:
            progress.failed(connection, {tables[0].table_id: explain(error)})
            run.failures.append(f"{tables[0].path}: {explain(error)}")


def _analyse(connection: Connection, run: Run, tables: Sequence[Table], device: str) -> None:
    sampled, errors = batches.read(connection, tables, search=True)
    # A table that was never read can still be typed from its names.
    sampled += [names_only(t) for t in tables if t.table_id in errors and not t.digest]
    with connection.transaction():
        index = embeddings.live(connection, lock=True)
        claimed = progress.claim(connection, tables)
        sampled = [each for each in sampled if each.table.table_id in claimed]
        changed = [each for each in sampled if each.digest != each.table.digest]
        if changed:
            batch = Batch(changed, batches.encoders(connection, device, index))
            with noting_flags(connection, run.run_id, batch.column_ids):
                for stage in STAGES:
                    stage(connection, batch)
        states = [(r.table.table_id, r.digest, r.row_count, r.is_estimate) for r in sampled]
        progress.analysed(connection, states, [*errors])
        progress.failed(connection, {i: errors[i] for i in claimed & errors.keys()})
        if slow := [i for i in claimed if errors.get(i) == SLOW_VIEW]:
            progress.set_aside(connection, slow)
    run.failures.extend(batches.failures(tables, errors))


def store_profiles(connection: Connection, batch: Batch) -> None:
    columns = [column for sample in batch.samples for column in sample.columns]
    rows = [(i, *profile(column)) for i, column in zip(batch.column_ids, columns, strict=True)]
    bulk.replace(connection, schema.profiles, rows, column_id=batch.column_ids)


def store_embeddings(connection: Connection, batch: Batch, is_searched: bool = True) -> None:
    """A sample that was not searched has no digest of the scan's kind, and takes the stored one."""
    index_id, text, ids = batch.encoders.index.index_id, batch.encoders.text, batch.column_ids
    vectors = zip(ids, batch.column_vectors, strict=True)
    bulk.replace(connection, schema.column_embeddings, vectors, index_id=index_id, column_id=ids)
    descriptions = describe_tables(batch.samples, batch.semantic_types(connection), text)
    rows = []
    for each, found in zip(batch.sampled, descriptions, strict=True):
        subject = None if found.subject is None else each.table.columns[found.subject].column_id
        digest = each.digest if is_searched else each.table.digest or ""
        rows.append((each.table.table_id, subject, digest, found.embedding))
    bulk.replace(
        connection, schema.table_embeddings, rows, index_id=index_id, table_id=batch.table_ids
    )


STAGES: list[Callable[[Connection, Batch], None]] = [
    store_profiles,
    column_types.type_columns,
    store_embeddings,
    matching.match_columns,
    relationships.sketch_columns,
    overlaps.sketch_tables,
]
