"""Counts of candidates, with a bounded sample that does not depend on their order."""

from collections.abc import Callable, Iterable
from typing import NamedTuple
from zlib import crc32


class Count(NamedTuple):
    kind: str
    detail: str
    cells: int
    whole: int = 0  # cells that hold nothing else


class Tally:
    """Keeps the distinct values with the lowest hashes, and how often each was seen."""

    def __init__(self, size: int = 64) -> None:
        self.cells = self.whole = 0
        self._size, self._limit = size, 1 << 32
        self._seen: dict[bytes, int] = {}

    def add(self, values: Iterable[tuple[bytes, int]]) -> None:
        for value, times in values:
            if crc32(value) <= self._limit:
                self._seen[value] = self._seen.get(value, 0) + times
                if len(self._seen) > 2 * self._size:
                    self._trim()

    def sample(self) -> list[str]:
        self._trim()
        return [value.decode() for value in self._seen]

    def count(self, kind: str, detail: str, passes: Callable[[str], object]) -> Count:
        passed = sum(self._seen[value.encode()] for value in self.sample() if passes(value))
        share = passed / sum(self._seen.values())
        return Count(kind, detail, max(round(share * self.cells), 1), round(share * self.whole))

    def _trim(self) -> None:
        kept = sorted(sorted(self._seen), key=crc32)[: self._size]
        self._seen = {value: self._seen[value] for value in kept}
        if len(kept) == self._size:
            self._limit = crc32(kept[-1])
