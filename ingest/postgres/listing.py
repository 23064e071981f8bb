"""The tables and columns of a PostgreSQL database."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from psycopg import sql

from ...catalog.connection import Connection
from ...catalog.install import SCHEMAS
from ...catalog.own_comments import unless_ours
from ...catalog.records import Column, ForeignKey, Table
from . import encodings
from .connections import reading

_LISTING = Path(__file__).with_name("listing.sql")
_LISTING_SECONDS = 30  # until its first rows


def list_tables(
    connection: Connection, relations: Sequence[sql.Identifier] | None = None
) -> list[Table]:
    """The given tables, or all but the system's, extensions' and semcat's own.

    A partitioned table is one entry. A foreign table's kind is `foreign`, for the caller to settle.
    A view's `fingerprint` is that of its definition.
    """
    with reading(connection, _LISTING_SECONDS):
        connection.execute(
            "SET LOCAL search_path = pg_catalog; SET LOCAL statement_timeout = '5min'"
        )
        names = None if relations is None else [name.as_string() for name in relations]
        parameters = {"relations": names, "hidden": ["information_schema", *SCHEMAS]}
        rows = connection.execute(_LISTING.read_text(), parameters).fetchall()
    exact = {(row.schema_name, row.table_name): row for row in rows}

    def shown(schema: str, table: str) -> tuple[str, str]:
        """Legible, unless that is another table's name."""
        pair = encodings.legible(schema), encodings.legible(table)
        return (schema, table) if pair in exact else pair

    def column(row: Any, fields: Any) -> Column:
        identifier = fields["identifier"]
        return Column(
            name=encodings.legible(identifier),
            primary_key=identifier in row.declared_key,
            foreign_key=any(identifier in key["columns"] for key in row.foreign_keys),
            **fields | {"comment": _comment(fields["comment"])},
        )

    def foreign_key(key: Any) -> ForeignKey:
        schema, table = shown(key["schema"], key["table"])
        return ForeignKey(columns=key["columns"], schema=schema, table=table, keys=key["keys"])

    return [
        Table(
            *shown(*name),
            kind=row.kind,
            relation_schema=row.schema_name,
            relation_name=row.table_name,
            hint=row.oid,
            reads=row.reads,
            inherits=row.inherits,
            declared_key=row.declared_key,
            foreign_keys=[foreign_key(key) for key in row.foreign_keys],
            fingerprint=row.definition or "",
            comment=_comment(row.comment),
            columns=tuple(column(row, fields) for fields in row.columns),
        )
        for name, row in sorted(exact.items())
    ]


def _comment(text: str | None) -> str | None:
    return unless_ours(text and encodings.legible(text))
