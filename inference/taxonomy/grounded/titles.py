"""What a table's own name says, and which concepts it and its headers name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from ...text import header_text, in_english, is_word, segmentations, singular
from ..model import TableFeatures
from ..names import WORDS, spelling, stems, table_words
from ..vocabulary import Vocabulary

Words = tuple[str, ...]
WHOLE, HEAD, BEFORE_HEAD = "its name", "the main word of its name", "an earlier word of its name"
COMMENT = "its comment"
_HEADERS, _COMMENT_WORDS = 40, 5


@dataclass(frozen=True)
class Title:
    """A table's name in words: as it is written, and in English, as its headers are too."""

    written: Words
    words: Words
    headers: tuple[Words, ...]

    @cached_property
    def main(self) -> Words:
        """Up to its head noun, which comes before any preposition."""
        ends = (i for i, word in enumerate(self.words) if i and word in WORDS["prepositions"])
        return self.words[: next(ends, None)]

    @property
    def type_name(self) -> str:
        """The name of a type for this table alone: `honey_harvests` as "Honey Harvest"."""
        *first, last = self.written
        is_plural = is_word(singular(last)) or not is_word(last)
        return title_case([*first, singular(last) if is_plural else last])


def title_case(words: Iterable[str]) -> str:
    prepositions = WORDS["prepositions"]
    return " ".join(w if i and w in prepositions else w.title() for i, w in enumerate(words))


def read_title(table: TableFeatures) -> Title:
    return _title(table_words(table.name), table.headers[:_HEADERS])


class Mentions:
    """Finds the concepts that a table names, and says where."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        # By spelling and then concept: the narrower kind that has this spelling, if it is one.
        self._index: dict[str, dict[int, str]] = defaultdict(dict)
        for number, concept in enumerate(vocabulary.concepts):
            for name in (*concept.kinds, *concept.names):
                kind = "" if name in concept.names else name
                self._index[spelling(header_text(name))][number] = kind
        self._index.pop("", None)  # a label without words, such as "17"

    def of(self, table: TableFeatures, title: Title) -> dict[str, dict[int, str]]:
        main, first = title.main, title.headers[0] if title.headers else ()
        subject = dict(enumerate(title.headers)).get(table.subject, ())  # type: ignore[arg-type]
        comment = stems(header_text((table.comment or "")[:200]))[:_COMMENT_WORDS]
        is_key = WORDS["key_endings"].intersection(first[-1:])
        is_name = WORDS["name_endings"].intersection(subject[-1:])
        head = self._ending(main)
        if not head and WORDS["generic_heads"].intersection(main[-1:]):
            head = self._ending(main[:-1])
        spelled = "".join(title.words), spelling(" ".join(title.written))
        return {
            WHOLE: self._index.get(spelled[0]) or self._index.get(spelled[1], {}),
            HEAD: head,
            BEFORE_HEAD: self._within(main[:-1]),
            "the last word but one of its name": self._ending(main[:-1]),
            "the header of its first key": self._ending(first[:-1]) if is_key else {},
            "the header of its subject": self._ending(subject[:-1] if is_name else subject),
            COMMENT: self._within(comment),
        }

    def _ending(self, words: Words) -> dict[int, str]:
        """The concepts that the longest run of last words names."""
        endings = ("".join(words[start:]) for start in range(len(words)))
        return next(filter(None, map(self._index.get, endings)), {})

    def _within(self, words: Words) -> dict[int, str]:
        return {
            n: k for end in range(len(words)) for n, k in self._ending(words[: end + 1]).items()
        }


@lru_cache(maxsize=1 << 15)
def _title(name: str, headers: tuple[str, ...]) -> Title:
    parts = (part for word in name.split() for part in _apart(word))
    written = tuple(word for word, _ in groupby(parts))  # Django repeats an application's name
    words, *english = map(stems, in_english([" ".join(written), *headers]))
    return Title(written, words, tuple(english))


def _apart(word: str) -> Words:
    """Names of tables run rarer words together than the glossary of headers has."""

    def is_part(part: str) -> bool:
        return len(part) > 3 and is_word(singular(part))

    return next(iter(() if is_part(word) else segmentations(word, is_part, most=3)), (word,))
