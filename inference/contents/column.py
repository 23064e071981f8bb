"""Searches one column. One pass of RE2 says which of the slower searches each cell needs."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from urllib.parse import unquote

import re2

from . import contacts, documents, numbers, prose, secrets
from .fields import Fields
from .results import Contents, Find
from .tallies import Count

Detector = Callable[[str], Iterable[tuple[str, str, str]]]  # to kinds, details and what matched

_ESCAPED, _NUMBER, _DOCUMENT, _NAME, _STREET, _FIRST_DETECTOR = range(6)
_ESCAPE = r"\\[unrt/\"]|&#?\w{2,8};|%[0-9A-Fa-f]{2}|[\xa0\x{202f}\x{2010}-\x{2013}]"
_BACKSLASHED = re.compile(r"\\(?<!\\\\)\\*+(?:u([0-9A-Fa-f]{4})|([nrt/\"]))")
_REFERENCE = re.compile(r"&(?:amp;)?(#?\w{2,8};)", re.ASCII)
_PLUS_AS_SPACE = re.compile(r"\+(?<=[\d)]\+)(?=[\d(])")
_TYPOGRAPHY = re.compile("[\xa0\u202f\0]|([\u2010-\u2013])")
_PUNCTUATION = re.compile(r"[\W_]+")
_BLOCK = 32  # cells that are passed over together


class ColumnSearch:
    def __init__(self, name: str, integer: bool) -> None:
        self._name, self._integer, self._filled = name, integer, 0
        self._counts: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
        self._numbers = numbers.Numbers(integer)
        self._documents, self._prose = documents.Documents(), prose.Prose()
        self._fields, self.keyed = Fields(), Fields()

    def add(self, cells: Sequence[str | None]) -> None:
        if self._integer:
            cells = [cell and cell.removesuffix(".0") for cell in cells]
        counts = Counter(filter(None, cells))
        self._filled += counts.total()
        written = texts = list(counts)
        buffer = _joined(texts)
        fired = _fired(buffer)
        if _ESCAPED in fired or buffer.count(0) >= len(texts):
            texts = list(map(_unescaped, texts))
            buffer = _joined(texts)
            fired = _fired(buffer)
        if not fired:
            return
        weights, encoded = list(counts.values()), buffer.split(b"\0")
        if _NUMBER in fired:
            self._numbers.add(buffer, encoded, weights)
        for start in range(0, len(texts), _BLOCK) if max(fired) > _NUMBER else ():
            block = b"\0".join(encoded[start : start + _BLOCK])
            wanted = {trigger for trigger in _fired(block) if trigger > _NUMBER}
            if _DOCUMENT in wanted and not self._documents.new_keys(block):
                wanted.remove(_DOCUMENT)
            # A lone detector is quicker to run than to ask about, since RE2 gives up the GIL.
            is_lone = len(wanted) == 1 and min(wanted) >= _FIRST_DETECTOR
            for i in range(start, min(start + _BLOCK, len(texts))) if wanted else ():
                if triggers := wanted if is_lone else wanted.intersection(_fired(encoded[i])):
                    self._search(written[i], texts[i], weights[i], triggers)

    def contents(self) -> Contents:
        if not self._filled and not self.keyed:
            return Contents()
        counts = [Count(*found, *cells) for found, cells in self._counts.items()]
        counts += self._numbers.counts()
        counts += self._prose.counts()
        finds = []
        for found in sorted({count[:2] for count in counts}):
            same = [count for count in counts if count[:2] == found]
            cells = min(sum(count.cells for count in same), self._filled)
            finds.append(Find(*found, cells, 2 * sum(c.whole for c in same) > self._filled))
        fields, unread = self._fields.fields(self._name)
        keyed, unread_keys = self.keyed.fields(self._name)
        return Contents(tuple(finds), fields + keyed, unread or unread_keys or self._numbers.unread)

    def _search(self, cell: str, text: str, weight: int, triggers: set[int]) -> None:
        matches: dict[tuple[str, str], list[str]] = {}
        for trigger in triggers:
            if trigger >= _FIRST_DETECTOR:
                for kind, detail, match in _detectors()[trigger - _FIRST_DETECTOR][1](text):
                    matches.setdefault((kind, detail), []).append(match)
            elif trigger == _DOCUMENT:
                self._fields.add_document(self._documents.new_leaves(cell, _joined([text])))
            elif trigger == _NAME:
                self._prose.add_names(text, weight)
            else:
                self._prose.add_streets(text, weight)
        for found, matched in matches.items():
            self._counts[found][0] += weight
            self._counts[found][1] += weight * _is_all_of(text, "".join(matched))


def _is_all_of(text: str, part: str) -> bool:
    if not len(part) < len(text) < 2 * len(part):
        return len(part) >= len(text)
    return len(_PUNCTUATION.sub("", part)) >= len(_PUNCTUATION.sub("", text))


def _joined(texts: Sequence[str]) -> bytes:
    return "\0".join(texts).encode(errors="replace")


def _unescaped(text: str) -> str:
    for _ in range(2):  # as a URL within a URL is escaped twice
        if "%" in text:
            text, escaped = unquote(text), text
            text = _PLUS_AS_SPACE.sub(" ", text) if text != escaped else text
    if "\\" in text:
        text = _BACKSLASHED.sub(_character, text)
    if "&" in text:
        text = _REFERENCE.sub(lambda match: html.unescape(f"&{match[1]}"), text)
    if text.isascii() and "\0" not in text:
        return text
    return _TYPOGRAPHY.sub(lambda match: "-" if match[1] else " ", text)


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\n" if escape[2].isalpha() else escape[2]


def _fired(text: bytes) -> Sequence[int]:
    most, tokens = _triggers()
    fired: list[int] = most.Match(text) or []
    return [*fired, _FIRST_DETECTOR + len(_detectors()) - 1] if tokens.Match(text) else fired


@cache
def _detectors() -> list[tuple[str, Detector]]:
    return [*contacts.detectors(), *secrets.detectors()]


@cache
def _triggers() -> list[re2.Set]:
    """Each must match wherever its search could find something, in a cell or in cells joined.

    The last, for tokens, has a set of its own: with the rest, it outgrows RE2's memory for states,
    and the search is 20 times slower.
    """
    options = re2.Options()
    options.max_mem = 64 << 20
    patterns = [_ESCAPE, numbers.TRIGGER, documents.TRIGGER, *prose.triggers()]
    patterns += [trigger for trigger, _ in _detectors()]
    sets = [re2.Set.SearchSet(options), re2.Set.SearchSet(options)]
    for pattern in patterns:
        sets[pattern is patterns[-1]].Add(pattern)
    for triggers in sets:
        triggers.Compile()
    return sets
