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
from ..scoring import LIKELY, Score, Scorer
from ..vectors import Vectors
from . import features, network
from .categories import CATEGORIES
from .certainties import Certainties, unread
from .network import LABELS
from .subjects import Subject

SCORER = Path(__file__).with_name("scorer.safetensors")
# Probabilities from which a column is flagged, and below that is too close to call.
FLAG, DOUBT, DOUBT_OF_A_SECRET = LIKELY, 0.05, 0.02
# Among hundreds of fields some are always in doubt, so it takes more of one.
_FIELD_FLAG, _FIELD_DOUBT = 0.6, 0.2
_SURE = 0.8  # from which the model's guess at a category stands beside what was found
_LEAST_CATEGORY = 0.25
_EARLIER = ", by an earlier search: only one of every row clears that"


class Assessment(NamedTuple):
    """`alone` and `among_people` are the probabilities that it is sensitive.

    `types` are the sensitive ones that it has or contains, and `inside` the categories that the
    search inside its cells found. `unread` says why it cannot be called safe, if so.
    """

    alone: float
    among_people: float
    category: str
    reason: str
    types: Sequence[str]
    unread: str
    leads: float
    inside: Sequence[str] = ()


class Verdict(NamedTuple):
    """`findings` are what a steward is taken to see: its levels, "special", and its `types`."""

    sensitivity: str | None
    findings: Sequence[str]
    categories: Sequence[str]  # the gravest first
    probability: float | None
    reason: str

    @property
    def category(self) -> str | None:
        return next(iter(self.categories), None)


class _Parts(NamedTuple):
    """All that there is to say of a column: by the model, by its type, and by the search."""

    fitted: Assessment
    typed: list[Assessment]
    found: list[Assessment]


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
        for column, parts in zip(table.columns, columns, strict=True):
            if column.contents.fields:  # first, since a path says more than a find does
                parts.found[:0] = _inside(column, map(_combined, next(inner)[1]), parts.fitted)
        assessed.append((subject, _in_their_table(subject, list(map(_combined, columns)))))
    return assessed


def verdict(column: Assessment, linked: float) -> Verdict:
    """`linked` is its table's: see Owner."""
    category = CATEGORIES[column.category]
    chance = round(linked * column.among_people + (1 - linked) * column.alone, 2)
    if chance >= FLAG:
        levels = ["personal", "secret"][: 1 + category.secret]
        held = list(dict.fromkeys([column.category, *column.inside]))
        special = ["special"] * any(CATEGORIES[name].special for name in held)
        why = "keys lead from its table to people" * (column.alone < FLAG)
        reason = "; ".join(filter(None, [column.reason, why]))
        return Verdict(levels[-1], [*levels, *special, *column.types], held, chance, reason)
    if column.unread:
        return Verdict(None, [], [], None, column.unread)
    if chance >= (DOUBT_OF_A_SECRET if category.secret else DOUBT):
        return Verdict(None, [], [], chance, "too close to call")
    return Verdict("none", [], [], chance, "")


def remembering(now: Assessment, before: Assessment) -> Assessment:
    """A search of some rows does not disprove what an earlier one found in others."""
    if set(before.inside) <= set(now.inside):
        return now
    reason = before.reason.removesuffix(_EARLIER) + _EARLIER
    return _gravest([now, before._replace(reason=reason)])


@cache
def _scorer() -> Scorer:
    return Scorer.load(SCORER)


def _by_table(
    tables: Sequence[TableSample], typings: Sequence[Sequence[Typing]], certainties: Certainties
) -> Iterator[tuple[Subject, list[_Parts]]]:
    for table, typed, reading in zip(tables, typings, network.read(tables, typings), strict=True):
        subject, own = reading.subject, features.of_columns(table.columns, typed)
        rows = [r for about in (subject.about, 1) for r in features.in_context(own, reading, about)]
        scores, labels, columns = _scorer().score(rows), reading.labels_if(subject.about), []
        for i, (column, typing) in enumerate(zip(table.columns, typed, strict=True)):
            fitted = _fitted(labels[i], reading.leads[i], *scores[i :: len(own)])._replace(
                types=certainties.sensitive_type(typing), unread=unread(column, typing)
            )
            parts = _Parts(fitted, [], [])
            for fact in certainties.of(table, column, typing):
                category = fact.category or fitted.category
                certain = fitted._replace(
                    alone=max(fitted.alone, 1 if fact.anywhere else subject.about),
                    among_people=1,
                    category=category,
                    reason=fact.reason,
                    types=[*fitted.types, *fact.found],
                    inside=[category] * bool(fact.found),
                )
                (parts.found if fact.found or not fact.category else parts.typed).append(certain)
            columns.append(parts)
        yield subject, columns


def _combined(parts: _Parts) -> Assessment:
    """The model's guess at a category gives way to a type's, and unless it is sure to a find's."""
    fitted, typed, found = parts
    inside = [one for one in found if one.inside and one.alone >= FLAG]
    known = typed + (inside if fitted.alone < _SURE else [])
    return _gravest([*typed, *found, fitted], known)


def _gravest(found: Sequence[Assessment], known: Sequence[Assessment] = ()) -> Assessment:
    """The first of the gravest, among the `known` if there are any, with the chances of all."""

    def gravity(one: Assessment) -> tuple[bool, ...]:
        category = CATEGORIES[one.category]
        is_flagged = (one.alone >= FLAG, one.among_people >= FLAG)
        return *is_flagged, category.secret, category.special, one.category != "text"

    if len(found) == 1:
        return found[0]
    shown = [one for one in found if one.inside or one in known] if known else found
    return max(shown, key=gravity)._replace(
        alone=max(one.alone for one in found),
        among_people=max(one.among_people for one in found),
        types=sorted({name for one in found for name in one.types}),
        unread=found[0].unread,
        leads=found[0].leads,
        inside=sorted({name for one in found for name in one.inside}),
    )


def _in_their_table(subject: Subject, columns: Sequence[Assessment]) -> list[Assessment]:
    """A token outside people's rows is a system's, and the notes of a health record are health."""
    held = Counter(c.category for c in columns if c.among_people >= LIKELY and c.category != "text")
    renamed = {"credential": "system_credential"} if subject.about < LIKELY else {}
    for category, count in held.items():
        if CATEGORIES[category].special and 2 * count > held.total():
            renamed["text"] = category
    return [
        column._replace(
            category=renamed.get(column.category, column.category),
            inside=sorted({renamed.get(name, name) for name in column.inside}),
        )
        for column in columns
    ]


def _fitted(labels: Vectors, leads: float, alone: Score, among: Score) -> Assessment:
    chances = labels.astype(float)
    chances[0] = 0
    chances /= chances.sum() or 1
    # A secret or a special category is named if, together, they are likelier than the rest.
    for is_kind in (features.IS_SECRET, features.IS_SPECIAL):
        if chances @ is_kind > LIKELY:
            chances *= is_kind
    reasons = (alone if alone.probability >= FLAG else among).reasons
    return Assessment(
        round(alone.probability, 3),
        round(max(alone.probability, among.probability), 3),
        (chances.max() > _LEAST_CATEGORY and LABELS[chances.argmax()]) or "other",
        "; ".join(reasons),
        [],
        "",
        round(float(leads), 3),
    )


def _fields_as_table(table: TableSample, column: ColumnSample) -> TableSample:
    """What its documents hold, or the keys that it has the values of, as a table."""
    columns = (ColumnSample(field.name, field.values) for field in column.contents.fields)
    return TableSample(f"{table.name} {column.name}", tuple(columns))


def _inside(
    column: ColumnSample, fields: Iterable[Assessment], outer: Assessment
) -> Iterator[Assessment]:
    for field, found in zip(column.contents.fields, fields, strict=True):
        category, alone, among = CATEGORIES[found.category], found.alone, found.among_people
        if category.special:  # a few fields say little of whose they are
            alone = (alone + among) / 2
        if among >= _FIELD_DOUBT:
            place = f"the field {field.path}" if field.path.strip("*.") else "one of its keys"
            yield outer._replace(
                alone=_of_column(alone),
                among_people=_of_column(among),
                category=found.category,
                reason=f"{place} is flagged ({category.title.lower()})",
                types=found.types if among >= _FIELD_FLAG else [],
                inside=[found.category, *found.inside] * (alone >= _FIELD_FLAG),
            )


def _of_column(chance: float) -> float:
    """What a field's probability makes of its column's."""
    return round(chance if chance >= _FIELD_FLAG else chance / 2 * (chance >= _FIELD_DOUBT), 3)
