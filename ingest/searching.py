"""Searches more of a table than its sample for personal data, through any source's reader."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from ..inference.contents import TableSearch
from ..inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample
from .source import LONGEST_CELL, Cells, Overloaded, SampledTable, SourceReader

SEARCHED_ROWS, _SEARCHED_CHARACTERS = 10_000, 50_000_000  # of a table, unless it is searched whole


def searched(reader: SourceReader, sampled: SampledTable) -> SampledTable:
    """With each column's `contents` and `rows_checked`. A loaded file is always searched whole."""
    table, sample = replace(sampled.table, row_count=sampled.row_count), sampled.sample
    places = [i for i, column in enumerate(sample.columns) if column.readable]
    columns = [sample.columns[i] for i in places]
    search = _of_sample(columns)
    wanted = [places[i] for i in search.columns]
    most = None if table.deep or table.origin else SEARCHED_ROWS
    in_sample = len(columns[0].values) if columns else 0
    with_cut = {i for i in wanted if any(map(_may_be_cut, sample.columns[i].values))}
    is_whole = in_sample < SAMPLE_ROWS and not with_cut
    count, size, stopped, unread = 0, 0, "", {}
    if wanted and not is_whole:
        try:
            with closing(reader.rows(table, [table.columns[i] for i in wanted], most)) as batches:
                for batch in batches:
                    search.add(batch)
                    count += len(batch[0])
                    for i, cells in zip(wanted, batch, strict=True):
                        lengths = list(map(len, filter(None, cells)))
                        size += sum(lengths)
                        if max(lengths, default=0) > LONGEST_CELL:
                            unread[i] = f"some cells were read only to character {LONGEST_CELL:,}"
                    if most and size > _SEARCHED_CHARACTERS:
                        raise Overloaded(f"they hold over {_SEARCHED_CHARACTERS:,} characters")
            is_whole = not most or (not sampled.is_estimate and count == sampled.row_count)
        except Overloaded as error:
            stopped = f"the search stopped after {count:,} rows: {error}"
    # Short of every row, a search that stops has failed only if it leaves no fair sample.
    failed = wanted if not most else with_cut if count < in_sample else ()
    unread |= dict.fromkeys(failed if stopped else (), stopped)
    found = list(sample.columns)
    for i, column, contents in zip(places, columns, search.contents(), strict=True):
        found[i] = replace(
            column,
            contents=contents,
            rows_checked=max(in_sample, count * (i in wanted)),
            unread=column.unread or unread.get(i, ""),
        )
    is_whole = is_whole and not sample.is_filtered
    return replace(sampled, sample=replace(sample, columns=tuple(found)), is_whole=is_whole)


def _of_sample(columns: Sequence[ColumnSample]) -> TableSearch:
    """The end of a cut cell could pass for a whole number, so those wait to be read whole."""
    names, types = [c.name for c in columns], [c.data_type for c in columns]
    search = TableSearch(names, types, [column.values for column in columns])
    cells: list[Cells] = [columns[i].values + columns[i].extra for i in search.columns]
    if height := max(map(len, cells), default=0):
        kept = ([None if _may_be_cut(c) else c for c in own] for own in cells)
        search.add([own + [None] * (height - len(own)) for own in kept])
    return search


def _may_be_cut(cell: str | None) -> bool:
    return len(cell or "") >= CELL_CHARACTERS
