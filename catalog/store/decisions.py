"""Stewards' decisions. The SQL functions in sql/65_* and 66_* check and record them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg

from ...errors import SemcatError
from ..connection import Connection, one

FIELDS = ("source", "schema_name", "table_name", "column_name", "kind", "value", "verdict")
PROVENANCE = ("decided_by", "decided_at", "seen")
COLUMN_KINDS = ("semantic_type", "sensitivity", "category", "term")
LINK_KINDS = ("primary_key", "relationship", "overlap", "alignment")  # values that name things
TABLE_KINDS = ("entity_type", "view_member", *LINK_KINDS)
OVERLAPS = ("copy", "subset", "view_of", "extends", "same_layout")
SENSITIVITIES = ("none", "personal", "secret")

Side = tuple[int | None, list[int] | None]  # the id of a table, or those of some of its columns
Named = tuple[list[str] | None, list[str] | None]  # a source, schema and table, and its columns


def sign(connection: Connection, steward: str) -> None:
    """The name that this session's decisions carry, in place of its role's."""
    connection.execute("SELECT set_config('semcat.steward', %s, false)", [steward])


def rights(connection: Connection) -> Any:
    """Whether this login `decides`, and whether it also `applies` decisions, as the owner does."""
    return connection.execute(
        """SELECT has_function_privilege('semcat.revert(bigint)', 'EXECUTE')
                  AND NOT pg_is_in_recovery() AS decides,
                  has_schema_privilege('semcat_private', 'CREATE') AS applies"""
    ).fetchone()


def decide(
    connection: Connection, target_id: int, kind: str, value: str | None, verdict: str
) -> str:
    """On a table for TABLE_KINDS, and otherwise on a column. Returns the value decided on."""
    function = "decide_table" if kind in TABLE_KINDS else "decide"
    with checked():
        query = f"SELECT semcat.{function}(%s, %s, %s, %s)"
        return str(one(connection, query, [target_id, kind, value, verdict]))


def undo(connection: Connection, target_id: int, kind: str, value: str | None) -> int:
    function = "undo_table" if kind in TABLE_KINDS else "undo"
    with checked():
        query = f"SELECT semcat.{function}(%s, %s, %s)"
        return int(one(connection, query, [target_id, kind, value]))


def revert(connection: Connection, edit_id: int | None) -> int:
    """By default the steward's latest. Returns the id."""
    with checked():
        return int(one(connection, "SELECT semcat.revert(%s)", [edit_id]))


def history(connection: Connection, limit: int, edit_ids: Sequence[int] | None = None) -> list[Any]:
    """The latest edits, each with what it did to its first target, and how many others it has."""
    return connection.execute(
        """WITH latest AS (
               SELECT DISTINCT edit_id FROM semcat.edits
               WHERE %(ids)s::bigint[] IS NULL OR edit_id = ANY(%(ids)s)
               ORDER BY 1 DESC LIMIT %(limit)s),
           targets AS (
               SELECT edit_id, made_by, made_at, reverts, reverted_by, kind, table_id, column_id,
                      concat_ws('.', nullif(source, ''), nullif(schema_name, ''),
                                nullif(table_name, ''), nullif(column_name, '')) AS target,
                      string_agg(told, ', ' ORDER BY step) FILTER (WHERE is_removal) AS before,
                      string_agg(told, ', ' ORDER BY step) FILTER (WHERE NOT is_removal) AS after,
                      min(inferred) AS inferred, min(step) AS step
               FROM latest JOIN semcat.edits USING (edit_id),
                    concat(CASE verdict WHEN 'reject' THEN 'not ' END, value) AS told
               GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9)
           SELECT DISTINCT ON (edit_id) *, count(*) OVER (PARTITION BY edit_id) - 1 AS others
           FROM targets ORDER BY edit_id DESC, step""",
        {"limit": limit, "ids": edit_ids and list(edit_ids)},
    ).fetchall()


def link_value(
    connection: Connection, own: Side, link: str | None, other: Side
) -> tuple[int, str | None]:
    """The table and the value for a decision of LINK_KINDS."""
    with checked():
        query = "SELECT * FROM semcat.decision_value(%s, %s::bigint[], %s, %s, %s::bigint[])"
        [(table_id, value)] = connection.execute(query, [*own, link, *other])
    return table_id, value


def record(connection: Connection, fields: Sequence[str | None]) -> bool:
    """FIELDS and then PROVENANCE, where None stands for this user and this moment.

    False if it gives way to a later decision.
    """
    with checked():
        query = f"SELECT record_decision({', '.join(['%s'] * len(fields))})"
        return one(connection, query, fields) is not None


def everything(connection: Connection) -> list[Any]:
    """Ordered by names. If a rename has left two accepted values, the later comes last."""
    return connection.execute(
        """SELECT * FROM semcat.decisions
           ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C",
                    column_name COLLATE "C", kind, decided_at, value COLLATE "C" """
    ).fetchall()


def links(connection: Connection, source: str) -> list[Any]:
    """The decisions of LINK_KINDS that are on this source or name it, with their values' parts."""
    query = """SELECT * FROM decisions, read_value(value)
               WHERE kind = ANY(%s) AND %s IN (source, other[1])"""
    return connection.execute(query, [list(LINK_KINDS), source]).fetchall()


def rewritten(connection: Connection, decision: Any, own: Named, other: Named) -> str | None:
    """The value of one of `links` under other names, or None if it makes no sense with them."""
    value: str | None = one(
        connection,
        """SELECT value FROM write_value(%s, %s, %s, %s) value
           WHERE value_problem(%s, %s, value) IS NULL""",
        [own[1], decision.link, *other, own[0], decision.kind],
    )
    return value


def digest(connection: Connection) -> str | None:
    """Of those that inference rests on. With a flag, stewards would wait for the job to end."""
    found: str | None = one(
        connection,
        """SELECT md5(string_agg(made, '' ORDER BY made COLLATE "C"))
           FROM (SELECT (source, schema_name, table_name, column_name, kind, value, verdict)::text
                 FROM decisions WHERE kind NOT IN ('term', 'category')) AS d (made)""",
    )
    return found


def note_first_findings(connection: Connection, table_ids: Sequence[int]) -> None:
    """A decision that was made before its column was assessed holds for the first assessment."""
    connection.execute(
        """UPDATE decisions d SET seen = y.findings
           FROM sources s JOIN tables t USING (source_id) JOIN columns c USING (table_id)
           JOIN typings y USING (column_id)
           WHERE (d.source, d.schema_name, d.table_name, d.column_name)
               = (s.name, t.schema_name, t.table_name, c.identifier)
             AND d.kind IN ('sensitivity', 'category')
             AND d.seen IS NULL AND NOT c.retired AND t.table_id = ANY(%s)""",
        [list(table_ids)],
    )


def reopen(connection: Connection, column_ids: Sequence[int]) -> None:
    """These columns hold other data than a steward saw, so any finding in them is new."""
    connection.execute(
        """UPDATE decisions d SET seen = '{}' FROM semcat.columns c
           WHERE (d.source, d.schema_name, d.table_name, d.column_name, d.kind)
               = (c.source, c.schema_name, c.table_name, c.identifier, 'sensitivity')
             AND c.column_id = ANY(%s)""",
        [list(column_ids)],
    )


@contextmanager
def checked() -> Iterator[None]:
    try:
        yield
    except psycopg.DataError as error:
        raise SemcatError(f"{error.diag.message_primary or error}.") from None
