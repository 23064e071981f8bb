"""The rows of a table that one query may read: a bounded number of pages, under bounded locks.

A query on a parent locks every partition and each of their indexes, in a lock table that the whole
server shares. So a large tree is read through some of its partitions, which stand for the rest.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from psycopg import sql

from ...catalog.connection import Connection, one
from ...catalog.records import Column, Table
from ...errors import SemcatError
from ...inference.shares import NEARLY_ALL

PAGES, WIDEN = 256, 8  # of a first pool, and how many times more a wider one has
_STRETCH = 4096  # pages, of a table that is read whole
_MOST_LOCKS = 512
_FEWEST_PARTS = 16  # of a larger number, for a sample to be spread

_PAGES = "pg_relation_size(c.oid) / current_setting('block_size')::int"
_ANALYSED = "CASE WHEN relpages > 0 AND reltuples > 0 THEN reltuples::float8 / relpages END"
_TABLE = f"""
    SELECT oid, {_PAGES} AS pages, {_ANALYSED} AS density, relhassubclass AS has_children,
           row_security_active(oid) AS has_policies,
           has_table_privilege(oid, 'SELECT') AS shows_places
    FROM pg_class c WHERE oid = %s::regclass"""
_SEES_EVERY_ROW = """
    SELECT bool_or(polpermissive AND is_open) AND bool_and(polpermissive OR is_open)
    FROM pg_policy, LATERAL (SELECT pg_get_expr(polqual, polrelid) = 'true' AS is_open) q
    WHERE polrelid = %s AND polcmd IN ('r', '*')
      AND EXISTS (SELECT FROM unnest(polroles) r WHERE r = 0 OR pg_has_role(r, 'USAGE'))"""
# `branch` is the least that a condition on the parent can single out: the planner cannot prune by a
# hash partition's constraint, nor by that of a default partition with several key columns.
# `above` counts the locks on the way down. pg_relation_size gives its own lock back at once.
_TREE = f"""
    WITH RECURSIVE tree (oid, branch, above) AS (
      SELECT %s::oid, NULL::oid, 0::bigint
      UNION
      SELECT inhrelid,
             coalesce(branch, CASE WHEN p.partrelid IS NULL OR partstrat = 'h'
                                        OR partnatts > 1 AND partdefid <> 0 THEN tree.oid END),
             above + CASE WHEN p.partrelid IS NULL OR tree.oid = %s THEN 0
                          ELSE 1 + (SELECT count(*) FROM pg_index WHERE indrelid = tree.oid) END
      FROM tree JOIN pg_inherits ON inhparent = tree.oid
      LEFT JOIN pg_partitioned_table p ON p.partrelid = tree.oid)
    SELECT c.oid, coalesce(branch, c.oid) AS branch, above, nspname, relname,
           coalesce({_PAGES}, 0) AS pages, {_ANALYSED} AS density, relkind = 'f' AS is_foreign,
           1 + (SELECT count(*) FROM pg_index WHERE indrelid = c.oid) AS locks,
           has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
             AND NOT row_security_active(c.oid) AS is_open
    FROM (SELECT DISTINCT ON (oid) * FROM tree) tree
    JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = relnamespace
    WHERE NOT pg_is_other_temp_schema(n.oid) ORDER BY nspname, relname"""
_CONDITIONS = """SELECT oid, coalesce(pg_get_partition_constraintdef(oid), 'true')
                 FROM unnest(%s::oid[]) AS oid"""
_VIEW_LOCKS = """
    WITH RECURSIVE used (oid) AS (
      SELECT %s::regclass::oid
      UNION
      SELECT next.* FROM used, LATERAL (
        SELECT inhrelid FROM pg_inherits WHERE inhparent = used.oid
        UNION ALL
        SELECT refobjid FROM pg_rewrite r JOIN pg_class v ON v.oid = ev_class
        JOIN pg_depend ON (classid, objid) = ('pg_rewrite'::regclass, r.oid)
        WHERE v.oid = used.oid AND relkind = 'v' AND refclassid = 'pg_class'::regclass) next)
    SELECT sum(1 + (SELECT count(*) FROM pg_index WHERE indrelid = used.oid))::bigint FROM used"""
_LOCK_TABLE = """SELECT current_setting('max_locks_per_transaction')::bigint
                        * current_setting('max_connections')::int"""


@dataclass(frozen=True)
class _Part:
    """The rows of a relation that meet a condition. `stands_for` is a number of pages."""

    relation: sql.Composable
    pages: int
    stands_for: float
    condition: str = ""


@dataclass(frozen=True)
class Pool:
    """A subquery with columns c0, c1 and so on, and `weight`: the rows that each row stands for."""

    query: sql.Composed
    share: float = 1
    can_grow: bool = False
    is_endless: bool = False  # nothing bounds its rows


@dataclass(frozen=True)
class Layout:
    """`rows` is ANALYZE's estimate. `is_filtered` says that row security may hide some of them.

    `shows_places` says that this role may read where a row lies, as one with column grants may not.
    """

    parts: Sequence[_Part]
    rows: float | None
    is_filtered: bool
    shows_places: bool

    @property
    def is_complete(self) -> bool:
        return all(part.stands_for == part.pages for part in self.parts)

    @property
    def can_use_indexes(self) -> bool:
        return self.is_complete and not any(part.condition for part in self.parts)

    def pool(self, columns: Sequence[Column], pages: float, seed: int) -> Pool:
        """About so many pages, spread over the table."""
        total = sum(part.stands_for for part in self.parts)
        shares = [min(1, pages * p.stands_for / total / p.pages) for p in self.parts]
        selects = []
        for i, (part, share) in enumerate(zip(self.parts, shares, strict=True)):
            # One seed would pick the same pages of every partition.
            some = f"TABLESAMPLE SYSTEM ({100 * share}) REPEATABLE ({seed + i})"
            # It also keeps the planner off indexes, which it would take many seconds to try on the
            # long condition of a default partition.
            some *= share < 1 or bool(part.condition)
            weight = part.stands_for / part.pages / share
            selects.append(_select(columns, weight, part.relation, f"{some} {part.condition}"))
        read = sum(part.pages * share for part, share in zip(self.parts, shares, strict=True))
        query = sql.SQL("({})").format(sql.SQL(" UNION ALL ").join(selects))
        return Pool(query, read / total, min(shares) < 1)

    def stretches(self, columns: Sequence[Column]) -> list[Pool]:
        """Every row, a run of pages at a time. The last run is open, since a table can grow."""
        pools = []
        for part in self.parts:
            starts = range(0, part.pages if self.shows_places else 1, _STRETCH)
            for start in starts:
                terms = [f"({part.condition.removeprefix('WHERE ') or 'true'})"]
                terms += [f"ctid >= '({start},0)'"] * (start > 0)
                terms += [f"ctid < '({start + _STRETCH},0)'"] * (start != starts[-1])
                select = _select(columns, 1, part.relation, f"WHERE {' AND '.join(terms)}")
                pools.append(Pool(sql.SQL("({})").format(select), is_endless=not self.shows_places))
        return pools


def of_view(table: Table, columns: Sequence[Column], rows: int | None) -> Pool:
    """Its first rows, since TABLESAMPLE cannot read a view."""
    select = _select(columns, 1, table.relation, f"LIMIT {rows or 'ALL'}")
    return Pool(sql.SQL("({})").format(select), is_endless=not rows)


def require_few_locks(connection: Connection, view: Table) -> None:
    locks = one(connection, _VIEW_LOCKS, [view.relation.as_string()])
    _require_room(connection, locks, "Leave it out with --exclude")


def layout(connection: Connection, table: Table, is_whole: bool = False) -> Layout:
    """With `is_whole` no partition is left out, so the parts are to be read one at a time."""
    root = connection.execute(_TABLE, [table.relation.as_string()]).fetchall()[0]
    is_filtered = root.has_policies and not one(connection, _SEES_EVERY_ROW, [root.oid])
    tree = connection.execute(_TREE, [root.oid] * 2).fetchall() if root.has_children else [root]
    pages = sum(node.pages or 0 for node in tree)
    analysed = [node for node in tree if node.density and node.pages]
    known = sum(node.pages for node in analysed)
    rows = None
    if known > NEARLY_ALL * pages:  # the newest partitions may not have been analysed yet
        rows = sum(node.density * node.pages for node in analysed) * pages / known
    parts = _parts(connection, table, root, tree, is_whole) if root.has_children else []
    parts = parts or [_Part(table.relation, pages or 1, pages or 1)]
    return Layout(parts, rows, is_filtered, root.shows_places)


def _parts(
    connection: Connection, table: Table, root: Any, tree: Sequence[Any], is_whole: bool
) -> list[_Part]:
    """Nothing, if the parent is to be read as one."""
    locks, total = sum(node.locks for node in tree), sum(node.pages for node in tree)
    if locks <= _MOST_LOCKS and total <= PAGES:
        return []
    filled = [node for node in tree if node.pages]
    if not filled:
        return [_Part(table.relation, 1, 1, "WHERE false")]  # which locks no partition
    # Reading a partition by its name would get round the parent's policies.
    is_direct = all(node.is_open for node in filled) and not root.has_policies
    groups = defaultdict(list)
    for node in filled if is_direct else tree:
        groups[node.oid if is_direct else node.branch].append(node)
    pages = {oid: size for oid, own in groups.items() if (size := sum(n.pages for n in own))}
    heaviest = max(sum(n.locks for n in groups[oid]) + groups[oid][0].above for oid in pages)
    count = min(PAGES, _MOST_LOCKS // heaviest)
    is_possible = count >= min(len(pages), _FEWEST_PARTS) and not any(n.is_foreign for n in tree)
    if not is_possible or (not is_direct and (locks <= _MOST_LOCKS or root.oid in pages)):
        _require_room(connection, locks, "Grant SELECT on its partitions or children too")
        return []
    chosen = _choose(pages, len(pages) if is_whole else count)
    if is_direct:
        names = {node.oid: sql.Identifier(node.nspname, node.relname) for node in filled}
        only = sql.SQL("ONLY {}").format
        return [_Part(only(names[oid]), pages[oid], size) for oid, size in chosen.items()]
    conditions = dict(connection.execute(_CONDITIONS, [list(chosen)]).fetchall())
    return [
        _Part(table.relation, pages[oid], size, f"WHERE {conditions[oid]}")
        for oid, size in chosen.items()
    ]


def _choose(pages: dict[int, int], count: int) -> dict[int, float]:
    """The owner of one page from each of `count` equal stretches, and the pages it stands for."""
    if len(pages) <= count:
        return dict(pages)
    oids, ends, draw = list(pages), list(accumulate(pages.values())), random.Random(0)
    stretch = ends[-1] / count
    places = np.searchsorted(ends, [(i + draw.random()) * stretch for i in range(count)])
    return {oids[place]: hits * stretch for place, hits in Counter(places.tolist()).items()}


def _require_room(connection: Connection, locks: int, remedy: str) -> None:
    """What can only be read as one may take a third of the lock table, on each of two threads."""
    if locks > _MOST_LOCKS and locks > one(connection, _LOCK_TABLE) / 3:
        raise SemcatError(
            f"reading it would lock {locks:,} tables and indexes, which is over a third of the"
            f" server's lock table. {remedy}, or raise max_locks_per_transaction"
        )


def _select(
    columns: Sequence[Column], weight: float, relation: sql.Composable, rest: str
) -> sql.Composed:
    names = (f"{sql.Identifier(c.identifier).as_string()} AS c{i}" for i, c in enumerate(columns))
    return sql.SQL("SELECT {}, {}::float8 AS weight FROM {} {}").format(
        sql.SQL(", ".join(names)), sql.SQL(str(weight)), relation, sql.SQL(rest)
    )
