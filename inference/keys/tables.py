"""Tables as the search for references takes them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..scoring import LIKELY
from ..text import split
from .names import WORDS, Name, Words, column_names, likeness, table_words, without_prefixes
from .sketches import DENSE, HASH_BYTES, Sketch, keyed_hashes

_MOST_TYPES = 50  # of a polymorphic key
_MOST_ORIGINALS = 100  # of one layout


@dataclass(eq=False)
class Table:
    """`place` is its source, schema and own name. `columns` are those that have a sketch.

    `keys` has the confidence of each likely primary key, by its columns' ids.
    """

    table_id: int
    place: tuple[str, str, str]
    row_count: int | None
    headers: Sequence[str]
    keys: Mapping[tuple[int, ...], float]
    columns: dict[int, "Column"] = field(default_factory=dict)
    core: Words = ()  # its words without the schema's prefixes
    original: "Table | None" = None  # one of the same columns, whose name its own adds to
    family: Sequence["Table"] = ()  # those whose key has the name of its own, the likely root first

    @cached_property
    def words(self) -> Words:
        return table_words(self.place[2])

    @cached_property
    def spelled(self) -> frozenset[str]:
        """The words and numbers of its name, as written."""
        return frozenset(split(self.place[2]))

    @cached_property
    def names(self) -> list[Name]:
        return column_names(self.headers)

    @cached_property
    def key(self) -> "Column | None":
        """Its primary key, if that is one column."""
        return next((column for column in self.columns.values() if column.as_key >= LIKELY), None)

    @cached_property
    def composites(self) -> list[tuple["Column", ...]]:
        """Its likely keys of several columns. Times come first, so the last says the most."""
        whole = [ids for ids in self.keys if len(ids) > 1 and self.columns.keys() >= set(ids)]
        parts = ([self.columns[i] for i in ids] for ids in whole)
        return [tuple(sorted(own, key=lambda part: part.sketch.form != "time")) for own in parts]

    @cached_property
    def is_named_after_a_column(self) -> bool:
        """As a table of passwords is, which says more about something else's rows."""
        others = [name for name in self.names[1:4] if name.habit == "*"]
        return any(likeness(name.words, self.words[-1:]).its_words_found for name in others)

    @cached_property
    def typed(self) -> dict["Column", "Column"]:
        """For `owner_type`, `owner_id`, or else the reference next to it."""
        marked = [c for c in self.columns.values() if c.name.is_marked and c.name.words]
        pairs = {}
        for kind in (column for column in self.columns.values() if column.is_type):
            stem = tuple(word for word in kind.name.words if word not in WORDS["type_words"])
            found = [column for column in marked if column.name.words == stem]
            found += [c for step in (1, -1) for c in marked if c.position == kind.position + step]
            if found:
                pairs[kind] = found[0]
        return pairs

    def confidence(self, columns: Sequence["Column"]) -> float:
        """That these are its primary key."""
        ids = {column.column_id for column in columns}
        return next((confidence for key, confidence in self.keys.items() if ids == set(key)), 0)


@dataclass(eq=False)
class Column:
    """A key and a column are compared only if one `offers` a token that the other `seeks`."""

    table: Table
    column_id: int
    position: int
    identifier: str  # quoted if need be
    is_unique: bool  # by a constraint
    sketch: Sketch
    offers: Sequence[int] = ()
    seeks: Sequence[int] = ()

    @cached_property
    def name(self) -> Name:
        return self.table.names[self.position]

    @cached_property
    def hashes(self) -> set[int]:
        return set(memoryview(self.sketch.hashes).cast("q"))

    @cached_property
    def as_key(self) -> float:
        """The confidence that it is its table's primary key."""
        return self.table.keys.get((self.column_id,), 0)

    @cached_property
    def in_key(self) -> float:
        """The confidence that it is a part of it."""
        return sum(
            p for key, p in self.table.keys.items() if len(key) > 1 and self.column_id in key
        )

    @cached_property
    def is_key(self) -> bool:
        # With no row count, row security may have hidden the repeats.
        is_fair = self.table.row_count is not None or self.name.is_marked
        return self.is_unique or self.as_key > 0 or (is_fair and self.sketch.looks_unique)

    @cached_property
    def is_type(self) -> bool:
        """Whether its values may be the names of tables."""
        is_few = self.sketch.variety <= _MOST_TYPES and self.sketch.form not in DENSE
        return is_few and self.name.has("type_words")

    @cached_property
    def seen(self) -> float:
        """The share of a key's values that its sketch holds."""
        rows, hashed = self.table.row_count, len(self.sketch.hashes) // HASH_BYTES
        if rows is not None and rows <= self.sketch.sampled:
            return 1
        return min(1, hashed / (rows or math.inf))

    def holds(self, value: str, secret: bytes) -> bool:
        return memoryview(keyed_hashes([value], secret)[0]).cast("q")[0] in self.hashes


def arrange(tables: Iterable[Table]) -> None:
    """Gives each table what follows from the others of its schema."""
    schemas, families = defaultdict(list), defaultdict(list)
    layouts: dict[tuple[str, ...], list[Table]] = defaultdict(list)
    for table in sorted(tables, key=lambda table: (len(table.spelled), table.place)):
        schemas[table.place[:2]].append(table)
        alike = layouts[table.place[0], *table.headers]
        table.original = next((t for t in alike if t.spelled < table.spelled), None)
        if not table.original and len(alike) < _MOST_ORIGINALS:
            alike.append(table)
        if table.key and table.key.name.words and not table.original:
            families[table.place[:2], table.key.name.spelled].append(table)
    for own in schemas.values():
        cores = without_prefixes(table.words for table in own)
        for table in own:
            table.core = cores[table.words]
    for family in families.values():
        family.sort(key=_as_root)
        for table in family:
            table.family = family


def _as_root(table: Table) -> tuple[object, ...]:
    words = table.key.name.words if table.key else ()
    is_named = "".join(words) in ("".join(table.words), "".join(table.core))
    size = (
        -(table.row_count or 0),
        table.is_named_after_a_column,
        len(table.words),
        -len(table.headers),
    )
    return not is_named, *size, table.place
