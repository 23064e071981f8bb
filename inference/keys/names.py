"""What the names of columns and tables say about keys."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..text import expand, fold, is_word, segment, shared_prefix, singular, split, word_lists

Words = tuple[str, ...]

WORDS = word_lists(__file__)
_SHORTEST_ABBREVIATION = 3


class Name(NamedTuple):
    """A column's. `ship_cust_id` has the words ship and customer, and the habit `*_id`."""

    words: Words
    spelled: str  # all its letters
    habit: str
    is_marked: bool

    @property
    def text(self) -> str:
        return "".join(self.words)

    @property
    def is_role(self) -> bool:
        """`created_by` and `assigned_to` are, and `owner_mode` is not."""
        words = [word for word in self.words if word not in WORDS["links"]]
        return (
            "uid" in self.habit or not WORDS["roles"].isdisjoint(words[-1:]) or "by" in self.words
        )

    def has(self, word_list: str) -> bool:
        return not WORDS[word_list].isdisjoint((*self.words, *self.habit.split("_")))


class Likeness(NamedTuple):
    """Of a column's words to another name. A share is of that name's letters, or the column's."""

    equal: bool = False
    ends_with_it: float = 0  # billing address, address
    begins_with_it: float = 0  # account from, account
    is_its_end: float = 0  # product, shop product
    is_its_beginning: float = 0  # order, order header
    abbreviates_it: float = 0  # hdemo, household demographic
    own_words_found: float = 0
    its_words_found: float = 0
    last_words_agree: bool = False


def column_names(headers: Sequence[str]) -> list[Name]:
    """Of one table. A short prefix on every column, as in `o_custkey`, goes."""
    prefix = shared_prefix(headers)
    return [_column_name(header.removeprefix(prefix)) for header in headers]


@lru_cache(maxsize=1 << 16)
def table_words(name: str) -> Words:
    """`dim_order_lines_2024` as order, line."""
    words = _plain(written(name.rpartition("/")[2]) or written(name))
    return tuple(word for word in words if word not in WORDS["table_noise"]) or words


def lists_people(table: Words) -> bool:
    return not WORDS["people"].isdisjoint(table[-1:]) or "".join(table).endswith("user")


def without_prefixes(tables: Iterable[Words]) -> dict[Words, Words]:
    """A schema's tables, less the first words that several share and that are no table's name.

    `shop_voucher` is a voucher. `basket_voucher` is not, if there is a table of baskets.
    """
    names = set(tables)
    starts = Counter(words[:end] for words in names for end in range(1, len(words)))

    def without(words: Words) -> Words:
        end = 1
        while end < len(words) and starts[words[:end]] > 1 and words[:end] not in names:
            end += 1
        return words[end - 1 :]

    return {words: without(words) for words in names}


@lru_cache(maxsize=1 << 18)
def likeness(column: Words, other: Words) -> Likeness:
    ours, theirs = "".join(column), "".join(other)
    if not ours or not theirs:
        return Likeness()
    shorter, longer = sorted((len(ours), len(theirs)))
    # Two letters agree by chance, unless they are a whole word on both sides.
    is_fair = shorter >= _SHORTEST_ABBREVIATION or not set(column).isdisjoint(other)
    share, letters = is_fair * shorter / longer, iter(theirs)
    abbreviates = ours[0] == theirs[0] and all(letter in letters for letter in ours)
    return Likeness(
        ours == theirs,
        share * ours.endswith(theirs),
        share * ours.startswith(theirs),
        share * theirs.endswith(ours),
        share * theirs.startswith(ours),
        abbreviates * shorter / longer,
        _found(column, other),
        _found(other, column),
        _found(column[-1:], other[-1:]) == 1,
    )


def written(name: str) -> Words:
    return tuple(word for word in split(fold(name)) if not word.isdigit())


@lru_cache(maxsize=1 << 16)
def _column_name(header: str) -> Name:
    words, strong, weak = [*written(header)], WORDS["markers"], WORDS["weak_markers"]
    if words and strong.isdisjoint(words):
        words[-1:] = _detached(words[-1])
    is_marker = [word in strong for word in words]
    if not any(is_marker) and words:
        place = -1 if words[-1] in weak else 0
        is_marker[place] = words[place] in weak
    kept = [word for word, marks in zip(words, is_marker, strict=True) if not marks]
    habit = [word if marks else "*" for word, marks in zip(words, is_marker, strict=True)]
    pattern = "_".join(p for i, p in enumerate(habit) if not i or p != habit[i - 1])
    return Name(_plain(kept), "".join(words), pattern, not strong.isdisjoint(words))


def _detached(word: str) -> Words:
    if len(word) > 2 and not is_word(word) and word not in WORDS["markers"]:
        for marker in sorted(WORDS["attached_endings"], key=len, reverse=True):
            if word.endswith(marker) and word != marker:
                return word.removesuffix(marker), marker
        for marker in sorted(WORDS["attached_beginnings"]):
            if word.startswith(marker) and len(word) > len(marker) + _SHORTEST_ABBREVIATION:
                return marker, word.removeprefix(marker)
    return (word,)


def _plain(words: Iterable[str]) -> Words:
    parts = (expand(part) for word in words for part in segment(word))
    return tuple(singular(word) for part in parts for word in part.split())


def _found(words: Words, among: Words) -> float:
    """A word is found whole, or as the beginning of another, or inside the rest."""
    text, least = "".join(among), _SHORTEST_ABBREVIATION
    starts = tuple(other for other in among if len(other) >= least)
    found = (w in among or w.startswith(starts) or (len(w) >= least and w in text) for w in words)
    return sum(found) / len(words)
