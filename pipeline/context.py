"""The tables that a question needs, with their columns and joins. It reads only public views."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..catalog.connection import Connection
from ..catalog.store import context as store
from ..catalog.store.context import Record
from ..errors import SemcatError
from ..inference.context import questions
from ..inference.context.index import Index, Key, Table
from ..inference.context.ranking import rank

_MOST_CHARACTERS = 2000
_MOST_COLUMNS = 60


class Indexed:
    """A catalog's tables as they were at one version."""

    def __init__(self, rows: Sequence[Any], keys: Sequence[Any]) -> None:
        self.ids = [row.table_id for row in rows]
        self.sources = np.array([row.source for row in rows])
        at = {table_id: place for place, table_id in enumerate(self.ids)}
        self.index = Index(
            [Table((r.source, r.schema_name), r.table_name, r.headers, r.about) for r in rows],
            [Key(at[a], at[b], is_sure) for a, b, is_sure in keys if a in at and b in at],
        )


_latest: list[tuple[Any, Indexed]] = []


def _indexed(connection: Connection) -> Indexed:
    """The last one is kept for as long as the catalog stays as it is."""
    version = connection.info.dsn, store.version(connection)
    for known, found in _latest:
        if known == version:
            return found
    if not (rows := store.all_tables(connection)):
        raise SemcatError("There are no tables yet. Run: semcat scan FOLDER_OR_URL")
    found = Indexed(rows, store.all_keys(connection))
    _latest[:] = [(version, found)]
    return found


def answer(connection: Connection, text: str, top: int = 5, source: str | None = None) -> Record:
    """Up to `top` tables, the best first, and the joins between them."""
    if len(text.strip()) > _MOST_CHARACTERS:
        raise SemcatError(f"A question can have at most {_MOST_CHARACTERS:,} characters.")
    question = questions.read(text)
    with connection.transaction():
        connection.execute(
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL jit = off"
        )
        catalog = _indexed(connection)
        allowed = (catalog.sources == source) | (source is None)
        if not allowed.any():
            raise SemcatError(f"No source named {source} has tables. See: semcat source list")
        ranked = rank(catalog.index, question, allowed, top)
        probabilities = {catalog.ids[place]: round(p, 3) for place, p in ranked.items()}
        ids = list(probabilities)
        tables, columns = store.tables(connection, ids), store.columns(connection, ids)
        joins = store.joins(connection, ids, both_ends=True)
    ends = (
        (join[f"{end}_table_id"], join[f"{end}_columns"])
        for join in joins
        for end in ("from", "to")
    )
    joined = {(table_id, name) for table_id, names in ends for name in names}

    def need(column: Record) -> tuple[bool, int]:
        is_key = column["primary_key"] or (column["table_id"], column["identifier"]) in joined
        return is_key, len(question.words.keys() & questions.words(column["column_name"]))

    for table in tables:
        own = [column for column in columns if column["table_id"] == table["table_id"]]
        most = max(_MOST_COLUMNS, sum(need(column)[0] for column in own))
        kept = sorted(own, key=need, reverse=True)[:most]
        table["probability"] = probabilities[table["table_id"]]
        table["columns"] = sorted(kept, key=own.index)
        table["columns_left_out"] = len(own) - len(kept)
    return {"tables": tables, "joins": joins}
