"""The views in semcat_entities: what they are now, what they could read, and their DDL."""

from collections.abc import Collection, Mapping
from typing import Any

from psycopg import sql
from psycopg.types.json import Jsonb

from ..connection import Connection, one

SCHEMA = "semcat_entities"


def views(connection: Connection) -> dict[str, Any]:
    """By name, each view that semcat made. One is pinned while something depends on it."""
    rows = connection.execute(
        """SELECT v.*, y.key, y.name AS type_name, y.in_use,
                  y.parent_id IS NULL AS is_top, EXISTS (
                    SELECT FROM pg_class c JOIN pg_depend d ON (d.refclassid, d.refobjid)
                      IN (('pg_class'::regclass, c.oid), ('pg_type'::regclass, c.reltype))
                    WHERE c.oid = to_regclass(format('semcat_entities.%I', view_name))
                      AND deptype = 'n' AND NOT (classid = 'pg_rewrite'::regclass AND objid IN (
                        SELECT oid FROM pg_rewrite WHERE ev_class = c.oid))) AS is_pinned
           FROM entity_views v JOIN entity_types y USING (type_id)"""
    )
    return {row.view_name: row for row in rows}


def published(connection: Connection) -> dict[str, dict[str, str]]:
    """The attributes and their types, of every relation in the schema."""
    rows = connection.execute(
        """SELECT view_name, coalesce(json_object_agg(name, type ORDER BY position)
                                      FILTER (WHERE is_attribute), '{}')
           FROM entity_view_columns GROUP BY 1"""
    )
    return dict(rows.fetchall())


def decided_members(connection: Connection) -> list[Any]:
    return connection.execute("TABLE decided_members").fetchall()


def views_with(connection: Connection, table_ids: Collection[int]) -> set[str]:
    """Those that read or leave out one of these tables, or are of its type or one above."""
    rows = connection.execute(
        """SELECT view_name FROM entity_members WHERE table_id = ANY(%(ids)s)
           UNION SELECT view_name FROM entity_omissions WHERE table_id = ANY(%(ids)s)
           UNION SELECT view_name FROM decided_members WHERE table_id = ANY(%(ids)s)
           UNION SELECT view_name FROM table_types t JOIN type_closure ON descendant_id = t.type_id
                 JOIN entity_views v ON v.type_id = ancestor_id WHERE table_id = ANY(%(ids)s)""",
        {"ids": list(table_ids)},
    )
    return {row.view_name for row in rows}


def tables_of(
    connection: Connection, type_ids: Collection[int], held: Collection[int], added: Collection[int]
) -> list[Any]:
    """The tables of these types and their subtypes, and the others whatever their type.

    Each has the ids and keys of its type and those above it, and its columns. A column is a list of
    attribute, table id, column id, position and data type. A steward may have `added` a table that
    has no type, and so no attributes: there its headers stand in.
    """
    return connection.execute(
        """SELECT t.table_id, source_id, t.schema_name, t.table_name, t.row_count, y.type_name,
                  coalesce(y.confidence, 1) AS confidence,
                  coalesce(y.type_ids, '{}') AS type_ids, coalesce(y.keys, '{}') AS keys,
                  s.is_local AND t.kind <> 'names' AS is_local, r.is_part, r.owner_id, (
                    SELECT json_agg(json_build_array(
                               coalesce(a.name, CASE WHEN t.table_id = ANY(%(added)s)
                                                     THEN lower(c.name) END),
                               c.table_id, c.column_id, c.position,
                               CASE WHEN t.origin IS NOT NULL AND p.null_ratio = 1
                                         AND p.sampled_rows = t.row_count
                                    THEN NULL ELSE c.base_type END))
                    FROM columns c LEFT JOIN attribute_members USING (column_id)
                    LEFT JOIN attributes a USING (attribute_id)
                    LEFT JOIN profiles p USING (column_id)
                    WHERE c.table_id = t.table_id AND NOT c.retired) AS columns, (
                    SELECT a.name FROM columns c JOIN profiles USING (column_id)
                    JOIN attribute_members USING (column_id) JOIN attributes a USING (attribute_id)
                    WHERE c.table_id = t.table_id AND NOT c.retired AND position = 1
                      AND distinct_ratio = 1 LIMIT 1) AS key_attribute
           FROM tables t JOIN sources s USING (source_id) LEFT JOIN table_roles r USING (table_id)
           LEFT JOIN (SELECT table_id, array_agg(ancestor_id) AS type_ids,
                             array_agg(key ORDER BY distance, key) AS keys,
                             min(confidence) AS confidence,
                             min(e.name) FILTER (WHERE distance = 0) AS type_name
                      FROM table_types JOIN type_closure ON descendant_id = type_id
                      JOIN entity_types e ON e.type_id = ancestor_id
                      GROUP BY table_id) y USING (table_id)
           WHERE NOT t.retired
             AND (y.type_ids && %(types)s::bigint[] OR table_id = ANY(%(others)s))""",
        {"types": list(type_ids), "others": [*held, *added], "added": list(added)},
    ).fetchall()


def bases(connection: Connection) -> list[Any]:
    """What each table is derived from.

    An entity view reads inherited rows once by itself, also those that two parents share.
    """
    return connection.execute(
        """WITH found AS MATERIALIZED (SELECT * FROM current_overlaps WHERE kind <> 'same_layout'),
           parents AS (SELECT table_id, other_table_id AS id FROM found
                       WHERE (kind, decided_by) = ('subset', 'source'))
           SELECT v.table_id, other_table_id, v.kind, coalesce(row_count, 0), decided_by = 'model'
           FROM found v JOIN tables o ON o.table_id = other_table_id
           WHERE v.kind <> 'subset' OR decided_by = 'steward' OR decided_by = 'model'
             AND (v.table_id, other_table_id) NOT IN (
               SELECT a.id, b.id FROM parents a JOIN parents b USING (table_id))"""
    ).fetchall()


def references(connection: Connection, table_ids: Collection[int]) -> list[Any]:
    """The foreign keys of these tables, with the headers at both ends."""
    return connection.execute(
        """WITH own AS MATERIALIZED (SELECT * FROM current_keys WHERE table_id = ANY(%(ids)s))
           SELECT from_table_id, to_table_id, t.table_name, headers.*,
                  coalesce(from_column_ids <@ own.column_ids, false) AS in_key,
                  cardinality = 'one_to_one' OR EXISTS (
                    SELECT FROM profiles WHERE column_id = from_column_ids[1] AND NOT r.declared
                      AND distinct_ratio = 1 AND cardinality(from_column_ids) = 1) AS is_unique
           FROM current_relationships r JOIN tables t ON t.table_id = to_table_id
           LEFT JOIN own ON own.table_id = from_table_id
           CROSS JOIN LATERAL (
             SELECT array_agg((SELECT name FROM columns WHERE column_id = pair.own)) AS headers,
                    array_agg((SELECT name FROM columns WHERE column_id = pair.key)) AS key_headers
             FROM unnest(from_column_ids, to_column_ids) AS pair (own, key)) headers
           WHERE from_table_id = ANY(%(ids)s) AND from_table_id <> to_table_id
             AND NOT EXISTS (
               SELECT FROM tables WHERE table_id = from_table_id AND t.hint = ANY(inherits))
           ORDER BY from_column_ids, to_column_ids""",
        {"ids": list(table_ids)},
    ).fetchall()


def relation(name: str) -> sql.Identifier:
    return sql.Identifier(SCHEMA, name)


def define(connection: Connection, name: str, columns: Mapping[str, str]) -> None:
    """Creates the view, or adds columns at its end."""
    query = "SELECT define_entity_view(%s, %s, %s)"
    columns = columns or {"name": "text"}
    connection.execute(query, [name, list(columns), list(columns.values())])


def define_anew(connection: Connection, name: str, columns: Mapping[str, str]) -> None:
    """With any columns, if nothing depends on the view. Its grants stay."""
    text = relation(name).as_string()
    grants = one(connection, "SELECT grants_on(%s)", [text])
    drop(connection, name)
    define(connection, name, columns)
    connection.execute("SELECT put_grants(%s, %s)", [text, Jsonb(grants)])


def rename_column(connection: Connection, name: str, old: str, new: str) -> None:
    statement = sql.SQL("ALTER VIEW {} RENAME {} TO {}")
    connection.execute(statement.format(relation(name), sql.Identifier(old), sql.Identifier(new)))


def drop(connection: Connection, name: str) -> None:
    connection.execute(sql.SQL("DROP VIEW IF EXISTS {}").format(relation(name)))
