"""Changes to a taxonomy that keep it a DAG: stewards' decisions, and keys kept from a past run."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter

import networkx as nx

from ..scoring import LIKELY
from .model import EntityType, Placement, Taxonomy, type_path
from .names import unique
from .vocabulary import builtin_key

TOP = "(top)"
"""The parent of a type that is moved to the top."""


@dataclass(frozen=True)
class Decisions:
    """Types are given by key or by name. Tables are given by index.

    A name that no type has makes a new type, and "Organization > Vet" makes it under a parent.
    """

    names: dict[str, str] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)
    chosen: dict[int, str] = field(default_factory=dict)
    rejected: list[tuple[int, str]] = field(default_factory=list)


def in_use(taxonomy: Taxonomy, first: Iterable[str] = ()) -> Taxonomy:
    """Only the types that have tables beneath them, each under a name of its own.

    Where names clash, the types whose keys are in `first` keep theirs.
    """
    used = {key for path in taxonomy.paths() for key in path}
    types = {each.key: each for each in taxonomy.types if each.key in used}
    taken: dict[str, int] = {}
    for key in dict.fromkeys([*(key for key in first if key in used), *types]):
        others = tuple(parent for parent in types[key].other_parents if parent in used)
        types[key] = replace(types[key], name=unique(types[key].name, taken), other_parents=others)
    return replace(taxonomy, types=parents_first(types.values()))


def follow_owners(taxonomy: Taxonomy) -> Taxonomy:
    """A part has the type of the table that it belongs to, and is no surer of it than that is."""
    assignments = list(taxonomy.assignments)
    owners = {i: p.owner for i, p in taxonomy.placements.items() if p.is_part}
    for index in owners:
        root = index
        while (owner := owners.get(root)) is not None:
            root = owner
        (own_key, own), (key, confidence) = assignments[index], assignments[root]
        if key and key != own_key:
            assignments[index] = key, confidence and min(own or LIKELY, confidence)
    return replace(taxonomy, assignments=assignments)


def parents_first(types: Iterable[EntityType]) -> list[EntityType]:
    by_key = {each.key: each for each in types}
    graph = {key: each.parents for key, each in by_key.items()}
    return [by_key[key] for key in TopologicalSorter(graph).static_order()]


def revise(
    taxonomy: Taxonomy, decisions: Decisions, unused: Iterable[EntityType] = ()
) -> tuple[Taxonomy, list[str]]:
    """The taxonomy as stewards would have it, and the moves that were left out as circular.

    Decisions may name the `unused` types too. Attributes are left as they were.
    """
    types = {each.key: each for each in taxonomy.types}
    types |= {each.key: each for each in unused if each.key not in types}
    keys = {each.name.lower(): key for key, each in reversed(types.items())}

    def find(reference: str) -> str | None:
        name = reference.removeprefix("type:").strip().lower()
        found = (reference, keys.get(name), builtin_key(name))
        return next((key for key in found if key in types), None)

    def make(path: str) -> str | None:
        key = None
        for name in filter(None, map(str.strip, [path] if find(path) else path.split(">"))):
            parent, key = key, find(name) or builtin_key(name.removeprefix("type:"))
            if name.startswith("type:"):  # the key of a type that no table has any more
                name = name.removeprefix("type:").title()
            types.setdefault(key, EntityType(key, name, parent))
            keys.setdefault(name.lower(), key)
        return key

    # A steward's own type may have been renamed since, so it is made before names are applied.
    given = {name.lower() for name in decisions.names.values()}
    for path in sorted(
        {*decisions.chosen.values(), *decisions.parents.values()}, key=_longest_first
    ):
        if path != TOP and given.isdisjoint(name.strip().lower() for name in path.split(">")):
            make(path)
    renamed = {
        key: name.strip()
        for old, name in decisions.names.items()
        if name.strip() and (key := find(old))
    }
    for key, name in renamed.items():
        types[key] = replace(types[key], name=name)
        keys[name.lower()] = key

    assignments = list(taxonomy.assignments)
    chosen = {index: make(path) for index, path in sorted(decisions.chosen.items())}
    circular = []
    for reference, path in sorted(decisions.parents.items()):
        if moved := find(reference):
            parent = None if path == TOP else make(path)
            if moved in type_path(types, parent):
                circular.append(types[moved].name)
            else:
                _move(types, moved, parent)
    placements = defaultdict(Placement, taxonomy.placements)
    for index, name in decisions.rejected:
        if (wrong := find(name)) and wrong in type_path(types, assignments[index][0]):
            assignments[index] = (types[wrong].parent, None)
            owner = None if placements[index].is_part else placements[index].owner
            placements[index] = placements[index]._replace(owner=owner, evidence=None)
    for index, choice in chosen.items():
        assignments[index] = (choice, 1)
        placements[index] = placements[index]._replace(is_part=False, evidence=None)
    revised = Taxonomy(
        parents_first(types.values()), assignments, taxonomy.attributes, {**placements}
    )
    return in_use(follow_owners(revised), first=renamed), circular


def keep_keys(taxonomy: Taxonomy, last: Taxonomy, decisions: Decisions) -> Taxonomy:
    """A discovered type whose name has changed keeps the key that most of its tables had.

    `last` is the last run's result, for the same tables. A type that a steward made keeps its key.
    """
    paths = (*decisions.chosen.values(), *decisions.parents.values())
    made = {builtin_key(name.strip()) for path in paths for name in path.split(">")}
    discovered = {each.key for each in last.types if each.is_discovered} - made
    before = [[key for key in path if key in discovered] for path in last.paths()]
    sizes = Counter(key for path in before for key in path)
    present = {each.key for each in taxonomy.types}
    overlaps: dict[str, Counter[str]] = defaultdict(Counter)
    for path, old_path in zip(taxonomy.paths(), before, strict=True):
        for key in path:
            overlaps[key].update(old for old in old_path if old not in present)
    kept: dict[str, str] = {}
    for each in reversed(taxonomy.types):
        if each.key not in sizes and each.is_discovered:
            method = each.key.partition(":")[0]
            for old, count in overlaps[each.key].most_common():
                if 2 * count > sizes[old] and old.startswith(method) and old not in present:
                    kept[each.key] = old
                    present.add(old)
                    break

    def new(key: str | None) -> str | None:
        return key and kept.get(key, key)

    return Taxonomy(
        [
            replace(
                each,
                key=kept.get(each.key, each.key),
                parent=new(each.parent),
                other_parents=tuple(kept.get(key, key) for key in each.other_parents),
            )
            for each in taxonomy.types
        ],
        [(new(key), confidence) for key, confidence in taxonomy.assignments],
        [replace(a, type_key=kept.get(a.type_key, a.type_key)) for a in taxonomy.attributes],
        taxonomy.placements,
    )


def _longest_first(path: str) -> tuple[int, str]:
    return -path.count(">"), path


def _move(types: dict[str, EntityType], moved: str, parent: str | None) -> None:
    """The types above its new place lose the secondary parents that would close a cycle."""
    if parent:
        children = nx.DiGraph({key: each.parents for key, each in types.items()}).reverse()
        below = {moved, *nx.descendants(children, moved)}
        for key in {parent, *nx.ancestors(children, parent)}:
            others = tuple(each for each in types[key].other_parents if each not in below)
            types[key] = replace(types[key], other_parents=others)
    types[moved] = replace(types[moved], parent=parent, other_parents=())
