"""A source's joins: the tables at its heart, and the neighbourhood of any one table."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template

from . import diagram
from .database import cached_rows, page_of, row, rows, tables_by_id
from .display import asked

blueprint = Blueprint("joins", __name__)

# What one diagram shows at most.
_MOST_TABLES, _MOST_LINES, _MOST_A_SIDE = 24, 34, 12


@blueprint.get("/joins")
def source() -> str:
    largest = rows("SELECT source FROM semcat.sources ORDER BY table_count DESC, source LIMIT 1")
    name = asked("source") or (largest[0].source if largest else "")
    keys = cached_rows(
        """SELECT from_table_id, to_table_id, from_table, to_table, relationship_id, confidence
           FROM semcat.relationships WHERE position = 1 AND %(source)s IN (from_source, to_source)
           ORDER BY confidence, from_table, to_table, relationship_id""",
        source=name,
    )
    neighbours, names = defaultdict(set), {}
    for child, parent, child_name, parent_name, *_ in keys:
        names[child], names[parent] = child_name, parent_name
        neighbours[child].add(parent)
        neighbours[parent].add(child)
    joined = {table: len(others - {table}) for table, others in neighbours.items()}
    ranked = sorted(joined, key=lambda table: (-joined[table], names[table], table))
    # Where two tables have several keys, the last is the surest.
    links = {(key.from_table_id, key.to_table_id): key.confidence for key in keys}
    heart = _heart(ranked, neighbours, links)
    wanted = asked("name").lower()
    listed = page_of([t for t in ranked if wanted in names[t].lower()], 24, "table_page")
    shown = page_of(keys, size=20)
    found = rows(
        """SELECT j.* FROM unnest(%(tables)s::bigint[], %(ids)s::bigint[])
                           WITH ORDINALITY AS shown (table_id, id, n),
           LATERAL (SELECT * FROM semcat.joins
                    WHERE (from_table_id, relationship_id) = (shown.table_id, shown.id) OFFSET 0) j
           ORDER BY n""",
        tables=[key.from_table_id for key in shown.rows],
        ids=[key.relationship_id for key in shown.rows],
    )
    return render_template(
        "joins.html",
        source=name,
        key_count=len(keys),
        joined=joined,
        links=links,
        drawing=heart and diagram.draw(heart, _among(heart, links)),
        tables=tables_by_id([*heart, *listed.rows]),
        listed=listed,
        keys=replace(shown, rows=found),
    )


def _heart(ranked: list[int], neighbours: dict[int, set[int]], links: Any) -> list[int]:
    """Grows from the most joined table by the most joined neighbour, while it can be read."""
    heart: list[int] = []
    near: set[int] = set()
    waiting = list(ranked)
    for _ in range(min(len(ranked), 2 * _MOST_TABLES)):
        table = next((table for table in waiting if table in near), waiting[0])
        waiting.remove(table)
        lines = _among([*heart, table], links)
        depth = max(diagram.layers([*heart, table], lines).values())
        if len(heart) < _MOST_TABLES and len(lines) <= _MOST_LINES and depth < diagram.MOST_LAYERS:
            heart.append(table)
            near |= neighbours[table]
    return heart


def _among(tables: list[int], links: Any) -> list[tuple[int, int]]:
    return [(a, b) for a in tables for b in tables if a != b and (a, b) in links]


@blueprint.get("/joins/<int:table_id>")
def neighbourhood(table_id: int) -> str:
    table = row("SELECT * FROM semcat.tables WHERE table_id = %(id)s", id=table_id)
    query = """SELECT * FROM semcat.joins WHERE {0}_table_id = %(id)s
               ORDER BY {1}_table, {1}_source, {1}_schema, from_column_ids, relationship_id"""
    own, others = (
        cached_rows(query.format(*ends), id=table_id) for ends in [("from", "to"), ("to", "from")]
    )
    parents = page_of(own, _MOST_A_SIDE, "to_page")
    children = page_of([key for key in others if key.from_table_id != table_id], _MOST_A_SIDE)
    # A box for each key, so that each can name its columns. The table's own is "centre".
    keys = {key.relationship_id: key for key in (*children.rows, *parents.rows)}
    links = {(key.relationship_id, "centre"): key.confidence for key in children.rows}
    links |= {("centre", key.relationship_id): key.confidence for key in parents.rows}
    return render_template(
        "neighbourhood.html",
        table=table,
        primary_key=rows(
            "SELECT * FROM semcat.keys WHERE table_id = %(id)s ORDER BY position", id=table_id
        ),
        parents=parents,
        children=children,
        keys=keys,
        links=links,
        drawing=diagram.draw(["centre", *keys], links),
        tables=tables_by_id(
            end for key in keys.values() for end in (key.from_table_id, key.to_table_id)
        ),
    )
