"""Sketches a table's columns, with the tokens by which keys and references find each other."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..samples import ColumnSample
from ..shares import NEARLY_ALL
from ..text import singular
from .names import Words, lists_people, written
from .sketches import HASH_BYTES, is_worth_sketching, keyed_hashes, sketch
from .tables import Column, Table

_KEPT_VALUES = 48  # of a column that is no key, and not named like a reference
_OFFERED_VALUES, _SOUGHT_VALUES = 40, 6

Token = tuple[str, ...]


class Sampled(NamedTuple):
    column_id: int
    is_unique: bool
    semantic_type: str | None
    sample: ColumnSample


def sketch_columns(table: Table, columns: Sequence[Sampled], secret: bytes) -> None:
    """Gives the table those of its columns that can be keys or references."""
    in_keys, samples = set().union(*table.keys), {}
    for position, (column_id, is_unique, semantic_type, sample) in enumerate(columns):
        name = table.names[position]
        if is_worth_sketching(sample, name, semantic_type):
            is_likely = is_unique or name.habit != "*" or column_id in in_keys
            is_varied = len(sample.distinct) > NEARLY_ALL * len(sample.values)
            most = None if is_likely or is_varied else _KEPT_VALUES
            found = sketch(sample, table.row_count, secret, most)
            column = Column(table, column_id, position, sample.name, is_unique, found)
            table.columns[column_id], samples[column] = column, sample
    for column, sample in samples.items():
        found, shape = column.sketch, ("shape", table.place[0], _shape(sample.distinct))
        offers, seeks = ({*map(number, own(column, shape))} for own in (_offers, _seeks))
        if found.form not in ("serial", "time"):
            offers |= _prefixes(found.hashes, _OFFERED_VALUES * column.is_key)
            seeks |= _prefixes(found.hashes, _SOUGHT_VALUES)
        if column.as_key:
            offers |= {type_token(words, secret) for words in spellings(table)}
        if column.is_type:
            seeks |= {type_token(end, secret) for value in sample.distinct for end in _ends(value)}
        column.offers, column.seeks = sorted(offers), sorted(seeks)


def spellings(table: Table) -> list[Words]:
    """How a polymorphic key may name a table: in the singular too, and without a prefix."""
    *first, last = written(table.place[2]) or ("",)
    whole = dict.fromkeys([(*first, singular(last)), (*first, last)])
    return [*whole, *(words[1:] for words in whole if first)]


def type_token(words: Words, secret: bytes) -> int:
    (token,) = _prefixes(keyed_hashes(["\0" + "".join(words)], secret)[0], 1)
    return token


def _ends(value: str) -> list[Words]:
    """`Shop::Order` as shop order, and as order."""
    parts = re.split(r"[\\.:/]+", value)
    return [written(" ".join(parts[start:])) for start in range(len(parts))]


def _offers(key: Column, shape: Token) -> Iterator[Token]:
    table, name, (source, schema, _) = key.table, key.name, key.table.place
    ends_a_key = any(parts[-1] is key for parts in table.composites)
    is_main = key.as_key or ends_a_key or key.is_unique
    if not (is_main or key.is_key):
        return
    if name.words:
        yield ("spelled", source, name.spelled)
        yield ("name", name.text)
        yield ("name", source, schema, name.text)
    if is_main or not name.words:
        yield ("name", "".join(table.words))
        for start in range(len(table.words)):
            yield ("name", source, "".join(table.words[start:]))
            yield ("name", source, schema, "".join(table.words[start:]))
        yield from _parts(table.words + name.words, table)
    if key.as_key or ends_a_key:
        yield ("table", *table.place)
        yield ("schema", source, schema)
        if lists_people(table.words):
            yield ("people", source, schema)
    if key.sketch.form in ("range", "code") and key.seen < 1:
        yield shape


def _seeks(column: Column, shape: Token) -> Iterator[Token]:
    table, name, (source, schema, _) = column.table, column.name, column.table.place
    words = name.words
    if words:
        yield ("spelled", source, name.spelled)
        yield ("name", name.text)
    for start in range(len(words)):
        yield ("name", source, "".join(words[start:]))
        yield ("name", source, schema, "".join(words[start:]))
        yield ("name", source, schema, "".join(words[: start + 1]))
    if column.sketch.form == "time" and not column.in_key:
        return
    yield from _parts(words, table)
    if words or not column.as_key:
        yield ("table", *table.place)
        yield ("schema", source, schema)
    if name.is_role or name.is_marked:
        yield ("people", source, schema)
    if column.sketch.form in ("range", "code"):
        yield shape


def _parts(words: Words, table: Table) -> Iterator[Token]:
    """Within a schema, little of a name has to agree."""
    yield from (("start", *table.place[:2], word[:3]) for word in words)
    yield from (("end", *table.place[:2], word[-4:]) for word in words)


def number(token: Token) -> int:
    return zlib.crc32("\0".join(token).encode(errors="replace")) - (1 << 31)


def _prefixes(hashes: bytes, count: int) -> set[int]:
    return set(memoryview(hashes[: count * HASH_BYTES]).cast("i")[::2])


def _shape(values: Sequence[str]) -> str:
    """The commonest length and punctuation, such as `xx-xxxx`."""
    shapes = Counter(re.sub(r"\w", "x", value) for value in values[:20])
    return max(shapes, key=shapes.__getitem__, default="")
