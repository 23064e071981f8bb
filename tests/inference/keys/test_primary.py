import pytest

from semcat.inference.keys import primary
from semcat.inference.samples import ColumnSample, TableSample

IDS = range(1, 61)
NAMES = [f"Thing number {n}" for n in IDS]
LINES = [(order, line) for order in range(1001, 1021) for line in (1, 2, 3)]
PAIRS = [(a, b) for a in range(1, 13) for b in range(1, 11) if (a + b) % 2]


@pytest.mark.parametrize(
    ("name", "columns", "key"),
    [
        ("things", {"id": IDS, "name": NAMES}, {"id"}),
        (
            "things",
            {"name": NAMES, "shelf_id": [n % 7 for n in IDS], "thing_id": IDS},
            {"thing_id"},
        ),
        (
            "order_lines",
            dict(zip(["order_id", "line_no"], zip(*LINES, strict=True), strict=True))
            | {"quantity": [1 + n * n % 7 for n in IDS]},
            {"order_id", "line_no"},
        ),
        (
            "film_actor",
            dict(zip(["film_id", "actor_id"], zip(*PAIRS, strict=True), strict=True)),
            {"film_id", "actor_id"},
        ),
        ("visits", {"room_id": [n % 7 for n in IDS], "minutes": [n % 3 for n in IDS]}, None),
        ("things", {"id": [*IDS[1:], None], "kind": [n % 3 for n in IDS]}, None),
    ],
)
def test_the_key_is_what_identifies_a_row(catalog_of, name, columns, key):
    (found,) = catalog_of({name: columns}).keys.values()
    assert next((own for own, confidence in found if confidence >= 0.5), None) == key


def test_a_column_with_no_repeat_in_the_sample_is_checked_in_more_rows():
    orders = [str(1000 + n % 5000) for n in range(10_000)]
    lines = [str(1 + n // 5000) for n in range(10_000)]
    columns = ColumnSample("order_id", (*orders[:200],)), ColumnSample("line_no", (*lines[:200],))
    table = TableSample("order_lines", columns)
    (best, *_) = primary.find(table, 10**6, lambda wanted: [[orders, lines][i] for i in wanted])
    assert best.positions == (0, 1)
    assert best.evidence.endswith("no repeat in 10,000 sampled rows")
