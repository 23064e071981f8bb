"""How far each table has come: due for analysis, analysed, placed in the catalog-wide results."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..connection import Connection, one
from ..records import Source, Table
from . import decisions, settings, sources

# A live table's fingerprint has two words: for its definition, and for its rows. A view that is too
# slow to read has this for the second, and is not due again until the first changes.
_SET_ASIDE = " aside"


def is_set_aside(table: Table) -> bool:
    return not table.origin and table.fingerprint.endswith(_SET_ASIDE)


def is_unchanged(before: Table, now: Table) -> bool:
    return before.fingerprint in (now.fingerprint, now.fingerprint.split()[0] + _SET_ASIDE)


def forget(connection: Connection, table_ids: Sequence[int]) -> None:
    """Has these tables analysed and placed again, even if their samples are the same."""
    connection.execute(
        """UPDATE tables SET version = version + 1, digest = NULL, placed = '',
             fingerprint = replace(fingerprint, %s, '')
           WHERE table_id = ANY(%s)""",
        [_SET_ASIDE, list(table_ids)],
    )


def deepen(connection: Connection, table_ids: Sequence[int]) -> None:
    """Has every row of these tables searched once, by whichever job comes to them."""
    query = "UPDATE tables SET version = version + 1, deep = true WHERE table_id = ANY(%s)"
    connection.execute(query, [list(table_ids)])


def due(
    connection: Connection, source: Source | None = None, table_ids: Sequence[int] | None = None
) -> list[Any]:
    """The tables to analyse: those that one source's filters let in, or the unexcluded of these."""
    rows = connection.execute(
        """SELECT table_id, source_id, error,
                  coalesce(origin, schema_name || '.' || table_name) AS path
           FROM tables JOIN sources USING (source_id) WHERE analysed < version AND NOT retired
             AND (name = %s OR table_id = ANY(%s::bigint[]))
           ORDER BY schema_name COLLATE "C", table_name COLLATE "C" """,
        [source and source.name, table_ids],
    )
    if source:
        return [row for row in rows if source.covers(row.path)]
    known = {each.source_id: each for each in sources.known(connection)}
    return [row for row in rows if not known[row.source_id].excludes(row.path)]


def claim(connection: Connection, tables: Sequence[Table]) -> set[int]:
    """Locks those that are still as they were read: a stale result never replaces a newer one."""
    rows = connection.execute(
        """SELECT table_id FROM tables
           JOIN unnest(%s::bigint[], %s::bigint[]) AS r (table_id, version)
             USING (table_id, version)
           WHERE analysed < version ORDER BY table_id FOR NO KEY UPDATE OF tables""",
        [[table.table_id for table in tables], [table.version for table in tables]],
    )
    return {row.table_id for row in rows}


def analysed(
    connection: Connection, rows: Sequence[tuple[int, str, int | None, bool]], unread: Sequence[int]
) -> None:
    """Each table's id, sample digest, row count, and whether that is an estimate.

    Those that were typed from their names, as they could not be read, are still to be searched.
    """
    if rows:
        connection.execute(
            """UPDATE tables t SET analysed = version, error = NULL, digest = r.digest,
                 deep = deep AND t.table_id = ANY(%s::bigint[]),
                 row_count = CASE WHEN origin IS NULL THEN r.rows ELSE row_count END,
                 row_count_is_estimate = r.is_estimate AND origin IS NULL
               FROM unnest(%s::bigint[], %s::text[], %s::bigint[], %s::bool[])
                 AS r (table_id, digest, rows, is_estimate)
               WHERE t.table_id = r.table_id""",
            [list(unread), *map(list, zip(*rows, strict=True))],
        )


def failed(connection: Connection, errors: Mapping[int, str]) -> None:
    """The tables stay due, and keep whatever results they have."""
    connection.cursor().executemany(
        "UPDATE tables SET error = %s, analysed = least(analysed, version - 1) WHERE table_id = %s",
        [(error, table_id) for table_id, error in sorted(errors.items())],
    )


def set_aside(connection: Connection, table_ids: Sequence[int]) -> None:
    """These failed views keep their errors, and are no longer due."""
    connection.execute(
        """UPDATE tables SET analysed = version, fingerprint = split_part(fingerprint, ' ', 1) || %s
           WHERE table_id = ANY(%s)""",
        [_SET_ASIDE, list(table_ids)],
    )


def paths_set_aside(connection: Connection, source: Source) -> list[str]:
    rows = connection.execute(
        """SELECT schema_name || '.' || table_name AS path
           FROM tables JOIN sources USING (source_id)
           WHERE name = %s AND analysed = version AND error IS NOT NULL""",
        [source.name],
    )
    return [row.path for row in rows if source.covers(row.path)]


def unplaced(connection: Connection) -> list[int]:
    """Tables, retired ones too, that changed after the catalog-wide jobs last saw them."""
    query = "SELECT array_agg(table_id) FROM tables WHERE placed IS DISTINCT FROM digest"
    return sorted(one(connection, query) or [])


def is_settled(connection: Connection) -> bool:
    """Whether the catalog-wide results take in every table and decision."""
    return not unplaced(connection) and not is_recompute_due(connection)


def is_recompute_due(connection: Connection) -> bool:
    stored = settings.read(connection)
    return bool(stored.get("recompute") or stored.get("decisions") != decisions.digest(connection))


def recomputing(connection: Connection) -> None:
    """Before the jobs begin, so that a decision made meanwhile is still noticed."""
    settings.put(connection, recompute=False, decisions=decisions.digest(connection))


def count_columns(connection: Connection, table_ids: Sequence[int]) -> tuple[int, int]:
    """In these tables, and in all."""
    query = "SELECT count(*) FILTER (WHERE table_id = ANY(%s)) AS own, count(*) FROM columns"
    own, total = connection.execute(query, [list(table_ids)]).fetchall()[0]
    return own, total


def placed(connection: Connection, seen: Sequence[tuple[int, str | None]]) -> None:
    """`seen` is from before the jobs began, so that a change made meanwhile is still noticed."""
    connection.execute(
        """UPDATE tables t SET placed = r.digest
           FROM unnest(%s::bigint[], %s::text[]) AS r (table_id, digest)
           WHERE t.table_id = r.table_id""",
        [[row[0] for row in seen], [row[1] for row in seen]],
    )
