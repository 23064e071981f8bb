"""What a search says of a column."""

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Find:
    """Something unmistakable, which flags its column."""

    kind: str  # a semantic type
    detail: str  # for evidence, and never a cell: "Turkish identity number", or ""
    cells: int  # how many held it; estimated from a sample where numbers or names are many
    whole: bool  # most filled cells are nothing but this, or lists of it


@dataclass(frozen=True)
class Field:
    """A leaf of a column's documents, or a key of a key-value table: a column within a column."""

    name: str = field(repr=False)  # its key, after its parent's. Either may be data.
    path: str  # safe for evidence, as "customer.*.email"; "" in a key-value table
    values: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Contents:
    finds: tuple[Find, ...] = ()
    fields: tuple[Field, ...] = ()
    unread: str = ""  # why the search was not whole, if it was not
