"""The stages that give columns their semantic types and clusters, and users' own types."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain, count
from typing import Any

import numpy as np

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, column_types, decisions, embeddings, queue, runs
from ...inference.column_types.classifier import classify
from ...inference.column_types.clusters import centres, cluster_columns
from ...inference.column_types.suggestions import Decision, TypedColumn, precision, suggest
from ...inference.column_types.vocabulary import ColumnType, builtin_types, make_type
from ...inference.privacy.certainties import Certainties
from ...inference.vectors import unit
from . import privacy
from .batches import Batch
from .refresh import Refresh

# Columns are compared with one another this many at a time.
_GROUP = 12_000


def type_columns(connection: Connection, batch: Batch) -> None:
    own = user_types(connection)
    typings = classify(batch.samples, own)
    rows = [
        (i, t.semantic_type, t.confidence, v.sensitivity, t.evidence, *v[1:], c.rows_checked)
        for i, t, v, c in zip(
            batch.column_ids,
            chain.from_iterable(typings),
            privacy.assess_columns(connection, batch, typings, own),
            (column for sample in batch.samples for column in sample.columns),
            strict=True,
        )
    ]
    bulk.replace(connection, schema.typings, rows, column_id=batch.column_ids)


def spread_decisions(connection: Connection, refresh: Refresh) -> None:
    store_types(connection, user_types(connection))
    rows = list(_suggestions(connection, refresh))
    with column_types.noting_flags(connection, refresh.run.run_id, [row[0] for row in rows]):
        bulk.replace(connection, schema.suggestions, rows, table_id=refresh.table_ids)


def cluster(connection: Connection, refresh: Refresh) -> None:
    if not refresh.recompute:
        column_types.fit_into_clusters(connection, refresh.index, refresh.changed)
        return
    columns = column_types.typed_columns(connection, refresh.index)
    vectors = embeddings.of_columns(connection, refresh.index, [c.column_id for c in columns])
    found = cluster_columns(
        vectors,
        [column.column_name for column in columns],
        [column.semantic_type for column in columns],
        refresh.settings.get("clusters"),
        refresh.settings.get("clustering", "kmeans"),
        column_types.parents(connection),
    )
    centroids = unit(centres(vectors, found.members))
    members = [
        (column.column_id, member + 1, round(float(vector @ centroids[member]), 2))
        for column, member, vector in zip(columns, found.members.tolist(), vectors, strict=True)
    ]
    bulk.replace(connection, schema.clusters, zip(count(1), found.labels, centroids))
    bulk.replace(connection, schema.cluster_members, members)
    if columns:
        named = np.mean([column.semantic_type is not None for column in columns])
        measures = {"named_share": float(named), "clusters": len(found.labels)}
        runs.measure(connection, refresh.run.run_id, "columns", measures)


def order_review_queue(connection: Connection, refresh: Refresh) -> None:
    queue.rank(connection, refresh.table_ids)


def user_types(connection: Connection) -> list[ColumnType]:
    """One whose name a later release has built in gives way to it."""
    builtin = {kind.name for kind in builtin_types()}
    stored = sorted(bulk.select(connection, schema.column_types, "name", "definition"))
    return [make_type(name, fields) for name, fields in stored if fields and name not in builtin]


def store_types(connection: Connection, own: Sequence[ColumnType]) -> None:
    category = Certainties(own).category

    def row(kind: ColumnType) -> dict[str, object]:
        fields = asdict(kind) if kind in own else {}
        return {
            "name": kind.name,
            "parent": kind.parent,
            "description": kind.description,
            "sensitivity": kind.sensitivity,
            "least_sensitivity": "none"
            if kind.sensitive_when == "about_people"
            else kind.sensitivity,
            "definition": {k: v for k, v in fields.items() if v and k != "name"} or None,
            "category": None if kind.sensitivity == "none" else category(kind),
        }

    column_types.put_types(connection, [row(kind) for kind in [*builtin_types(), *own]])


def _suggestions(connection: Connection, refresh: Refresh) -> Iterator[tuple[Any, ...]]:
    """Also measures the classifier against the decisions."""
    made = [
        Decision(d.column_id, d.kind, d.value, d.verdict)
        for d in decisions.everything(connection)
        if d.column_id and d.kind in ("semantic_type", "sensitivity")
    ]
    if not made:
        return
    index, parents = refresh.index, column_types.parents(connection)
    rows = column_types.typed_columns(connection, index, None, [d.column_id for d in made])
    decided = {row.column_id: TypedColumn(*row) for row in rows}
    made = [decision for decision in made if decision.column_id in decided]
    chosen = column_types.typed_columns(connection, index, refresh.table_ids)
    others = [TypedColumn(*row) for row in chosen if row.column_id not in decided]
    groups = max(1, math.ceil(len(others) / _GROUP)) if made else 0
    for number in range(groups):
        group = others[number::groups]
        # Every group has the decided columns, so only one may speak for them.
        own = {column.column_id for column in (group if number else chosen)}
        columns = [*decided.values(), *group]
        vectors = embeddings.of_columns(connection, index, [c.column_id for c in columns])
        found = suggest(columns, vectors, index.encoder == "fast", made, parents)
        yield from (row for row in found if row[0] in own)
    measures = precision([*decided.values()], made, parents)
    runs.measure(connection, refresh.run.run_id, "review", measures)
