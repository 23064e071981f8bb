"""Gathers the numbers in cells by their shape, and by the words before them.

A shape is a number with 0 for each digit, A for each capital and a for each other letter.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase, digits

from ..text import fold, split_case
from . import phones, schemes
from .tallies import Count, Tally
from .words import words

TRIGGER = r"\d(?:[ ./()+A-Z-]{0,3}\d){6}|[A-Z]{4}[ -]?\d{4}|[A-Z]{2}\d[A-Z\d]{6}"

_SHAPES = bytes.maketrans(
    (digits + ascii_uppercase + ascii_lowercase).encode(), b"0" * 10 + b"A" * 26 + b"a" * 26
)
# Seven digits that are not within a hash or a UUID, or fewer after capitals.
_NEAR_DIGITS = re.compile(
    rb"0(?<![0a]0)(?:(?:[ ./()+A-]{0,3}0){6,40}+(?!a{1,4}0|-[0a-]{0,20}a[0a-]{9})"
    rb"|(?<=AA0)[0A]{4}|(?<=AAA[ -]0)000|00[. -]0000a)"
)
_RUN = re.compile(rb"(?<![0Aa])(?<!0[./-])(?<!A-)[(+0A](?:[0A]|[ ./()+-]{1,3}+(?=[0A]))*+a*+")
_IBAN = re.compile(rb"AA00(?<![0Aa]AA00)(?:[0A]{11,30}|(?: [0A]{4}){2,7}(?: [0A]{1,3})?)(?![0Aa])")
_KEY = re.compile(r"(\w+)[\"']? ?(?:[:=>]|=>|;s::) ?[\"'\[]*$")
_MOST_TALLIES = 400
_LOOKS_BACK = 40


class Numbers:
    def __init__(self, integer: bool) -> None:
        self._integer = integer
        self._tallies: defaultdict[tuple[str, str], Tally] = defaultdict(
            Tally
        )  # by label and shape
        self._isbns = False  # One in eleven ends in X, which no NHS number does.
        self.unread = ""

    def add(self, buffer: bytes, cells: Sequence[bytes], weights: Sequence[int]) -> None:
        rows = defaultdict(list)
        for row, cell_shape in enumerate(buffer.translate(_SHAPES).split(b"\0")):
            rows[cell_shape].append(row)
        for cell_shape in filter(_NEAR_DIGITS.search, rows):
            spans, whole = (_short_spans if len(cell_shape) < 64 else _spans)(cell_shape)
            held: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
            for start, end, shape in spans:
                labelled = defaultdict(list)
                for row in () if whole else rows[cell_shape]:
                    before = cells[row][max(start - _LOOKS_BACK, 0) : start]
                    labelled[_label(before.translate(None, b"0123456789"), shape.isdigit())].append(
                        row
                    )
                for label, same in (labelled or {"": rows[cell_shape]}).items():
                    held[label, shape].update(same)
                    tally = self._tallies[label, shape]
                    tally.add([(cells[row][start:end], weights[row]) for row in same])
            for key, holders in held.items():
                total = sum(map(weights.__getitem__, holders))
                self._tallies[key].cells += total
                self._tallies[key].whole += total * whole
        self._isbns |= b"000000000A" in rows
        for key in sorted(self._tallies, key=_rank)[_MOST_TALLIES:]:  # the same, in any batches
            self.unread = f"it has numbers of more than {_MOST_TALLIES} shapes"
            del self._tallies[key]

    def counts(self) -> Iterator[Count]:
        for (label, shape), tally in self._tallies.items():
            if self._isbns and (label, shape) == ("", "0" * 10):
                continue
            count = schemes.judge(tally, shape, label, len(self._tallies), self._integer)
            if not count and label != schemes.THING:
                count = phones.judge(tally, shape, label in words("phone_cues"))
            if count:
                yield count


def _rank(key: tuple[str, str]) -> tuple[bool, bool, tuple[str, str]]:
    label, shape = key
    return label.endswith(":"), not (label or "+" in shape or schemes.is_shape(shape)), key


def _spans(cell: bytes) -> tuple[list[tuple[int, int, str]], bool]:
    """Where a cell of this shape has candidates, and whether it has nothing else."""
    spans = []
    for iban in _IBAN.finditer(cell):
        spans.append((*iban.span(), f"{schemes.IBAN} {len(iban[0])}"))
    rest = _IBAN.sub(lambda iban: b"_" * len(iban[0]), cell) if spans else cell
    end = 0
    while near := _NEAR_DIGITS.search(rest, end):
        run = _RUN.search(rest, max(near.start() - 12, end))
        while run and run.end() <= near.start():
            run = _RUN.search(rest, run.end())
        if not run:
            break
        end, at = run.end(), run.start()
        if len(run[0]) < 2000:
            spans += [(at + i, at + j, shape) for i, j, shape in _within(run[0].decode())]
    outside = sum(map(cell.count, b"0Aa")) - sum(
        sum(map(cell[i:j].count, b"0Aa")) for i, j, _ in spans
    )
    return spans, not outside


_short_spans = lru_cache(4096)(_spans)


@lru_cache(4096)
def _within(run: str) -> list[tuple[int, int, str]]:
    """The longest stretches between spaces that have a known shape."""
    pieces, found, first = list(re.finditer(r"(?:[^ /]|(?<!-0000)/)+", run)), [], 0
    series = [a[0] == b[0] and a[0].isdigit() and len(a[0]) < 7 for a, b in pairwise(pieces)]
    while first < len(pieces):
        for last in reversed(range(first, min(first + 8, len(pieces)))):
            start, end = pieces[first].start(), pieces[last].end()
            if run[start] == "(" and ")" not in run[start:end]:
                start += 1
            shape = run[start:end].rstrip(")").upper()
            if run[end - 1] == "a" and not schemes.is_shape(shape) and not shape.isalnum():
                shape = shape.rstrip("A")  # the x of a phone's extension
            cut = (first and series[first - 1]) or (last < len(series) and series[last])
            if not cut and (schemes.is_shape(shape) or phones.is_shape(shape)):
                found.append((start, start + len(shape), shape))
                first = last
                break
        first += 1
    return found


@lru_cache(4096)
def _label(before: bytes, keyed: bool) -> str:
    """The nearest cue. Or else the number's key and a colon, lest other keys' numbers drown it."""
    text = fold(split_case(before.decode(errors="ignore"))).lower()
    near = re.findall(r"[^\W_]+", re.split(r'[,{] ?"|[&?/]', text)[-1])[-5:]
    named = [word for word in near if word not in words("number_words")][-1:]
    for end in range(len(near), 0, -1):
        for phrase in (" ".join(near[start:end]) for start in range(max(end - 3, 0), end)):
            if phrase in _cues():  # but a call's id is no phone number
                coded = phrase in words("phone_cues") and not words("codes").isdisjoint(near[end:])
                return schemes.THING if coded else phrase
        if near[end - 1] in words("things") and near[end - 1] in named:
            return schemes.THING
    key = _KEY.search(text)
    return f"{key[1]}:" if key and keyed else ""


@cache
def _cues() -> frozenset[str]:
    return words("phone_cues") | schemes.cues()
