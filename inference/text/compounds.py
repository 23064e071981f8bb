"""Words that were run together, taken apart.

A splitter that goes by the frequency of words also cuts up what it does not know: wordninja reads
`memid` as "me mid" and `hemangioma` as "he mang iom a".
"""

import re
from collections.abc import Callable, Container, Iterator
from functools import lru_cache

from .lexicon import glossary, is_word, word_lists

_RUN_TOGETHER = re.compile(r"[a-z]{5,40}")
_MOST_PARTS = 6
_SUFFIXES = word_lists(__file__)["also_suffixes"]


@lru_cache(maxsize=1 << 17)
def segment(word: str) -> tuple[str, ...]:
    """The fewest words of the glossary that spell this one, or the word itself.

    One part may be a longer English word from outside the glossary, as in `harvestdate`.
    """
    known = glossary()
    ways = segmentations(word, lambda part: part in known or (len(part) > 4 and is_word(part)))
    ranked = ((sum(part not in known for part in parts), len(parts), parts) for parts in ways)
    outside, count, parts = min(ranked, default=(0, 1, (word,)))
    # Short parts spell a real word by accident: `adrenoid`, `clearage`.
    is_short = len(word) < 3 * count - (parts[-1] == "id")
    return (word,) if is_short or outside > 1 or (outside and parts[-1] in _SUFFIXES) else parts


def segmentations(
    word: str, is_part: Callable[[str], bool], most: int = _MOST_PARTS
) -> list[tuple[str, ...]]:
    """Each way to spell an unknown word in up to `most` parts, those with the fewest first."""

    def ways(rest: str, room: int) -> Iterator[tuple[str, ...]]:
        for end in range(2, len(rest) - 1 if room > 1 else 0):
            if is_part(rest[:end]):
                yield from ((rest[:end], *others) for others in ways(rest[end:], room - 1))
        if is_part(rest):
            yield (rest,)

    is_unknown = _RUN_TOGETHER.fullmatch(word) and not is_word(word)
    return sorted(ways(word, most), key=len) if is_unknown else []


def split_ending(word: str, endings: Container[str], least: int = 1) -> tuple[str, ...]:
    """Parts an unknown word before the longest of the endings that leaves it `least` letters."""
    if word not in endings and not is_word(word):
        for start in range(least, len(word)):
            if word[start:] in endings:
                return word[:start], word[start:]
    return (word,)
