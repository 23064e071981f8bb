"""What the commands look up and list. A cursor is printed as it is, under its columns' names."""

import re
from collections.abc import Sequence
from typing import Any

from psycopg import Cursor

from ...errors import SemcatError
from ..connection import Connection, one

SEARCH_KINDS = ("table", "column", "entity type", "column type", "term")


def totals(connection: Connection) -> Any:
    return connection.execute(
        """SELECT * FROM
             (SELECT count(*) AS sources FROM semcat.sources) s,
             (SELECT count(*) AS tables, count(type_id) AS typed_tables,
                     count(*) FILTER (WHERE relation IS NULL) AS remote_tables,
                     count(error) AS failed_tables FROM semcat.tables) t,
             (SELECT count(*) AS columns, count(semantic_type) AS typed_columns,
                     count(*) FILTER (WHERE sensitivity = 'personal') AS personal_columns,
                     count(*) FILTER (WHERE sensitivity = 'secret') AS secret_columns,
                     count(*) FILTER (WHERE sensitivity IS NULL) AS unassessed_columns
              FROM semcat.columns) c,
             (SELECT count(DISTINCT column_id) AS reopened_columns FROM semcat.decisions
              WHERE is_reopened) d,
             (SELECT count(*) AS entity_types FROM semcat.taxonomy) y"""
    ).fetchone()


def commonest(connection: Connection, view: str, column: str, limit: int) -> list[Any]:
    return connection.execute(
        f"""SELECT {column} AS name, count(*) AS total FROM semcat.{view} WHERE {column} IS NOT NULL
            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %s""",
        [limit],
    ).fetchall()


def special_categories(connection: Connection) -> list[Any]:
    return connection.execute(
        """SELECT category AS name, count(*) AS total FROM semcat.columns WHERE special_category
           GROUP BY 1 ORDER BY 2 DESC, 1"""
    ).fetchall()


def changes(connection: Connection, run_id: int) -> list[Any]:
    """For each kind of change, how many there were and the first few names."""
    return connection.execute(
        """SELECT change, count(*) AS total,
                  (array_agg(concat_ws('.', table_name, coalesce(nullif(name, ''), identifier))
                             ORDER BY table_name, column_id))[:3] AS names
           FROM semcat.changes LEFT JOIN columns USING (column_id)
           WHERE run_id = %s GROUP BY change ORDER BY change DESC""",
        [run_id],
    ).fetchall()


def last_run(connection: Connection) -> Any:
    return connection.execute("SELECT * FROM semcat.runs ORDER BY run_id DESC LIMIT 1").fetchone()


def sources(connection: Connection) -> Cursor[Any]:
    return connection.execute(
        """SELECT source, kind, table_count, location, include, exclude
           FROM semcat.sources ORDER BY source"""
    )


def ontologies(connection: Connection) -> Cursor[Any]:
    query = "SELECT name, version, term_count, location FROM semcat.ontologies ORDER BY name"
    return connection.execute(query)


def entity_types(connection: Connection, source: str | None) -> Cursor[Any]:
    """Those that have tables of this source, or of any, beneath them. The largest come first."""
    return connection.execute(
        """SELECT y.type_id, y.name, y.parent_id, y.depth, count(*) AS total
           FROM semcat.taxonomy y JOIN semcat.taxonomy_closure c ON c.ancestor_id = y.type_id
           JOIN semcat.tables t ON t.type_id = c.descendant_id
           WHERE t.source = coalesce(%s, t.source)
           GROUP BY 1, 2, 3, 4 ORDER BY total DESC, y.name COLLATE "C" """,
        [source],
    )


def table_types(connection: Connection, source: str | None) -> Cursor[Any]:
    return connection.execute(
        """SELECT table_id, source, schema_name, table_name, type_id,
                  is_part IS TRUE AND type_id IS NOT NULL AS is_part
           FROM semcat.tables WHERE source = coalesce(%s, source)
           ORDER BY table_name COLLATE "C", source, schema_name""",
        [source],
    )


def type_path(connection: Connection, type_id: int | None) -> Any:
    return one(connection, "SELECT path FROM semcat.taxonomy WHERE type_id = %s", [type_id])


def similar_tables(connection: Connection, table_id: int, limit: int) -> Cursor[Any]:
    return connection.execute("SELECT * FROM semcat.similar_tables(%s, %s)", [table_id, limit])


def columns(connection: Connection, table_id: int) -> Cursor[Any]:
    return connection.execute(
        """SELECT coalesce(nullif(c.column_name, ''), c.identifier) AS "column", c.data_type,
                  c.semantic_type, c.confidence, c.sensitivity, a.name AS attribute,
                  (SELECT string_agg(concat(term_label, CASE status WHEN 'suggested' THEN '?' END),
                                     ', ' ORDER BY ontology, term_label)
                   FROM semcat.column_terms WHERE column_id = c.column_id) AS terms, c.evidence
           FROM semcat.columns c LEFT JOIN semcat.attributes a USING (attribute_id)
           WHERE c.table_id = %s ORDER BY c.position""",
        [table_id],
    )


def primary_key(connection: Connection, table_id: int) -> Any:
    return connection.execute(
        """SELECT string_agg(column_name, ', ' ORDER BY position) AS names, confidence, evidence
           FROM semcat.keys WHERE table_id = %s GROUP BY confidence, evidence""",
        [table_id],
    ).fetchone()


def joins(connection: Connection, table_id: int, is_outward: bool) -> Cursor[Any]:
    """The keys by which a table refers to others, or else they to it. The surest come first."""
    own, other = ("from", "to") if is_outward else ("to", "from")
    return connection.execute(
        f"""SELECT {own}_columns AS columns,
                   concat_ws('.', nullif({other}_source, {own}_source), nullif({other}_schema, ''),
                             {other}_table) AS "table",
                   {other}_columns AS its_columns, cardinality, condition, confidence, evidence
            FROM semcat.joins WHERE {own}_table_id = %s
            ORDER BY confidence DESC, 2, from_column_ids""",
        [table_id],
    )


def overlaps(connection: Connection, table_id: int) -> Cursor[Any]:
    return connection.execute(
        """SELECT concat_ws('.', source, nullif(schema_name, ''), table_name) AS "table", kind,
                  concat_ws('.', other_source, nullif(other_schema_name, ''), other_table_name)
                    AS other_table, confidence, evidence
           FROM (SELECT * FROM semcat.table_overlaps WHERE table_id = %(id)s UNION ALL
                 SELECT * FROM semcat.table_overlaps WHERE other_table_id = %(id)s) o
           ORDER BY table_id <> %(id)s, confidence DESC, 1, 3""",
        {"id": table_id},
    )


def column_types(connection: Connection) -> Cursor[Any]:
    return connection.execute(
        """SELECT name, parent, sensitivity, origin, column_count, description
           FROM semcat.column_types ORDER BY name COLLATE "C" """
    )


def is_defined_type(connection: Connection, name: str) -> bool:
    """Built in or from a file, and not only named in a decision."""
    return bool(one(connection, "SELECT true FROM column_types WHERE name = %s", [name]))


def suggested(connection: Connection, semantic_type: str) -> int:
    """To how many columns this type has spread. Those that only took a sensitivity do not count."""
    query = """SELECT count(*) FROM suggestions g JOIN typings y USING (column_id)
               WHERE g.semantic_type = %s AND (g.semantic_type, g.confidence)
                     IS DISTINCT FROM (y.semantic_type, y.confidence)"""
    return int(one(connection, query, [semantic_type]))


def search(
    connection: Connection, text: str, limit: int, kind: str | None, is_brief: bool
) -> Cursor[Any]:
    brief = """kind, name, detail, score,
               nullif(concat_ws('.', source, nullif(schema_name, ''), table_name), '') AS table"""
    query = f"SELECT {brief if is_brief else '*'} FROM semcat.search(%s, %s, %s)"
    return connection.execute(query, [text, limit, kind])


def is_absent(connection: Connection) -> bool:
    return bool(one(connection, "SELECT to_regnamespace('semcat_private') IS NULL"))


def listen_addresses(connection: Connection) -> str:
    return str(one(connection, "SHOW listen_addresses"))


def full_name(row: Any) -> str:
    """Of a row of semcat.tables or semcat.columns."""
    parts = [row.source, row.schema_name, row.table_name, getattr(row, "identifier", "")]
    return ".".join(filter(None, parts))


def find_table(connection: Connection, name: str) -> Any:
    hint = "`semcat search` finds tables by meaning"
    return _only(_tables_named(connection, name), "table", name, hint)


def find_column(connection: Connection, name: str) -> Any:
    """By its id, or as TABLE.COLUMN, where either part may itself hold dots."""
    hint = "Write TABLE.COLUMN, or a column_id"
    query = "SELECT * FROM semcat.columns WHERE "
    if name.isdecimal():
        found = connection.execute(query + "column_id = %s::numeric", [name]).fetchall()
        return _only(found, "column", name, hint)
    exact, loose = [], []
    for dot in (position for position, character in enumerate(name) if character == "."):
        table_ids = [table.table_id for table in _tables_named(connection, name[:dot])]
        wanted = name[dot + 1 :]
        for column in connection.execute(query + "table_id = ANY(%s)", [table_ids]):
            if column.identifier == wanted:
                exact.append(column)
            elif column.column_name.lower() == wanted.lower():
                loose.append(column)
    return _only(exact or loose, "column", name, hint)


def matching(connection: Connection, glob: str, of_tables: bool) -> list[Any]:
    """The tables or columns whose last names fit those of the glob, in any case."""
    fields = ["source", "schema_name", "table_name", "identifier"][: 4 - of_tables]
    like = re.sub(r"[\\%_]", r"\\\g<0>", glob).translate(str.maketrans("*?", "%_")).split(".")
    # As in any target, the source may stand in place of the schema.
    forms = [fields[-len(like) :], [fields[0], *fields[2:]]]
    fitting = (" AND ".join(f"{n} ILIKE %s" for n in f) for f in forms if len(f) == len(like))
    conditions = [f"({each})" for each in fitting if len(like) > (not of_tables)]
    return connection.execute(
        f"""SELECT * FROM semcat.{"tables" if of_tables else "columns"}
            WHERE {" OR ".join(conditions) or "false"} ORDER BY {", ".join(fields)}""",
        like * len(conditions),
    ).fetchall()


def _tables_named(connection: Connection, name: str) -> list[Any]:
    """By id or by any name that the views show for it, in the exact case if that finds any."""
    rows = connection.execute(
        """SELECT *, %(name)s = ANY(names) AS is_exact
           FROM semcat.tables, LATERAL (SELECT ARRAY[
               table_name, origin, relation, table_id::text, schema_name || '.' || table_name,
               source || '.' || table_name,
               concat_ws('.', source, nullif(schema_name, ''), table_name)
             ] AS names) n
           WHERE lower(%(name)s) IN (SELECT lower(unnest(names)))
           ORDER BY source, schema_name, table_name""",
        {"name": name},
    ).fetchall()
    named = [row for row in rows if row.table_name == name]
    return named or [row for row in rows if row.is_exact] or rows


def _only(found: Sequence[Any], noun: str, name: str, hint: str) -> Any:
    if not found:
        raise SemcatError(f"No {noun} is named {name}. {hint}.")
    if len(found) > 1:
        choices = "".join(f"\n  {full_name(row)}" for row in found[:20])
        raise SemcatError(f"{len(found)} {noun}s are named {name}. Choose one:{choices}")
    return found[0]


def all_tables(connection: Connection) -> Cursor[Any]:
    return connection.execute("SELECT * FROM semcat.tables ORDER BY table_id")


def all_columns(connection: Connection, table_ids: Sequence[int]) -> Cursor[Any]:
    query = "SELECT * FROM semcat.columns WHERE table_id = ANY(%s)"
    return connection.execute(query, [list(table_ids)])


def versions(connection: Connection) -> Any:
    query = """SELECT current_setting('server_version') AS postgresql, extversion AS pgvector
               FROM pg_extension WHERE extname = 'vector'"""
    return connection.execute(query).fetchone()
