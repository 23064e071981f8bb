"""The stages that find which tables repeat others."""

from collections.abc import Mapping, Sequence
from itertools import count

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, overlaps, relationships
from ...inference.keys.overlap import Link
from ...inference.overlaps import candidates, finding
from ...inference.overlaps.candidates import Listed
from ...inference.overlaps.comparison import Comparison, RowOverlap, Sketched
from ...inference.overlaps.sketches import ColumnSketch, TableSketch, sketch
from ...inference.vectors import chunks
from . import probes
from .batches import Batch
from .refresh import Refresh

_TABLES_AT_ONCE = 300
# Probes in one run for which only names speak, since the tables are too large for samples to meet.
_MOST_BLIND_PROBES = 300


def sketch_tables(connection: Connection, batch: Batch) -> None:
    """Views and children are left out: the source says whose rows they have."""
    key, rows = relationships.secret(connection), []
    for each, types in zip(batch.sampled, batch.semantic_types(connection), strict=True):
        table, ids = each.table, [column.column_id for column in each.table.columns]
        if each.row_count and table.kind == "table" and not (table.reads or table.inherits):
            found = sketch(each.sample, table.schema_name, each.row_count, ids, types, key)
            rows.append((table.table_id, *found, 0))
    bulk.replace(connection, schema.table_sketches, rows, table_id=batch.table_ids)


def find(connection: Connection, refresh: Refresh) -> None:
    table_ids = refresh.table_ids
    pairs = _pairs(connection, table_ids and overlaps.sharing_tokens(connection, table_ids))
    if table_ids is not None:
        changed = set(table_ids)
        near = {t.table_id for p in pairs for t in p if changed & {p[0].table_id, p[1].table_id}}
        table_ids = overlaps.with_families(connection, changed | near)
        pairs = _pairs(connection, table_ids)
    by_table: dict[Listed, list[Listed]] = {}
    for table, other in pairs:
        by_table.setdefault(table, []).append(other)
    tables, blind = list(by_table), count()

    def probe(asked: Sequence[Comparison]) -> Mapping[Link, RowOverlap]:
        allowed = (c for c in asked if not c.is_blind or next(blind) < _MOST_BLIND_PROBES)
        return probes.ask_rows(connection, refresh.run, {c.link: len(c.sought) for c in allowed})

    found, doubts = [], dict[int, float]()
    for chunk in chunks(len(tables), _TABLES_AT_ONCE):
        read = _read(connection, {t for table in tables[chunk] for t in (table, *by_table[table])})
        comparisons = (Comparison(read[t], read[o]) for t in tables[chunk] for o in by_table[t])
        some, doubted = finding.judge(comparisons, probe)
        found += some
        doubts |= doubted
    rows = [(f.table.table_id, f.other.table_id, *f[2:]) for f in finding.to_originals(found)]
    overlaps.put(connection, table_ids, rows, doubts)


def _pairs(connection: Connection, table_ids: Sequence[int] | None) -> list[tuple[Listed, Listed]]:
    return candidates.pairs(Listed(*row) for row in overlaps.listed(connection, table_ids))


def _read(connection: Connection, tables: set[Listed]) -> dict[Listed, Sketched]:
    by_id, read = {table.table_id: table for table in tables}, {}
    for table_id, key, rows, digest, columns, *rest in overlaps.sketches(connection, by_id):
        table, own = by_id[table_id], [ColumnSketch(*column) for column in columns]
        read[table] = Sketched(table, TableSketch(rows, digest, own, *rest), key)
    return read
