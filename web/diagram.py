"""Places the boxes and lines of a small diagram of joins, with keys pointing to the right.

The layout is Sugiyama's, in layers. The libraries that have it need Graphviz or a browser.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import networkx as nx

from .taxonomy import Box

# In pixels. With more layers, the boxes are too narrow for a name.
WIDTH, MOST_LAYERS = 1180, 6
_HEIGHT, _WIDEST, _LEAST_GAP = 54, 280, 44
_ROOM, _MOST_ROOM, _SWEEPS = 8, 44, 8

Link = tuple[Hashable, Hashable]


class Line(NamedTuple):
    """`path` is in SVG, and runs from the link's first box to its second."""

    link: Link
    path: str


class _Bend(NamedTuple):
    """Where the lines that are bound for one box pass through a layer, together."""

    bound_for: Hashable
    is_reversed: bool
    layer: int


@dataclass(frozen=True)
class Diagram:
    boxes: dict[Hashable, Box]
    lines: list[Line]
    height: float
    width: int = WIDTH


def layers(nodes: Iterable[Hashable], links: Iterable[Link]) -> dict[Hashable, int]:
    """Each link ends in a later layer than it starts in, unless it closes a circle."""
    graph = nx.DiGraph()
    graph.add_nodes_from(nodes)
    for start, end in links:
        if not nx.has_path(graph, end, start):
            graph.add_edge(start, end)
    found = {node: n for n, group in enumerate(nx.topological_generations(graph)) for node in group}
    for node in reversed(found):
        if graph.out_degree(node) > graph.in_degree(node):  # then its lines get shorter
            found[node] = min(found[end] for end in graph[node]) - 1
    return {node: found[node] for node in graph}


def draw(nodes: Sequence[Hashable], links: Iterable[Link]) -> Diagram:
    """There is a node or more. No line passes behind a box, and a box's link to itself has none."""
    links = [link for link in dict.fromkeys(links) if link[0] != link[1]]
    layer = layers(nodes, links)
    graph, routes = nx.Graph(), []
    graph.add_nodes_from(nodes)
    for link in links:
        left, right = sorted(link, key=layer.__getitem__)
        bends = [_Bend(right, left != link[0], n) for n in range(layer[left] + 1, layer[right])]
        layer.update((bend, bend.layer) for bend in bends)
        routes.append([left, *bends, right])
        nx.add_path(graph, routes[-1])
    columns = [[n for n in graph if layer[n] == at] for at in range(max(layer.values()) + 1)]
    height = max(sum(_height(node) + _ROOM for node in column) for column in columns)
    middles = _untangled(graph, columns, height)

    width = min(WIDTH / len(columns) - _LEAST_GAP, _WIDEST)
    lefts = {node: (layer[node] * 2 + 1) * WIDTH / len(columns) / 2 - width / 2 for node in graph}
    lines = []
    for link, route in zip(links, routes, strict=True):
        points = [(x, middles[node]) for node in route for x in (lefts[node], lefts[node] + width)]
        lines.append(Line(link, _path(points[1:-1][:: 1 if route[0] == link[0] else -1])))
    boxes = {node: Box(lefts[node], middles[node] - _HEIGHT / 2, width, _HEIGHT) for node in nodes}
    return Diagram(boxes, lines, height)


def _untangled(graph: Any, columns: list[list[Hashable]], height: float) -> dict[Hashable, float]:
    """How far down each node's middle is, once it is sorted by its neighbours'."""
    middles = {node: y for column in columns for node, y in _stacked(column, height).items()}
    for column in [*columns, *reversed(columns)] * _SWEEPS:
        column.sort(key=lambda node: fmean([middles[other] for other in graph[node]] or [height]))
        middles |= _stacked(column, height)
    return middles


def _stacked(column: list[Hashable], height: float) -> dict[Hashable, float]:
    spare = height - sum(map(_height, column))
    room = min(spare / len(column), _MOST_ROOM)
    top, middles = (spare - room * (len(column) - 1)) / 2, {}
    for node in column:
        middles[node] = top + _height(node) / 2
        top += _height(node) + room
    return middles


def _height(node: Hashable) -> int:
    return 0 if isinstance(node, _Bend) else _HEIGHT


def _path(points: list[tuple[float, float]]) -> str:
    curves = (
        f"C{(x + to_x) / 2:.0f},{y:.0f} {(x + to_x) / 2:.0f},{to_y:.0f} {to_x:.0f},{to_y:.0f}"
        for (x, y), (to_x, to_y) in pairwise(points)
    )
    return "M{:.0f},{:.0f} ".format(*points[0]) + " ".join(curves)
