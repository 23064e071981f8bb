"""Conceptual attributes: the columns of a top type's tables that say the same thing.

A wrong merge puts wrong data in an entity view. So where EmTT clusters column vectors alone, here
headers, data types and semantic types have a say too, and columns of one table never merge.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..encoders.text import TextEncoder
from ..samples import is_number_type
from ..vectors import Vectors, blocks, unit
from .clustering import MOST_ITEMS, count_matrix, cut, groups
from .column_names import UNITS, column_words, identifier, meaning
from .model import Attribute, ColumnIndex, TableFeatures
from .names import WORDS, most_common, spelling, stems, type_words, unique

_MOST_DISTANCE = 0.38
_Encode = Callable[[Sequence[str]], Vectors]
_NEVER = 1e9
_UNNAMED = re.compile(r"^column(_\d+)?$")


@dataclass(frozen=True)
class _Candidate:
    """Columns of different tables that are known to belong together."""

    columns: list[ColumnIndex]
    words: str
    meaning: frozenset[str]
    semantic_type: str | None
    is_text: bool
    vector: Vectors


def build_attributes(
    tables: Sequence[TableFeatures], top_keys: Sequence[str | None], text: TextEncoder
) -> list[Attribute]:
    """The attributes of each top type, given the key of each table's top type."""
    members = defaultdict(list)
    for index, key in enumerate(top_keys):
        if key:
            members[key].append(index)
    attributes = []
    for key in sorted(members):
        words = {index: column_words(tables[index], key) for index in members[key]}
        attributes += name_attributes(tables, key, _align(tables, words, text))
    return attributes


def extend_attributes(
    tables: Sequence[TableFeatures],
    members: Sequence[int],
    key: str,
    known: TableFeatures,
    taken: Collection[str],
    text: TextEncoder,
) -> list[Attribute]:
    """The attributes of new members of a top type, given a column for each `known` attribute."""
    words = {index: column_words(tables[index], key) for index in members}
    words[len(tables)] = [
        _UNNAMED.sub("", name).replace("_", " ").strip() for name in known.headers
    ]
    joined, fresh = [], []
    for cluster in _align([*tables, known], words, text):
        *new, (table, position) = sorted(cluster)
        if table < len(tables):
            fresh.append(cluster)
        elif new:
            name, semantic_type = known.headers[position], known.semantic_types[position]
            joined.append(Attribute(key, name, semantic_type, tuple(new)))
    return joined + name_attributes(tables, key, fresh, taken)


def _align(
    tables: Sequence[TableFeatures], words: dict[int, list[str]], text: TextEncoder
) -> list[list[ColumnIndex]]:
    """Clusters the columns of the tables whose `column_words` are given."""

    def candidate(columns: list[ColumnIndex]) -> _Candidate:
        texts = sum(tables[t].is_text(c) for t, c in columns)
        figures = sum(is_number_type(tables[t].data_types[c]) for t, c in columns)
        header = most_common(filter(None, (words[t][c] for t, c in columns))) or ""
        named = {tables[t].name for t, c in columns if words[t][c] == header}
        return _Candidate(
            columns,
            header,
            frozenset().union(*(meaning(header, n, 2 * figures > len(columns)) for n in named)),
            _semantic_type(tables, columns),
            2 * texts >= len(columns),
            unit(np.sum([tables[t].column_embeddings[c] for t, c in columns[:64]], axis=0)),
        )

    def merge(
        batch: Sequence[_Candidate], encode: _Encode = text.encode
    ) -> list[list[ColumnIndex]]:
        labels = cut(_distances(batch, encode), _MOST_DISTANCE)
        return [[c for index in group for c in batch[index].columns] for group in groups(labels)]

    same: dict[Hashable, list[ColumnIndex]] = defaultdict(list)
    for index, headers in words.items():
        seen: Counter[str] = Counter()
        for position, header in enumerate(map(spelling, headers)):
            seen[header] += 1
            same[(header, seen[header]) if header else (index, position)].append((index, position))
    if len(words) < 2 or not same:
        return [*same.values()]
    candidates = [candidate(columns) for columns in same.values()]
    batches = blocks(np.array([each.vector for each in candidates]), MOST_ITEMS)
    if len(batches) == 1:
        return merge(candidates)
    # Too many for the transformer or for one dendrogram: only the largest clusters get both.
    clusters = [
        cluster
        for block in batches
        for cluster in merge([candidates[i] for i in block], text.encode_static)
    ]
    clusters.sort(key=len, reverse=True)
    clusters[:MOST_ITEMS] = merge([candidate(columns) for columns in clusters[:MOST_ITEMS]])
    return clusters


def name_attributes(
    tables: Sequence[TableFeatures],
    type_key: str,
    clusters: Sequence[Sequence[ColumnIndex]],
    reserved: Collection[str] = (),
) -> list[Attribute]:
    """Each cluster under its commonest header, the largest having first choice."""
    used = {t for cluster in clusters for t, _ in cluster}
    words = {t: column_words(tables[t], type_key) for t in used}
    taken = dict.fromkeys(reserved, 1)
    attributes = []
    for members in sorted(clusters, key=lambda members: (-len(members), min(members))):
        semantic_type = _semantic_type(tables, members)
        headers = [words[t][c] for t, c in members if words[t][c]]
        header = _commonest(headers, semantic_type)
        name = unique(identifier(header or semantic_type or "column"), taken, "_")
        attributes.append(Attribute(type_key, name, semantic_type, tuple(sorted(members))))
    return attributes


def _commonest(headers: Sequence[str], semantic_type: str | None) -> str | None:
    """`amount` is true of a `coupon amount` too, so it gets half of that one's vote."""
    common = [header for header, _ in Counter(sorted(headers)).most_common(8)]
    halves = [h for h in common for other in headers if f" {other}".endswith(f" {h}")]
    # A near tie goes to the header that is the semantic type's own name: `state`, not `st`.
    own = [header for header in common if identifier(header) == semantic_type]
    return most_common([*headers, *halves, *own * 3])


def _semantic_type(tables: Sequence[TableFeatures], columns: Sequence[ColumnIndex]) -> str | None:
    """The commonest, if a third of the columns have it."""
    found = [tables[t].semantic_types[c] for t, c in columns]
    commonest = most_common(filter(None, found))
    return commonest if 3 * found.count(commonest) >= len(found) else None


def _distances(candidates: Sequence[_Candidate], encode: _Encode) -> Vectors:
    words = [each.words for each in candidates]
    types = [each.semantic_type for each in candidates]
    vectors, headers = np.array([each.vector for each in candidates]), encode(words)
    named, is_text = np.array([*map(bool, words)]), np.array([c.is_text for c in candidates])
    both_named, both_text = np.outer(named, named), np.outer(is_text, is_text)

    similarity = vectors @ vectors.T
    # A vector that has no header in it can only be so close to one that has.
    similarity[named != named[:, None]] *= 1.25
    # Any two columns of numbers look alike, so there the headers count for more.
    header_weight = _either(both_text, 0.5, 0.8)
    similarity += both_named * header_weight * (headers @ headers.T - similarity)
    similarity -= ~both_named * _either(both_text, 0, 0.4)

    typed = np.array([*map(bool, types)])
    same_type = _overlaps([[kind] for kind in types]) > 0
    similarity += np.outer(typed, typed) * _either(same_type, 0.15, -0.15)
    is_single = np.array([type_words(kind) in WORDS["single_valued"] for kind in types])
    similarity += same_type * _either(is_single, 0.25, 0)

    # Any two prices, dates or keys have close vectors, so their headers must mean the same.
    shared = _overlaps([[*each.meaning] for each in candidates])
    agree = (shared == shared.diagonal()) & (shared == shared.diagonal()[:, None])
    similarity += both_named * _either(agree, 0.1, 0)
    # Other texts may go by another word, as `nation` does, but a word more makes another thing.
    is_word = is_text & [header.rpartition(" ")[2] not in WORDS["key_endings"] for header in words]
    may_differ = np.outer(is_word, is_word) | (same_type & is_single)
    may_differ &= _overlaps([stems(header) for header in words]) == 0

    is_name = np.array([header == "name" for header in words])
    not_name = np.array([header in WORDS["not_the_name"] for header in words])
    apart = _overlaps([[table for table, _ in each.columns] for each in candidates]) > 0
    apart |= both_named & ~agree & ~may_differ
    units = np.array([next((UNITS[w] for w in stems(h)[::-1] if w in UNITS), "") for h in words])
    apart |= np.outer(units != "", units != "") & (units != units[:, None])
    apart |= np.outer(is_name, not_name) | np.outer(not_name, is_name)
    return np.where(apart, np.float32(_NEVER), 1 - similarity)


def _either(condition: NDArray[np.bool_], yes: float, no: float) -> Vectors:
    return np.where(condition, np.float32(yes), np.float32(no))


def _overlaps(sets: Sequence[Sequence[Hashable]]) -> Vectors:
    """How many items each two sets share."""
    has = count_matrix([set(each) for each in sets], {item for each in sets for item in each})
    return np.asarray((has @ has.T).toarray())
