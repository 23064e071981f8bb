"""Unpacks the table files of a ZIP archive, into a folder that only the user can read."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...errors import SemcatError
from . import limits
from .datasets import PASSED_OVER, Dataset, grouped
from .readers import ZIP, is_table_file

_UNREADABLE = (
    "it is not a readable ZIP archive: it is damaged, encrypted, or packed in a rare way."
    " Unpack it first."
)


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[dict[str, Path | Dataset], int]]:
    """Its files by their paths within it, and how many others were skipped."""
    with TemporaryDirectory(prefix="semcat-") as folder:
        try:
            with ZipFile(path) as archive:
                shown = list(filter(_is_shown, archive.infolist()))
                members = list(filter(_holds_tables, shown))
                limits.check_members(len(members))
                limits.check_unpacked(sum(m.file_size for m in members), path.stat().st_size)
                # zipfile keeps to the declared size with these methods alone.
                if any(m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
                    raise SemcatError(_UNREADABLE)
                paths = {Path(archive.extract(member, folder)) for member in members}
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise SemcatError(_UNREADABLE) from None
        if len(paths) < len(members):
            raise SemcatError("it holds two files of one name. Unpack it first.")
        yield grouped(Path(folder), paths), len(shown) - len(members)


def _is_shown(member: ZipInfo) -> bool:
    steps = [step for step in PurePosixPath(member.filename).parts if step != ".."]
    return not (member.is_dir() or any(step.startswith(PASSED_OVER) for step in steps))


def _holds_tables(member: ZipInfo) -> bool:
    """Not one that is packed again, which would multiply the limit."""
    name = PurePosixPath(member.filename)
    return is_table_file(name) and name.suffix.lower() not in (ZIP, ".gz") and member.file_size > 0
