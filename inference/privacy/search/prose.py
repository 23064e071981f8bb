"""People's names and street addresses within sentences, judged over the whole column."""

import re
from collections.abc import Iterator
from functools import cache

from ...text import fold, is_given_name, is_person_name, is_word
from .tallies import Count, Tally
from .words import any_of, words

_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞČĐŁŚŠŻŽİŞ", "a-zß-öø-ÿąăćčďđęěğıłńňőřśşšșťțůűźżž"
_WORD = rf"[{_UPPER}](?:'[{_UPPER}])?[{_LOWER}]++(?:-?[{_UPPER}][{_LOWER}]++)?"
_SMALL_WORD = re.compile(rf" [{_LOWER}]{{2,}}+(?![\w=])")


def triggers() -> tuple[str, str]:
    capitalised = rf"[{_UPPER}][{_LOWER}]"
    before = (
        rf"{capitalised}+\.?(?: [A-Z]\.| {any_of('particles')})*|(?i:{any_of('person_cues')}):?"
    )
    streets = f"(?i:{any_of('street_words')}|{any_of('vague_street_words')})"
    return (
        rf"(?:{before}) (?:[A-Z]')?{capitalised}",
        rf"\d\w? [^\0\d]*\b{streets}\b|\d(?:th|st|nd|rd) {streets}|{any_of('street_endings')}\.? \d"
        rf"|\b(?i:{any_of('street_starts')})\.? [^\0\d]+\d|\d,? (?i:{any_of('street_starts')}) ",
    )


class Prose:
    def __init__(self) -> None:
        # Capitalised phrases, by what precedes them, and streets with and without a cue.
        self._tallies = {
            name: Tally(200) for name in ("plain", "cue", "title", "street", "address")
        }

    def add_names(self, text: str, weight: int) -> None:
        if not _is_prose(text):
            return
        found: dict[str, set[str]] = {}
        for match in _phrases().finditer(text):
            before = text[max(match.start() - 24, 0) : match.start()].lower().replace(":", "")
            last = before.split()[-2:] if before.endswith(" ") else []
            first, _, rest = match[0].partition(" ")
            first = first.rstrip(".").lower()
            if rest and first in words("titles"):
                found.setdefault("title", set()).add(rest)
            elif rest and first in words("person_cues"):
                found.setdefault("cue", set()).add(rest)
            elif last and not words("person_cues").isdisjoint((last[-1], " ".join(last))):
                found.setdefault("cue", set()).add(match[0])
            elif rest:  # One after "the" or "in" is a thing's or a place's, and counts against.
                thing = last and last[-1] in words("before_things")
                found.setdefault("plain", set()).add(f"the {match[0]}" if thing else match[0])
        self._add(found, weight)

    def add_streets(self, text: str, weight: int) -> None:
        if not _is_prose(text):
            return
        found: dict[str, set[str]] = {}
        for match in _streets().finditer(text):
            before = re.findall(r"\w+", text[max(match.start() - 24, 0) : match.start()].lower())
            if not _is_prose(
                text[max(match.start() - 99, 0) : match.start()] + text[match.end() :][:99]
            ):
                continue
            if match["town"] or not words("address_cues").isdisjoint(before[-3:]):
                found.setdefault("address", set()).add(match[0])
            elif not match["vague"]:
                found.setdefault("street", set()).add(match[0])
        self._add(found, weight)

    def counts(self) -> Iterator[Count]:
        # The weaker the sign, the more different ones it takes. Films have names and streets too.
        names = []
        for sign, passes, least, share in (
            ("cue", _is_name_after_cue, 1, 0.3),
            ("title", _is_name_after_title, 1, 0.5),
            ("plain", _is_full_name, 3, 0.35),
        ):
            sample = self._tallies[sign].sample()
            passed = list(filter(passes, sample))
            if sign != "plain" and len(passed) < 3 and not any(map(_is_full_name, passed)):
                least = 2 if sign == "title" and self._tallies["plain"].cells < 10 else 3
            if len({name.split()[0] for name in passed}) >= least and len(passed) >= share * len(
                sample
            ):
                names.append(self._tallies[sign].count("person_name", "", passes))
        yield from names
        streets, addresses = self._tallies["street"], self._tallies["address"]
        if addresses.cells or len(streets.sample()) >= 5:
            yield Count("street_address", "", streets.cells + addresses.cells)

    def _add(self, found: dict[str, set[str]], weight: int) -> None:
        for sign, phrases in found.items():
            self._tallies[sign].cells += weight
            self._tallies[sign].add((p.encode(errors="replace"), weight) for p in phrases)


def _is_prose(text: str) -> bool:
    return any(word[0][1:] not in words("particles") for word in _SMALL_WORD.finditer(text))


def _parts(phrase: str) -> list[str]:
    parts = [word for word in phrase.lower().split() if word not in words("particles")]
    things = not words("not_people").isdisjoint(parts)
    return [] if things else [fold(w).partition("-")[0] for w in parts if not w.endswith(".")]


def _is_surname(word: str) -> bool:
    """Most surnames are in no list, so what is no word may be one."""
    return is_person_name(word) or not is_word(word)


def _is_full_name(phrase: str) -> bool:
    parts = _parts(phrase)
    if len(parts) > 2 and is_word(parts[0]) and not is_given_name(parts[0]) and parts[0] != "the":
        del parts[0]  # the first word of a sentence
    return 2 <= len(parts) <= 3 and is_given_name(parts[0]) and all(map(_is_surname, parts[1:]))


def _is_name_after_cue(phrase: str) -> bool:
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
