"""The tables that a question may need, each described alone and beside the others."""

from typing import Any

import numpy as np

from ..vectors import Indexes, unit
from .index import Index, vectors
from .questions import Question

_CANDIDATES = 40

Features = dict[str, Any]


def candidates(
    index: Index, question: Question, allowed: Any, top: int
) -> tuple[Indexes, Features]:
    """Positions among those that the mask allows, and by name each feature's value for them all."""
    readings = index.readings(question)
    name, column, fact, about = index.matches(readings) * allowed
    if not (anywhere := np.maximum.reduce([name, column, about])).any():
        return np.arange(0), {}
    named = index.name_shares @ readings.max(axis=0) * allowed
    # 1 for a word of a name that is asked for whole, 3/4 for one of a header, 1/2 for one of a key.
    match = (2 * anywhere + np.maximum(name, fact) + name * named) / 4
    # A rare word says more. One that many keys use, as they do a hub's name, is still rare among
    # whole names. Cubed, loose matches hardly count.
    uses = (np.array([np.maximum(name, column), name * named]) ** 3).sum(axis=2)
    rarities = np.log((allowed.sum() + 20) / (uses + 1)) * list(question.words.values())
    rarities *= match.any(axis=1)
    weights, as_names = rarities / rarities.sum(axis=1, keepdims=True)
    meaning = unit(weights @ vectors(list(question.words)))
    is_value = np.array([[word in question.values] for word in question.words])
    found = {
        "words": weights @ match,
        "words in facts": weights @ fact,
        "words in types and comments": weights @ about,
        "words in a name asked for": weights @ name * named,
        "whole name": as_names @ name * named**3,
        "name asked for": named,
        "value in a name or fact": (np.maximum(name, fact) * is_value).max(axis=0),
        "meaning": index.vectors @ meaning,
        "database's words": (weights @ index.best_by_database(match))[index.database],
        "database's names": (weights @ index.best_by_database(name * named))[index.database],
        "database's best table": index.best_by_database(weights @ match)[index.database],
        "database's meaning": (index.database_vectors @ meaning)[index.database],
    }
    tables = _shortlist(index, found, allowed, _CANDIDATES + top)
    found = {key: values[tables] for key, values in found.items()}
    match = match[:, tables]
    together = np.tensordot(weights, np.maximum(match[:, :, None], match[:, None, :]), 1)
    partners = _partners(index, tables)
    for partner, tied in partners.items():
        found[f"words with {partner}"] = np.maximum((together * tied).max(axis=1), found["words"])
    apart = np.triu(together * ~partners["a join"], 1)
    links = [apart[ends][:, ends].max(initial=0) for ends in partners["a join"]]
    found["words of two that it links"] = np.array(links)
    found |= {f"{key}, behind the best": values - values.max() for key, values in found.items()}
    counted = {"name's words": index.names, "columns": index.headers, "keys": index.parents}
    found |= {f"count of {key}": np.diff(rows.indptr)[tables] for key, rows in counted.items()}
    return tables, found | {
        "count of joins": np.diff(index.joined.indptr)[tables],
        "count of tables": np.diff(index.members.indptr)[index.database[tables]],
        "count of values": np.full(len(tables), is_value.sum()),
    }


def _shortlist(index: Index, found: Features, allowed: Any, count: int) -> Indexes:
    """The best alone, with their databases and by name, and what joins the very best."""

    def best(scores: Any, most: int) -> Any:
        order = np.argsort(-scores, kind="stable")
        return order[(allowed & (scores > 0))[order]][:most]

    alone = 2 * found["words"] + found["meaning"].clip(0)
    placed = alone + 2 * found["database's best table"] + found["database's words"]
    first = best(alone, count // 2)
    near = found["words"][first[:8]] @ index.joined[first[:8]]
    others = *best(near, count // 3), *best(found["whole name"], count // 4)
    return np.unique([*first, *best(placed, count), *others])


def _partners(index: Index, tables: Indexes) -> Features:
    """Which of these tables a query could use with which, from the loosest tie to the closest."""
    database, keys = index.database[tables], index.keys[tables]
    beside = database[:, None] == database
    parents = index.parents[tables][:, tables].toarray() > 0
    # Where no key is known, tables may still join if they share one, or one names the other.
    mentions = (index.columns[tables] @ index.name_shares[tables].T).toarray().round(1) == 1
    alike = beside & (((keys @ keys.T).toarray() > 0) | mentions | mentions.T)
    joined = parents | parents.T
    return {
        "any table": beside,
        "two joins": joined | (joined @ joined),
        "a likely join": joined | alike,
        "a join": joined,
        "a parent": parents,
    }
