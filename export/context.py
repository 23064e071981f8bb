"""A question's tables as text for a prompt, in the SQL of their own databases."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..catalog.connection import Connection
from ..catalog.store.context import Record
from .join_sql import PostgresSql, Sql
from .joins import spelling
from .quoting import quoter

_SENSITIVITY = {None: "sensitivity unknown", "personal": "PERSONAL", "secret": "SECRET"}
_LINE_BREAK_OR_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def as_text(connection: Connection, answer: Record) -> str:
    """It ends in an empty line, and has no other. What a source wrote is quoted, on one line."""
    dialects = {table["dialect"] for table in answer["tables"]}
    sql = {dialect: spelling(connection, dialect) for dialect in dialects}
    tables = {table["table_id"]: _Table(table, sql[table["dialect"]]) for table in answer["tables"]}
    lines = [line for table in tables.values() for line in table.lines()]
    lines += (tables[j["from_table_id"]].join(j, tables[j["to_table_id"]]) for j in answer["joins"])
    safe = (_LINE_BREAK_OR_CONTROL.sub(lambda c: f"\\u{ord(c[0]):04x}", line) for line in lines)
    return "".join(f"{line}\n" for line in safe) or "-- No table matches.\n"


class _Table:
    def __init__(self, table: Record, sql: Sql) -> None:
        self.table, self.sql = table, sql
        self.quoted = sql.quoted if isinstance(sql, PostgresSql) else quoter(table["dialect"])
        self.name = ".".join(map(self.quoted, filter(None, table["sql_name"])))

    def lines(self) -> Iterator[str]:
        table, rows = self.table, self.table["row_count"]
        yield f"TABLE {self.name}" + _notes(
            f"{table['dialect']}, source {_string(table['source'])}",
            rows is not None and f"rows: {rows:,}",
            table["description"] and f"about: {_string(table['description'])}",
            table["comment"] and f"comment: {_string(table['comment'])}",
        )
        for c in table["columns"]:
            is_renamed = _letters(c["column_name"]) not in ("", _letters(c["identifier"]))
            flag = [_SENSITIVITY.get(c["sensitivity"]), c["data_category"]]
            yield f"  {self.quoted(c['identifier'])} {c['data_type']}" + _notes(
                c["primary_key"] and "primary key",
                c["semantic_type"],
                " ".join(filter(None, [*flag, c["special_category"] and "(special category)"])),
                is_renamed and f"header: {_string(c['column_name'])}",
                c["comment"] and f"comment: {_string(c['comment'])}",
            )
        if table["columns_left_out"]:
            yield f"  -- Other columns, left out: {table['columns_left_out']:,}"

    def join(self, key: Record, parent: "_Table") -> str:
        parts = []
        for own, theirs in zip(key["from_columns"], key["to_columns"], strict=True):
            sides = dict([self._column(own), parent._column(theirs)])
            parts.append(" = ".join(sides if key["declared"] else self.sql.comparable(sides)))
        if key["condition"]:
            parts.append(self.sql.condition(self.name, key["condition"]))
        return f"JOIN ON {' AND '.join(parts)}" + _notes(
            key["cardinality"].replace("_", " "),
            key["decided_by"] == "model" and f"inferred, confidence {key['confidence']:.2f}",
            key["from_source"] != key["to_source"] and "between sources",
        )

    def _column(self, identifier: str) -> tuple[str, str]:
        types = (c["data_type"] for c in self.table["columns"] if c["identifier"] == identifier)
        return f"{self.name}.{self.quoted(identifier)}", next(types)


def _notes(*notes: Any) -> str:
    return "  -- " + "; ".join(filter(None, notes)) if any(notes) else ""


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
