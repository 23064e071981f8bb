"""The stages that find how tables refer to one another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, relationships, sources
from ...inference.keys import references
from ...inference.keys.overlap import Link, Overlap
from ...inference.keys.references import Pair, Reference
from ...inference.keys.sketches import Facts, Sketch, SketchedColumn, sketch
from ...inference.vectors import chunks
from . import probes
from .batches import Batch
from .refresh import Refresh

_COLUMNS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class _StoredColumn(SketchedColumn):
    table_id: int
    source_id: int
    digest: str | None


def sketch_columns(connection: Connection, batch: Batch) -> None:
    """Views are left out: their columns are copies, and probing one runs its whole query."""
    key = bulk.select(connection, schema.sketch_key)[0].key
    names = {source.source_id: source.name for source in sources.known(connection)}
    rows = []
    for each, types in zip(batch.sampled, batch.semantic_types(connection), strict=True):
        table = each.table
        if table.kind == "table":
            unique = [column.is_unique for column in table.columns]
            facts = Facts(names[table.source_id], table.schema_name, each.row_count, unique, types)
            rows += [
                (table.columns[i].column_id, table.table_id, *found)
                for i, found in sketch(each.sample, facts, key).items()
            ]
    declared = [
        (t.table_id, [c.column_id for k in t.declared_key for c in t.columns if c.identifier == k])
        for t in batch.tables
        if t.declared_key
    ]
    keys = [(*key, 1, True, "declared as the primary key") for key in declared]
    bulk.replace(connection, schema.keys, keys, table_id=batch.table_ids)
    relationships.put_sketches(connection, batch.table_ids, rows)


def find(connection: Connection, refresh: Refresh) -> None:
    relationships.forget_retired(connection)
    table_ids = refresh.table_ids
    column_ids = None if table_ids is None else relationships.affected(connection, table_ids)
    pairs = relationships.pairs(connection, column_ids)
    # The same keys serve every batch of columns, so they are read once.
    keys = _read(connection, set().union(*(own for _, own in pairs)))
    found = []
    for chunk in chunks(len(pairs), _COLUMNS_AT_ONCE):
        some = dict(pairs[chunk])
        columns = keys | _read(connection, some.keys() - keys.keys())
        found += _infer(connection, refresh, some, columns)
    relationships.put(connection, table_ids, column_ids, references.one_way(found))


def _read(connection: Connection, column_ids: set[int]) -> dict[int, _StoredColumn]:
    columns = {}
    for row in relationships.sketches(connection, list(column_ids)):
        column_id, place, row_count, table_id, source_id, digest, *fields = row
        own = Sketch(*fields)._replace(words=tuple(row.words))
        columns[column_id] = _StoredColumn(
            column_id, tuple(place), row_count, own, table_id, source_id, digest
        )
    return columns


def _infer(
    connection: Connection,
    refresh: Refresh,
    pairs: Mapping[int, list[int]],
    columns: Mapping[int, _StoredColumn],
) -> list[Reference]:
    keys: dict[SketchedColumn, list[SketchedColumn]] = {
        columns[i]: [columns[key] for key in own if key in columns]
        for i, own in pairs.items()
        if i in columns
    }
    return references.find(
        keys,
        lambda texts: refresh.text.encode(texts),  # which loads the model only if asked
        lambda unsettled: _overlaps(connection, refresh, unsettled, columns),
    )


def _overlaps(
    connection: Connection,
    refresh: Refresh,
    pairs: Sequence[Pair],
    sketched: Mapping[int, _StoredColumn],
) -> dict[Pair, Overlap]:
    links = {Link(sketched[a].table_id, sketched[b].table_id, (a,), (b,)): (a, b) for a, b in pairs}
    return {links[link]: o for link, o in probes.ask(connection, refresh.run, links).items()}
