"""The keys that a column, or a few columns together, may refer to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..scoring import LIKELY
from . import names, tokens
from .overlap import Link, may_overlap
from .tables import Column, Table

# A token that more keys than this offer tells them apart too little to be worth following.
MOST_KEYS = 60


class Candidate(NamedTuple):
    """`condition` is SQL that the rows of a polymorphic key meet."""

    columns: tuple[Column, ...]
    keys: tuple[Column, ...]
    condition: str | None = None

    @property
    def column(self) -> Column:
        """The last, by which a key of several columns is judged."""
        return self.columns[-1]

    @property
    def key(self) -> Column:
        return self.keys[-1]

    @property
    def is_spelled_alike(self) -> bool:
        return self.column.name.spelled == self.key.name.spelled

    @property
    def table(self) -> Table:
        return self.columns[0].table

    @property
    def target(self) -> Table:
        return self.keys[0].table

    @property
    def link(self) -> Link:
        ours, theirs = (tuple(c.column_id for c in side) for side in (self.columns, self.keys))
        return Link(self.table.table_id, self.target.table_id, ours, theirs)


class Index:
    """The keys of some tables, by their tokens."""

    def __init__(
        self, tables: Collection[Table], known: Iterable[Candidate], secret: bytes
    ) -> None:
        self._secret, self._places = secret, {table.place for table in tables}
        holders: dict[int, list[Column]] = defaultdict(list)
        for table in tables:
            for key in table.columns.values():
                for token in key.offers:
                    holders[token].append(key)
        self._holders = {token: own for token, own in holders.items() if len(own) <= MOST_KEYS}
        self._primary = {_spelling(table.key) for table in tables if table.key}
        self._namesakes: dict[tuple[str, ...], Counter[Column]] = defaultdict(Counter)
        for each in known:
            self._namesakes[_spelling(each.column)][each.key] += 1

    def is_natural_key(self, key: Column) -> bool:
        """Unique beside its table's primary key, under a name that no primary key has."""
        is_coded = key.name.habit != "*" or key.sketch.form == "code"
        return is_coded and key.sketch.looks_unique and _spelling(key) not in self._primary

    def precedents(self, candidate: Candidate) -> tuple[int, int]:
        """How many known keys from columns of this name lead to its key, and how many elsewhere."""
        own = self._namesakes.get(_spelling(candidate.column), Counter())
        return own[candidate.key], own.total() - own[candidate.key]

    def candidates(self, table: Table) -> Iterator[Candidate]:
        for column in table.columns.values():
            named, others = self._keys(column)
            yield from self._polymorphic(column, named)
            singles = [key for key in named if _may_refer(column, key)]
            if any(_is_named_after(column, key) for key in singles):
                singles = [key for key in singles if _shares_a_word(column, key)]
            else:
                singles += [k for k in others if _may_refer(column, k) and _fills(column, k)]
            found = [Candidate((column,), (key,)) for key in singles]
            for key in named + others:
                if key.in_key and (_is_like(column, key) or _shares_a_word(column, key)):
                    found += _composites(column, key)
            yield from _without_doubles(found)

    def _keys(self, column: Column) -> tuple[list[Column], list[Column]]:
        """Those that its name or values lead to, and the rest of its schema's."""
        place = column.table.place
        schema = tokens.number(("schema", *place[:2]))
        found = dict.fromkeys(self._namesakes.get(_spelling(column), ()))
        for token in column.seeks:
            if token != schema:
                found.update(dict.fromkeys(self._holders.get(token, ())))
        # Each tenant's schema refers to its own table of that name.
        named = [
            key
            for key in found
            if key.table.place[:2] == place[:2]
            or (*place[:2], key.table.place[2]) not in self._places
        ]
        rest = self._holders.get(schema, ()) if schema in column.seeks else ()
        return named, [key for key in rest if key not in found]

    def _polymorphic(self, kind: Column, keys: Sequence[Column]) -> Iterator[Candidate]:
        """Where this column's values are the names of tables."""
        if not (column := kind.table.typed.get(kind)):
            return
        conditions: dict[names.Words, Candidate] = {}
        near = [k for k in keys if k is k.table.key and k.table.place[0] == kind.table.place[0]]
        for key in sorted(near, key=lambda key: (len(key.table.place[2]), key.table.place)):
            named = (
                words
                for words in tokens.spellings(key.table)
                if tokens.type_token(words, self._secret) in kind.seeks
            )
            if (words := next(named, None)) and words not in conditions and key is not column:
                conditions[words] = Candidate((column,), (key,), self._condition(kind, words))
        yield from conditions.values()

    def _condition(self, kind: Column, words: names.Words) -> str:
        """Spelled from the table's name, since the catalog holds no cell."""
        cases = (str.title, str.lower, str.upper)
        forms = {gap.join(map(case, words)) for case in cases for gap in ("", "_", " ", ".")}
        held = sorted(f"'{form}'" for form in forms if kind.holds(form, self._secret))
        if len(held) == 1:
            return f"{kind.identifier} = {held[0]}"
        return f"{kind.identifier} ~* '(^|[^[:alnum:]_]){'[^[:alnum:]]*'.join(words)}$'"


def _without_doubles(found: Sequence[Candidate]) -> Iterator[Candidate]:
    """Values cannot tell a table from its dated copy, nor two columns of it that hold the same."""
    targets = {each.target for each in found}
    namesakes = {c.target for c in found if c.is_spelled_alike}
    for each in found:
        table, target, column, is_alike = (
            each.table,
            each.target,
            each.column,
            each.is_spelled_alike,
        )
        if is_alike and (target is table.original or table is target.original):
            continue
        if column is table.key and table.words == target.words and table.spelled < target.spelled:
            continue  # `customer` does not extend `customer_list`
        if target.original and target.original in targets and target is not table:
            added = target.spelled - target.original.spelled
            if not added <= table.spelled.union(column.name.words):
                continue
        if is_alike or target not in namesakes or target.confidence(each.keys) >= LIKELY:
            yield each


def _spelling(column: Column) -> tuple[str, ...]:
    return *column.table.place[:2], column.name.spelled


def _may_refer(column: Column, key: Column) -> bool:
    is_key = (key is key.table.key or key.is_unique) if column.table is key.table else key.is_key
    return is_key and column is not key and may_overlap(column, key)


def _is_named_after(column: Column, key: Column) -> bool:
    return key.as_key >= LIKELY and column.name.text == "".join(key.table.words)


def _shares_a_word(column: Column, key: Column) -> bool:
    theirs = key.table.words + key.name.words
    return not set(column.name.words).isdisjoint(theirs) or _is_named_after(column, key)


def _fills(column: Column, key: Column) -> bool:
    """Integers that nothing names as a reference have to reach well into a key's range.

    A run with no gaps is what any count or state looks like.
    """
    ours, theirs = column.sketch, key.sketch
    if column.name.is_marked or column.in_key:
        return True
    return (
        ours.form == theirs.form == "serial" and ours.high >= theirs.high - 0.3 and ours.gaps > 0.1
    )


def _composites(column: Column, key: Column) -> Iterator[Candidate]:
    """With this column for the last of a key's. The others must be named like their own."""
    for parts in key.table.composites:
        if parts[-1] is key and column is not key and may_overlap(column, key):
            found = tuple(filter(None, (_partner(column, part) for part in parts[:-1])))
            if len({*found, column}) == len(parts):
                yield Candidate((*found, column), parts)


def _partner(last: Column, key: Column) -> Column | None:
    """Of those named like a part of a key, the one that shares a role with `last`, or has none."""

    def rank(column: Column) -> tuple[float, bool, float]:
        role = set(column.name.words) - set(key.name.words)
        is_spelled = column.name.spelled == key.name.spelled
        shared = len(role & set(last.name.words))
        return shared - len(role) / 2, is_spelled, -abs(column.position - last.position + 0.5)

    alike = [
        column
        for column in last.table.columns.values()
        if column is not last and _is_like(column, key) and may_overlap(column, key)
    ]
    return max(alike, key=rank, default=None)


def _is_like(column: Column, key: Column) -> bool:
    ours, theirs = column.name, key.name
    has_words = bool(theirs.words) and all(word in ours.words for word in theirs.words)
    return has_words or ours.spelled.endswith(theirs.spelled)
