"""Reads Parquet a batch at a time, keeping the types that the file declares."""

import decimal
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ....errors import SemcatError
from .. import limits
from ..batches import Block
from ..blocks import from_arrays
from ..tables import TypedTable
from .parquet_times import Times, is_time

_BATCH_BYTES = 4_000_000
_BATCH_CELLS = 500_000
_TYPES = {
    "bool": "boolean",
    **dict.fromkeys(("int8", "uint8", "int16"), "smallint"),
    **dict.fromkeys(("uint16", "int32"), "integer"),
    **dict.fromkeys(("uint32", "int64"), "bigint"),
    "uint64": "numeric",
    **dict.fromkeys(("halffloat", "float"), "real"),
    "double": "double precision",
    **dict.fromkeys(("date32", "date64"), "date"),
    **dict.fromkeys(("time32", "time64"), "time"),
    "timestamp": "timestamp",
    "duration": "interval",
    **dict.fromkeys(("binary", "large_binary", "binary_view", "fixed_size_binary"), "bytea"),
    "extension<arrow.uuid>": "uuid",
    "extension<arrow.json>": "jsonb",
}


def parquet_table(path: Path) -> TypedTable | None:
    with _opened(path) as file:
        schema = file.schema_arrow
    limits.check_width(len(schema))
    if not len(schema):
        return None
    data_types = [_data_type(field.type) for field in schema]
    notes = []
    for position, why_text in sorted(_unfit_times(path, schema).items()):
        data_types[position] = "text"
        notes.append(f"column {position + 1} stays text: {why_text}")
    headers = [name.replace("\0", "") for name in schema.names]
    untyped = [field.name for field in schema if pa.types.is_null(field.type)]
    return TypedTable(None, headers, data_types, partial(_blocks, path, data_types), notes, untyped)


@contextmanager
def _opened(path: Path, int96_unit: str = "us") -> Iterator[Any]:
    with path.open("rb") as stream:
        try:
            yield pq.ParquetFile(
                stream,
                buffer_size=1 << 16,
                pre_buffer=False,
                coerce_int96_timestamp_unit=int96_unit,
            )
        except (pa.ArrowException, OSError, ValueError, OverflowError):
            raise SemcatError(
                "it is not a readable Parquet file: it is damaged, cut short or encrypted. "
                "Export it again."
            ) from None


def _data_type(arrow: Any) -> str:
    if pa.types.is_dictionary(arrow):
        return _data_type(arrow.value_type)
    if isinstance(arrow, pa.BaseExtensionType):
        return _TYPES.get(str(arrow)) or _data_type(arrow.storage_type)
    if pa.types.is_nested(arrow):
        return "jsonb"
    if pa.types.is_decimal(arrow):
        return "numeric"
    if pa.types.is_timestamp(arrow) and arrow.tz:
        return "timestamptz"
    return _TYPES.get(str(arrow).partition("[")[0], "text")


def _batches(path: Path, names: list[str] | None = None) -> Iterator[list[tuple[Any, Any]]]:
    """Each column twice: with INT96 timestamps in microseconds, and in nanoseconds.

    INT96 has the range of the one and the precision of the other, and Arrow has no such type.
    """
    with _opened(path) as file, _opened(path, "ns") as fine:
        has_int96 = file.schema_arrow != fine.schema_arrow
        for index in range(file.num_row_groups):
            group = file.metadata.row_group(index)
            fitting = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
            rows = max(min(fitting, _BATCH_CELLS // group.num_columns, 20_000), 1)
            batches, batches_in_ns = (
                one.iter_batches(rows, [index], names, use_threads=False) for one in (file, fine)
            )
            for batch in batches:
                arrays = list(map(_plain, batch.columns))
                in_ns = map(_plain, next(batches_in_ns).columns) if has_int96 else arrays
                yield list(zip(arrays, in_ns, strict=True))


def _plain(array: Any) -> Any:
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    return array.storage if isinstance(array.type, pa.BaseExtensionType) else array


def _unfit_times(path: Path, schema: Any) -> dict[int, str]:
    """By position, why PostgreSQL's type cannot hold a column of times."""
    names = [field.name for field in schema if is_time(field.type)]
    if not names:
        return {}
    # Arrow picks columns by name, and takes a dot for a path.
    whole = len(set(schema.names)) < len(schema) or any("." in name for name in names)
    positions = range(len(schema)) if whole else list(map(schema.get_field_index, names))
    reasons = {}
    for batch in _batches(path, None if whole else names):
        for position, (array, in_ns) in zip(positions, batch, strict=True):
            if is_time(array.type) and (why_text := Times(array, in_ns).why_text()):
                reasons[position] = why_text
    return reasons


def _blocks(path: Path, data_types: list[str]) -> Iterator[Block]:
    for batch in _batches(path):
        arrays = [_printable(*pair, kind) for pair, kind in zip(batch, data_types, strict=True)]
        yield from_arrays(arrays)


def _printable(array: Any, in_ns: Any, data_type: str) -> Any:
    """An array that Arrow's CSV writer spells as PostgreSQL reads it."""
    if is_time(array.type):
        return Times(array, in_ns).printable(as_text=data_type == "text")
    if pa.types.is_nested(array.type):
        return _within_limit(pa.array(_jsons(array, in_ns), pa.large_string()))
    if data_type in ("bytea", "uuid"):
        prefix = "\\x" if data_type == "bytea" else ""
        values = array.to_pylist()
        limits.check_cell(max(map(len, filter(None, values)), default=0))
        texts = [None if value is None else prefix + value.hex() for value in values]
        return pa.array(texts, pa.string())
    return _within_limit(array.cast(pa.large_string())) if data_type in ("text", "jsonb") else array


def _within_limit(texts: Any) -> Any:
    if texts.nbytes > limits.ROW_CHARACTERS:
        limits.check_cell(pc.max(pc.utf8_length(texts)).as_py() or 0)
    return texts


def _jsons(array: Any, in_ns: Any) -> list[str | None]:
    """Each value as JSON. Arrow's own conversion fails on times that Python cannot hold."""
    if is_time(array.type):
        return [text and f'"{text}"' for text in Times(_plain(array), _plain(in_ns)).iso()]
    if isinstance(array.type, pa.BaseExtensionType) and pa.types.is_nested(array.type.storage_type):
        return _jsons(array.storage, in_ns.storage)
    if not pa.types.is_nested(array.type):
        return [None if value is None else _json(value) for value in array.to_pylist()]
    if pa.types.is_struct(array.type):
        names = [_json(field.name) for field in array.type]
        rows = zip(*map(_jsons, array.flatten(), in_ns.flatten()), strict=True)
        return [
            _object(list(zip(names, row, strict=True))) if valid else None
            for row, valid in zip(rows, array.is_valid().to_pylist(), strict=True)
        ]
    if pa.types.is_map(array.type):
        array, in_ns = (one.view(pa.list_(one.type.field(0))) for one in (array, in_ns))
        pairs = zip(*map(_jsons, array.flatten().flatten(), in_ns.flatten().flatten()), strict=True)
        return [None if n is None else _map(list(islice(pairs, n))) for n in _lengths(array)]
    items = iter(_jsons(array.flatten(), in_ns.flatten()))
    return [None if n is None else _array(islice(items, n)) for n in _lengths(array)]


def _lengths(lists: Any) -> Any:
    return pc.list_value_length(lists).to_pylist()


def _map(pairs: list[tuple[Any, str | None]]) -> str:
    """An object if its keys are distinct strings, and else an array of pairs."""
    if len(dict(pairs)) == len(pairs) and all(key.startswith('"') for key, _ in pairs):
        return _object(pairs)
    return _array(map(_array, pairs))


def _object(pairs: list[tuple[str, str | None]]) -> str:
    return "{" + ", ".join(f"{key}: {item or 'null'}" for key, item in pairs) + "}"


def _array(items: Iterable[str | None]) -> str:
    return "[" + ", ".join(item or "null" for item in items) + "]"


def _json(value: Any) -> str:
    match value:
        case decimal.Decimal():
            return str(value)
        case float() if not math.isfinite(value):
            return f'"{json.dumps(value)}"'
        case str():
            return json.dumps(value.replace("\0", ""), ensure_ascii=False)
        case bytes():
            return json.dumps(value.hex())
    return json.dumps(value, default=str)
