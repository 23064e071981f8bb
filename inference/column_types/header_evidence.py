"""What a header says of a column's type."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..samples import ColumnSample
from ..text import fold, header_text, singular, split_ending
from .vocabulary import WORDS, ColumnType

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Mention:
    """A phrase of a type, found in a header."""

    type: int
    strong: bool
    # 0 for a phrase that only qualifies the header, as `email` does in `email_status`. Otherwise
    # the phrase is what the header is about, and this counts the words that it explains.
    extent: int
    is_whole: bool  # or else a word such as `name` or `code` follows it


class HeaderIndex:
    def __init__(self, types: Sequence[ColumnType]) -> None:
        self._phrases: dict[tuple[str, ...], dict[int, bool]] = defaultdict(dict)
        for index, kind in enumerate(types):
            for strong, phrases in ((False, kind.hints), (True, kind.headers)):
                for phrase in phrases:
                    self._phrases[header_words(phrase)][index] = strong
        self._joined = {"".join(p): p for p in self._phrases if len("".join(p)) > 4}
        self.mentions = lru_cache(maxsize=1 << 16)(self._mentions)

    def of_column(self, column: ColumnSample, table: str) -> list[Mention]:
        """A one-word header is also read after its table's name: `name` in `countries`."""
        found = self.mentions(column.name)
        if len(header_words(column.name)) == 1 and (words := header_words(table)):
            longer = self.mentions(f"{words[head_position(words)]} {column.name}")
            found = found + [mention for mention in longer if mention.extent > 1]
        return found

    def _mentions(self, header: str) -> list[Mention]:
        words = tuple(part for word in header_words(header) for part in self._ending(word))
        head = head_position(words)
        found = []
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST_PHRASE) + 1):
                phrase = words[start:end]
                extent = 0
                if start == 0 and " ".join(phrase) in WORDS["leading"]:
                    extent = _LONGEST_PHRASE
                elif start <= head < end:
                    extent = len(phrase)
                elif end == head and words[head] in WORDS["transparent"]:
                    extent = len(phrase) + 1
                for index, strong in self._phrases.get(phrase, {}).items():
                    found.append(Mention(index, strong, extent, end != head))
        return found

    def _ending(self, word: str) -> tuple[str, ...]:
        """Parts an unknown word from a known phrase at its end, as in `xsfirstname`."""
        start, *ending = split_ending(word, self._joined)
        return (start, *self._joined[ending[0]]) if ending else (word,)


@lru_cache(maxsize=1 << 17)
def header_words(header: str) -> tuple[str, ...]:
    """A header's words without accents or plural endings. What is in brackets comes first."""
    header = fold(header)
    asides = _BRACKETED.findall(header)
    text = " ".join([*asides, _BRACKETED.sub(" ", header)]) if asides else header
    words = header_text(text.replace("#", " number ").replace("%", " percent ")).split()
    if len(words) == 2 and words[0] == "number" and words[1].endswith("s"):
        words.insert(1, "of")
    return tuple(word if word in WORDS["only_plural"] else singular(word) for word in words)


def head_position(words: Sequence[str]) -> int:
    """The word that the others qualify: the last, or the last before a preposition."""
    if words and words[0] in WORDS["romance_heads"]:
        return 0
    end = next((i for i in range(1, len(words)) if words[i] in WORDS["prepositions"]), len(words))
    while end > 1 and (words[end - 1].isdecimal() or words[end - 1] in WORDS["trailing"]):
        end -= 1
    return end - 1
