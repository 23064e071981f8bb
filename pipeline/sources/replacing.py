"""Putting a file's newly loaded rows in the place of its stored table.

A reader gets all the old rows or all the new. The new ones are written frozen, because a snapshot
from before the reload would otherwise find the table empty.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psycopg
from psycopg import sql
from psycopg.rows import tuple_row
from psycopg.types.json import Jsonb

from ...catalog.connection import Connection, one
from ...catalog.readers import BlockedError, Readers
from ...catalog.records import Table
from ...catalog.store import sources
from ...errors import SemcatError
from ...inference.renames import Cells, are_cells, renamed_columns
from ...ingest.files import LoadedTable
from ...ingest.files.folders import SCHEMA

_COMPARED_CELLS = 200_000
_PAGES_PER_COPY = 1024

_COLUMNS = """
    SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
_DEPENDED_ON = """
    SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = to_regclass(%s) AND attnum > 0 AND EXISTS (
      SELECT FROM pg_depend
      WHERE (refclassid, refobjid, refobjsubid) = ('pg_class'::regclass, attrelid, attnum))"""
# Run again, this points a view at whichever tables then have the names that it uses.
_DEFINITION = """
    SELECT format('CREATE OR REPLACE VIEW %%s %%s AS %%s', oid::regclass,
                  'WITH (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(oid))
    FROM pg_class WHERE oid = %s"""
# The caller's own views on a table.
_VIEWS = """
    SELECT DISTINCT v.oid, n.nspname, v.relname, r.oid AS rule
    FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid AND r.rulename = '_RETURN'
    JOIN pg_class v ON v.oid = r.ev_class JOIN pg_namespace n ON n.oid = v.relnamespace
    WHERE (d.classid, d.refclassid, d.refobjid)
          = ('pg_rewrite'::regclass, 'pg_class'::regclass, %s::regclass)
      AND v.relkind = 'v' AND v.relpersistence <> 't' AND pg_has_role(v.relowner, 'USAGE')"""
# Anything else that hangs on it or on its row type: an index, a trigger, a materialized view.
_HAS_OTHER_DEPENDENTS = """
    SELECT true FROM pg_class c JOIN pg_depend d ON (d.refclassid, d.refobjid)
      IN (('pg_class'::regclass, c.oid), ('pg_type'::regclass, c.reltype))
    WHERE c.oid = %s::regclass AND deptype <> 'i' AND classid <> 'pg_policy'::regclass
      AND NOT (classid = 'pg_rewrite'::regclass AND objid = ANY(%s::oid[])
               AND refclassid = 'pg_class'::regclass) LIMIT 1"""
# The statements that give a table of the same name its comments and row security.
_FITTINGS = """
    SELECT CASE objsubid
           WHEN 0 THEN format('COMMENT ON TABLE %%s IS %%L', %(name)s::text, description)
           ELSE format('COMMENT ON COLUMN %%s.%%I IS %%L', %(name)s::text, attname, description) END
    FROM pg_description LEFT JOIN pg_attribute ON (attrelid, attnum) = (objoid, objsubid)
    WHERE (classoid, objoid) = ('pg_class'::regclass, %(name)s::regclass)
      AND (objsubid = 0 OR attname = ANY(%(columns)s))
    UNION ALL
    SELECT format('ALTER TABLE %%s ENABLE ROW LEVEL SECURITY', %(name)s::text)
           || CASE WHEN relforcerowsecurity THEN ', FORCE ROW LEVEL SECURITY' ELSE '' END
    FROM pg_class WHERE oid = %(name)s::regclass AND relrowsecurity
    UNION ALL
    SELECT format('CREATE POLICY %%I ON %%s AS %%s FOR %%s TO %%s %%s %%s', policyname,
                  %(name)s::text, permissive, cmd,
                  (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) AS role),
                  'USING (' || qual || ')', 'WITH CHECK (' || with_check || ')')
    FROM pg_policies WHERE (schemaname, tablename) = (%(schema)s, %(table)s)"""


@dataclass(frozen=True)
class Succession:
    """`renamed` maps identifiers, new to old. `had_no_header`: the old names were really cells."""

    renamed: dict[str, str] = field(default_factory=dict)
    had_no_header: bool = False


def depended_on(connection: Connection, table: Table) -> dict[str, str]:
    """The types of the columns that a view, a policy or an index uses."""
    return dict(connection.execute(_DEPENDED_ON, [table.relation.as_string()]).fetchall())


def take_places(readers: Readers, pairs: Sequence[tuple[LoadedTable, Table]]) -> list[Succession]:
    """Puts each of a file's new tables under its old one's name.

    That shuts readers out until the open transaction ends, so the caller commits soon.
    """
    connection = readers.connection
    present = [  # someone may have dropped an old table
        before.relation
        for loaded, before in pairs
        if before.relation_name != loaded.relation
        and one(connection, "SELECT to_regclass(%s)", [before.relation.as_string()])
    ]
    try:
        if present:
            readers.keep_writers_out(present)
        plans = [_Replacement(connection, *pair, pair[1].relation in present) for pair in pairs]
        views = [sql.Identifier(v.nspname, v.relname) for plan in plans for v in plan.views]

        def carry_out() -> None:
            for plan in plans:
                plan.carry_out()

        if plans:
            readers.between(present + views, carry_out)
    except BlockedError as error:
        raise SemcatError(
            f"its table is {error}, and keeps the rows that it had. Scan again when that"
            " transaction has ended."
        ) from None
    return [plan.succession for plan in plans]


class _Replacement:
    """All that can be worked out while the old table is still being read."""

    def __init__(
        self, connection: Connection, loaded: LoadedTable, before: Table, exists: bool
    ) -> None:
        self.connection, self.loaded, self.before, self.exists = connection, loaded, before, exists
        self.new, self.old = sql.Identifier(SCHEMA, loaded.relation), before.relation
        self.views: list[Any] = []
        self.succession, self.is_refill = Succession(), False
        if exists:
            name = self.old.as_string()
            self.columns = dict(connection.execute(_COLUMNS, [self.new.as_string()]).fetchall())
            old_columns = dict(connection.execute(_COLUMNS, [name]).fetchall())
            self.succession = self._compare(old_columns)
            self.views = connection.execute(_VIEWS, [name]).fetchall()
            self.is_refill = [*self.columns.items()] == [*old_columns.items()] and bool(
                one(connection, _HAS_OTHER_DEPENDENTS, [name, [view.rule for view in self.views]])
            )

    def carry_out(self) -> None:
        if self.is_refill:
            self._refill()
        elif self.exists:
            self._swap()
        elif self.before.relation_name != self.loaded.relation:
            self._rename(self.new, self.before.relation_name)

    def _swap(self) -> None:
        connection, name = self.connection, self.old.as_string()
        where = {"name": name, "schema": SCHEMA, "table": self.before.relation_name}
        fittings = connection.execute(_FITTINGS, where | {"columns": [*self.columns]}).fetchall()
        grants = one(connection, "SELECT grants_on(%s)", [name])
        new_names = {old: new for new, old in self.succession.renamed.items()}
        for grant in grants:
            grant["column_name"] = new_names.get(grant["column_name"], grant["column_name"])
        # Readers lock a view before its table, and so must this.
        views = [(view.relname, one(connection, _DEFINITION, [view.oid])) for view in self.views]
        for _, definition in views:
            connection.execute(definition)
        self._rename(self.old, "replaced table")
        self._rename(self.new, self.before.relation_name)
        connection.execute("SELECT put_grants(%s, %s)", [name, Jsonb(grants)])
        for needs, statement in [
            *((f"{view} depends on", definition) for view, definition in views),
            *(("a policy of its table depends on", statement) for (statement,) in fittings),
        ]:
            try:
                connection.execute(statement)
            except (psycopg.ProgrammingError, psycopg.DataError):
                raise SemcatError(
                    f"{needs} columns that have changed. Alter or drop it, and scan again."
                ) from None
        sources.drop(connection, [sql.Identifier(SCHEMA, "replaced table")])

    def _refill(self) -> None:
        """Slower, and readers wait for it, but the table stays the same object."""
        cursor = self.connection.cursor()
        cursor.execute(sql.SQL("TRUNCATE {}").format(self.old))
        query = "SELECT pg_relation_size(%s) / current_setting('block_size')::int"
        for page in range(0, one(self.connection, query, [self.new.as_string()]), _PAGES_PER_COPY):
            read = sql.SQL("COPY (SELECT * FROM {} WHERE ctid >= {} AND ctid < {}) TO STDOUT")
            bounds = (f"({page},0)", f"({page + _PAGES_PER_COPY},0)")
            with cursor.copy(read.format(self.new, *bounds)) as rows:
                data = b"".join(rows)
            with cursor.copy(sql.SQL("COPY {} FROM STDIN (FREEZE)").format(self.old)) as copy:
                copy.write(data)
        sources.drop(self.connection, [self.new])

    def _rename(self, relation: sql.Identifier, name: str) -> None:
        statement = sql.SQL("ALTER TABLE {} RENAME TO {}")
        self.connection.execute(statement.format(relation, sql.Identifier(name)))

    def _compare(self, old_columns: Mapping[str, str]) -> Succession:
        gone = {name: kind for name, kind in old_columns.items() if name not in self.columns}
        new = {name: kind for name, kind in self.columns.items() if name not in old_columns}
        if not gone or not new:
            return Succession()
        rows = min(self.loaded.row_count, self.before.row_count or 0)
        step = rows * max(len(gone), len(new)) // _COMPARED_CELLS + 1
        cells = self._cells(self.new, new, rows, step)
        old_cells = self._cells(self.old, gone, rows, step)
        is_aligned = len({len(each) for each in (*cells.values(), *old_cells.values())}) == 1
        renamed = renamed_columns(old_cells, cells) if is_aligned else {}
        first = self._cells(self.new, new, _COMPARED_CELLS // len(new), 1)
        names = [name for name in gone if name not in renamed.values()]
        if any(self.loaded.headers) and not are_cells(names, _values(first)):
            return Succession(renamed)
        if len(self.columns) == len(old_columns):  # the old header may now be the first row
            pairs = zip(self.columns, old_columns, strict=True)
            renamed |= {name: old for name, old in pairs if [*first.get(name, ())[:1]] == [old]}
        return Succession(renamed, had_no_header=True)

    def _cells(
        self, relation: sql.Identifier, columns: Mapping[str, str], rows: int, step: int
    ) -> dict[str, Cells]:
        """Of every `step`th of the first rows. 526.0 reads as 526."""
        cells = [
            sql.SQL(
                "trim_scale({})::text" if kind.startswith("numeric") else "left({}::text, 256)"
            ).format(sql.Identifier(name))
            for name, kind in columns.items()
        ]
        query = sql.SQL(
            """SELECT ARRAY[{0}] FROM {1} WHERE ctid = ANY(ARRAY(
                 SELECT place FROM (SELECT ctid AS place, row_number() OVER (ORDER BY ctid) - 1 AS n
                                    FROM {1}) AS numbered
                 WHERE n < {2} AND mod(n, {3}) = 0)) ORDER BY ctid"""
        ).format(sql.SQL(", ").join(cells), relation, rows, step)
        found = self.connection.cursor(row_factory=tuple_row).execute(query).fetchall()
        return {name: [row[0][i] for row in found] for i, name in enumerate(columns)}


def _values(columns: dict[str, Cells]) -> set[str]:
    """The cells, and the keys of those that are JSON objects, even if they were cut short."""
    values = {cell for cells in columns.values() for cell in cells if cell}
    for cell in [cell for cell in values if cell.startswith("{")]:
        for key in re.findall(r'("(?:[^"\\]|\\.)*"):', cell):
            with suppress(ValueError):
                values.add(json.loads(key))
    return values
