"""The kinds of source. An argument goes to the first that knows it."""

import re
from contextlib import closing

from ..catalog.connection import Connection
from ..catalog.records import Source
from ..errors import SemcatError
from .databases.reader import DatabaseReader
from .files.folders import FolderReader
from .postgres.reader import PostgresReader
from .source import SourceReader

READERS: dict[str, type[SourceReader]] = {
    "postgres": PostgresReader,
    "database": DatabaseReader,  # whose sources have their dialect's name as their kind
    "files": FolderReader,
}


def locate(argument: str) -> Source:
    """An error never repeats what could hold a password."""
    for reader in READERS.values():
        if source := reader.locate(argument):
            return source
    if re.search(r":.*@|password|://", argument, re.IGNORECASE):
        raise SemcatError("A source is a file, a folder, or a URL that begins like postgresql://.")
    raise SemcatError(f"{argument!r} does not exist. Give a file, a folder or a database's URL.")


def is_same_place(one: Source, other: Source) -> bool:
    place = _reader(one).place
    return one.kind == other.kind and place(one.location) == place(other.location)


def open_source(source: Source, catalog: Connection) -> closing[SourceReader]:
    return closing(_reader(source)(source, catalog))


def _reader(source: Source) -> type[SourceReader]:
    return READERS.get(source.kind, DatabaseReader)
