import re
from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.web import diagram, joins

NODES = st.integers(0, 11)


def overlap(a, b):
    across = min(a.left + a.width, b.left + b.width) - max(a.left, b.left)
    return min(across, min(a.top + a.height, b.top + b.height) - max(a.top, b.top))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(NODES, NODES), max_size=20))
def test_boxes_are_apart_and_each_line_joins_its_own_two_and_crosses_no_other(links):
    drawing = diagram.draw(range(12), links)
    boxes = drawing.boxes
    frame = diagram.Box(0, 0, drawing.width, drawing.height)
    assert all(overlap(box, frame) > min(box.width, box.height) - 1 for box in boxes.values())
    assert all(overlap(a, b) <= 0 for a, b in combinations(boxes.values(), 2))
    assert {line.link for line in drawing.lines} == {(a, b) for a, b in links if a != b}
    for line in drawing.lines:
        points = [tuple(map(int, xy)) for xy in re.findall(r"(\d+),(\d+)", line.path)][::3]
        for node, (x, y) in zip(line.link, (points[0], points[-1]), strict=True):
            assert overlap(boxes[node], diagram.Box(x - 2, y - 2, 4, 4)) > 0
        for (x, y), (to_x, to_y) in pairwise(points):
            span = diagram.Box(min(x, to_x), min(y, to_y) - 1, abs(x - to_x), abs(y - to_y) + 2)
            assert all(overlap(span, box) < 1 for box in boxes.values())


def test_the_heart_of_a_large_source_is_small_and_holds_its_hub():
    links = {(n, parent): 1 for n in range(1, 400) for parent in (n - 1, n // 9, 0)}
    neighbours = {n: {a + b - n for a, b in links if n in (a, b)} for n in range(400)}
    heart = joins._heart(sorted(neighbours, key=lambda n: -len(neighbours[n])), neighbours, links)
    drawing = diagram.draw(heart, joins._among(heart, links))
    assert heart[0] == 0
    assert 5 < len(drawing.boxes) <= 24
    assert min(box.width for box in drawing.boxes.values()) > 150
