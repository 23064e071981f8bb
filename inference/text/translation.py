"""Names in the languages of Europe as English words, by the lists in languages/."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from pathlib import Path

from .compounds import segment
from .lexicon import english, expand, glossary, is_word
from .names import fold, header_text, split

_LETTERS = dict(zip("ıłøđðςæœþ", [*"iloddσ", "ae", "oe", "th"], strict=True))
_DIGRAPHS = re.compile(r"(?<=[ao])e|(?<=u)(?<![aeq]u)e"), re.compile(r"(?<=a)a|(?<=o)e")  # ä, å
_ENDINGS = "aeiouysаеиоыьяαεηιοσ"  # the letters that a word may lose when it is inflected
_TAILS = {"id", "no", "nr", "num", "number"}


def in_english(names: Sequence[str]) -> list[str]:
    """One table's name and headers as English words, or as `header_text` gives them."""
    words = {word for name in names for word in _words(name) if not word.isdigit()}
    voted = {language for word in words if not _is_english(word) for language in _readings(word)}
    if not voted and all(map(is_word, words)):
        return [header_text(name) for name in names]
    votes: Counter[str] = Counter()
    for word in words:  # an English or a short word has half a vote
        votes.update(dict.fromkeys(_readings(word), 1 if _is_english(word) or len(word) < 4 else 2))
    ranked = sorted(_lists(), key=lambda language: -votes[language])
    clear = [it for it in ranked if it in voted and votes[it] >= max(4, min(len(words) * 0.6, 24))]
    foreign = (own if clear or not all(map(_is_english, own)) else [] for own in map(_words, names))
    texts = (_translate(own, ranked, clear) for own in foreign)
    return [text or header_text(name) for text, name in zip(texts, names, strict=True)]


def _translate(words: list[str], ranked: list[str], clear: list[str]) -> str:
    """The longest phrases first. Nothing if no word is translated."""
    parts, start, changed = [], 0, False
    is_english = len(words) > 1 and all(map(_is_english, words))  # `created_by` has no Danish town
    while start < len(words):
        for end in range(min(start + 5, len(words)), start, -1):
            trusted = [] if is_english and end == start + 1 and len(words[start]) < 3 else clear
            if found := _choose(words[start:end], words[end:], ranked, trusted):
                break
        parts.append(found or " ".join(map(expand, segment(words[start]))))
        start, changed = end, changed or bool(found)
    return " ".join(parts).replace("number number", "number") if changed else ""


def _choose(phrase: list[str], rest: list[str], ranked: list[str], clear: list[str]) -> str:
    word = "".join(phrase)
    readings = _readings(word, len(phrase) > 1)
    for language in (clear[:1] if all(map(_is_english, phrase)) else ranked) if readings else ():
        text, is_listed = readings.get(language, ("", False))
        # Among English words, three letters are an abbreviation unless they name a number: `cpf`.
        least = 6 if is_word(word) else 3 if text.endswith(" number") and {*rest} <= _TAILS else 4
        is_sure = len(word) >= least if is_listed else " " in text and len(word) > 10
        if text and (language in clear or is_sure or not word.isascii()):
            return text
    return ""


@lru_cache(maxsize=1 << 17)
def _readings(word: str, is_phrase: bool = False) -> dict[str, tuple[str, bool]]:
    """What each language makes of a word, and whether its list has the word as it is."""
    bare, found = _bare(word), {}
    is_whole = is_phrase or len(word) > 40 or all(map(_is_english, segment(word)))
    spellings = dict.fromkeys([bare, *(it.sub("", bare) for it in _DIGRAPHS if not is_word(word))])
    for language, known in _lists().items():
        listed = [known[it] for it in spellings if it in known]
        texts = listed or [_compound(it, known) for it in spellings if not is_whole]
        found[language] = next(filter(None, texts), word), bool(listed)
    return {language: it for language, it in found.items() if it[0] != word}


def _compound(word: str, known: dict[str, str], room: int = 4) -> str:
    """Listed words, the longest first, each with a short ending or linking letters."""
    for end in range(len(word), 2, -1) if room else ():
        if text := known.get(word[:end]) or known.get(word[:end] + "-"):
            for rest in (word[end + skip :] for skip in range(min(end - 2, 4))):
                if not rest or rest in _TAILS or (len(rest) > 3 and rest in glossary()):
                    return f"{text} {known.get(rest) or expand(rest)}".strip()
                if others := _compound(rest, known, room - 1):
                    return f"{text} {others}"
    return ""


@lru_cache(maxsize=1 << 15)
def _is_english(word: str) -> bool:  # stricter than `is_word`, whose glossary also has `vorname`
    return word in english() or word.removesuffix("s") in english() or expand(word) != word


@lru_cache(maxsize=1 << 15)
def _words(name: str) -> list[str]:  # `split` parts words only at the capitals of Latin-1
    pairs = zip(f" {name}", name, strict=False)
    return split("".join(" " * (a.islower() and b.isupper()) + b for a, b in pairs))


def _bare(text: str) -> str:
    if text.isascii():
        return text
    return reduce(lambda bare, pair: bare.replace(*pair), _LETTERS.items(), fold(text))


@cache
def _lists() -> dict[str, dict[str, str]]:
    """Each language's words and phrases without spaces, and its stems with a `-` after them."""
    lists = {}
    for path in sorted(Path(__file__).with_name("languages").glob("*.txt")):
        entries = _bare(re.sub("#.*", "", path.read_text("utf-8"))).replace("=", " ").split()
        pairs = zip(entries[::2], (text.replace("_", " ") for text in entries[1::2]), strict=True)
        known = {word: text for words, text in pairs for word in words.replace("_", "").split(",")}
        cuts = ((word, max(word.rstrip(_ENDINGS), word[:-2], key=len)) for word in known)
        stems = {f"{stem}-": known[word] for word, stem in cuts if stem[3:] and stem != word}
        lists[path.stem] = known | stems
    return lists
