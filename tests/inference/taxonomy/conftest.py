import numpy as np
import pytest

from semcat.inference.column_types.classifier import classify
from semcat.inference.encoders.columns import FastEncoder
from semcat.inference.encoders.text import default_encoder
from semcat.inference.samples import ColumnSample, TableSample
from semcat.inference.taxonomy.descriptions import describe_tables
from semcat.inference.taxonomy.model import TableFeatures


@pytest.fixture(scope="session")
def sample():
    """sample("pets", name="Rex, Tom", age=[3, 4]). A header such as `_0` stands for none."""

    def column(header, cells):
        numeric = not isinstance(cells, str)
        values = tuple(map(str, cells)) if numeric else tuple(cells.split(", "))
        return ColumnSample(header, values, "integer" if numeric else "text")

    def build(title, /, **columns):
        return TableSample(title, tuple(column(*pair) for pair in columns.items()))

    return build


@pytest.fixture(scope="session")
def features():
    """Samples as the builders take them, with no semantic types unless `typed`."""

    def describe(samples, text=None, typed=False):
        text = text or default_encoder()
        types = [(None,) * len(table.columns) for table in samples]
        if typed:
            types = [tuple(c.semantic_type for c in table) for table in classify(samples, [])]
        return [
            TableFeatures(
                table.name,
                table.comment,
                tuple(column.name for column in table.columns),
                tuple(column.data_type for column in table.columns),
                kinds,
                found.subject,
                found.embedding,
                FastEncoder(text).encode([table]).astype(np.float16).astype(np.float32),
                table_id,
            )
            for table_id, (table, kinds, found) in enumerate(
                zip(samples, types, describe_tables(samples, types, text), strict=True)
            )
        ]

    return describe


@pytest.fixture(scope="session")
def mixed(sample, features):
    return features(
        [
            sample("1", _0="Norway, Chile, Nepal, Ghana", _1=[5, 19, 30, 33]),
            sample("2", _0="Peru, Spain, Egypt, Italy", _1="Lima, Madrid, Cairo, Rome"),
            sample("3", _0="Jaws, Alien, Goodfellas, Forrest Gump", _1=[1975, 1979, 1990, 1994]),
            sample("4", title="Psycho, Blade Runner, Rocky", director="Hitchcock, Scott, Avildsen"),
            sample("orders", id=[1, 2], total=[30, 45]),
            sample("nothing"),
        ]
    )
