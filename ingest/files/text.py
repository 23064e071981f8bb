"""Opens a file, gzipped or not, as a stream of text."""

import gzip
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import chardet

from ...errors import SemcatError
from . import limits

# What spreadsheets and databases export.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("iso8859-1", "mac-roman", "gb18030", "big5hkscs"),
)
# A few accents fit many code pages almost equally well, and chardet has no option to prefer one:
# by itself it reads a list of Spanish names as Windows-1250. Without these, 143 of 162 Windows-1252
# files come out right, against 158. No other library does as well: see docs/benchmarks/files.md.
_PRIORS = {"cp1252": 2, "iso8859-1": 1.9}
_SAMPLE_BYTES = 1 << 18


@dataclass(frozen=True)
class TextFile:
    path: Path

    @contextmanager
    def open(self) -> Iterator[io.TextIOWrapper]:
        """The text with its line ends as written."""
        encoding = self._encoding
        try:
            with io.TextIOWrapper(self._open_bytes(), encoding, newline="") as stream:
                yield stream
        except UnicodeError:
            raise SemcatError(
                f"it is not {encoding} text throughout: it is binary, or mixes encodings. "
                "Save it again as UTF-8."
            ) from None

    @property
    def _gzipped(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    def _open_bytes(self) -> gzip.GzipFile | io.BufferedReader:
        return gzip.open(self.path) if self._gzipped else self.path.open("rb")

    @cached_property
    def _encoding(self) -> str:
        """Judged on the first part that is not plain ASCII, however far in that is."""
        size, sample = self.path.stat().st_size, b""
        with self._open_bytes() as stream:
            while part := stream.read(_SAMPLE_BYTES):
                # ASCII with NULs may be UTF-16.
                if sample.isascii() and (not part.isascii() or (not sample and b"\0" in part)):
                    sample = part + stream.readline(_SAMPLE_BYTES)  # not to end within a letter
                    if not self._gzipped and not sample.isascii():
                        break
                limits.check_unpacked(stream.tell(), size)
        if b"\0" not in sample:
            # chardet scores only the first 16 kB, and numbers and codes would drown the accents.
            *cells, rest = re.split(rb"[,;\t\r\n]", sample)
            sample = b"".join(cell + b"\n" for cell in cells if not cell.isascii()) + rest
        guesses = chardet.detect_all(
            sample,
            ignore_threshold=True,
            max_bytes=_SAMPLE_BYTES,
            compat_names=False,
            include_encodings=_ENCODINGS,
        )
        best = max(guesses, key=lambda g: g["confidence"] * _PRIORS.get(g["encoding"] or "", 1))
        return best["encoding"] or "utf-8"
