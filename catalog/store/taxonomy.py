"""Entity types, their attributes, stewards' decisions on them, and GeTT's cached answers."""

from collections.abc import Iterable, Sequence
from typing import Any

import networkx as nx

from .. import schema
from ..connection import Connection, one
from . import bulk
from .bulk import Ids

TABLE_TYPE, TYPE_NAME, TYPE_PARENT = "entity_type", "type_name", "type_parent"
_MOST_EXEMPLARS, _MOST_REFERRING = 400, 200

Attributes = Sequence[tuple[int, str, str | None, Sequence[int]]]
"""Of each: its type's id, its name, its semantic type and the ids of its columns."""


def types(connection: Connection) -> list[Any]:
    """The types in use, with their keys and those of their parents."""
    return connection.execute(
        """SELECT y.key, y.name, p.key AS parent, y.description, y.iri,
                  ARRAY(SELECT o.key FROM type_closure c
                        JOIN entity_types o ON o.type_id = c.ancestor_id
                        WHERE c.descendant_id = y.type_id AND c.distance = 1
                          AND c.ancestor_id <> y.parent_id ORDER BY o.key) AS other_parents
           FROM entity_types y LEFT JOIN entity_types p ON p.type_id = y.parent_id
           WHERE y.in_use ORDER BY y.depth, y.key"""
    ).fetchall()


def assignments(connection: Connection) -> dict[int, tuple[str, float | None]]:
    """Each typed table's key and confidence."""
    query = """SELECT table_id, key, confidence
               FROM table_types JOIN entity_types USING (type_id) ORDER BY table_id"""
    return {row[0]: row[1:] for row in connection.execute(query)}


def nearest_typed(connection: Connection, index_id: int, table_id: int) -> int:
    """The typed table most like this one, or 0. One that has a type already is its own nearest."""
    query = """SELECT e.table_id FROM table_embeddings e JOIN table_types USING (table_id)
               WHERE e.index_id = %(index)s
               ORDER BY e.table_id = %(table)s DESC, cosine(e.embedding, (
                 SELECT embedding FROM table_embeddings
                 WHERE index_id = %(index)s AND table_id = %(table)s)) DESC LIMIT 1"""
    return int(one(connection, query, {"index": index_id, "table": table_id}) or 0)


def owned_by(connection: Connection, table_ids: Sequence[int]) -> list[int]:
    return [r.table_id for r in bulk.select(connection, schema.table_roles, owner_id=table_ids)]


def around(connection: Connection, table_ids: Sequence[int]) -> list[int]:
    """Other tables that these may belong to, by a key or by name, and some that refer to them."""
    rows = connection.execute(
        """SELECT to_table_id FROM current_relationships WHERE from_table_id = ANY(%(ids)s)
           UNION SELECT owner_id FROM table_roles WHERE table_id = ANY(%(ids)s)
           UNION SELECT o.table_id FROM tables t JOIN tables o USING (source_id, schema_name)
                 WHERE t.table_id = ANY(%(ids)s)
                   AND starts_with(lower(t.table_name), rtrim(lower(o.table_name), 'iesy'))
           UNION (SELECT from_table_id FROM current_relationships WHERE to_table_id = ANY(%(ids)s)
                  ORDER BY 1 LIMIT %(most)s)""",
        {"ids": list(table_ids), "most": _MOST_REFERRING},
    )
    return sorted({row[0] for row in rows} - {None, *table_ids})


def keys(connection: Connection, table_ids: Sequence[int]) -> list[Any]:
    """These tables' foreign keys, and with no target their primary keys."""
    return connection.execute(
        """SELECT from_table_id AS table_id, from_column_ids AS column_ids, to_table_id AS target
           FROM current_relationships WHERE from_table_id = ANY(%(ids)s)
           UNION SELECT table_id, column_ids, NULL FROM current_keys WHERE table_id = ANY(%(ids)s)
           ORDER BY 1, 2, 3""",
        {"ids": list(table_ids)},
    ).fetchall()


def put_types(connection: Connection, types: Sequence[Any]) -> dict[str, int]:
    """Replaces the types in use, which are given parents first. Returns their ids by key."""
    ids = dict(bulk.select(connection, schema.entity_types, "key", "type_id"))
    new = [t.key for t in types if t.key not in ids]
    ids |= zip(new, bulk.new_ids(connection, schema.entity_types, len(new)), strict=True)
    rows: dict[str, dict[str, Any]] = {}
    for t in types:
        parent = rows.get(t.parent)
        rows[t.key] = {
            "type_id": ids[t.key],
            "key": t.key,
            "name": t.name,
            "description": t.description,
            "iri": t.iri,
            "parent_id": parent["type_id"] if parent else None,
            "top_type_id": parent["top_type_id"] if parent else ids[t.key],
            "depth": parent["depth"] + 1 if parent else 1,
            "path": f"{parent['path']} > {t.name}" if parent else t.name,
            "in_use": True,
        }
    bulk.update(connection, schema.entity_types, {"in_use": False})
    bulk.upsert(connection, schema.entity_types, list(rows.values()))
    parents = nx.DiGraph({ids[t.key]: [ids[key] for key in t.parents] for t in types})
    closure = [
        (ancestor, descendant, distance)
        for descendant, distances in nx.all_pairs_shortest_path_length(parents)
        for ancestor, distance in distances.items()
    ]
    bulk.replace(connection, schema.type_closure, closure)
    return ids


def put_tables(
    connection: Connection,
    replaced: Ids,
    typed: Iterable[tuple[int, int, float | None]],
    attributes: Attributes,
) -> None:
    """Replaces the types and attributes of these tables, or of all."""
    bulk.replace(connection, schema.table_types, typed, table_id=replaced)
    put_attributes(connection, attributes, table_id=replaced)


def put_attributes(connection: Connection, attributes: Attributes, **replaced: Ids) -> None:
    """One that has the type and name of a stored attribute keeps its id."""
    stored = connection.execute(
        """INSERT INTO attributes AS a (type_id, name, semantic_type)
           SELECT * FROM unnest(%s::bigint[], %s::text[], %s::text[])
           ON CONFLICT (type_id, name) DO UPDATE SET semantic_type = excluded.semantic_type
           RETURNING type_id, name, attribute_id""",
        [[attribute[field] for attribute in attributes] for field in range(3)],
    )
    ids = {row[:2]: row[2] for row in stored}
    members = [(column_id, ids[each[:2]]) for each in attributes for column_id in each[3]]
    bulk.replace(connection, schema.attribute_members, members, **replaced)
    connection.execute(
        """DELETE FROM attributes a WHERE NOT EXISTS (
             SELECT FROM attribute_members m WHERE m.attribute_id = a.attribute_id)"""
    )


def alignments(connection: Connection) -> dict[str, list[tuple[int, int]]]:
    """The pairs of columns that stewards accept and reject, each both ways round."""
    pairs: dict[str, list[tuple[int, int]]] = {"accept": [], "reject": []}
    query = "SELECT verdict, column_id, other_column_id FROM decided_alignments ORDER BY 2, 3"
    for row in connection.execute(query):
        pairs[row.verdict].append(row[1:])
    return pairs


def aligned_with(connection: Connection, column_ids: Sequence[int]) -> list[Any]:
    """Every column of these columns' attributes, by type."""
    return connection.execute(
        """SELECT y.type_id, y.key, a.semantic_type, column_id, table_id, c.name AS header,
                  a.name AS attribute
           FROM attribute_members JOIN columns c USING (column_id)
           JOIN attributes a USING (attribute_id) JOIN entity_types y USING (type_id)
           WHERE attribute_id IN (
             SELECT attribute_id FROM attribute_members WHERE column_id = ANY(%s))
           ORDER BY y.type_id""",
        [list(column_ids)],
    ).fetchall()


def attribute_names(connection: Connection, key: str) -> list[str]:
    query = "SELECT a.name FROM attributes a JOIN entity_types USING (type_id) WHERE key = %s"
    return [row.name for row in connection.execute(query, [key])]


def exemplars(connection: Connection, key: str, index_id: int, names: Sequence[str]) -> list[Any]:
    """One embedded column for each of a top type's named attributes, and for its commonest."""
    return connection.execute(
        """WITH chosen AS (
             SELECT a.attribute_id, a.name, a.semantic_type
             FROM attributes a JOIN entity_types USING (type_id)
             JOIN attribute_members USING (attribute_id)
             WHERE key = %s GROUP BY a.attribute_id
             ORDER BY a.name = ANY(%s) DESC, count(*) DESC, a.name LIMIT %s)
           SELECT a.name, a.semantic_type, one.* FROM chosen a, LATERAL (
             SELECT c.column_id, c.base_type FROM attribute_members m
             JOIN columns c USING (column_id) JOIN column_embeddings e USING (column_id)
             WHERE m.attribute_id = a.attribute_id AND e.index_id = %s LIMIT 1) AS one
           ORDER BY a.name""",
        [key, list(names), len(names) + _MOST_EXEMPLARS, index_id],
    ).fetchall()


def decisions(connection: Connection) -> list[Any]:
    """Oldest first. One on a table has its id; one on a type has its key in `column_name`."""
    return connection.execute(
        """SELECT d.kind, t.table_id, d.column_name, d.value, d.verdict
           FROM decisions d
           LEFT JOIN sources s ON s.name = d.source
           LEFT JOIN tables t ON (t.source_id, t.schema_name, t.table_name, t.retired)
                               = (s.source_id, d.schema_name, d.table_name, false)
           WHERE d.kind = ANY(%s) ORDER BY d.decided_at, d.value""",
        [[TABLE_TYPE, TYPE_NAME, TYPE_PARENT]],
    ).fetchall()


def decide(connection: Connection, kind: str, target: Sequence[str], value: str | None) -> None:
    """Records a decision on a (source, schema, table, key). None withdraws those of its kind."""
    if value is None:
        connection.execute("SELECT begin_edit()")
        connection.execute(
            """DELETE FROM decisions
               WHERE (source, schema_name, table_name, column_name, kind) = (%s, %s, %s, %s, %s)""",
            [*target, kind],
        )
    else:
        query = "SELECT record_decision(%s, %s, %s, %s, %s, %s, 'accept')"
        connection.execute(query, [*target, kind, value])


class GettAnswers:
    """Read at once, and written one by one: give it a connection that is in no transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[str, str] = dict(bulk.select(connection, schema.gett_answers))

    def get(self, key: str) -> str | None:
        return self._known.get(key)

    def __setitem__(self, key: str, answer: str) -> None:
        bulk.upsert(self._connection, schema.gett_answers, [{"key": key, "answer": answer}])
        self._known[key] = answer

    def forget_useless(self) -> None:
        """The next run asks again where this one got no usable reply."""
        bulk.delete(self._connection, schema.gett_answers, answer="null")
