"""Sources, tables and columns as the catalog holds them. An id of 0 means not stored yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TypedDict

from psycopg import sql


@dataclass(frozen=True)
class Source:
    """`location` is a path, or a connection string without its password.

    `is_local` says that its tables are in the catalog's own database, as loaded files are.
    """

    name: str
    kind: str  # "files", "postgres", or the name of a SQLAlchemy dialect
    location: str
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    is_local: bool = False
    source_id: int = 0

    def covers(self, path: str) -> bool:
        """Whether the filters let in this `schema.table` or relative file path."""
        included = not self.include or any(fnmatchcase(path, glob) for glob in self.include)
        return included and not self.excludes(path)

    def excludes(self, path: str) -> bool:
        """An exclusion also holds for all that is in the folder or schema that it names."""
        inside = "/*" if self.kind == "files" else ".*"
        globs = (glob.removeprefix("./").rstrip("/") for glob in self.exclude)
        return any(fnmatchcase(path, glob) or fnmatchcase(path, glob + inside) for glob in globs)


@dataclass(frozen=True)
class Column:
    """`name` is the header as written, and `identifier` is what SQL calls the column."""

    name: str
    identifier: str
    number: int  # attnum: a hint of a rename, and no more
    data_type: str
    base_type: str  # with domains resolved, and enums as text
    comment: str | None
    primary_key: bool
    is_unique: bool
    foreign_key: bool
    readable: bool
    column_id: int = 0


class ForeignKey(TypedDict):
    """As declared: the identifiers of its columns, and of those that they refer to."""

    columns: Sequence[str]
    schema: str
    table: str
    keys: Sequence[str]


@dataclass(frozen=True)
class Table:
    """`kind` is table, view, or names: one whose rows are not to be read."""

    schema_name: str
    table_name: str
    kind: str
    relation_schema: str
    relation_name: str
    columns: tuple[Column, ...]
    hint: str  # what a rename leaves the same: an OID, or a hash of a file's content
    fingerprint: str = ""  # while it stays the same, the table need not be read
    comment: str | None = None
    origin: str | None = None
    sheet: str | None = None
    notes: str | None = None  # what loading its file left out or could not settle
    row_count: int | None = None
    retired: bool = False
    reads: Sequence[str] = ()  # the hints of the tables and views that a view selects from
    inherits: Sequence[str] = ()  # the hints of the tables whose rows include a child's
    declared_key: Sequence[str] = ()  # the identifiers of its primary key, in order
    foreign_keys: Sequence[ForeignKey] = ()
    deep: bool = False  # every row is to be searched for personal data
    version: int = 0
    digest: str | None = None
    source_id: int = 0
    table_id: int = 0

    @property
    def name(self) -> tuple[str, str]:
        return self.schema_name, self.table_name

    @property
    def identifiers(self) -> set[str]:
        return {column.identifier for column in self.columns}

    def is_like(self, other: "Table") -> bool:
        """Whether it has at least half of the narrower one's columns."""
        ours, theirs = self.identifiers, other.identifiers
        return 2 * len(ours & theirs) >= min(len(ours), len(theirs))

    @property
    def path(self) -> str:
        """What filters match, and what messages call it."""
        return self.origin or f"{self.schema_name}.{self.table_name}"

    @property
    def relation(self) -> sql.Identifier:
        return sql.Identifier(self.relation_schema, self.relation_name)
