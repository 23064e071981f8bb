"""A file or a folder behind the source protocol. Its tables are read once they are loaded."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import psutil

from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.overlaps.comparison import RowOverlap
from ..databases.locations import SUFFIXES
from ..postgres import probing, sampling, searching
from ..source import Batches, Listing, SampledTable, Selection
from .datasets import PASSED_OVER, Dataset, draws_on, grouped, name_of, printable, stem
from .readers import is_table_file

SCHEMA = "semcat_data"
_MOST_NAMED = 10


class FolderReader:
    def __init__(self, source: Source, catalog: Connection) -> None:
        self._name, self._root, self._catalog = source.name, Path(source.location), catalog
        self._source = source
        self.paths: dict[str, Path | Dataset] = {}  # of the last listing, by origin
        self.files: set[str] = set()  # the origins that its files would have alone

    @staticmethod
    def locate(argument: str) -> Source | None:
        path = Path(argument).expanduser().absolute()
        if not argument or not path.exists():
            return None
        if path.is_file():
            return Source(stem(path), "files", str(path.parent.resolve() / path.name))
        return Source(path.resolve().name or "files", "files", str(path.resolve()))

    @staticmethod
    def place(location: str) -> object:
        return location

    def check(self) -> str:
        if self._root.exists():
            return f"files in {self._root}"
        return f"loaded. Only a rescan needs {self._root}, which is not on this machine"

    def is_local(self) -> bool:
        return True

    def list(self) -> Listing:
        """Hidden files and folders, office lock files and links to folders are passed over."""
        root = self._root
        if not root.exists():
            raise SemcatError(
                f"{root} does not exist. Check the path, and that its disk is mounted."
            )
        errors: list[OSError] = []
        paths = [] if root.is_dir() else [root]
        for folder, folders, names in os.walk(root, onerror=errors.append) if root.is_dir() else ():
            folders[:] = [name for name in folders if not name.startswith(PASSED_OVER)]
            paths += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
        files = [path for path in paths if is_table_file(path) and not path.is_fifo()]
        notes = [
            f"{printable(str(path))} looks like a database: scan it by that path."
            for path in sorted(paths)
            if path.suffix.lower() in SUFFIXES
        ][:_MOST_NAMED]
        if not files and not errors:
            # An unmounted folder looks like this too, and must not retire its tables.
            raise SemcatError(
                f"{root} holds no CSV, TSV, Parquet, Excel or JSON file. "
                + (" ".join(notes) or "Check the path, and that its disk is mounted.")
            )
        self.paths = grouped(root, files) if root.is_dir() else {printable(root.name): root}
        self.files = set(map(self.origin, files)) if root.is_dir() else set(self.paths)
        self._filter_parts([self.origin(Path(error.filename)) for error in errors])
        skipped = sum(path.name != "_SUCCESS" for path in paths) - len(files)
        return Listing(
            [
                Table(*name, "table", SCHEMA, "", (), "", origin=origin)
                for origin, file in self.paths.items()
                for name in [name_of(origin, file, printable(root.name))]
            ],
            [f"{self._name}: files skipped for their format: {skipped}", *notes] if skipped else [],
            [f"{printable(error.filename)}: {error.strerror}" for error in errors],
        )

    def _filter_parts(self, unread: Sequence[str]) -> None:
        """A table is not reloaded from some of its partitions because others cannot be read."""
        for origin, file in list(self.paths.items()):
            if isinstance(file, Dataset):
                parts = {self.origin(part): part for part in file.parts}
                parts = {name: p for name, p in parts.items() if not self._source.excludes(name)}
                self.paths[origin] = replace(file, parts=tuple(parts.values()))
                if not parts or any(draws_on(origin, folder) for folder in unread):
                    del self.paths[origin]
                elif not (self._source.covers(origin) or self._source.excludes(origin)):
                    self.paths |= parts  # --include names single parts

    def origin(self, path: Path) -> str:
        return printable(path.relative_to(self._root).as_posix())

    def fingerprint(self, table: Table) -> str:
        return _of_each(self.paths[table.path], _status)

    def sample(self, table: Table) -> SampledTable:
        return sampling.read(self._catalog, table)

    def rows(self, table: Table, columns: Sequence[Column], most: int | None) -> Batches:
        return searching.rows(self._catalog, table, columns, most)

    def probe_values(self, ours: Selection, key: Selection) -> Overlap:
        return probing.values(self._catalog, *ours, *key)

    def probe_rows(self, ours: Selection, other: Selection, sought: int) -> RowOverlap:
        return probing.rows(self._catalog, *ours, *other, sought)

    def close(self) -> None:
        pass


def content_hash(file: Path | Dataset) -> str:
    return _of_each(file, _hash)


def _of_each(file: Path | Dataset, describe: Callable[[Path], str]) -> str:
    if isinstance(file, Path):
        return describe(file)
    parts = [(part.relative_to(file.folder).as_posix(), describe(part)) for part in file.parts]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _status(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""  # loading it will say why
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def mounts(root: Path) -> set[str]:
    """The relative paths of the sub-folders on which a disk is mounted now."""
    points = (Path(disk.mountpoint) for disk in psutil.disk_partitions(all=True))
    return {printable(p.relative_to(root).as_posix()) for p in points if root in p.parents}
