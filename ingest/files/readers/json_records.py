"""Reads JSON Lines and JSON arrays, a record at a time. Nested values become jsonb."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from .. import limits
from ..batches import Block, Outline, Row, Rows
from ..cell_formats import JSONB
from ..layout.rows import table_rows
from ..text import TextFile
from .json_keys import Keys
from .json_parser import Number, Parser, is_array, is_object, items, members

_BATCH_CELLS = 300_000
_BATCH_CHARACTERS = 4_000_000
_SCALARS = (str, Number, bool)

# A row's cells, each by its column's header. The columns that semcat adds have a tuple of it.
Cells = Iterable[tuple[str | tuple[str], Any]]


class _EmptyString(str):
    """Unlike an empty cell, it is not null."""

    def __bool__(self) -> bool:
        return True


class JsonFile:
    def __init__(self, path: Path, lines: bool) -> None:
        self._file = TextFile(path)
        self._lines = lines

    def read(self, outline: Outline) -> Iterator[Rows | Block]:
        with self._file.open() as stream:
            parser = Parser(stream)
            records = self._records(parser, outline)
            for first in records:
                every = chain([first], records)
                if is_array(first):
                    grid = (_array_row(record, parser) for record in every)
                    yield from table_rows(_batches(grid), outline)
                else:
                    yield from _object_batches(self._rows(every, outline), parser, outline)
                break
            if parser.left_out_characters:
                outline.notes["nul"] = limits.UNSTORABLE_NOTE

    def _records(self, parser: Parser, outline: Outline) -> Iterator[Any]:
        if not parser.peek():
            raise limits.EmptyFileError
        if parser.peek() == "[" and not self._lines:
            yield from parser.items()
            return
        records = parser.all()
        first = next(records)
        if _is_records(first) and not parser.peek():
            yield from items(first)
        elif self._lines or parser.peek() or _is_map_of_records(first):
            yield from chain([first], records)
        elif is_object(first):  # a table only if it wraps one list of records, as APIs' answers do
            found = (value for _, value in members(first) if _is_records(value))
            if len(lists := list(islice(found, 2))) == 1:
                outline.left_out["outer field"] += sum(1 for _ in members(first)) - 1
                yield from items(lists[0])

    def _survey(self, inner: bool) -> Keys:
        """The keys of the records, or of the values in them."""
        keys = Keys()
        with self._file.open() as stream:
            for record in self._records(Parser(stream), Outline()):
                if not inner:
                    keys.see(record)
                elif is_object(record):
                    for _, value in members(record):
                        keys.see(value)
        return keys

    @cached_property
    def _fields(self) -> tuple[set[str], bool]:
        return self._survey(inner=False).split()

    @cached_property
    def _inner_fields(self) -> set[str]:
        """The fields of the values of a map, if these are records."""
        keys = self._survey(inner=True)
        return set() if keys.others else keys.split()[0]

    def _rows(self, records: Iterable[Any], outline: Outline) -> Iterator[Cells]:
        fields, has_data_keys = self._fields
        if has_data_keys:
            where = "went into the column `entries`" if fields else "each became a row"
            outline.notes["keys"] = f"keys that look like values and not names {where}"
        for record in records:
            if not is_object(record):
                yield [("value", record)]
            elif not has_data_keys:
                yield members(record)
            elif fields:
                yield _with_entries(record, fields)
            else:
                inner = self._inner_fields
                for key, value in members(record):
                    rest = _with_entries(value or {}, inner) if inner else [(("value",), value)]
                    yield chain([(("key",), key)], rest)


def _is_records(value: Any) -> bool:
    return is_array(value) and is_object(next(items(value), None))


def _is_map_of_records(document: Any) -> bool:
    if not (is_object(document) and all(is_object(value) for _, value in members(document))):
        return False
    keys = Keys()
    keys.see(document)
    return keys.split() == (set(), True)


def _with_entries(record: Any, fields: set[str]) -> Cells:
    """The fields, and then all other members as one object."""
    entries = {}
    for key, value in members(record):
        if key in fields:
            yield key, value
        else:
            entries[key] = value
    if entries:
        yield ("entries",), entries


def _array_row(record: Any, parser: Parser) -> Row:
    row = items(record) if is_array(record) else [record]
    cells = [_cell(value, parser) for value in islice(row, limits.COLUMNS + 1)]
    limits.check_width(len(cells))
    return cells


def _object_batches(rows: Iterable[Cells], parser: Parser, outline: Outline) -> Iterator[Rows]:
    positions: dict[str | tuple[str], int] = {}
    plain: set[int] = set()  # the columns that hold something other than objects and arrays

    def row_of(cells: Cells) -> Row:
        row = [""] * max(len(positions), 1)
        for key, value in cells:
            position = positions.get(key)
            if position is None:
                position = positions[key] = len(positions)
                limits.check_width(len(positions))
                outline.headers.append(parser.storable("".join(key)))
                row += [""] * (len(positions) - len(row))
            kind = type(value)
            if kind in _SCALARS:
                plain.add(position)
            as_written = kind is Number or (kind is str and value and value.isprintable())
            row[position] = value if as_written else _cell(value, parser)
        return row

    yield from _batches(map(row_of, rows))
    for position, column in enumerate(outline.columns):
        if position not in plain:
            column.formats = (JSONB,)


def _batches(rows: Iterable[Row]) -> Iterator[Rows]:
    batch: Rows = []
    cells = characters = 0
    for row in rows:
        batch.append(row)
        cells += len(row)
        characters += sum(map(len, row))
        if cells > _BATCH_CELLS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, cells, characters = [], 0, 0
    if batch:
        yield batch


def _cell(value: Any, parser: Parser) -> str:
    if isinstance(value, str):
        return parser.storable(value) or _EmptyString()
    return "" if value is None else parser.dumps(value)
