"""Which columns hold personal data or secrets.

`assess` needs the cells, and answers twice: for a table as it looks alone, and as if its rows were
known to be about people. `verdict` weighs the two once its keys have been followed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..column_types.classifier import Typing, classify
from ..column_types.vocabulary import ColumnType
from ..samples import ColumnSample, TableSample
from ..scoring import Score, Scorer
from . import features, network
from .categories import CATEGORIES
from .certainties import Certainties, unread
from .network import LABELS, Reading
from .subjects import LIKELY, Subject

SCORER = Path(__file__).with_name("scorer.safetensors")
# Probabilities from which a column is flagged, and below that is too close to call.
FLAG, DOUBT, DOUBT_OF_A_SECRET = 0.4, 0.05, 0.02
_LIKELY_FIELD = 0.7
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
    """`findings` are what a steward is taken to see: its levels, "special", and its `types`."""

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
    certainties = Certainties(user_types)
    fields = [_fields_as_table(t, c) for t in tables for c in t.columns if c.contents.fields]
    inner = iter(_by_table(fields, classify(fields, user_types), certainties))
    assessed = []
    for table, (subject, columns) in zip(
        tables, _by_table(tables, typings, certainties), strict=True
    ):
        for column, found in zip(table.columns, columns, strict=True):
            if column.contents.fields:
                # A field's path says more than a find does, and less than the column's own type.
                place = int(bool(found[0].types) and not found[0].is_inside)
                found[place:place] = _inside(column, map(_gravest, next(inner)[1]), found[0])
        assessed.append((subject, _in_their_table(subject, list(map(_gravest, columns)))))
    return assessed


def verdict(column: Assessment, linked: float) -> Verdict:
    """`linked` is its table's: see Owner."""
    category = CATEGORIES[column.category]
    chance = round(linked * column.among_people + (1 - linked) * column.alone, 2)
    if chance >= FLAG:
        levels = ["personal", "secret"][: 1 + category.secret]
        findings = [*levels, *["special"] * category.special, *column.types]
        why = "keys lead from its table to people" * (column.alone < FLAG)
        reason = "; ".join(filter(None, [column.reason, why]))
        return Verdict(levels[-1], findings, column.category, chance, reason)
    if column.unread:
        return Verdict(None, [], None, None, column.unread)
    if chance >= (DOUBT_OF_A_SECRET if category.secret else DOUBT):
        return Verdict(None, [], None, chance, "too close to call")
    return Verdict("none", [], None, chance, "")


def remembering(now: Assessment, before: Assessment) -> Assessment:
    """A search of some rows does not disprove what an earlier one found in others."""
    if not before.is_inside:
        return now
    reason = before.reason.removesuffix(_EARLIER) + _EARLIER
    return _gravest([now, before._replace(reason=reason)])


@cache
def _scorer() -> Scorer:
    return Scorer.load(SCORER)


def _by_table(
    tables: Sequence[TableSample], typings: Sequence[Sequence[Typing]], certainties: Certainties
) -> Iterator[tuple[Subject, list[list[Assessment]]]]:
    """For each column, all that there is to say of it, the most telling first."""
    for table, typed, reading in zip(tables, typings, network.read(tables, typings), strict=True):
        subject, own = reading.subject, features.of_columns(table.columns, typed)
        rows = [r for about in (subject.about, 1) for r in features.in_context(own, reading, about)]
        scores, columns = _scorer().score(rows), []
        for i, (column, typing) in enumerate(zip(table.columns, typed, strict=True)):
            fitted = _fitted(reading, i, *scores[i :: len(own)])._replace(
                types=certainties.sensitive_type(typing), unread=unread(column, typing)
            )
            facts = list(certainties.of(table, column, typing))
            found = [
                fitted._replace(
                    alone=max(fitted.alone, 1 if fact.anywhere else subject.about),
                    among_people=1,
                    category=fact.category or fitted.category,
                    reason=fact.reason,
                    types=[*fitted.types, *fact.found],
                    is_inside=bool(fact.found),
                )
                for fact in facts
            ]
            # The model's guess at a category gives way to that of a type.
            is_typed = any(fact.category and not fact.found for fact in facts)
            columns.append(found + [fitted] * (not is_typed))
        yield subject, columns


def _gravest(found: Sequence[Assessment]) -> Assessment:
    """Of several for one column, the first of the gravest, with the chances and types of all."""

    def gravity(one: Assessment) -> tuple[bool, ...]:
        category, may_be = CATEGORIES[one.category], one.among_people >= FLAG
        is_flagged = (may_be and category.secret, one.alone >= FLAG, may_be)
        return *is_flagged, category.special, one.category != "text"

    if len(found) == 1:
        return found[0]
    return max(found, key=gravity)._replace(
        alone=max(one.alone for one in found),
        among_people=max(one.among_people for one in found),
        types=sorted({name for one in found for name in one.types}),
        unread=found[0].unread,
        leads=found[0].leads,
    )


def _in_their_table(subject: Subject, columns: Sequence[Assessment]) -> list[Assessment]:
    """A token outside people's rows is a system's, and the notes of a health record are health."""
    held = Counter(c.category for c in columns if c.among_people >= LIKELY and c.category != "text")
    renamed = {"credential": "system_credential"} if subject.about < LIKELY else {}
    for category, count in held.items():
        if CATEGORIES[category].special and 2 * count > held.total():
            renamed["text"] = category
    return [c._replace(category=renamed.get(c.category, c.category)) for c in columns]


def _fitted(reading: Reading, place: int, alone: Score, among: Score) -> Assessment:
    chances = reading.labels[:, place].T @ (1 - reading.subject.about, reading.subject.about)
    chances[0] = 0
    # A secret or a special category is named if, together, they are likelier than the rest.
    for is_kind in (features.IS_SECRET, features.IS_SPECIAL):
        if 2 * (chances @ is_kind) > chances.sum():
            chances *= is_kind
    reasons = (alone if alone.probability >= FLAG else among).reasons
    return Assessment(
        round(alone.probability, 3),
        round(max(alone.probability, among.probability), 3),
        LABELS[chances.argmax()] or "other",
        "; ".join(reasons),
        [],
        "",
        round(float(reading.leads[place]), 3),
    )


def _fields_as_table(table: TableSample, column: ColumnSample) -> TableSample:
    """What its documents hold, or the keys that it has the values of, as a table."""
    columns = (ColumnSample(field.name, field.values) for field in column.contents.fields)
    return TableSample(f"{table.name} {column.name}", tuple(columns))


def _inside(
    column: ColumnSample, fields: Iterable[Assessment], outer: Assessment
) -> Iterator[Assessment]:
    """Among hundreds of fields some are always in doubt, so only the likely ones count."""
    for field, found in zip(column.contents.fields, fields, strict=True):
        if found.among_people >= _LIKELY_FIELD:
            place = f"the field {field.path}" if field.path.strip("*.") else "one of its keys"
            yield found._replace(
                alone=found.alone * (found.alone >= _LIKELY_FIELD),
                reason=f"{place} is flagged ({CATEGORIES[found.category].title.lower()})",
                unread=outer.unread,
                leads=outer.leads,
                is_inside=True,
            )
