"""The stages that find tables' keys, and how tables refer to one another."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, relationships, sources
from ...catalog.store.bulk import Ids
from ...inference.keys import references, tokens
from ...inference.keys.candidates import MOST_KEYS, Candidate
from ...inference.keys.overlap import Link
from ...inference.keys.primary import Key
from ...inference.keys.sketches import Sketch
from ...inference.keys.tables import Column, Table
from . import probes
from .batches import Batch
from .refresh import Refresh


def sketch_columns(connection: Connection, batch: Batch) -> None:
    """Views are left out: their columns are copies, and probing one runs its whole query."""
    secret = relationships.secret(connection)
    names = {source.source_id: source.name for source in sources.known(connection)}
    keys, sketches = [], []
    for each, types in zip(batch.sampled, batch.semantic_types(connection), strict=True):
        stored, ids = each.table, [column.column_id for column in each.table.columns]
        declared = tuple(map([c.identifier for c in stored.columns].index, stored.declared_key))
        found = [Key(declared, 1, "declared as the primary key")] if declared else each.keys
        own = {tuple(ids[i] for i in key.positions): key for key in found}
        keys += [
            (stored.table_id, [*k], key.confidence, bool(declared), key.evidence)
            for k, key in own.items()
        ]
        if stored.kind == "table":
            table = Table(
                stored.table_id,
                (names[stored.source_id], *stored.name),
                each.row_count,
                [column.name for column in stored.columns],
                {column_ids: key.confidence for column_ids, key in own.items()},
            )
            unique = [column.is_unique for column in stored.columns]
            tokens.sketch_columns(
                table, [*map(tokens.Sampled, ids, unique, types, each.sample.columns)], secret
            )
            sketches += [
                (c.column_id, table.table_id, *c.sketch, c.offers, c.seeks)
                for c in table.columns.values()
            ]
    bulk.replace(connection, schema.keys, keys, table_id=batch.table_ids)
    relationships.put_sketches(connection, batch.table_ids, sketches)


def find(connection: Connection, refresh: Refresh) -> None:
    relationships.forget_retired(connection)
    due = near = refresh.table_ids
    if due is not None:
        due = relationships.affected(connection, due)
        near = relationships.near(connection, due, MOST_KEYS)
    declared = [Link.of(row) for row in relationships.declared(connection, near)]
    tables = _read(connection, near and [*near, *(link.to_table_id for link in declared)])
    redone = tables.keys() if due is None else tables.keys() & due
    taught = map(Link.of, relationships.trusted(connection, near, list(redone)))
    known = dict.fromkeys(_candidates(taught, tables), False)
    found = references.find(
        [table for table in tables.values() if table.table_id in redone],
        [table for table in tables.values() if table.table_id not in redone],
        known | dict.fromkeys(_candidates(declared, tables), True),
        partial(probes.ask, connection, refresh.run),
        relationships.secret(connection),
    )
    rows = {
        r.candidate.link: (r.confidence, False, r.evidence, r.candidate.condition) for r in found
    }
    rows |= {
        k: (1, True, "declared as a foreign key", None)
        for k in declared
        if k.from_table_id in redone
    }
    relationships.put(
        connection,
        due,
        [
            (*link, *about, references.cardinality(link, tables), condition)
            for link, (*about, condition) in rows.items()
        ],
    )


def _candidates(links: Iterable[Link], tables: Mapping[int, Table]) -> list[Candidate]:
    """Those whose columns all have sketches."""

    def columns(table_id: int, ids: Collection[int]) -> tuple[Column, ...]:
        own = tables[table_id].columns if table_id in tables else {}
        return tuple(own[i] for i in ids) if own.keys() >= set(ids) else ()

    sides = ((columns(*link[::2]), columns(*link[1::2])) for link in links)
    return [Candidate(*both) for both in sides if all(both)]


def _read(connection: Connection, table_ids: Ids) -> dict[int, Table]:
    keys: dict[int, dict[tuple[int, ...], float]] = defaultdict(dict)
    for row in relationships.likely_keys(connection, table_ids):
        keys[row.table_id][tuple(row.column_ids)] = row.confidence
    tables = {
        table_id: Table(table_id, tuple(place), row_count, headers, keys[table_id])
        for table_id, place, row_count, headers in relationships.tables(connection, table_ids)
    }
    for row in relationships.sketches(connection, table_ids):
        if table := tables.get(row.table_id):
            table.columns[row.column_id] = Column(
                table,
                row.column_id,
                row.place,
                row.identifier,
                row.is_unique,
                Sketch._make(getattr(row, name) for name in Sketch._fields),
                array("i", row.offers),
                array("i", row.seeks),
            )
    return tables
