"""The entity types as a tree, and as the nested tiles of a treemap."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import squarify

from . import database

_LEVELS = 3
_MOST_TILES = 40
_WIDER = 2  # than high
# In pixels, at the size that a treemap is laid out for.
_HEADING = 26
_LINE = 17
_LEAST_PARENT = 70
_LEAST_AREA = 3000


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass
class Node:
    """A type with two parents is among the `children` of both, and counts in the `size` of both."""

    row: Any
    children: list["Node"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return int(self.row.total_table_count)


@dataclass(frozen=True)
class Tile:
    """`box` is in percent of its parent. A tile with no `name` has its parent's other tables.

    `table_names` is all of its tables, or none if they do not fit.
    """

    row: Any
    name: str
    size: int
    box: Box
    tiles: list["Tile"]
    table_names: list[str]


def read() -> tuple[list[Node], dict[int, Node]]:
    """The top types, largest first, and every type by its id."""
    rows = database.cached_rows(
        """SELECT * FROM semcat.taxonomy
           LEFT JOIN (SELECT type_id, (array_agg(table_name ORDER BY table_name))[:8] AS table_names
                      FROM semcat.tables GROUP BY 1) named USING (type_id)
           LEFT JOIN (SELECT child_id AS type_id, array_agg(parent_id) AS parent_ids
                      FROM semcat.taxonomy_edges GROUP BY 1) edges USING (type_id)
           ORDER BY total_table_count DESC, name, type_id"""
    )
    nodes = {row.type_id: Node(row) for row in rows}
    for node in nodes.values():
        for parent_id in node.row.parent_ids or ():
            nodes[parent_id].children.append(node)
    return [node for node in nodes.values() if not node.row.parent_id], nodes


def lineage(nodes: dict[int, Node], type_id: int | None) -> list[Any]:
    """From the top type down to this one."""
    if type_id not in nodes:
        return []
    row = nodes[type_id].row
    return [*lineage(nodes, row.parent_id), row]


def tiles(
    nodes: list[Node], width: float, height: float, parent: Any = None, level: int = 1
) -> list[Tile]:
    whole = parent.total_table_count if parent else sum(node.size for node in nodes)
    # A subtype too small for its name is left among its parent's others.
    least = _LEAST_AREA * whole / (width * height) if parent else 0
    shown = [node for node in nodes if node.size > least][:_MOST_TILES]
    parts = [(node.row, node.row.name, node.size, node.children) for node in shown]
    others = max(whole - sum(node.size for node in shown), parent.table_count if parent else 0)
    if parent and not shown:
        return []
    if others:
        parts.append((parent, "", others, []))
    parts.sort(key=lambda part: -part[2])
    boxes = _boxes([part[2] for part in parts], width, height)
    found = []
    for (row, name, size, children), box in zip(parts, boxes, strict=True):
        opens = children and level < _LEVELS and min(box.width, box.height) >= _LEAST_PARENT
        inner = tiles(children, box.width, box.height - _HEADING, row, level + 1) if opens else []
        percent = Box(*(100 * v / side for v, side in zip(box, [width, height] * 2, strict=True)))
        fits = box.width >= _LEAST_PARENT and _HEADING + _LINE * (size + 1) <= box.height
        table_names = row.table_names if fits and row and len(row.table_names or ()) == size else []
        found.append(Tile(row, name, size, percent, inner, table_names))
    return found


def _boxes(sizes: list[int], width: float, height: float) -> list[Box]:
    """A treemap of the sizes, which are positive and largest first, in boxes shaped for a name."""
    areas = [size * width / _WIDER * height / sum(sizes) for size in sizes]
    rectangles = squarify.squarify(areas, 0, 0, width / _WIDER, height)
    return [Box(r["x"] * _WIDER, r["y"], r["dx"] * _WIDER, r["dy"]) for r in rectangles]
