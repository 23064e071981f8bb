"""Whether numbers of one shape are people's, or pass a scheme's check by chance."""

import importlib
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import comb

from ..shares import MAJORITY, MOSTLY
from .tallies import Count, Tally
from .words import data_file, words

IBAN = "IBAN"  # stands for the shape of any
THING = "thing:"  # the label of numbers after a word such as "invoice"

_FALSE_FINDS = 1e-4  # of columns, at most
_DRAWS = 400
_SEPARATORS = re.compile(r"[ ./+-]")


@dataclass(frozen=True)
class Scheme:
    """An entry of schemes.yaml, which explains its parts."""

    module: str
    kind: str
    detail: str
    shapes: frozenset[str]
    sure: frozenset[str]
    cued: frozenset[str]
    cues: frozenset[str]
    pattern: str

    def passes(self, number: str) -> bool:
        compact = _SEPARATORS.sub("", number).upper()
        if self.pattern and not re.match(self.pattern, compact):
            return False
        if self.module == "iban":  # Capitals may follow it, and its bank may be new to stdnum.
            starts = (number.rsplit(" ", cut)[0] for cut in range(3))
            return any(_check("iban")(start, check_country=False) for start in starts)
        try:
            check = _check(self.module)
            return len(set(compact)) > 1 and check(compact if self.module == "luhn" else number)
        except LookupError:  # as cn.ric raises for a district that it knows only in part
            return False


def is_shape(shape: str) -> bool:
    return shape in _by_shape()


def cues() -> frozenset[str]:
    return words("identity_cues").union(*(scheme.cues for scheme in schemes()))


def judge(tally: Tally, shape: str, label: str, tallies: int, integer: bool) -> Count | None:
    """`label` is the cue before the numbers, and `tallies` is how many their column has."""
    shape = IBAN if shape.startswith(IBAN) else shape
    lost = range(3) if integer else range(1)  # leading zeros
    tests = [(s, "0" * n) for n in lost for s in _by_shape().get("0" * n + shape, ())]
    sample, found = tally.sample(), []
    for order, (scheme, zeros) in enumerate(tests):
        named = label in scheme.cues
        cued = named or (label in words("identity_cues") and scheme.module not in ("luhn", "iban"))
        if not cued and zeros + shape not in scheme.shapes:
            continue
        numbers = [zeros + number for number in sample]
        passed = list(filter(scheme.passes, numbers[:16]))
        if len(numbers) > 16 and len(passed) < 4:
            continue
        passed += filter(scheme.passes, numbers[16:])
        share = len(passed) / len(numbers)
        # Many plain digits are better tested against chance, as they may be serial numbers.
        sure = zeros + shape in scheme.sure and not (shape.isdigit() and len(numbers) > 8)
        if (cued and share >= MAJORITY) or (sure and share > 0.7 and label != THING):
            found.append((named, share, -order))
        elif (
            share >= 0.45 and _chance(scheme, numbers, passed) * len(tests) * tallies < _FALSE_FINDS
        ):
            found.append((False, share, -order))
    if not found:
        return None
    scheme, zeros = tests[-max(found)[2]]
    # A cue such as "tax number" does not say whose scheme it is.
    unsure = label in words("identity_cues") and len(sample) < 5 and shape not in scheme.sure
    detail = "" if unsure else scheme.detail
    return tally.count(scheme.kind, detail, lambda number: scheme.passes(zeros + number))


def _chance(scheme: Scheme, numbers: Sequence[str], passed: Sequence[str]) -> float:
    """The chance that so many pass, if the numbers are something else."""
    trials, hits = len(numbers), len(passed)
    if hits < 2:
        return 1
    # Numbers that differ only in their last digits share whatever dates and prefixes these have.
    rate = _rate(scheme, numbers, 3)
    unchecked = rate > MAJORITY * hits / trials and _rate(scheme, passed, 3) > MAJORITY
    if unchecked or _are_product_codes(numbers):
        # Only what precedes the check can tell, and codes that start alike are one trial.
        starts = {_SEPARATORS.sub("", number)[: max(5, len(number) - 7)] for number in passed}
        alike = unchecked and len({number[:2] for number in passed}) < min(hits / 3, 6)
        if hits < 0.85 * trials or alike or (scheme.module == "gb.nhs" and not unchecked):
            return 1
        rate = _rate(scheme, numbers, 99) * (1 if unchecked else 10)
        return min(rate, 1) ** (len(starts) * hits / trials) if rate < MAJORITY else 1
    if hits / trials < 2.5 * rate:
        return 1
    tail = range(hits, trials + 1)
    return sum(comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in tail)


def _rate(scheme: Scheme, numbers: Sequence[str], digits: int) -> float:
    """The share that pass when their last so many digits are drawn at random."""
    rng, passed = random.Random(0), 0
    for draw in range(_DRAWS):
        number = list(numbers[draw % len(numbers)])
        for place in [i for i, character in enumerate(number) if character.isdigit()][-digits:]:
            number[place] = str(int(10 * rng.random()))
        passed += scheme.passes("".join(number))
    return (passed + 1) / (_DRAWS + 1)


def _are_product_codes(numbers: Sequence[str]) -> bool:
    """Whether they have one of the check digits that things have too."""
    if not all(number.isdigit() for number in numbers):
        return False
    # An NHS number has the check of an ISBN, but most ISBNs start with a low digit.
    books = sum(number[0] < "4" for number in numbers) > 0.6 * len(numbers)
    checks = map(_check, ("luhn", "ean", "isbn") if books else ("luhn", "ean"))
    return any(sum(map(check, numbers)) > MOSTLY * len(numbers) for check in checks)


@cache
def _check(module: str) -> Callable[..., bool]:
    check: Callable[..., bool] = importlib.import_module(f"stdnum.{module}").is_valid
    return check


@cache
def schemes() -> list[Scheme]:
    found = []
    for kind, entries in data_file("schemes.yaml").items():
        for module, entry in entries.items():
            sure, shapes, cued = (
                frozenset(_shapes(entry.get(k, ""))) for k in ("sure", "shapes", "cued")
            )
            cued |= {_SEPARATORS.sub("", shape) for shape in shapes | sure}
            found.append(
                Scheme(
                    *(module, kind, entry["is"], shapes | sure, sure, cued),
                    *(frozenset(entry["cues"].split(", ")), entry.get("pattern", "")),
                )
            )
    return found


def _shapes(listed: str) -> Iterator[str]:
    for shape in filter(None, listed.split(", ")):
        shape = re.sub(r"\d+", lambda count: "0" * int(count[0]), shape)
        yield from map("".join, product(*("0A" if mark == "X" else mark for mark in shape)))


@cache
def _by_shape() -> dict[str, list[Scheme]]:
    found = defaultdict(list)
    for scheme in schemes():
        for shape in scheme.shapes | scheme.cued:
            found[shape].append(scheme)
    return dict(found)
