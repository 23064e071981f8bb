"""The keys that best join some tables, and the SELECT that does it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ..catalog.connection import Connection, one
from ..catalog.store.overview import full_name
from ..errors import SemcatError
from ..pipeline.reporting import plain
from .join_sql import PostgresSql, Sql

_MOST_COLUMNS, _NAME_BYTES = 1600, 63  # PostgreSQL's limits for a view, and for a name


@dataclass(frozen=True)
class Step:
    """Adds `table_id`, as in semcat.join_tree. `key` and `other_keys` are rows of semcat.joins."""

    table_id: int
    multiplies: bool
    shared_parent: bool
    key: Any
    other_keys: list[Any]

    @property
    def joined_id(self) -> int:
        """The table that it starts from."""
        return int(self.key.from_table_id + self.key.to_table_id - self.table_id)


@dataclass(frozen=True)
class Tree:
    """Rows of semcat.tables and semcat.columns by id, with those of the tables in between."""

    wanted: list[int]
    steps: list[Step]
    tables: dict[int, Any]
    columns: dict[int, Any]

    @property
    def unreached(self) -> list[int]:
        return [i for i in self.wanted[1:] if all(step.table_id != i for step in self.steps)]


def find(connection: Connection, table_ids: Sequence[int]) -> Tree:
    """The tree starts at the first table, and may span databases or leave tables unreached."""
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        steps = []
        for row in connection.execute("SELECT * FROM semcat.join_tree(%s)", [list(table_ids)]):
            key, *others = connection.execute(
                """SELECT * FROM semcat.joins
                   WHERE (from_table_id, to_table_id) IN ((%(a)s, %(b)s), (%(b)s, %(a)s))
                   ORDER BY relationship_id <> %(id)s, confidence DESC, from_column_ids""",
                {"a": row.from_table_id, "b": row.to_table_id, "id": row.relationship_id},
            )
            steps.append(Step(row.table_id, row.multiplies, row.shared_parent, key, others))
        ids = [[*table_ids, *(step.table_id for step in steps)]]
        tables = connection.execute(
            """SELECT t.*, parse_ident(relation) AS place, kind,
                      CASE WHEN relation IS NULL THEN location END AS database
               FROM semcat.tables t JOIN semcat.sources USING (source) WHERE table_id = ANY(%s)""",
            ids,
        )
        columns = connection.execute(
            """SELECT column_id, table_id, identifier, data_type FROM semcat.columns
               WHERE table_id = ANY(%s) ORDER BY position""",
            ids,
        )
    return Tree(
        list(table_ids), steps, {t.table_id: t for t in tables}, {c.column_id: c for c in columns}
    )


def select(connection: Connection, tree: Tree) -> str:
    """With no semicolon or comment at its end, so that it can go inside another statement."""
    first, *others = (tree.tables[i] for i in tree.wanted)
    for table in others:
        if tree.wanted.count(table.table_id) > 1:
            raise SemcatError(f"{full_name(table)} is named twice. Name each table once.")
        if table.database != first.database:
            raise SemcatError(
                f"{full_name(first)} and {full_name(table)} are in different databases, so no"
                " SELECT can join them. semcat.join_path shows any keys between them."
            )
    if tree.unreached:
        lost = ", ".join(full_name(tree.tables[i]) for i in tree.unreached)
        raise SemcatError(
            f"No keys lead from {full_name(first)} to {lost}. `semcat show` lists a table's joins."
        )
    return "\n".join(_Writer(tree, spelling(connection, first.kind)).lines())


def as_json(connection: Connection, tree: Tree) -> dict[str, Any]:
    steps = [step.key._asdict() | {"multiplies": step.multiplies} for step in tree.steps]
    return {"sql": select(connection, tree), "joins": steps}


def spelling(connection: Connection, kind: str) -> Sql:
    """That of a kind of source."""
    if kind in ("postgres", "files"):
        words = "SELECT array_agg(word) FROM pg_get_keywords() WHERE catcode <> 'U'"
        return PostgresSql(set(one(connection, words)))
    from .join_dialects import OtherSql

    return OtherSql(kind)


class _Writer:
    def __init__(self, tree: Tree, sql: Sql) -> None:
        self.tree, self.sql, self._quoted = tree, sql, sql.quoted
        ids = [tree.wanted[0], *(step.table_id for step in tree.steps)]
        words = (re.findall(r"\w+", tree.tables[i].table_name.lower()) for i in ids)
        self.aliases = dict(zip(ids, _distinct(["_".join(w) or "t" for w in words]), strict=True))

    def lines(self) -> Iterator[str]:
        tree = self.tree
        shown = [c for i in tree.wanted for c in tree.columns.values() if c.table_id == i]
        if len(shown) > _MOST_COLUMNS:
            yield _comment(f"These are the first {_MOST_COLUMNS:,} of {len(shown):,} columns.")
        yield "SELECT " + ",\n       ".join(self._outputs(shown[:_MOST_COLUMNS]))
        yield f"FROM {self._table(tree.wanted[0])}"
        # A join that multiplies rows keeps only matches, and so do those that lead to it.
        inner: set[int] = set()
        for step in reversed(tree.steps):
            if step.multiplies or step.table_id in inner:
                inner |= {step.table_id, step.joined_id}
        for step in tree.steps:
            yield from map(_comment, self._notes(step))
            kind = "JOIN" if step.table_id in inner else "LEFT JOIN"
            yield f"{kind} {self._table(step.table_id)} ON {self._condition(step.key)}"

    def _outputs(self, columns: Sequence[Any]) -> Iterator[str]:
        """A name that several tables have is prefixed with each one's alias."""
        own = [column.identifier for column in columns]
        prefixes = (f"{self.aliases[c.table_id]}_" * (own.count(c.identifier) > 1) for c in columns)
        names = _distinct([prefix + name for prefix, name in zip(prefixes, own, strict=True)])
        for column, name in zip(columns, names, strict=True):
            yield self._column(column) + f" AS {self._quoted(name)}" * (name != column.identifier)

    def _notes(self, step: Step) -> Iterator[str]:
        key = step.key
        child, parent = self.aliases[key.from_table_id], self.aliases[key.to_table_id]
        if step.shared_parent:
            yield f"Only a shared lookup or parent, {parent}, ties {child} to the tables above."
            yield f"Rows are paired whenever they have the same {parent}, related or not."
        if step.multiplies:
            many, few = (self.tree.tables[i].row_count for i in (step.table_id, step.joined_id))
            is_telling = many and few and many > few and not key.condition
            mean = f" (about {many / few:,.1f})" if is_telling else ""
            yield f"Rows multiply: each row of {parent} repeats for its rows in {child}{mean}."
        elif step.table_id == key.from_table_id and any(
            (s.key.to_table_id, s.key.cardinality) == (key.to_table_id, key.cardinality)
            for s in self.tree.steps[: self.tree.steps.index(step)]
        ):
            yield f"{child} and a table above both extend {parent}. They may have no row in common."
        if key.decided_by == "model":
            yield f"This key is inferred, with confidence {key.confidence:.2f}: {key.evidence}"
        for other in step.other_keys:
            yield f"Another key: {self._condition(other)}"

    def _condition(self, key: Any) -> str:
        parts = []
        for ids in zip(key.from_column_ids, key.to_column_ids, strict=True):
            pair = [self.tree.columns[i] for i in ids]
            sides = {self._column(column): column.data_type for column in pair}
            # A database accepts a foreign key only between types that it can compare.
            parts.append(" = ".join(sides if key.declared else self.sql.comparable(sides)))
        if key.condition:
            alias = self._quoted(self.aliases[key.from_table_id])
            parts.append(self.sql.condition(alias, key.condition))
        return " AND ".join(parts)

    def _table(self, table_id: int) -> str:
        table, alias = self.tree.tables[table_id], self.aliases[table_id]
        schema, name = table.place or (table.schema_name, table.table_name)
        word = " " if table.kind == "oracle" else " AS "
        renamed = (word + self._quoted(alias)) * (alias != name)
        # DuckDB names a database after its file, and would not know which of the two is meant.
        file = unquote(table.database or "").rpartition("/")[2].partition(".")[0]
        parts = [schema] * (table.kind == "duckdb" and file.lower() == schema.lower() != "main")
        return f"{'.'.join(map(self._quoted, [*parts, schema, name]))}{renamed}"

    def _column(self, column: Any) -> str:
        return f"{self._quoted(self.aliases[column.table_id])}.{self._quoted(column.identifier)}"


def _distinct(names: Sequence[str]) -> list[str]:
    """Numbered where they would be equal, once PostgreSQL has cut them to length."""
    taken: dict[str, None] = {}
    for whole in names:
        for number in range(1, len(names) + 1):
            suffix = f"_{number}" * (number > 1)
            name = whole.encode()[: _NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
            if name not in taken:
                taken[name] = None
                break
    return list(taken)


def _comment(text: str) -> str:
    return "-- " + plain(text).replace("\n", "\\n")
