"""People's names and street addresses within sentences, judged over the whole column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ..shares import MAJORITY
from ..text import fold, is_given_name, is_person_name, is_word
from .tallies import Count, Tally
from .words import any_of, words

_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞČĐŁŚŠŻŽİŞ", "a-zß-öø-ÿąăćčďđęěğıłńňőřśşšșťțůűźżž"
_WORD = rf"[{_UPPER}](?:'[{_UPPER}])?[{_LOWER}]++(?:-?[{_UPPER}][{_LOWER}]++)?"
_SMALL_WORD = re.compile(rf"(?:^| )([{_LOWER}]{{3,}}+)(?![\w=])")
_THING = "?"
_NEXT_WORD = re.compile(rf" ([{_LOWER}]+)|")


def triggers() -> tuple[str, str]:
    capitalised, small = rf"(?:[A-Z]')?[{_UPPER}][{_LOWER}]", rf"(?:^|[\0 ])[{_LOWER}]{{3}}"
    pair = rf"{capitalised}+\.?(?: [A-Z]\.| {any_of('particles')})* {capitalised}"
    streets = f"(?i:{any_of('street_words')}|{any_of('vague_street_words')})"
    starts = f"(?i:{any_of('street_starts')})"
    return (
        rf"{small}[^\0]*{pair}|{pair}[^\0]*{small}|\b(?i:{any_of('person_cues')}):? {capitalised}",
        rf"\d\w?,? (?:[{_UPPER}\d][^\s\0]* )+{streets}\b|(?i:{any_of('street_endings')})\.? \d"
        rf"|\b{starts}\.? [^\0\d]+\d|\d\w?,? {starts}\b",
    )


class Prose:
    def __init__(self) -> None:
        # Capitalised phrases and streets, by what the words around them say.
        self._tallies: defaultdict[str, Tally] = defaultdict(lambda: Tally(200))

    def add_names(self, text: str, weight: int) -> None:
        found: dict[str, set[str]] = {}
        prose = _is_prose(text)
        for match in _phrases().finditer(text):
            sign, phrase = _sign(text, match)
            if sign and (prose or (sign.startswith("cue") and " " in match[0])):
                found.setdefault(sign, set()).add(phrase)
        self._add(found, weight)

    def add_streets(self, text: str, weight: int) -> None:
        found: dict[str, set[str]] = {}
        for match in _streets().finditer(text):
            before = text[max(match.start() - 99, 0) : match.start()]
            near = re.findall(r"\w+", before.lower())[-4:]
            cued = not words("address_cues").isdisjoint(near)
            prose = _is_prose(f"{before} .{text[match.end() : match.end() + 99]}")
            if cued or (prose and match["town"]):
                found.setdefault("address", set()).add(match[0])
            elif prose and not match["vague"]:
                found.setdefault("street", set()).add(match[0])
        self._add(found, weight)

    def counts(self) -> Iterator[Count]:
        # The weaker the sign, the more different ones it takes. Films have names and streets too.
        signs = (
            ("cue", _is_full_name, 1, 0.1),
            ("cue and title", _is_name_after_title, 1, 0.3),
            ("cue", _is_given_or_full_name, 3, MAJORITY),
            ("title", _is_name_after_title, 3, 0.6),
            ("plain", _is_full_name, 3, 0.35),
        )
        cells: dict[str, int] = {}
        for sign, passes, least, share in signs if self._tallies else ():
            sample = self._tallies[sign].sample()
            passed = list(filter(passes, sample))
            if len({name.split()[0] for name in passed}) >= least and len(passed) >= share * len(
                sample
            ):
                cells[sign] = self._tallies[sign].count("", "", passes).cells
        if cells:
            yield Count("person_name", "", sum(cells.values()))
        streets, addresses = (
            self._tallies.get("street", Tally()),
            self._tallies.get("address", Tally()),
        )
        if addresses.cells or len(streets.sample()) >= 5:
            yield Count("street_address", "", streets.cells + addresses.cells)

    def _add(self, found: dict[str, set[str]], weight: int) -> None:
        for sign, phrases in found.items():
            self._tallies[sign].cells += weight
            self._tallies[sign].add((p.encode(errors="replace"), weight) for p in phrases)


def _is_prose(text: str) -> bool:
    """Names, titles and addresses have no words in lower case but the small ones."""
    return any(word[1] not in words("small_words") for word in _SMALL_WORD.finditer(text))


def _sign(text: str, match: re.Match[str]) -> tuple[str, str]:
    """What suggests that a capitalised phrase is a name, and the phrase without that."""
    before = text[max(match.start() - 24, 0) : match.start()].lower().replace(":", "")
    last = before.split()[-2:] if before[-1:].isspace() else []
    phrase, cued = match[0], not words("person_cues").isdisjoint((*last[-1:], " ".join(last)))
    if not cued and " " not in phrase:
        return "", phrase
    after = _NEXT_WORD.findall(text[match.end() : match.end() + 20])[0]
    first, _, rest = phrase.partition(" ")
    if rest and first.lower() in words("person_cues"):
        cued, phrase = True, rest
        first, _, rest = phrase.partition(" ")
    cued |= bool(rest) and after in words("person_verbs")
    titled = bool(rest) and first.rstrip(".").lower() in words("titles")
    sign = ("cue and title" if titled else "cue") if cued else "title" if titled else "plain"
    phrase = rest if titled else phrase
    # Between "the" or "in" and a noun, it is a brand's or a place's, and counts against.
    noun = is_word(after) and not after.endswith("ed") and after not in words("after_people")
    if not cued and (noun or not words("before_things").isdisjoint(last[-1:])):
        phrase = f"{_THING} {phrase}"
    return sign, phrase


def _parts(phrase: str) -> list[str]:
    parts = [word for word in phrase.lower().split() if word not in words("particles")]
    things = _THING in parts or not words("not_people").isdisjoint(parts)
    return [] if things else [fold(w).partition("-")[0] for w in parts if not w.endswith(".")]


def _is_surname(word: str) -> bool:
    """Most surnames are in no list, so what is no word may be one."""
    return is_person_name(word) or not is_word(word)


def _is_full_name(phrase: str) -> bool:
    parts = _parts(phrase)
    if len(parts) > 2 and is_word(parts[0]) and not is_given_name(parts[0]):
        del parts[0]  # the first word of a sentence
    return 2 <= len(parts) <= 3 and is_given_name(parts[0]) and all(map(_is_surname, parts[1:]))


def _is_given_or_full_name(phrase: str) -> bool:
    parts = _parts(phrase)
    return _is_full_name(phrase) or (len(parts) == 1 and is_given_name(parts[0]))


def _is_name_after_title(phrase: str) -> bool:
    parts = _parts(phrase)
    return 1 <= len(parts) <= 3 and all(map(_is_surname, parts))


@cache
def _phrases() -> re.Pattern[str]:
    link = rf"(?: [A-Z]\.| {any_of('particles')}){{0,2}} "
    after_title = "|".join(rf"(?<={title.title()}\.)" for title in sorted(words("titles")))
    return re.compile(rf"{_WORD}(?:\.(?:{after_title}))?(?:{link}{_WORD}){{0,5}}")


@cache
def _streets() -> re.Pattern[str]:
    number, word = r"\d{1,5}[A-Za-z]?", rf"[{_UPPER}][\w'.-]{{0,24}}+"
    name = rf"(?:(?:{any_of('particles')} |[dl]'){{0,2}}{word} ?){{1,4}}"
    starts = rf"(?i:{any_of('street_starts')})\.? "
    return re.compile(
        rf"(?<![\w.$/-])(?:{number},? (?:(?:{word}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
        rf"(?:(?i:{any_of('street_words')})|(?P<vague>(?=[A-Z])(?i:{any_of('vague_street_words')})))\b"
        rf"|{number},? {starts}{name}|{starts}{name},? ?(?:n[º°o.]{{1,2}} ?)?{number}\b"
        rf"|(?:{word} ?|[{_UPPER}][\w-]{{2,24}}?)(?i:{any_of('street_endings')})\.? "
        r"\d{1,3}[a-z]?\b)"
        rf"(?P<town>\.?,? ?(?:\d{{4,5}} (?:[A-Z]{{2}} )?{word}"
        rf"|(?:{word},? ){{1,3}}(?:\d{{5}}|[A-Z]{{1,2}}\d)))?"
    )
