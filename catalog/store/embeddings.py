"""Indexes of vectors, of which one is live, and the trained models behind them."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from psycopg.types.json import Jsonb

from .. import schema
from ..connection import Connection, one
from . import bulk

Vectors = NDArray[np.float32]

# Below this an exact scan takes a few milliseconds. IVFFlat builds ten times faster than HNSW, but
# learns its lists from the rows that are there, so it is rebuilt when they have grown fourfold.
_INDEXED_FROM = 10_000
_MOST_INDEXED_DIMENSIONS = 4000


class Index(NamedTuple):
    index_id: int
    model: str
    encoder: str
    model_id: int | None


def live(connection: Connection, lock: bool = False) -> Index | None:
    """With `lock`, no reindex can switch before this transaction ends."""
    if lock:
        connection.execute("LOCK TABLE indexes IN ROW SHARE MODE")
    rows = bulk.select(connection, schema.indexes, *Index._fields, is_live=True)
    return Index(*rows[0]) if rows else None


def prepare(connection: Connection, model: str, encoder: str, model_id: int | None) -> Index:
    """The index with these settings: live, partly built, or new. A catalog's first is live."""
    settings = [model, encoder, model_id]
    same = "(model, encoder, model_id) IS NOT DISTINCT FROM (%s, %s, %s::bigint)"
    with connection.transaction():
        connection.execute(f"DELETE FROM indexes WHERE NOT is_live AND NOT {same}", settings)
        index_id = one(connection, f"SELECT index_id FROM indexes WHERE {same}", settings) or one(
            connection,
            """INSERT INTO indexes (model, encoder, model_id, is_live)
               VALUES (%s, %s, %s, NOT EXISTS (SELECT FROM indexes)) RETURNING index_id""",
            settings,
        )
    return Index(index_id, model, encoder, model_id)


def switch(connection: Connection, index: Index) -> None:
    """Makes an index live. Tables that a worker read after it did become due again."""
    connection.execute("LOCK TABLE indexes IN EXCLUSIVE MODE")
    connection.execute("DELETE FROM indexes WHERE index_id <> %s", [index.index_id])
    connection.execute("UPDATE indexes SET is_live = true")
    connection.execute(
        """UPDATE tables t SET version = version + 1, digest = NULL
           WHERE digest IS DISTINCT FROM
                 (SELECT e.digest FROM table_embeddings e WHERE e.table_id = t.table_id)"""
    )


def drop_ends(connection: Connection, encoder: str, length: int) -> int:
    """Zeroes the end of one encoder's column vectors. Counts the tables that are due again for it.

    They keep a digest, which no sample has, so one that cannot be read keeps its results.
    """
    if not one(connection, "SELECT EXISTS (SELECT FROM column_embeddings)"):
        return 0
    pgvector, zeros = one(connection, "SELECT pgvector_schema()"), [0] * length
    connection.execute("DELETE FROM indexes WHERE encoder = %s AND NOT is_live", [encoder])
    return connection.execute(
        f"""WITH changed AS (
              UPDATE column_embeddings SET embedding = {pgvector}.l2_normalize(
                (trim_array(embedding::real[], {length}) || %(zeros)s::real[])::{pgvector}.halfvec)
              WHERE index_id IN (SELECT index_id FROM indexes WHERE encoder = %(encoder)s)
                AND (embedding::real[])[dimensions(embedding) - {length} + 1:] <> %(zeros)s::real[]
              RETURNING column_id)
            UPDATE tables SET version = version + 1, digest = 'outdated'
            WHERE table_id IN (SELECT table_id FROM columns JOIN changed USING (column_id))""",
        {"encoder": encoder, "zeros": zeros},
    ).rowcount


def missing_tables(connection: Connection, index: Index) -> set[int]:
    """The analysed tables whose latest sample this index has not embedded."""
    query = """SELECT table_id FROM tables t WHERE digest IS NOT NULL AND NOT EXISTS (
                 SELECT FROM table_embeddings e
                 WHERE (e.table_id, e.index_id, e.digest) = (t.table_id, %s, t.digest))"""
    return {row.table_id for row in connection.execute(query, [index.index_id])}


def of_columns(connection: Connection, index: Index, column_ids: Sequence[int]) -> Vectors:
    """One row for each. A column that has gone meanwhile gets zeros."""
    ids, found = bulk.vectors(
        connection,
        """SELECT column_id, embedding
           FROM unnest(%s::bigint[]) WITH ORDINALITY w (column_id, place)
           JOIN column_embeddings USING (column_id) WHERE index_id = %s ORDER BY place""",
        [list(column_ids), index.index_id],
    )
    if len(ids) == len(column_ids):
        return found
    padded = np.zeros((len(column_ids), found.shape[1]), np.float32)
    padded[np.isin(column_ids, ids)] = found
    return padded


def of_tables(
    connection: Connection, index: Index, table_ids: Sequence[int]
) -> tuple[dict[int, Vectors], dict[int, NDArray[np.float16]]]:
    """By id, the vectors of these tables, and those of their columns in half precision."""
    which, chosen = "WHERE index_id = %s AND table_id = ANY(%s)", [index.index_id, list(table_ids)]
    query = f"SELECT table_id, embedding FROM table_embeddings {which}"
    tables = bulk.vectors(connection, query, chosen)
    query = (
        f"SELECT column_id, embedding FROM column_embeddings JOIN columns USING (column_id) {which}"
    )
    columns = bulk.vectors(connection, query, chosen, np.float16)
    return dict(zip(*tables, strict=True)), dict(zip(*columns, strict=True))


def build_search_index(connection: Connection, index: Index) -> None:
    """Gives `similar_columns` an approximate index, once there are enough columns to need one."""
    name = f"column_embeddings_{index.index_id}"
    for stale in connection.execute(
        """SELECT indexname FROM pg_indexes WHERE schemaname = 'semcat_private'
           AND indexname ~ '^column_embeddings_\\d+$'
           AND split_part(indexname, '_', 3) NOT IN (SELECT index_id::text FROM indexes)"""
    ).fetchall():
        connection.execute(f"DROP INDEX CONCURRENTLY {stale.indexname}")
    of_index = f"FROM column_embeddings WHERE index_id = {index.index_id}"
    count = one(connection, f"SELECT count(*) {of_index}")
    dimension = one(connection, f"SELECT dimensions(embedding) {of_index} LIMIT 1")
    lists = round(sqrt(count) / 2)
    built = one(connection, "SELECT lists FROM indexes WHERE index_id = %s", [index.index_id])
    if count < _INDEXED_FROM or dimension > _MOST_INDEXED_DIMENSIONS or lists < 2 * (built or 0):
        return
    pgvector = one(connection, "SELECT pgvector_schema()")
    with connection.transaction():
        # Built under another name, so that readers wait only for the swap.
        connection.execute(
            f"""SET LOCAL maintenance_work_mem = '512MB';
                CREATE INDEX column_embeddings_new ON column_embeddings
                USING ivfflat ((embedding::{pgvector}.halfvec({dimension}))
                               {pgvector}.halfvec_ip_ops)
                WITH (lists = {lists}) WHERE index_id = {index.index_id};
                ANALYZE column_embeddings (index_id, column_id);
                DROP INDEX IF EXISTS {name};
                ALTER INDEX column_embeddings_new RENAME TO {name};
                UPDATE indexes SET lists = {lists} WHERE index_id = {index.index_id}"""
        )


def put_model(
    connection: Connection, kind: str, base_model: str, settings: Mapping[str, Any], weights: bytes
) -> int:
    """Registers a trained model, in place of earlier ones of its kind that no index uses."""
    with connection.transaction():
        connection.execute(
            """DELETE FROM models m WHERE kind = %s
               AND NOT EXISTS (SELECT FROM indexes i WHERE i.model_id = m.model_id)""",
            [kind],
        )
        model_id: int = one(
            connection,
            """INSERT INTO models (kind, base_model, settings, weights)
               VALUES (%s, %s, %s, %b) RETURNING model_id""",
            [kind, base_model, Jsonb(settings), weights],
        )
    return model_id


def latest_model(connection: Connection, kind: str) -> int | None:
    model_id: int | None = one(
        connection, "SELECT max(model_id) FROM models WHERE kind = %s", [kind]
    )
    return model_id


def model(connection: Connection, model_id: int) -> Any:
    names = ("kind", "base_model", "settings", "weights")
    return bulk.select(connection, schema.models, *names, model_id=model_id)[0]
