"""Named features of a column with each term of its pool. None holds a name or a value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..vectors import Indexes, Vectors, unit
from .queries import plain
from .retrieval import ORIGINS, Pool, TermIndex
from .values import column_forms
from .words import KIND_WORDS, KINDS, kinds, words

Columns = dict[str, ArrayLike]
"""Each feature's value for every term, or one value for them all."""

# These also give their lead over the best of the other terms.
_COMPARED = (
    *("name", "meaning", "spelling", "rewritten", "fit", "fit_in_context", "header_covered"),
    *("name_covered", "header_definition", "in_table_label", "in_table_definition", "mentioned"),
    *("comment_definition", "table_definition", "cells_rare", "cells_alike", "header_explained"),
    *("cells_spelled", "kinds_shared", "core_fit"),
)


@dataclass(frozen=True)
class Evidence:
    """For each term, its closest name, and the share of the header that it misses for each word."""

    features: Columns
    names: Indexes
    gaps: Vectors

    def matrix(self, names: Sequence[str]) -> Vectors:
        """Rounded, which evens out the last bits of products and makes trees quick to fit."""
        columns = np.zeros((len(names), len(self.names)), np.float32)
        for column, name in zip(columns, names, strict=True):
            column[:] = self.features.get(name, 0)
        return np.ascontiguousarray(columns.T.round(2))


def gather(pool: Pool, index: TermIndex) -> Evidence:
    terms, query = pool.terms, pool.query
    names, gaps = index.starts[terms], np.zeros((len(terms), 0), np.float32)
    if not len(terms):
        return Evidence({}, names, gaps)
    features = _meanings(pool, index) | _kinds(pool, index)
    if pool.phrase.words:
        own, names, gaps = _names(pool, index)
        features |= own | _mentions(pool, index, gaps)
    features |= {name: values[terms] for name, values in (index.tree.features | pool.cells).items()}
    features |= index.domains.features(terms, pool.vectors[query.texts["table"]])
    features |= {"defined": index.defined[terms], "header_length": len(pool.phrase.words)}
    features |= {"terms": np.log(len(index.defined)), "has_table": bool(query.table)}
    for name in features.keys() & _COMPARED:
        values = np.asarray(features[name])
        second, first = np.sort(np.append(values, 0))[-2:]
        features[f"{name}_lead"] = values - np.where(values < first, first, second)
    return Evidence(features, names, gaps)


def _meanings(pool: Pool, index: TermIndex) -> Columns:
    """Cosines with each term's label and definition, and how the table's other headers compare."""
    query, features = pool.query, Columns()
    labels, definitions = index.vectors[pool.terms].transpose(1, 0, 2)
    definitions = np.where(index.defined[pool.terms, None], definitions, labels)
    for role, text in query.texts.items():
        features[f"{role}_label"] = labels @ pool.vectors[text]
        features[f"{role}_definition"] = definitions @ pool.vectors[text]
    features["meaning"] = features.pop("header_label")
    if others := [pool.vectors[t] for t in map(plain, query.headers) if t != query.text]:
        both = unit(labels + definitions)
        rivals = both @ np.array(others).T
        features["other_header"] = rivals.max(axis=1) - both @ pool.vectors[query.text]
        features["table_topic"] = rivals.mean(axis=1)
    return features


def _kinds(pool: Pool, index: TermIndex) -> Columns:
    """Whether both are dates, amounts, flags and so on, by their words and by the column's form."""
    query = pool.query
    ours, forms = np.array(kinds(query.text)), column_forms(query.cells, query.data_type)
    named, defined = index.definitions.kinds[pool.terms].transpose(1, 0, 2)
    theirs = named | defined
    features = Columns(zip((f"term_{kind}" for kind in KINDS), theirs.T, strict=True))
    features |= {
        f"only_header_{kind}": own for kind, own in zip(KINDS, (ours & ~theirs).T, strict=True)
    }
    features |= zip(("are_dates", "are_numbers", "are_flags", "are_text"), forms, strict=True)
    return features | {
        "kinds_shared": (ours & theirs).sum(axis=1),
        "kinds_of_header": (ours & ~theirs).sum(axis=1),
        "kinds_of_name": (~ours & named).sum(axis=1),
        "forms_clash": index.values.clash(pool.terms, forms) if forms.any() else 0,
    }


def _names(pool: Pool, index: TermIndex) -> tuple[Columns, Indexes, Vectors]:
    """How each term's closest name agrees with the header, which name that is, and its gaps."""
    terms, query = pool.terms, pool.query
    sizes = index.starts[terms + 1] - index.starts[terms]
    labels = np.cumsum(sizes) - sizes
    names = np.repeat(index.starts[terms] - labels, sizes) + np.arange(sizes.sum())
    owners, texts = np.repeat(np.arange(len(terms)), sizes), [index.texts[name] for name in names]

    each, gaps = index.names.align(pool.phrase, names, query.context)
    each["spelling"], each["rewritten"] = (scores[names] for scores in pool.spelling)
    each["fit"] = each["header_covered"] * each["name_covered"]
    each["fit_in_context"] = (1 - each["header_left"]) * (1 - each["name_left"])
    each["core_fit"] = (1 - each["header_core_left"]) * (1 - each["name_core_left"])
    each["same_text"] = np.array([text == query.text for text in texts])
    each["name"] = np.mean(
        [each[n] for n in ("spelling", "header_covered", "name_covered")], axis=0
    )
    best = np.lexsort((-each["name"].round(4), owners))[labels]

    features = Columns({name: values[best] for name, values in each.items()})
    features |= zip(ORIGINS, np.eye(len(ORIGINS))[index.origins[names[best]]].T, strict=True)
    features["label_spelling"] = each["spelling"][labels]
    features["label_fit"] = (each["header_covered"] + each["name_covered"])[labels] / 2
    # A header such as `id` or `name` speaks of what its table is named after.
    features["header_core"] = core = len(set(pool.phrase.words) - KIND_WORDS)
    features["names_table"] = (each["core_fit"] * each["context_last"])[best] * (not core)
    for name in ("header_covered", "name_covered", "fit_in_context", "core_fit", "same_text"):
        features[f"any_{name}"] = np.maximum.reduceat(each[name], labels)
    features["mean_fit"] = np.add.reduceat(each["fit"], labels) / sizes
    if comment := words(query.texts["comment"]):
        found = index.names.found_in(comment, names)
        features["name_in_comment"] = np.maximum.reduceat(found, labels)
    types = set(map(plain, query.type_names))
    features["names_type"] = np.maximum.reduceat([text in types for text in texts], labels)
    return features, names[best], np.minimum.reduceat(gaps, labels)


def _mentions(pool: Pool, index: TermIndex, gaps: Vectors) -> Columns:
    """The shares of the header, the table's name and the comment that a definition has."""
    found, shares = pool.mentions
    found = found[:, pool.terms]
    loosely = index.definitions.mentions(pool.phrase.words, or_synonyms=True)[0][:, pool.terms]
    is_own = [word not in pool.query.context for word in pool.phrase.words]
    features = Columns(
        mentioned=shares @ found,
        header_in_names=1 - gaps.sum(axis=1),
        header_explained=1 - (gaps * (1 - loosely.T)) @ is_own,
        mentioned_loosely=shares @ loosely,
    )
    for role in ("table", "comment"):
        found, shares = index.definitions.mentions(words(pool.query.texts[role]), or_synonyms=True)
        features[f"{role}_mentioned"] = shares @ found[:, pool.terms]
    return features
