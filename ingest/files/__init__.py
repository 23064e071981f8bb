"""Loads the tables in a file into PostgreSQL as real, typed tables.

`readers` give batches of text, in which `layout` finds the table. `tables` reads them twice: for
`columns` to choose among `cell_formats`, and for `store` to copy the rows in. `blocks` is the fast
path for large CSV. Parquet brings its own types. `datasets` and `archives` hold many files.
"""

import gzip
import zlib
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Any

import psycopg

from ...errors import SemcatError
from . import limits
from .archives import unpacked
from .batches import Plan
from .datasets import Dataset, dataset_table, name_of, naming, paths_of, stem
from .readers import PARQUET, ZIP, readers, suffix
from .store import RowTooWideError, store
from .tables import TypedTable, parts, surveys, text_rows, typed_table, with_short_headers, within

KeptTypes = Mapping[str | None, Mapping[str, str]]
"""By sheet and column name, the types that columns of text keep for as long as their cells fit."""


@dataclass(frozen=True)
class LoadedTable:
    sheet: str | None
    relation: str
    headers: tuple[str, ...]  # "" where a column has none
    row_count: int
    notes: tuple[str, ...]  # for the user; they quote no cell


@dataclass(frozen=True)
class TextTable:
    sheet: str | None
    headers: tuple[str, ...]
    rows: list[tuple[str, ...]]  # as wide as the headers; "" where a cell is empty


def load_file(
    connection: psycopg.Connection[Any],
    file: Path | Dataset,
    schema: str,
    new_name: Callable[[str | None], str],
    kept: KeptTypes | None = None,
) -> list[LoadedTable]:
    """Creates `schema.new_name(sheet)` for each table in the file, in the open transaction.

    A sound file that holds no table, such as JSON settings, gives none. A bad one raises
    SemcatError, whose text leaves the file's name to the caller, and the caller rolls back.
    """

    def load(table: TypedTable) -> LoadedTable:
        relation = new_name(table.sheet)
        rows = store(connection, table, schema, relation)
        return LoadedTable(table.sheet, relation, tuple(table.headers), rows, tuple(table.notes))

    loaded = []
    with _reading(file), closing(_tables(file, None, kept or {})) as tables:
        for table in map(with_short_headers, tables):
            wide = len(table.headers) > limits.SURE_COLUMNS
            try:
                with connection.transaction() if wide else nullcontext():
                    loaded.append(load(table))
            except RowTooWideError:
                loaded += map(load, parts(table))
    return loaded


def read_text_tables(path: Path) -> list[TextTable]:
    """The tables of a small CSV, JSON or workbook file, untyped and in memory."""
    with _reading(path):
        return [
            TextTable(name, *text_rows(found))
            for sheet, read in readers(path)
            for name, found in surveys(read, sheet, Plan(parses_all=True, keeps_all=True))
        ]


def _tables(
    file: Path | Dataset, name: str | None, kept: KeptTypes
) -> Generator[TypedTable, None, None]:
    """Their sheets are named as within `name`."""
    table = None
    if isinstance(file, Dataset):
        table = dataset_table(file, kept.get(name, {}))
    elif suffix(file) in PARQUET:
        from .readers.parquet import parquet_table  # Arrow is slow to import

        table = parquet_table(file)
    elif suffix(file) == ZIP:
        yield from _packed_tables(file, kept)
    else:
        for sheet, read in readers(file):
            for own, found in surveys(read, within(name, sheet), Plan()):
                yield typed_table(found, own, kept.get(own, {}))
    if table:
        yield replace(table, sheet=name)


def _packed_tables(path: Path, kept: KeptTypes) -> Iterator[TypedTable]:
    """Each is named by its path within the archive, less what repeats the archive's own name."""
    with unpacked(path) as (files, skipped):
        limits.check_tables(len(files))
        notes = [f"files skipped for their format, or as empty: {skipped}"] * bool(skipped)
        taken = set()
        for origin, file in files.items():
            steps = "/".join(name_of(origin, file, "")).split("/")
            name = within(*dropwhile(lambda step: step in ("", stem(path)), steps))
            name = origin if name in taken else name
            taken.add(name)
            with naming(origin), _reading(file):
                for table in _tables(file, name, kept):
                    yield replace(table, notes=[*table.notes, *notes])
                    notes = []


@contextmanager
def _reading(file: Path | Dataset) -> Iterator[None]:
    def state() -> list[tuple[int, int]]:
        return [(one.st_size, one.st_mtime_ns) for one in map(Path.stat, paths_of(file))]

    try:
        before = state()
        yield
        after = state()
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise SemcatError("it is not gzip data, or is cut short. Fetch it again.") from None
    except OSError as error:
        raise SemcatError(f"it cannot be read: {error.strerror}.") from None
    if before != after:
        raise SemcatError("it changed while it was being read. Scan again once it is complete.")
