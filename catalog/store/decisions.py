"""Stewards' decisions. The SQL functions in sql/65_review.sql check and record them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg

from ...errors import SemcatError
from ..connection import Connection, one

FIELDS = ("source", "schema_name", "table_name", "column_name", "kind", "value", "verdict")
PROVENANCE = ("decided_by", "decided_at", "seen")
COLUMN_KINDS = ("semantic_type", "sensitivity", "category", "term")
SENSITIVITIES = ("none", "personal", "secret")


def sign(connection: Connection, steward: str) -> None:
    """The name that this session's decisions carry, in place of its role's."""
    connection.execute("SELECT set_config('semcat.steward', %s, false)", [steward])


def decide(
    connection: Connection, target_id: int, kind: str, value: str | None, verdict: str
) -> str:
    """On a table for an entity type, and otherwise on a column. Returns the value decided on."""
    function = "decide_table" if kind == "entity_type" else "decide"
    with _checked():
        query = f"SELECT semcat.{function}(%s, %s, %s, %s)"
        return str(one(connection, query, [target_id, kind, value, verdict]))


def undo(connection: Connection, column_id: int, kind: str, value: str | None) -> int:
    return int(one(connection, "SELECT semcat.undo(%s, %s, %s)", [column_id, kind, value]))


def record(connection: Connection, fields: Sequence[str | None]) -> None:
    """FIELDS and then PROVENANCE, where None stands for this user and this moment."""
    with _checked():
        connection.execute(f"SELECT record_decision({', '.join(['%s'] * len(fields))})", fields)


def everything(connection: Connection) -> list[Any]:
    """Ordered by names. If a rename has left two accepted values, the later comes last."""
    return connection.execute(
        """SELECT * FROM semcat.decisions
           ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C",
                    column_name COLLATE "C", kind, decided_at, value COLLATE "C" """
    ).fetchall()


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
def _checked() -> Iterator[None]:
    try:
        yield
    except psycopg.DataError as error:
        raise SemcatError(f"{error.diag.message_primary or error}.") from None
