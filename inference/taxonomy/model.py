"""What the taxonomy methods take and give."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..samples import is_text_type
from ..vectors import Vectors

MOST_TOP_TYPES = 15

ColumnIndex = tuple[int, int]
"""A table's index, and a column's index in that table."""


class Reference(NamedTuple):
    """A foreign key: the positions of its columns, and the table that it refers to."""

    positions: tuple[int, ...]
    table_id: int


@dataclass(frozen=True)
class TableFeatures:
    """A table as the catalog remembers it, with no cells. `column_embeddings`: a row a column.

    `key` has the positions of its primary key's columns.
    """

    name: str
    comment: str | None
    headers: tuple[str, ...]
    data_types: tuple[str, ...]
    semantic_types: tuple[str | None, ...]
    subject: int | None
    embedding: Vectors
    column_embeddings: Vectors
    table_id: int = 0
    schema: Hashable = None
    rows: int | None = None
    key: tuple[int, ...] = ()
    references: tuple[Reference, ...] = ()

    def is_text(self, position: int) -> bool:
        return is_text_type(self.data_types[position])


@dataclass(frozen=True)
class EntityType:
    """A kind of thing that tables list. Keys are stable across runs, and parents are keys."""

    key: str
    name: str
    parent: str | None
    description: str = ""
    iri: str | None = None
    other_parents: tuple[str, ...] = ()

    @property
    def parents(self) -> tuple[str, ...]:
        return (self.parent, *self.other_parents) if self.parent else self.other_parents

    @property
    def is_discovered(self) -> bool:
        """Whether it was named from tables, and so is in no vocabulary."""
        return not self.description and not self.iri


@dataclass(frozen=True)
class Attribute:
    """Columns that say the same thing about a top type.

    A column is in at most one attribute, and an attribute has at most one column of a table.
    """

    type_key: str
    name: str
    semantic_type: str | None
    members: tuple[ColumnIndex, ...]


class Placement(NamedTuple):
    """What a table does in its system. `owner` is the index of the table that it belongs to.

    A part has the type of what it is about, and its rows are not such things: `film_actor`.
    """

    role: str | None = None
    owner: int | None = None
    is_part: bool = False
    evidence: str | None = None


@dataclass(frozen=True)
class Taxonomy:
    """The types in use, parents first, and each table's type key and confidence.

    `placements` is by a table's index, where the method finds them.
    """

    types: list[EntityType]
    assignments: list[tuple[str | None, float | None]]
    attributes: list[Attribute]
    placements: dict[int, Placement] = field(default_factory=dict)

    def paths(self) -> list[tuple[str, ...]]:
        """Each table's `type_path`."""
        types = {each.key: each for each in self.types}
        return [type_path(types, key) for key, _ in self.assignments]

    def top_keys(self) -> list[str | None]:
        return [path[0] if path else None for path in self.paths()]


def type_path(types: Mapping[str, EntityType], key: str | None) -> tuple[str, ...]:
    """The keys from a top type down to this one, by primary parents. No type has none."""
    path: tuple[str, ...] = ()
    while key:
        path, key = (key, *path), types[key].parent
    return path
