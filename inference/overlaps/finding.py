"""From candidates to overlaps: which to probe, which to believe, and which table to keep."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import prod
from pathlib import Path
from typing import NamedTuple

from ..keys.overlap import Link
from ..scoring import LIKELY, Scorer
from .candidates import MOST, Listed
from .comparison import Comparison, RowOverlap

SCORER = Path(__file__).with_name("scorer.safetensors")
_UNKNOWN = LIKELY  # even odds
_WORTH_PROBING = 0.1
_PROBES_PER_TABLE = 2
_ESTIMATE_ERROR = 0.05  # of a row count

Evidence = tuple[Comparison, RowOverlap | None]


class Found(NamedTuple):
    table: Listed
    other: Listed
    kind: str
    confidence: float
    evidence: str
    share_found: float | None = None
    share_equal: float | None = None
    is_redundant: bool | None = None


def judge(
    comparisons: Iterable[Comparison],
    probe: Callable[[Sequence[Comparison]], Mapping[Link, RowOverlap]],
) -> tuple[list[Found], dict[int, float]]:
    """The overlaps, and by table id the chance of the likeliest that was not believed."""
    possible = [each for each in comparisons if each.is_possible]
    rows = {each: each.equal_samples for each in possible if not each.is_blind}
    chance = dict.fromkeys(possible, _UNKNOWN) | chances(list(rows.items()))
    asked, turns = [], Counter[int]()
    for each in sorted(possible, key=lambda c: (chance[c] < _UNKNOWN, _order(c, chance[c]))):
        is_settled = each.equal_samples and each.equal_samples.is_whole
        turns[each.table.listed.table_id] += 1
        is_in_turn = turns[each.table.listed.table_id] <= _PROBES_PER_TABLE
        if is_in_turn and not is_settled and chance[each] >= _WORTH_PROBING:
            asked.append(each)
    answers = probe(asked)
    probed = [(c, answer) for c in asked if (answer := answers.get(c.link)) and answer.tried]
    rows.update(probed)
    chance |= chances(probed)
    found, doubts = [], defaultdict[int, float](float)
    for each in possible:
        if each in rows and chance[each] > _UNKNOWN and each.share_found(rows[each]) >= MOST:
            found.append(_described(each, rows[each], chance[each]))
        else:
            table_id = each.table.listed.table_id
            doubts[table_id] = max(doubts[table_id], min(_UNKNOWN, chance[each]))
    return found, doubts


def chances(evidence: Sequence[Evidence]) -> dict[Comparison, float]:
    """That most of a table's rows are the other's things, one for one."""
    scores = _scorer().score([each.features(rows) for each, rows in evidence])
    return {each: score.probability for (each, _), score in zip(evidence, scores, strict=True)}


def to_originals(found: Iterable[Found]) -> list[Found]:
    """One overlap for each derived table, with a table that is not derived itself."""
    direct = {(each.table, each.other): each for each in found}
    parents: dict[Listed, Found] = {}

    def chain(table: Listed) -> list[Found]:
        steps = []
        while step := parents.get(table):
            steps.append(step)
            table = step.other
        return steps

    # The least live tables choose first, so a circle is cut at its liveliest.
    by_other = sorted(direct.values(), key=lambda each: each.other.rank)
    for each in sorted(by_other, key=lambda each: each.table.rank, reverse=True):
        if each.table not in parents and all(s.other is not each.table for s in chain(each.other)):
            parents[each.table] = each
    chains = map(chain, parents)
    return [direct.get((steps[0].table, steps[-1].other)) or _through(steps) for steps in chains]


@cache
def _scorer() -> Scorer:
    return Scorer.load(SCORER)


def _order(each: Comparison, chance: float) -> tuple[object, ...]:
    """Among likely originals the liveliest, so that the one to keep is the one that is probed."""
    return each.other.listed.rank if chance > _UNKNOWN else (2, -chance)


def _described(each: Comparison, rows: RowOverlap | None, confidence: float) -> Found:
    table, other, share = each.table.listed, each.other.listed, each.share_found(rows)
    added = len(each.table.values) - len(each.aligned)
    lacked = len(each.other.values) - len(each.aligned)
    error = _ESTIMATE_ERROR * (table.is_estimate or other.is_estimate)
    equal = is_redundant = None
    if rows:
        equal = share * rows.equal / rows.found
        is_missing = rows.seen == 1 and rows.found < rows.tried
        differs = rows.equal < rows.found or is_missing
        is_redundant = rows.is_all_equal or None
        where = "the other" if rows.seen == 1 else f"a {rows.seen:.0%} sample of the other"
        evidence = (
            f"{rows.found:,} of {'its ' * rows.is_whole}{rows.tried:,}"
            f" {'sampled ' * (not rows.is_whole)}rows are in {where},"
            f" and {rows.found - rows.equal or 'none'} of those differ"
        )
    else:
        differs = each.other.seen == 1 and min(each.contained.values()) < 1
        evidence = "its columns hold the other's values, but rows were not compared"
    is_part = not differs and (lacked or table.rows < (1 - error) * other.rows)
    covers = min(share * table.rows / other.rows, len(each.aligned) / len(each.other.values))
    return Found(
        table,
        other,
        "subset" if is_part or covers < MOST else "copy",
        confidence,
        evidence + f"; columns that the other lacks: {added}" * bool(added),
        share if rows or each.other.seen == 1 else None,
        equal,
        False if differs or added else is_redundant,
    )


def _through(steps: Sequence[Found]) -> Found:
    first, confidence = steps[0], prod(step.confidence for step in steps)
    return Found(
        first.table,
        steps[-1].other,
        "copy" if all(step.kind == "copy" for step in steps) else "subset",
        confidence,
        f"it repeats {'.'.join(filter(None, first.other.place))}, which repeats the other",
        is_redundant=all(step.is_redundant for step in steps) or None,
    )
