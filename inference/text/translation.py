"""Names in the languages of Europe as English words, by the lists in languages/."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from .compounds import segment
from .lexicon import english, expand, glossary, is_word
from .names import fold, header_text, split

_LETTERS = dict(zip("ıłøđðςæœþ", [*"iloddσ", "ae", "oe", "th"], strict=True))
_DIGRAPH = re.compile(r"(?<=[ao])e|(?<=[^aeq]u)e|(?<=^u)e|(?<=a)a")  # ä as ae, å as aa
_VOWELS = "aeiouyаеиоыьяαεηιοσ"
_TAILS = {"id", "no", "nr", "num", "number"}


def in_english(names: Sequence[str]) -> list[str]:
    """One table's name and headers as English words, or as `header_text` gives them."""
    split_names = [_words(name) for name in names]
    words = {word for name in split_names for word in name if not word.isdigit()}
    if all(map(_is_english, words)):
        return [header_text(name) for name in names]
    votes: Counter[str] = Counter()
    for word in words:  # an English or a short word has half a vote
        votes.update(dict.fromkeys(_readings(word), 1 if _is_english(word) or len(word) < 4 else 2))
    ranked = sorted(_lists(), key=lambda language: -votes[language])
    voted = {language for word in words if not _is_english(word) for language in _readings(word)}
    clear = [it for it in ranked if it in voted and votes[it] >= max(4, min(len(words) / 2, 16))]
    texts = (_translate(name, ranked, clear) for name in split_names)
    return [text or header_text(name) for name, text in zip(names, texts, strict=True)]


def _translate(words: list[str], ranked: list[str], clear: list[str]) -> str:
    """Nothing if no word is translated."""
    parts, start, changed = [], 0, False
    while start < len(words):
        for end in range(min(start + 5, len(words)), start, -1):
            if found := _choose(words[start:end], words[end:], ranked, clear):
                break
        parts.append(found or " ".join(map(expand, segment(words[start]))))
        start, changed = end, changed or bool(found)
    return " ".join(parts) if changed else ""


def _choose(phrase: list[str], rest: list[str], ranked: list[str], clear: list[str]) -> str:
    word = "".join(phrase)
    readings = _readings(word, len(phrase) > 1)
    for language in (clear[:1] if all(map(_is_english, phrase)) else ranked) if readings else ():
        text, is_listed = readings.get(language, ("", False))
        # Among English words, three letters are an abbreviation unless they name a number: `cpf`.
        is_long = len(word) > 3 or (
            text.endswith(" number") and len(word) > 2 and {*rest} <= _TAILS
        )
        is_sure = is_long if is_listed else " " in text and len(word) > 10 and not is_word(word)
        if text and (language in clear or is_sure or not word.isascii()):
            return text
    return ""


@lru_cache(maxsize=1 << 17)
def _readings(word: str, whole: bool = False) -> dict[str, tuple[str, bool]]:
    """What each language makes of a word, and whether its list has the word as it is."""
    bare, found = _bare(word), {}
    spellings = dict.fromkeys([bare] if _is_english(word) else [bare, _DIGRAPH.sub("", bare)])
    for language, known in _lists().items():
        if listed := next(filter(None, map(known.get, spellings)), ""):
            found[language] = listed, True
        elif not (whole or word in english() or len(word) > 40):
            texts = (_compound(spelling, known) for spelling in spellings)
            found[language] = next(filter(None, texts), ""), False
    return {language: it for language, it in found.items() if it[0] not in ("", word)}


def _compound(word: str, known: dict[str, str], room: int = 4) -> str:
    """Listed words, the longest first, each with a short ending or linking letters."""
    for end in range(len(word), 2, -1) if room else ():
        if text := known.get(word[:end]) or known.get(word[:end] + "-"):
            for rest in (word[end + skip :] for skip in range(max(1, min(end - 2, 4)))):
                if not rest or rest in _TAILS or (len(rest) > 3 and rest in glossary()):
                    return f"{text} {known.get(rest) or expand(rest)}".strip()
                if others := _compound(rest, known, room - 1):
                    return f"{text} {others}"
    return ""


@lru_cache(maxsize=1 << 17)
def _is_english(word: str) -> bool:
    """Stricter than `is_word`, since the glossary also has words such as `vorname`."""
    return all(english() & {it, it.removesuffix("s")} or expand(it) != it for it in segment(word))


def _words(name: str) -> list[str]:
    if not name.isascii():  # `split` knows only the capitals of Latin-1
        name = re.sub(r"(.)(?=(.))", lambda m: m[1] + " " * (m[1].islower() & m[2].isupper()), name)
    return split(name)


def _bare(text: str) -> str:
    text = fold(text)
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    return text


@cache
def _lists() -> dict[str, dict[str, str]]:
    """Each language's words and phrases without spaces, and its stems with a `-` after them."""
    lists = {}
    for path in sorted(Path(__file__).with_name("languages").glob("*.txt")):
        entries = _bare(re.sub("#.*", "", path.read_text("utf-8"))).replace("=", " ").split()
        pairs = zip(entries[::2], (text.replace("_", " ") for text in entries[1::2]), strict=True)
        known = {word: text for words, text in pairs for word in words.replace("_", "").split(",")}
        stems = {f"{word[:-1]}-": known[word] for word in known if word[4:] and word[-1] in _VOWELS}
        lists[path.stem] = known | stems
    return lists
