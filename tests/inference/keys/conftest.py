import random

import pytest

from benchmarks.keys_data import Catalog, Database, Rows


@pytest.fixture
def catalog_of():
    """Of tables given as their columns' values by header, with no key declared."""

    def rows(columns):
        cells = [[None if v is None else str(v) for v in values] for values in columns.values()]
        shuffled = [*zip(*cells, strict=True)]
        random.Random(0).shuffle(shuffled)
        return Rows({h: [row[i] for row in shuffled] for i, h in enumerate(columns)}, {})

    def build(tables, declared=()):
        database = Database("shop", "shop", {name: rows(own) for name, own in tables.items()})
        return Catalog().add(database, declared=declared)

    return build
