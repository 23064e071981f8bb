"""Each request's connection, and its rows, whole or a page at a time."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from flask import abort, current_app, g, request

from ..catalog.connection import Connection, connect_to_catalog

PAGE_SIZE = 50
_LAST_PAGE = 10**6


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    parameter: str
    number: int
    size: int
    has_next: bool
    total: int | None = None

    @property
    def first(self) -> int:
        return (self.number - 1) * self.size + 1


def connection() -> Connection:
    """For a page, in a read-only transaction, so that all its parts show one moment."""
    if "connection" not in g:
        g.connection = connect_to_catalog(current_app.config["DATABASE_URL"], "semcat explorer")
        if request.method != "POST":
            g.connection.execute(
                "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
                " SET LOCAL statement_timeout = '60s'; SET LOCAL jit = off"
            )
    found: Connection = g.connection
    return found


def rows(query: str, **values: Any) -> list[Any]:
    return connection().execute(query, values).fetchall()


def cached_rows(query: str, **values: Any) -> list[Any]:
    """Rows that take a pass over the catalog, kept for as long as nothing is written."""
    database = current_app.config["DATABASE_URL"]
    snapshot = row("SELECT pg_current_snapshot()::text AS id").id
    return _keeper(database, snapshot)(query, **values)


@functools.lru_cache(maxsize=2)
def _keeper(_database: str, _snapshot: str) -> Callable[..., list[Any]]:
    return functools.lru_cache(maxsize=64)(rows)


def row(query: str, **values: Any) -> Any:
    found = rows(query, **values)
    return found[0] if found else abort(404, "That is not in the catalog, or is no longer.")


def tables_by_id(table_ids: Iterable[int]) -> dict[int, Any]:
    query = "SELECT * FROM semcat.tables WHERE table_id = ANY(%(ids)s)"
    return {table.table_id: table for table in rows(query, ids=list(table_ids))}


def page(
    query: str,
    size: int = PAGE_SIZE,
    parameter: str = "page",
    default: int = 1,
    read: Callable[..., list[Any]] = rows,
    **values: Any,
) -> Page:
    """The page that the address asks for. The query has a complete order, then `{page}`."""
    number = _page_number(parameter, default)
    limit = f"LIMIT {size + 1} OFFSET {(number - 1) * size}"
    found = read(query.replace("{page}", limit), **values)
    return Page(found[:size], parameter, number, size, len(found) > size)


def page_of(every: list[Any], size: int = PAGE_SIZE, parameter: str = "page") -> Page:
    """The page that the address asks for, of rows that are already read."""
    number = _page_number(parameter, 1)
    end = number * size
    return Page(every[end - size : end], parameter, number, size, len(every) > end, len(every))


def _page_number(parameter: str, default: int) -> int:
    return min(max(request.args.get(parameter, default, type=int), 1), _LAST_PAGE)
