"""Undeclared references: scores the candidates, asks the source about the likely, and chooses."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..encoders.text import default_encoder
from ..scoring import LIKELY, Features, Scorer
from ..vectors import Vectors, chunks
from . import features, habits, names
from .candidates import Candidate, Index
from .overlap import Link, Overlap, sketched
from .primary import MOST_CONFIDENCE, UNLIKELY
from .tables import Column, Table, arrange

WEIGHTS = [Path(__file__).with_name(f"{name}.safetensors") for name in ("pairs", "schemas")]

_LEAST = 0.6  # of a confidence: a guess that is wrong as often as right is left out
_MOST_CANDIDATES = 4
_TABLES_AT_ONCE = 200

Probe = Callable[[Sequence[Link]], Mapping[Link, Overlap]]


class Reference(NamedTuple):
    candidate: Candidate
    confidence: float
    evidence: str


@cache
def scorers() -> list[Scorer]:
    return [Scorer.load(path) for path in WEIGHTS]


def find(
    tables: Sequence[Table],
    others: Collection[Table],
    known: Mapping[Candidate, bool],
    probe: Probe,
    secret: bytes,
    models: Sequence[Scorer] = (),
) -> list[Reference]:
    """Of `tables`, to any of these or the `others`.

    `known` are the keys that are declared (True), or else accepted or found for the others.
    `probe` answers what it can, and is asked only where the sketches leave doubt.
    """
    first, second = models or scorers()
    likely: dict[Candidate, tuple[float, Features]] = {}
    reasons = {}
    for found in described(tables, others, known, secret):
        scores = dict(zip(found, first.score(list(found.values())), strict=True))
        odds = {each: score.probability for each, score in scores.items()}
        for each, p in shortlist(odds).items():
            likely[each], reasons[each] = (p, found[each]), scores[each].reasons
    rows, overlaps = in_context(likely, known, probe)
    scores = dict(zip(rows, second.score(list(rows.values())), strict=True))
    # A column gives way only to a longer key that is taken.
    longer = [each for each in rows if len(each.columns) > 1 and scores[each].probability >= _LEAST]
    covered = {column for each in (*longer, *known) for column in each.columns}
    freed = {
        each: {**row, habits.IN_LONGER_KEY: 0}
        for each, row in rows.items()
        if row[habits.IN_LONGER_KEY] and each.columns[0] not in covered
    }
    scores |= zip(freed, second.score(list(freed.values())), strict=True)

    def evidence(each: Candidate) -> str:
        told = features.told(reasons[each] + scores[each].reasons, rows[each])
        return "; ".join([*told, *[overlaps[each].evidence] * (not each.condition)])

    # The tables of a polymorphic key are no rivals, which is what the second scorer would see.
    odds = {c: likely[c][0] if c.condition else score.probability for c, score in scores.items()}
    chosen = choose(odds, {each for each in odds if _is_beyond_chance(each, overlaps[each])})
    return [Reference(each, confidence, evidence(each)) for each, confidence in chosen.items()]


def described(
    tables: Sequence[Table],
    others: Collection[Table],
    known: Mapping[Candidate, bool],
    secret: bytes,
) -> Iterator[dict[Candidate, Features]]:
    """The candidates with their features, for some tables at a time."""
    arrange([*tables, *others])
    index = Index([*tables, *others], known, secret)
    settled = {each.columns for each, is_declared in known.items() if is_declared}

    @cache
    def vector(words: names.Words) -> Vectors:
        return np.asarray(default_encoder().encode_static([" ".join(words)])[0])

    @cache
    def closeness(ours: names.Words, theirs: names.Words) -> float:
        return round(float(vector(ours) @ vector(theirs)), 3) if ours and theirs else 0

    for chunk in chunks(len(tables), _TABLES_AT_ONCE):
        yield {
            each: {
                **features.of_pair(each, index, closeness),
                **features.of_overlap(_sketched(each)),
            }
            for table in tables[chunk]
            for each in index.candidates(table)
            if each.columns not in settled
        }


def shortlist(odds: Mapping[Candidate, float]) -> dict[Candidate, float]:
    return {
        candidate: odds[candidate]
        for rivals in _rivals(odds).values()
        for rank, candidate in enumerate(rivals)
        if odds[candidate] >= UNLIKELY and (rank < _MOST_CANDIDATES or candidate.condition)
    }


def in_context(
    likely: Mapping[Candidate, tuple[float, Features]], known: Collection[Candidate], probe: Probe
) -> tuple[dict[Candidate, Features], dict[Candidate, Overlap]]:
    """The features for the second scorer, of the candidates that their values do not rule out."""
    odds = {candidate: probability for candidate, (probability, _) in likely.items()}
    overlaps = {candidate: _sketched(candidate) for candidate in odds}
    doubtful = [
        candidate
        for best, *rest in _rivals(odds).values()
        if odds[best] < 0.9 or not _is_settled(best, overlaps[best])
        for candidate in (best, *rest)
        if not _is_settled(candidate, overlaps[candidate])
    ]
    answers = probe([candidate.link for candidate in doubtful]) if doubtful else {}
    overlaps |= {each: answers[each.link] for each in doubtful if each.link in answers}
    odds = {each: p for each, p in odds.items() if not overlaps[each].rules_out}
    context = habits.Habits(odds | dict.fromkeys(known, 1))
    rows: dict[Candidate, Features] = {
        each: {**likely[each][1], **features.of_overlap(overlaps[each]), **context.of(each)}
        for each in odds
    }
    return rows, overlaps


def choose(
    odds: Mapping[Candidate, float], proven: Container[Candidate] = ()
) -> dict[Candidate, float]:
    """One parent for each set of columns, or one for each type, and no circle of shared keys.

    One whose values are `proven` to be the key's is no weak guess, and need only be likely.
    """
    chosen = {}
    for rivals in _rivals(odds).values():
        typed = [each for each in rivals if each.condition and odds[each] >= _LEAST]
        plain = [each for each in rivals if not each.condition]
        total = 1 if typed else max(1, sum(odds[each] for each in plain))
        for each in typed or plain[:1]:
            if odds[each] >= (LIKELY if each in proven else _LEAST):
                chosen[each] = round(min(MOST_CONFIDENCE, odds[each] / total), 3)
    parents: dict[tuple[Column, ...], tuple[Column, ...]] = {}
    for each in sorted(chosen, key=lambda each: (-chosen[each], _order(each))):
        root = each.keys
        while root in parents and root != each.columns:
            root = parents[root]
        if root == each.columns:
            del chosen[each]
        else:
            parents[each.columns] = each.keys
    return chosen


def cardinality(link: Link, tables: Mapping[int, Table]) -> str:
    """One to one by a key, or where so many values would hardly all differ by chance."""
    table, keys = tables[link.from_table_id], tables[link.to_table_id].row_count or math.inf
    ids = set(link.from_column_ids)

    def is_unique(column: Column) -> bool:
        count = column.sketch.filled
        pairs = count * (count - 1) / 2
        return column.is_unique or (count == column.sketch.variety and pairs / keys > math.log(100))

    is_key = any(confidence >= LIKELY and ids >= set(key) for key, confidence in table.keys.items())
    is_one = is_key or any(is_unique(table.columns[i]) for i in ids & table.columns.keys())
    return "one_to_one" if is_one else "many_to_one"


def _rivals(odds: Mapping[Candidate, float]) -> dict[tuple[Column, ...], list[Candidate]]:
    """By their columns, the likeliest first."""
    rivals = defaultdict(list)
    for candidate in sorted(odds, key=lambda each: (-odds[each], _order(each))):
        rivals[candidate.columns].append(candidate)
    return rivals


def _order(candidate: Candidate) -> tuple[object, ...]:
    positions = [column.position for column in candidate.columns + candidate.keys]
    return candidate.table.place, candidate.target.place, positions


def _sketched(candidate: Candidate) -> Overlap:
    """Sketches say nothing of several columns together, nor of the rows of one type."""
    if len(candidate.columns) > 1 or candidate.condition:
        return Overlap(0, 0)
    return sketched(candidate.columns[0], candidate.keys[0])


def _is_beyond_chance(candidate: Candidate, overlap: Overlap) -> bool:
    key = candidate.keys[0]
    return key is key.table.key and key.sketch.form == "code" and overlap.is_convincing


def _is_settled(candidate: Candidate, overlap: Overlap) -> bool:
    """Whether a probe could add nothing that matters."""
    if candidate.condition or not candidate.column.hashes:
        return True
    key = candidate.keys[0]
    is_unique = key.is_unique or key.as_key >= LIKELY
    return bool(overlap.tried) and (overlap.seen == 1 or (is_unique and overlap.is_convincing))
