"""Types that no vocabulary supplies: EmTT's clustering and pruning, kept where it can be named."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...shares import NEARLY_ALL
from ...vectors import blocks
from ..clustering import MOST_ITEMS, cut, groups
from ..emtt.pruning import prune_dendrogram
from ..model import ColumnIndex, EntityType, TableFeatures, Taxonomy
from ..names import header_name, shared_name, stems
from ..vocabulary import builtin_key
from .titles import Title

_MOST_DISTANCE = 0.45
_LARGE_TYPE = 8
_LEAST_SILHOUETTE = 0.5
# Headers are weak grounds for a subtype, so more tables must agree on them than on a name.
_LEAST_NAMED, _LEAST_UNNAMED = 3, 20


def discover_types(
    tables: Sequence[TableFeatures], titles: Sequence[Title], members: Sequence[int]
) -> list[tuple[str, list[int]]]:
    """Names and members of new types: what the names of like tables share, or a table's own."""
    found = defaultdict(list)
    embeddings = np.array([tables[index].embedding for index in members])
    for block in blocks(embeddings, MOST_ITEMS):
        for group in groups(cut(1 - embeddings[block] @ embeddings[block].T, _MOST_DISTANCE)):
            cluster = [members[index] for index in block[group]]
            shared = shared_name([tables[index] for index in cluster]) if cluster[1:] else ""
            layouts = Counter(tables[index].headers for index in cluster)
            for index in cluster:
                title, headers = titles[index], tables[index].headers
                if shared and _says(title, shared):
                    found[shared].append(index)
                # Files of one layout are often named for their station or region, not their rows.
                elif title.written and layouts[headers] < _LEAST_NAMED:
                    found[title.type_name].append(index)
    return sorted(found.items())


def discover_subtypes(taxonomy: Taxonomy, tables: Sequence[TableFeatures]) -> Taxonomy:
    """Splits each large type whose tables fall into clear groups by their attributes."""
    types = {entity_type.key: entity_type for entity_type in taxonomy.types}
    assignments = list(taxonomy.assignments)
    members: dict[str | None, list[int]] = defaultdict(list)
    for index, (key, _) in enumerate(assignments):
        if taxonomy.placements[index].owner is None:
            members[key].append(index)
    attributes: dict[str | None, dict[str, list[ColumnIndex]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for attribute in taxonomy.attributes:
        for column in attribute.members:
            if taxonomy.placements[column[0]].owner is None:
                attributes[assignments[column[0]][0]][attribute.name].append(column)

    for large in taxonomy.types:
        if len(among := members[large.key]) < _LARGE_TYPE:
            continue
        for group in prune_dendrogram(among, [*attributes[large.key].values()], _LEAST_SILHOUETTE):
            if not _LEAST_NAMED <= len(group) <= len(among) - _LEAST_NAMED:
                continue
            inside = [tables[index] for index in group]
            others = [tables[index] for index in sorted(set(among) - set(group))]
            name = shared_name(inside, others)
            if name and not set(stems(large.name.lower())) <= set(stems(name.lower())):
                name = name if len(name.split()) > 1 else f"{name} {large.name}"
            if not name and min(len(inside), len(others)) >= _LEAST_UNNAMED:
                headers = header_name(inside, others, least_margin=NEARLY_ALL, most=1)
                name = headers and f"{large.name} with {headers}"
            if name and (subtype := builtin_key(name)) not in types:
                types[subtype] = EntityType(subtype, name, assignments[group[0]][0])
                for index in group:
                    assignments[index] = (subtype, assignments[index][1])
    return replace(taxonomy, types=[*types.values()], assignments=assignments)


def _says(title: Title, name: str) -> bool:
    return set(stems(name.lower())) <= set(stems(" ".join(title.written)))
