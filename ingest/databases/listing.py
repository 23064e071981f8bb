"""The tables, columns and keys of a database.

They come as three lists of rows, from a dialect's own queries or from SQLAlchemy's inspection.
Each row begins with its schema and table.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...catalog.records import Column, ForeignKey, Table
from ...errors import SemcatError
from ..source import Listing
from . import cells, dialects
from .session import Row, Session

Name = tuple[str, str]

_SECONDS = 300
_SYSTEM = {"information_schema", "performance_schema", "mysql", "sys", "pg_catalog", "system"}

logging.getLogger("sqlglot").setLevel(logging.ERROR)  # it would quote a view's query


class _Rows(NamedTuple):
    tables: list[Row]  # kind, comment, a view's query
    columns: list[Row]  # name, type, comment, whether it may be read; in order
    keys: list[Row]  # name, kind, column, and the schema, table and column referred to; in order


def list_tables(session: Session) -> Listing:
    unlisted: dict[Name, str] = {}
    read = _queried if session.dialect.listing else partial(_inspected, unlisted=unlisted)
    rows = session.run(partial(read, session), _SECONDS)
    columns, keys = defaultdict(list), defaultdict[Name, dict[Any, list[Row]]](dict)
    for schema, table, *rest in rows.columns:
        columns[schema, table].append(rest)
    for schema, table, key, kind, *rest in rows.keys:
        keys[schema, table].setdefault((kind, key), []).append(tuple(rest))
    # Names in a foreign key or a view need not have the case of the table's own.
    known = {_folded(row[:2]): row[:2] for row in rows.tables}
    known |= {row[:2]: row[:2] for row in rows.tables}
    tables = {}
    for schema, name, kind, comment, query in sorted(rows.tables, key=lambda row: row[:2]):
        used = (known.get(n) or known.get(_folded(n)) for n in _used(session, query, schema))
        table = Table(schema, name, kind, schema, name, (), _hint((schema, name)), query or "")
        table = replace(table, comment=comment or None, reads=[*map(_hint, filter(None, used))])
        tables[table.name] = _with_columns(table, columns[table.name], keys[table.name])
        if not columns[table.name] and session.source.covers(table.path):
            unlisted.setdefault(table.name, "its columns could not be listed. Is it a broken view?")
    reads = {table.hint: table.reads for table in tables.values()}
    listed = [
        replace(
            table,
            reads=sorted(_beneath(table.hint, reads)),
            foreign_keys=[*_foreign_keys(table, keys[name], tables, known)],
        )
        for name, table in tables.items()
    ]
    return Listing(listed, unlisted=unlisted)


def _with_columns(table: Table, rows: Sequence[Any], keys: Mapping[Any, list[Row]]) -> Table:
    """A key may also name a hidden column, as that of a system-versioned table does."""
    names = {row[0].lower(): row[0] for row in rows}

    def of_kind(wanted: str) -> list[list[str]]:
        found = (parts for (kind, _), parts in keys.items() if kind == wanted)
        return [[names[p[0].lower()] for p in parts if p[0].lower() in names] for parts in found]

    primary = next(iter(of_kind("PRIMARY KEY")), [])
    unique, referring = [primary, *of_kind("UNIQUE")], set().union(*of_kind("FOREIGN KEY"))
    columns = (
        Column(
            name=name,
            identifier=name,
            number=number,
            data_type=(data_type := cells.spelling(declared)),
            base_type=cells.base_type(data_type),
            comment=comment or None,
            primary_key=name in primary,
            is_unique=[name] in unique,
            foreign_key=name in referring,
            readable=bool(readable),
        )
        for number, (name, declared, comment, readable) in enumerate(rows, 1)
    )
    return replace(table, columns=tuple(columns), declared_key=primary)


def _foreign_keys(
    table: Table,
    keys: Mapping[Any, list[Row]],
    tables: Mapping[Name, Table],
    known: Mapping[Any, Name],
) -> Iterator[ForeignKey]:
    def spelled(table: Table, names: Sequence[str]) -> list[str]:
        own = {column.identifier.lower(): column.identifier for column in table.columns}
        return [own.get(name.lower(), name) for name in names]

    for (kind, _), parts in sorted(keys.items(), key=str):
        ours, (schema, *_), (name, *_), theirs = zip(*parts, strict=True)
        if kind == "FOREIGN KEY":
            schema, name = known.get((schema, name)) or known.get(
                _folded((schema, name)), (schema, name)
            )
            other = tables.get((schema, name), table)
            referred = spelled(other, theirs) if all(theirs) else other.declared_key
            if len(referred) == len(ours):
                yield ForeignKey(
                    columns=spelled(table, ours), schema=schema, table=name, keys=referred
                )


def _used(session: Session, query: str | None, schema: str) -> Iterator[Name]:
    """The tables and views that a view names, as far as its query can be parsed."""
    if query:
        import sqlglot
        from sqlglot import exp

        with suppress(sqlglot.errors.SqlglotError, RecursionError):
            tree = sqlglot.parse_one(query, dialect=dialects.grammar(session.source.kind))
            own = {each.alias for each in tree.find_all(exp.CTE)}
            for table in tree.find_all(exp.Table):
                if table.db or table.name not in own:
                    yield table.db or schema, table.name


def _beneath(view: str, reads: Mapping[str, Sequence[str]]) -> set[str]:
    found, new = set[str](), {view}
    while new := {each for hint in new for each in reads[hint]} - found:
        found |= new
    return found - {view}


def _hint(name: Name) -> str:
    return ascii(name)


def _folded(name: Sequence[str]) -> Any:
    return "\0".join(name).lower()


def _schemas(session: Session, inspector: sa.Inspector) -> list[str]:
    if session.dialect.has_one_schema:
        own = "main" if session.dialect.is_file else inspector.default_schema_name
        if own:
            return [own]
    return [name for name in inspector.get_schema_names() if name.lower() not in _SYSTEM]


def _queried(session: Session, connection: sa.Connection) -> _Rows:
    queries = Path(__file__).with_name(session.dialect.listing).read_text().split(";\n")[:-1]
    schemas = _schemas(session, sa.inspect(connection)) if ":schema" in queries[0] else [""]
    return _Rows._make(
        [tuple(row) for name in schemas for row in connection.execute(sa.text(q), {"schema": name})]
        for q in queries
    )


def _inspected(session: Session, connection: sa.Connection, unlisted: dict[Name, str]) -> _Rows:
    """Of a table that the filters leave out, only the name."""
    inspector, rows = sa.inspect(connection), _Rows([], [], [])
    internal: Sequence[str] = ()
    if session.dialect.internal:
        with suppress(sa.exc.OperationalError):  # before SQLite 3.37
            internal = connection.scalars(sa.text(session.dialect.internal)).all()
    for schema in _schemas(session, inspector):
        tables = [name for name in inspector.get_table_names(schema) if name not in internal]
        tables += _optional(inspector.get_materialized_view_names, schema) or []
        views = _optional(inspector.get_view_names, schema) or []
        for name, kind in (dict.fromkeys(tables, "table") | dict.fromkeys(views, "view")).items():
            own = _exact(connection, schema), _exact(connection, name)
            found = _Rows([(kind, None, None)], [], [])
            try:
                if session.source.covers(".".join(own)):
                    found = _inspected_table(session, connection, inspector, (schema, name), kind)
            except sa.exc.SQLAlchemyError as error:
                if connection.invalidated or session.cause(error) == dialects.LOCKED:
                    raise SemcatError(session.cause(error)) from None
                connection.rollback()
                unlisted[own] = session.cause(error)
            for everything, some in zip(rows, found, strict=True):
                everything += [(*own, *row) for row in some]
    return rows


def _inspected_table(
    session: Session, connection: sa.Connection, inspector: sa.Inspector, name: Name, kind: str
) -> _Rows:
    (schema, table), exact = name, partial(_exact, connection)
    declared = {}
    if query := session.dialect.declared_types:
        declared = {row[0]: row[1] for row in connection.execute(sa.text(query), {"table": table})}
    columns = []
    for column in inspector.get_columns(table, schema):
        if column["name"] not in declared:
            with suppress(sa.exc.CompileError):  # a type that SQLAlchemy does not know
                declared[column["name"]] = column["type"].compile(connection.dialect)
        data_type = re.sub("(?i) (character set|collate) .*", "", declared.get(column["name"], ""))
        columns.append((exact(column["name"]), data_type, column.get("comment"), True))
    comment = (_optional(inspector.get_table_comment, table, schema) or {}).get("text")
    if kind == "view":
        query = _optional(inspector.get_view_definition, table, schema)
        return _Rows([(kind, comment, query)], columns, [])
    primary = inspector.get_pk_constraint(table, schema)["constrained_columns"]
    unique = _optional(inspector.get_unique_constraints, table, schema) or []
    unique += [i for i in _optional(inspector.get_indexes, table, schema) or [] if _is_unique(i)]
    own = [("PRIMARY KEY", primary), *(("UNIQUE", each["column_names"]) for each in unique)]
    keys: list[Row] = [
        (number, key_kind, exact(column), None, None, None)
        for number, (key_kind, names) in enumerate(own)
        for column in names
    ]
    for number, key in enumerate(inspector.get_foreign_keys(table, schema)):
        other = exact(key["referred_schema"] or schema), exact(key["referred_table"])
        theirs = iter(key["referred_columns"])
        keys += [
            (number, "FOREIGN KEY", exact(column), *other, exact(next(theirs, "")))
            for column in key["constrained_columns"]
        ]
    return _Rows([(kind, comment, None)], columns, keys)


def _is_unique(index: Mapping[str, Any]) -> bool:
    is_partial = any(option.endswith("_where") for option in index.get("dialect_options", ()))
    return bool(index["unique"]) and all(index["column_names"]) and not is_partial


def _exact(connection: sa.Connection, name: str) -> str:
    """SQLAlchemy writes in lower case the names that Oracle or Snowflake hold in capitals."""
    dialect = connection.dialect
    return str(dialect.denormalize_name(name) if name and dialect.requires_name_normalize else name)


def _optional(method: Callable[..., Any], *arguments: str) -> Any:
    with suppress(NotImplementedError):
        return method(*arguments)
