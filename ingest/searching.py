"""Searches more of a table than its sample for personal data, through any source's reader."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from ..inference.contents import TableSearch
from ..inference.samples import CELL_CHARACTERS, SAMPLE_ROWS, ColumnSample
from .source import LONGEST_CELL, Batches, Overloaded, SampledTable, SourceReader

_ROWS, _CHARACTERS = 10_000, 50_000_000  # of a table, unless it is searched whole


@dataclass
class _Progress:
    rows: int = 0
    stopped: str = ""  # why, if more was to come
    too_long: set[int] = field(default_factory=set)


def searched(reader: SourceReader, sampled: SampledTable) -> SampledTable:
    """With each column's `contents` and `rows_checked`. A loaded file is always searched whole."""
    table, columns = replace(sampled.table, row_count=sampled.row_count), sampled.sample.columns
    search = TableSearch(
        [column.name for column in columns],
        [column.data_type if column.readable else None for column in columns],
        [column.values for column in columns],
    )
    most = None if table.deep or table.origin else _ROWS
    in_sample = max((len(column.values) for column in columns), default=0)
    with_cut = [i for i in search.columns if any(map(_may_be_cut, columns[i].values))]
    is_whole, read = in_sample < SAMPLE_ROWS and not with_cut, _Progress()
    if search.columns and not is_whole:
        wanted = [table.columns[i] for i in search.columns]
        read = _feed(search, reader.rows(table, wanted, most), most and _CHARACTERS)
        has_all = not most or (not sampled.is_estimate and read.rows == sampled.row_count)
        is_whole = has_all and not read.stopped
    if not (is_whole and read.rows):
        _feed_sample(search, columns)
    unread = dict.fromkeys(
        read.too_long, f"some cells were read only to character {LONGEST_CELL:,}"
    )
    if read.stopped:
        # Unless every row was asked for, that matters only if it leaves no fair sample read whole.
        failed = search.columns if not most else with_cut * (read.rows < in_sample)
        unread |= dict.fromkeys(
            failed, f"the search stopped after {read.rows:,} rows: {read.stopped}"
        )
    found = tuple(
        replace(
            column,
            contents=contents,
            rows_checked=max(len(column.values), read.rows * (i in search.columns)),
            unread=column.unread or unread.get(i, ""),
        )
        for i, (column, contents) in enumerate(zip(columns, search.contents(), strict=True))
    )
    sample = replace(sampled.sample, columns=found)
    return replace(sampled, sample=sample, is_whole=is_whole and not sample.is_filtered)


def _feed(search: TableSearch, batches: Batches, most_characters: int | None) -> _Progress:
    read, size = _Progress(), 0
    try:
        with closing(batches):
            for batch in batches:
                if most_characters and size > most_characters:
                    raise Overloaded(f"they hold over {most_characters:,} characters")
                search.add(batch)
                read.rows += len(batch[0])
                for place, cells in zip(search.columns, batch, strict=True):
                    lengths = list(map(len, filter(None, cells)))
                    size += sum(lengths)
                    if max(lengths, default=0) > LONGEST_CELL:
                        read.too_long.add(place)
    except Overloaded as error:
        read.stopped = str(error)
    return read


def _feed_sample(search: TableSearch, columns: Sequence[ColumnSample]) -> None:
    """Less the cells that were cut, whose end could pass for a whole number."""
    cells = [columns[i].values + columns[i].extra for i in search.columns]
    if height := max(map(len, cells), default=0):
        kept = ([None if _may_be_cut(cell) else cell for cell in own] for own in cells)
        search.add([own + [None] * (height - len(own)) for own in kept])


def _may_be_cut(cell: str | None) -> bool:
    return len(cell or "") >= CELL_CHARACTERS
