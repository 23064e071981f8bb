"""A file or a folder behind the source protocol. Its tables are read once they are loaded."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import psutil

from ...catalog.connection import Connection
from ...catalog.records import Column, Source, Table
from ...errors import SemcatError
from ...inference.keys.overlap import Overlap
from ...inference.overlaps.comparison import RowOverlap
from ..postgres import probing, sampling, searching
from ..source import Batches, Listing, SampledTable, Selection
from . import is_table_file

SCHEMA = "semcat_data"


class FolderReader:
    def __init__(self, source: Source, catalog: Connection) -> None:
        self._name, self._root, self._catalog = source.name, Path(source.location), catalog
        self.paths: dict[str, Path] = {}  # of the last listing, by origin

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
            folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
            paths += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
        self.paths = {
            printable(path.relative_to(root).as_posix() if path != root else path.name): path
            for path in sorted(paths)
            if is_table_file(path) and not path.is_fifo()
        }
        if not self.paths and not errors:
            # An unmounted folder looks like this too, and must not retire its tables.
            raise SemcatError(
                f"{root} holds no CSV, TSV, Parquet, Excel or JSON file. Check the path, and that"
                " its disk is mounted."
            )
        skipped = len(paths) - len(self.paths)
        return Listing(
            [
                Table(
                    origin.rpartition("/")[0],
                    stem(path),
                    "table",
                    SCHEMA,
                    "",
                    (),
                    "",
                    origin=origin,
                )
                for origin, path in self.paths.items()
            ],
            [f"{self._name}: files skipped for their format: {skipped}"] if skipped else [],
            [f"{printable(error.filename)}: {error.strerror}" for error in errors],
        )

    def fingerprint(self, table: Table) -> str:
        try:
            status = self.paths[table.path].stat()
        except OSError:
            return ""  # loading it will say why
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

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


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def mounts(root: Path) -> set[str]:
    """The relative paths of the sub-folders on which a disk is mounted now."""
    points = (Path(disk.mountpoint) for disk in psutil.disk_partitions(all=True))
    return {printable(p.relative_to(root).as_posix()) for p in points if root in p.parents}


def stem(path: Path) -> str:
    """`orders` for orders.csv and for orders.csv.gz."""
    return printable(Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem)


def printable(name: str) -> str:
    """A file name need not be UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")
