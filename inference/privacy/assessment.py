"""Which columns hold personal data or secrets.

`assess` needs the cells, and answers twice: for a table as it looks alone, and as if its rows were
known to be about people. `verdict` weighs the two once its keys have been followed.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..column_types.classifier import Typing, classify
from ..column_types.vocabulary import ColumnType
from ..samples import ColumnSample, TableSample
from ..scoring import Score, Scorer
from . import certainties, features, network
from .categories import CATEGORIES
from .network import LABELS, Reading
from .subjects import LIKELY, Subject

SCORER = Path(__file__).with_name("scorer.safetensors")
_EARLIER = ", by an earlier search: only one of every row clears that"


class Assessment(NamedTuple):
    """`alone` and `among_people` are the probabilities that it is sensitive.

    `types` are the sensitive ones that it has or contains. `unread` says why it cannot be called
    safe, if so. `is_inside` means that the search inside its cells flagged it.
    """

    alone: float
    among_people: float
    category: str
    reason: str
    types: Sequence[str]
    unread: str
    leads: float
    is_inside: bool = False


class Verdict(NamedTuple):
    """`findings` are the levels that it reaches and its `types`: what a steward is taken to see."""

    sensitivity: str | None
    findings: Sequence[str]
    category: str | None
    probability: float | None
    reason: str


Assessed = tuple[Subject, list[Assessment]]


def assess(
    tables: Sequence[TableSample],
    typings: Sequence[Sequence[Typing]],
    user_types: Sequence[ColumnType] = (),
) -> list[Assessed]:
    """Each table's result depends on that table alone."""
    assessed = _by_names_and_values(tables, typings, user_types)
    documents = [
        (column, own, place, _of_fields(table, column))
        for table, (_, own) in zip(tables, assessed, strict=True)
        for place, column in enumerate(table.columns)
        if column.contents.fields
    ]
    inner = [table for *_, table in documents]
    for (column, own, place, _), (_, fields) in zip(
        documents,
        _by_names_and_values(inner, classify(inner, user_types), user_types),
        strict=True,
    ):
        own[place] = gravest([own[place], *_inside(column, fields, own[place])])
    return assessed


def verdict(column: Assessment, linked: float) -> Verdict:
    """`linked` is its table's: see Owner."""
    limits = scorer().limits
    chance = round(linked * column.among_people + (1 - linked) * column.alone, 2)
    if chance >= limits["flag"]:
        levels = ["personal", "secret"][: 1 + CATEGORIES[column.category].secret]
        why = "; keys lead from its table to people" * (column.alone < limits["flag"])
        findings = [*levels, *column.types]
        return Verdict(
            levels[-1], findings, column.category, chance, (column.reason + why).lstrip("; ")
        )
    if column.unread:
        return Verdict(None, [], None, None, column.unread)
    if chance >= limits["doubt"]:
        title = CATEGORIES[column.category].title.lower()
        return Verdict(None, [], None, chance, f"too close to call: it may be personal ({title})")
    return Verdict("none", [], None, chance, "")


def remembering(now: Assessment, before: Assessment) -> Assessment:
    """A search of some rows does not disprove what an earlier one found in others."""
    if not before.is_inside:
        return now
    return gravest([now, before._replace(reason=before.reason.removesuffix(_EARLIER) + _EARLIER)])


def gravest(found: Sequence[Assessment]) -> Assessment:
    """Of several for one column, the one to show, with the chances and the types of all."""
    flag = scorer().limits["flag"]

    def gravity(one: Assessment) -> tuple[bool, ...]:
        category = CATEGORIES[one.category]
        is_flagged = (one.alone >= flag, one.among_people >= flag)
        grave = (is_flagged[1] and category.secret, is_flagged[0], is_flagged[1])
        return *grave, category.special, one.category != "text", one.is_inside

    return max(found, key=gravity)._replace(
        alone=max(one.alone for one in found),
        among_people=max(one.among_people for one in found),
        types=sorted({name for one in found for name in one.types}),
        unread=found[0].unread,
        leads=found[0].leads,
    )


@cache
def scorer() -> Scorer:
    return Scorer.load(SCORER)


def _by_names_and_values(
    tables: Sequence[TableSample],
    typings: Sequence[Sequence[Typing]],
    user_types: Sequence[ColumnType],
) -> list[Assessed]:
    certain, assessed = certainties.Certainties(user_types), []
    for table, typed, reading in zip(tables, typings, network.read(tables, typings), strict=True):
        subject, own = reading.subject, features.of_columns(table.columns, typed)
        rows = [
            *features.in_context(own, reading, subject.about),
            *features.in_context(own, reading, 1),
        ]
        scores = scorer().score(rows)
        columns = []
        for i, (column, typing) in enumerate(zip(table.columns, typed, strict=True)):
            fitted = _fitted(reading, i, *scores[i :: len(own)], certainties.unread(column, typing))
            found = [fitted]
            for fact in certain.of(table, column, typing):
                found.append(
                    fitted._replace(
                        alone=max(fitted.alone, 1 if fact.anywhere else subject.about),
                        among_people=1,
                        category=fact.category or fitted.category,
                        reason=fact.reason,
                        types=fact.types,
                        is_inside=fact.is_inside,
                    )
                )
            best = gravest(found[1:] + found[:1])
            if best.category == "credential" and subject.about < LIKELY:
                best = best._replace(category="system_credential")
            columns.append(best)
        assessed.append((subject, columns))
    return assessed


def _fitted(reading: Reading, place: int, alone: Score, among: Score, unread: str) -> Assessment:
    chances = reading.labels[:, place].T @ (1 - reading.subject.about, reading.subject.about)
    chances[0] = 0
    # A secret or a special category is named if, together, they are likelier than the rest.
    for is_kind in (features.IS_SECRET, features.IS_SPECIAL):
        if 2 * (chances @ is_kind) > chances.sum():
            chances *= is_kind
    reasons = (alone if alone.probability >= scorer().limits["flag"] else among).reasons
    return Assessment(
        round(alone.probability, 3),
        round(max(alone.probability, among.probability), 3),
        LABELS[chances.argmax()] or "other",
        "; ".join(reasons),
        [],
        unread,
        round(float(reading.leads[place]), 3),
    )


def _of_fields(table: TableSample, column: ColumnSample) -> TableSample:
    """What its documents hold, or the keys that it has the values of, as a table."""
    columns = (ColumnSample(field.name, field.values) for field in column.contents.fields)
    return TableSample(f"{table.name} {column.name}", tuple(columns))


def _inside(
    column: ColumnSample, fields: Sequence[Assessment], outer: Assessment
) -> Iterator[Assessment]:
    """Among hundreds of fields some are always in doubt, so only the likely ones count."""
    for field, found in zip(column.contents.fields, fields, strict=True):
        if found.among_people >= LIKELY:
            place = f"the field {field.path}" if field.path else "one of its keys"
            yield found._replace(
                alone=found.alone * (found.alone >= LIKELY),
                reason=f"{place} is flagged ({CATEGORIES[found.category].title.lower()})",
                is_inside=True,
            )
