"""Which of a type's tables its view reads, so that each thing counts once.

A table is only ever left out in favour of another, and never in a circle. So whatever the keys and
overlaps say, some table stays.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from .shares import MAJORITY
from .taxonomy.names import WORDS, spelling, stems, table_words
from .taxonomy.vocabulary import builtin_key, builtin_vocabulary
from .text import header_text

_UNNAMED, _BY_HEAD, _BY_WHOLE = range(3)
_ABOUT_OTHERS = frozenset(map(builtin_key, WORDS["about_others"]))


@dataclass(frozen=True)
class Candidate:
    """`types` are the keys of its type and then of those above. A steward may have chosen it."""

    table_id: int
    name: str
    rows: int
    types: tuple[str, ...]
    type_name: str
    attributes: frozenset[str]
    is_chosen: bool = False
    schema: Hashable = None
    key_attribute: str = ""  # of its first column, if no value repeats there
    confidence: float = 1  # in its type

    @cached_property
    def words(self) -> tuple[str, ...]:
        return stems(table_words(self.name))

    @cached_property
    def nouns(self) -> set[str]:
        """What things of its type are called."""
        return {spelling(header_text(self.type_name)), *_aliases().get(self.types[0], ())}

    @cached_property
    def naming(self) -> int:
        """How plainly its name says that it lists them: `orders`, then `sales_order_header`."""
        words = self.words
        if self.is_chosen or "".join(words) in self.nouns:
            return _BY_WHOLE
        heads = [words, words[:-1]] if WORDS["generic_heads"].intersection(words[-1:]) else [words]
        endings = {"".join(head[start:]) for head in heads for start in range(len(head))}
        # `items` are products, but `budget_items` need not be.
        vague = WORDS["parts"] - {self.type_name.lower()}
        return _BY_HEAD if endings & self.nouns - vague else _UNNAMED

    @property
    def rank(self) -> tuple[int, int, int, str, int]:
        return self.rows, self.naming, -len(self.name), self.name, self.table_id

    def is_like(self, other: "Candidate") -> bool:
        """Whether the two have much the same columns, as two years' orders do."""
        shared = len(self.attributes & other.attributes)
        return 3 * shared >= 2 * max(len(self.attributes), len(other.attributes))


class Base(NamedTuple):
    """A table that another is derived from. `kind` is view_of, copy, subset or extends."""

    table_id: int
    kind: str
    rows: int
    is_inferred: bool = False


class Reference(NamedTuple):
    """A foreign key. It is `in_key` if its columns are all in its table's primary key."""

    table_id: int
    table_name: str
    headers: Sequence[str]
    key_headers: Sequence[str]
    in_key: bool
    is_unique: bool

    @property
    def is_owner(self) -> bool:
        """`product_id` says whose row this is, and `approved_by` only who had a part in it."""
        table = spelling(table_words(self.table_name))
        return self.in_key or all(
            own == key or (table and spelling(header_text(own)).startswith(table))
            for own, key in zip(self.headers, self.key_headers, strict=True)
        )


class Omission(NamedTuple):
    reason: str
    other_table_id: int | None = None


def as_part(owner_id: int | None, bases: Iterable[Base]) -> Omission:
    """Why a part is left out: how it derives from its owner says more, if it does."""
    return Omission(next((b.kind for b in bases if b.table_id == owner_id), "part"), owner_id)


def choose(
    candidates: Iterable[Candidate],
    bases: Mapping[int, Sequence[Base]],
    references: Mapping[int, Sequence[Reference]],
) -> dict[int, Omission]:
    """The candidates to leave out. `bases` and `references` are by table, of any type."""
    choice = _Choice(candidates, bases, references)
    rules = choice.derived, choice.parts, choice.dependents, choice.strays, choice.namesakes
    for rule in (*rules, choice.siblings):
        for table, reason, other in rule():
            choice.leave_out(table.table_id, reason, other.table_id)
    return choice.omitted


_Verdicts = Iterator[tuple[Candidate, str, Candidate]]


class _Choice:
    """Each rule gives a table, why it adds no rows, and the table that it gives way to."""

    def __init__(
        self,
        candidates: Iterable[Candidate],
        bases: Mapping[int, Sequence[Base]],
        references: Mapping[int, Sequence[Reference]],
    ) -> None:
        # The least first, so that in a circle the greatest stays.
        self.tables = {t.table_id: t for t in sorted(candidates, key=lambda t: t.rank)}
        self.bases, self.references = bases, references
        self.omitted: dict[int, Omission] = {}

    def leave_out(self, table_id: int, reason: str, other_id: int) -> None:
        keeper: int | None = other_id
        while keeper in self.omitted:
            keeper = self.omitted[keeper].other_table_id
        if keeper != table_id:
            self.omitted.setdefault(table_id, Omission(reason, other_id))

    def left(self) -> list[Candidate]:
        return [table for table in self.tables.values() if table.table_id not in self.omitted]

    def lineage(self, table_id: int, kinds: Collection[str] = ()) -> list[Base]:
        """All that it is derived from, the nearest first, each with the kind of the first step."""
        found, seen = [Base(table_id, "", 0)], {table_id}
        for step in found:
            for base in sorted(self.bases.get(step.table_id, ())):
                if base.table_id not in seen and (not kinds or base.kind in kinds):
                    seen.add(base.table_id)
                    found.append(base._replace(kind=step.kind or base.kind))
        return found[1:]

    def roots(self, table_id: int, kinds: Collection[str] = ()) -> dict[int, int]:
        """Where its lineage ends, with the rows of each."""
        return {
            base.table_id: base.rows
            for base in self.lineage(table_id, kinds)
            if not self.lineage(base.table_id, kinds)
        }

    def derived(self) -> _Verdicts:
        for table in self.left():
            for base in self.lineage(table.table_id):
                if not (other := self.tables.get(base.table_id)):
                    continue
                is_same_type = table.types[0] == other.types[0]
                # Where two tables have the same keys, only their names tell which is the detail.
                is_in_doubt = base.kind == "extends" and base.is_inferred and is_same_type
                if is_in_doubt and table.rows >= other.rows and table.naming > other.naming:
                    yield other, base.kind, table
                # A view of customers that only looks up their salespeople has rows of its own.
                elif not (
                    base.kind == "view_of"
                    and table.rows > other.rows
                    and not _are_akin(table, other)
                    and len(self.roots(table.table_id)) > 1
                ):
                    yield table, base.kind, other

    def parts(self) -> _Verdicts:
        """By name or by type: `product_descriptions` and `promotions` are not products."""
        left = sorted(self.left(), key=lambda t: (_ABOUT_OTHERS.isdisjoint(t.types), t.naming))
        owners = {noun: table for table in left if table.naming for noun in table.nouns}
        others = {key: table for table in left for key in _ABOUT_OTHERS.difference(table.types)}
        for table in (table for table in left if not table.is_chosen):
            for key in sorted(_ABOUT_OTHERS.intersection(table.types, others)):
                yield table, "part", others[key]
            words = table.words
            last = max((i for i, word in enumerate(words) if word in WORDS["parts"]), default=0)
            for start, end in combinations(range(last + 1), 2):
                owner = owners.get("".join(words[start:end]))
                is_peer = owner and table.naming and owner.types[0] == table.types[0]
                if owner and not is_peer and not table.is_like(owner):
                    yield table, "part", owner
            if WORDS["summaries"].intersection(words) and (owner := owners.get(words[-1])):
                is_smaller = table.rows < owner.rows and len(table.attributes) < len(
                    owner.attributes
                )
                if is_smaller and not table.is_like(owner):
                    yield table, "part", owner

    def dependents(self) -> _Verdicts:
        """By foreign keys, between a table and one of its own type or of a type above."""
        left = self.left()
        families = defaultdict(list)  # the tables that share a key
        for table in reversed(left):
            for root in self.roots(table.table_id, ["extends"]) or [table.table_id]:
                families[root].append(table)
        for table in left:
            for key in self.references.get(table.table_id, ()):
                roots = self.roots(key.table_id, ["extends"]) or [key.table_id]
                for other in (other for root in roots for other in families[root]):
                    # Two kinds of customer that extend one table are for `siblings` to judge.
                    if other.table_id == key.table_id or not (key.in_key and key.is_unique):
                        yield from _dependent(table, key, other)
            # A view that sums order lines by product has no products of its own.
            for base in self.lineage(table.table_id, ["view_of", "copy", "subset"]):
                for key in self.references.get(base.table_id, ()):
                    parent = self.tables.get(key.table_id)
                    if parent and parent.types[0] == table.types[0] and key.is_owner:
                        yield table, "child", parent

    def strays(self) -> _Verdicts:
        """A schema that has a table for a type does not keep more of them in a link or a child
        table of something else, or under another name, with few of that table's columns. Nor does
        it in a table whose type is more likely wrong than right.
        """
        left = sorted(self.left(), key=lambda table: (table.naming, len(table.attributes)))
        mains = {(table.schema, table.types[0]): table for table in left if table.naming}
        for table in left:
            keys = self.references.get(table.table_id, ())
            is_tied = any(not table.naming or (key.in_key and not key.is_unique) for key in keys)
            for main in filter(None, (mains.get((table.schema, key)) for key in table.types)):
                own, shared = len(table.attributes), len(table.attributes & main.attributes)
                is_lesser = main.naming > table.naming and own <= len(main.attributes)
                if is_tied and is_lesser and 2 * shared < own:
                    yield table, "unlike", main
                is_unsure = table.confidence < MAJORITY <= main.confidence
                if is_unsure and main.naming > table.naming and not table.is_like(main):
                    yield table, "unsure", main
                # Values may not prove a key, but a subtype with its supertype's id is a role of it.
                ids = {main.key_attribute, "_".join((*main.words, "id"))} & table.attributes
                is_role = main.types[0] != table.types[0] and not table.is_like(main)
                if is_role and any(name.endswith("_id") for name in ids):
                    yield table, "child", main

    def namesakes(self) -> _Verdicts:
        """A view that was saved as a file has no lineage, and often other headers."""
        firsts: dict[Hashable, Candidate] = {}
        for table in reversed(self.left()):
            # A number in a name may be a year's or a tenant's.
            if table.rows and table.naming and not any(map(str.isdigit, table.name)):
                alike = table.schema, table.types[0], table.words, table.rows
                if not table.is_like(first := firsts.setdefault(alike, table)):
                    yield table, "same_name", first

    def siblings(self) -> _Verdicts:
        """Those with a base in common that is no candidate add up only if their rows may differ."""
        roots = {table.table_id: self.roots(table.table_id) for table in self.left()}
        groups = defaultdict(list)
        for table in reversed(self.left()):
            for root in roots[table.table_id]:
                groups[root].append(table)
        for own in sorted({tuple(sorted(each.items())) for each in roots.values() if each}):
            ids, room = dict(own).keys(), max(rows for _, rows in own)
            group = [t for t in groups[own[0][0]] if ids <= roots[t.table_id].keys()]
            group = [table for table in group if table.table_id not in self.omitted]
            if room and sum(table.rows for table in group) == room > group[0].rows:
                continue  # they divide it between them
            for place, table in enumerate(group):
                kept = [other for other in group[:place] if other.table_id not in self.omitted]
                is_full = 0 < room < sum(each.rows for each in (table, *kept))
                for other in kept:
                    if is_full or (_are_akin(table, other) and not self.are_kinds(table, other)):
                        yield table, "same_base", other

    def are_kinds(self, *pair: Candidate) -> bool:
        """As `retail_customers` and `trade_customers` are, where both extend `parties`."""
        return all(
            self.lineage(table.table_id, ["extends"])
            and table.naming == _BY_HEAD
            and table.words[-1] not in WORDS["generic_heads"]
            for table in pair
        )


def _dependent(table: Candidate, key: Reference, other: Candidate) -> _Verdicts:
    """Whether a table that refers to another is its child, or has it as a lookup."""
    is_same_type = table.types[0] == other.types[0]
    if other.types[0] not in table.types or (is_same_type and table.is_chosen and other.is_chosen):
        return
    # Two lists may have the same serial ids. Whether their rows are the same is for the overlaps.
    if is_same_type and table.naming and other.naming and key.in_key and key.is_unique:
        return
    if table.is_like(other) and (key.is_unique or not key.is_owner):
        return
    if is_same_type and table.naming > other.naming:
        if other.table_id == key.table_id:
            yield other, "lookup", table
    elif other.naming:
        if (key.is_owner or not table.naming) and not (is_same_type and table.is_chosen):
            yield table, "child", other
    elif is_same_type and (key.in_key or () < other.words == table.words[: len(other.words)]):
        yield table, "child", other


def _are_akin(table: Candidate, other: Candidate) -> bool:
    return table.types[0] in other.types or other.types[0] in table.types


@cache
def _aliases() -> dict[str, set[str]]:
    concepts = builtin_vocabulary().concepts
    return {each.key: {spelling(header_text(name)) for name in each.names} for each in concepts}
