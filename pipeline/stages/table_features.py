"""Tables as the taxonomy builders take them, read back from the catalog."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Table
from ...catalog.store import bulk, column_types, embeddings, sources, taxonomy
from ...catalog.store.embeddings import Index
from ...inference.taxonomy.model import Reference, TableFeatures
from ...inference.vectors import Vectors


def read_features(
    connection: Connection, index: Index, table_ids: Sequence[int] | None = None
) -> tuple[list[Table], list[TableFeatures]]:
    """Of those among these tables, or among all, that have been analysed as they now stand."""
    listed = sources.tables(connection, table_ids)
    ids = [table.table_id for table in listed]
    table_vectors, column_vectors = embeddings.of_tables(connection, index, ids)
    rows = bulk.select(
        connection,
        schema.table_embeddings,
        "subject_column_id",
        index_id=index.index_id,
        table_id=ids,
    )
    subjects = {row.subject_column_id for row in rows}
    semantic_types = column_types.semantic_types(connection, ids)
    width = len(next(iter(column_vectors.values()), ()))
    tables = [
        table
        for table in listed
        if table.table_id in table_vectors
        and all(c.column_id in column_vectors for c in table.columns)
    ]

    places = {c.column_id: i for table in tables for i, c in enumerate(table.columns)}
    keys, references = {}, defaultdict(list)
    for table_id, column_ids, target in taxonomy.keys(connection, [t.table_id for t in tables]):
        positions = tuple(places[i] for i in column_ids if i in places)
        if target:
            references[table_id].append(Reference(positions, target))
        else:
            keys[table_id] = positions

    def matrix(table: Table) -> Vectors:
        vectors = [column_vectors[column.column_id] for column in table.columns]
        return np.array(vectors, np.float32).reshape(len(vectors), width)

    return tables, [
        TableFeatures(
            name=table.table_name,
            comment=table.comment,
            headers=tuple(c.name for c in table.columns),
            data_types=tuple(c.base_type for c in table.columns),
            semantic_types=tuple(semantic_types.get(c.column_id) for c in table.columns),
            subject=next((i for i, c in enumerate(table.columns) if c.column_id in subjects), None),
            embedding=table_vectors[table.table_id],
            column_embeddings=matrix(table),
            table_id=table.table_id,
            schema=(table.source_id, table.schema_name),
            rows=table.row_count,
            key=keys.get(table.table_id, ()),
            references=tuple(references[table.table_id]),
        )
        for table in tables
    ]
