"""Checks and converts blocks of well-formed CSV without making a Python object of each cell.

One RE2 pattern, built from the columns' formats, proves that a block holds only whole rows whose
cells change no column's type. Such a block goes to COPY as it is.
"""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .batches import Block, Outline
from .cell_formats import COMMA, NULL_MARKS, CellFormat
from .columns import ColumnFormats

_MARKS = sorted(NULL_MARKS - {""})
_HEADER_START = 100
_NOTHING = r"[^\x00-\x{10ffff}]"
_CONTROLS = r"\x{80}-\x{9f}"  # which the reader turns into punctuation
_SPACE = r"\s\pZ\x0b\x1c-\x1f\x{85}"  # what str.strip removes


def is_clean(block: Block, outline: Outline) -> bool:
    if not block.data or block.width > len(outline.columns):
        return False
    delimiter = _literal(block.delimiter)
    row = delimiter.join(_cell(column, delimiter) for column in outline.columns[: block.width])
    line_end = r"\r\n" if block.data.endswith(b"\r\n") else r"\n"  # COPY insists on one kind
    special = rf'[{_SPACE}"{delimiter}]*'
    special += r"|\\\."  # COPY takes this line for the end of the data
    if outline.header_row:
        special += "|" + delimiter.join(map(_like, outline.header_row))
    return bool(
        _compiled(f"(?:{row}{line_end})*").fullmatch(block.data)
        and not _compiled(rf"(?:{special})\r?\n").match(block.data)
        and not _compiled(rf"\n(?:{special})\r?\n").search(block.data)
    )


def _compiled(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.max_mem = 128 << 20  # with less, a wide table's pattern runs without a DFA
    return re2.compile(pattern.encode(), options)  # which re2 caches


def _cell(column: ColumnFormats, delimiter: str) -> str:
    if not column.formats:
        return rf'(?:[^{delimiter}"\r\n{_CONTROLS}]*|"(?:[^"{_CONTROLS}]|"")*")'
    allowed = [column.format.pattern] if column.has_value else []
    allowed += map(_literal, [*_MARKS, *column.marks] if column.has_text else [])
    pattern = "|".join(allowed)
    bare = pattern.replace(COMMA, _NOTHING) if delimiter == _literal(",") else pattern
    return f'(?:{bare}|"(?:{pattern})?")?'


def _like(header: str) -> str:
    """A pattern takes some hundred bytes a character, so a long header is known by its start."""
    return f'"?{_literal(header[:_HEADER_START])}' + (
        '"?' if len(header) <= _HEADER_START else "(?s:.*)"
    )


@lru_cache(maxsize=4096)
def _literal(cell: str) -> str:
    return "".join(rf"\x{{{ord(character):x}}}" for character in cell.replace('"', '""'))


def count_marks(block: Block, outline: Outline) -> None:
    """Such as n/a, which a clean block holds only in the columns that had them before."""
    columns = outline.columns[: block.width]
    if any(column.marks and column.formats for column in columns):
        import pyarrow as pa
        import pyarrow.compute as pc

        for column, array in zip(columns, to_arrays(block), strict=True):
            if column.marks and column.formats:
                marks = array.filter(pc.is_in(array, pa.array(list(column.marks))))
                column.marks.update(marks.to_pylist())


def converted(block: Block, formats: Sequence[CellFormat]) -> Block:
    """The block in PostgreSQL's spelling, without the columns past the last format."""
    formats = formats[: block.width]
    marked = _compiled("|".join(map(_literal, _MARKS))).search(block.data)
    marked = marked or any(form.nulls != NULL_MARKS for form in formats)
    if block.width == len(formats) and not (marked or any(one.rewrites for one in formats)):
        return block

    import pyarrow as pa
    import pyarrow.compute as pc

    arrays = to_arrays(block)[: len(formats)]
    for position, form in enumerate(formats):
        array = arrays[position]
        if marked and form.data_type != "text":
            array = pc.if_else(pc.is_in(array, pa.array(list(form.nulls))), None, array)
        for pattern, replacement in form.rewrites:
            array = pc.replace_substring_regex(array, pattern, replacement)
        arrays[position] = array
    return from_arrays(arrays)


def to_arrays(block: Block) -> list[Any]:
    """An Arrow array of strings for each column."""
    import pyarrow as pa
    from pyarrow import csv

    names = [str(position) for position in range(block.width)]
    table = csv.read_csv(
        pa.BufferReader(b"\n" + block.data),  # or Arrow would take a leading U+FEFF for a BOM
        csv.ReadOptions(
            use_threads=False, block_size=len(block.data) + 1, skip_rows=1, column_names=names
        ),
        csv.ParseOptions(
            delimiter=block.delimiter, newlines_in_values=True, ignore_empty_lines=False
        ),
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=block.empty_is_null,
        ),
    )
    return list(table.columns)


def from_arrays(arrays: Sequence[Any]) -> Block:
    import pyarrow as pa
    from pyarrow import csv

    data = io.BytesIO()
    table = pa.table(arrays, [str(position) for position in range(len(arrays))])
    csv.write_csv(table, data, csv.WriteOptions(include_header=False))
    return Block(data.getvalue().replace(b"\0", b""), ",", len(arrays), empty_is_null=False)
