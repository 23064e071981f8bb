"""The review queue: ranking its items, and reading them."""

from pathlib import Path
from typing import Any

from psycopg import Cursor

from ...errors import SemcatError
from ..connection import Connection

KINDS = ("sensitivity", "relationship", "primary_key", "entity_type", "semantic_type", "term")
FILTERS = ("source", "kind", "category")


def rank(connection: Connection, table_ids: Any = None) -> None:
    """Ranks all columns, or puts those of the given tables behind the others like them."""
    chosen = "true" if table_ids is None else "table_id = ANY(%(tables)s)"
    script = Path(__file__).with_name("queue.sql").read_text().replace("{chosen}", chosen)
    for statement in script.split(";\n")[:-1]:
        connection.execute(statement, {"tables": list(table_ids or ())})


def groups(
    connection: Connection, limit: int, after: tuple[float, int] | None = None, **filters: Any
) -> Cursor[Any]:
    """`after` is the priority and the id of the last group seen. `filters` are of FILTERS."""
    conditions = [f"{name} = %({name})s" for name in FILTERS if filters.get(name)]
    if after:
        conditions += ["priority <= %(priority)s::real"]
        conditions += ["(priority < %(priority)s::real OR group_id > %(group)s)"]
        filters |= {"priority": after[0], "group": after[1]}
    where = " AND ".join(conditions) or "true"
    query = f"SELECT * FROM semcat.review_groups WHERE {where} LIMIT %(limit)s"
    return connection.execute(query, filters | {"limit": limit})


def check(connection: Connection, source: str | None, category: str | None) -> None:
    """An empty queue for a misspelled name would pass for work that is done."""
    for noun, name, query in [
        ("source", source, "SELECT source FROM semcat.sources ORDER BY 1"),
        ("category", category, "SELECT name FROM semcat.categories ORDER BY 1"),
    ]:
        if name and name not in (known := [row[0] for row in connection.execute(query)]):
            raise SemcatError(f"No {noun} is named {name}. There are: {', '.join(known)}.")


def members(connection: Connection, group_id: int) -> list[Any]:
    query = "SELECT * FROM semcat.review_queue WHERE group_id = %s"
    return connection.execute(query, [group_id]).fetchall()
