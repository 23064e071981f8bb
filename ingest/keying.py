"""Finds a table's primary key, with more rows than its sample if it has more."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain

from ..inference.keys import primary
from .source import Cells, Overloaded, SampledTable, SourceReader


def keyed(reader: SourceReader, sampled: SampledTable) -> SampledTable:
    """With `keys`, unless it declares one. A view has none: its rows are those of other tables.

    Nor has a table under row security: what is unique in one tenant's rows need not be so in all.
    """
    table = replace(sampled.table, row_count=sampled.row_count)
    if table.kind != "table" or table.declared_key or sampled.sample.is_filtered:
        return sampled

    def more_rows(positions: Sequence[int]) -> list[Cells]:
        columns = [table.columns[i] for i in positions]
        with (
            suppress(Overloaded),
            closing(reader.rows(table, columns, primary.CHECKED_ROWS)) as rows,
        ):
            return [[*chain(*parts)] for parts in zip(*rows, strict=True)]
        return []

    return replace(sampled, keys=primary.find(sampled.sample, sampled.row_count, more_rows))
