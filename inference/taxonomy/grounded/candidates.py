"""The owners and the types that a table may have, each with its features for a scorer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...encoders.text import TextEncoder
from ...scoring import Features
from ...vectors import EPSILON, Vectors, nearest
from ..clustering import count_matrix
from ..model import TableFeatures
from ..vocabulary import Vocabulary, builtin_vocabulary
from .evidence import SIGNS, likenesses
from .network import ROLES, Network, Reading, inputs
from .ties import Ties, alike, find_ties, shared
from .titles import HEAD, WHOLE, Mentions, read_title

NAME_WORDS, OWN_CLASS = "words in its name", "an ontology's own class"
_NEIGHBOURS, _SHORTLISTED, _MOST_NAMED = 5, 4, 8
_LEAST_PROBABILITY = 0.02
_VOTES = (
    "its names and contents",
    "the table that it belongs to",
    "tables like it",
    "its own signs and its owner's",
)


class Seen(NamedTuple):
    """What the features are made from. `mentions` has the concepts that each table names."""

    ties: Ties
    mentions: Sequence[Mapping[str, Mapping[int, str]]]
    reading: Reading
    with_cells: bool


class Candidate(NamedTuple):
    table: int
    key: str
    features: Features


class Pair(NamedTuple):
    table: int
    owner: int
    features: Features


def look(
    tables: Sequence[TableFeatures], vocabulary: Vocabulary, network: Network, with_cells: bool
) -> Seen:
    titles = list(map(read_title, tables))
    ties = find_ties(tables, titles)
    mentions = list(map(Mentions(vocabulary).of, tables, titles))
    return Seen(ties, mentions, network.read(inputs(ties, with_cells)), with_cells)


def owners(seen: Seen) -> Iterator[Pair]:
    """Each table with each that it may belong to."""
    (tables, titles, tied, incoming), mentions, reading, _ = seen
    odds = reading.roles.tolist()
    for index, (table, ties) in enumerate(zip(tables, tied, strict=True)):
        words, named = titles[index].words, mentions[index][HEAD]
        shares = {other: shared(titles[other].words, words) for other in ties}
        counts = seen.ties.counts(index)
        firsts = [min(tie.positions) for tie in ties.values() if tie.positions]
        for other, tie in ties.items():
            owner, theirs, first = tables[other], titles[other].words, min(tie.positions, default=0)
            row = {
                "a foreign key": tie.is_key,
                "a column for it": len(tie.positions),
                "in the primary key": bool({*tie.positions} & {*table.key}),
                "the whole primary key": bool(table.key) and {*tie.positions} == {*table.key},
                "earlier references": sum(position < first for position in firsts),
                "its column's place": first,
                "named after it": shares[other],
                "named more after it than others": shares[other] - max(shares.values()),
                "a name that begins alike": alike(words, theirs),
                "a longer name": len(words) - len(theirs),
                "named for a type": bool(named),
                "a clear type": reading.types[index].max(),
                "tables tied to the owner": incoming[other],
                "more rows": log1p(table.rows / owner.rows) if table.rows and owner.rows else 0,
                "the same type": reading.types[index] @ reading.types[other],
                **counts,
                **dict(zip(ROLES, odds[index], strict=True)),
                **{f"{role} owner": p for role, p in zip(ROLES, odds[other], strict=True)},
            }
            yield Pair(index, other, row)


def roles(seen: Seen, owned: sparse.csr_array) -> Iterator[Features]:
    """Each table with each of ROLES in turn. `owned` is the `pair_matrix` of their owners."""
    shares = zip(owned.sum(axis=1).tolist(), owned.sum(axis=0).tolist(), strict=True)
    for index, (belongs, owns) in enumerate(shares):
        odds = dict(zip(ROLES, seen.reading.roles[index].tolist(), strict=True))
        row = seen.ties.counts(index) | odds | {"belonging to another": belongs, "owning": owns}
        for role in ROLES:
            yield row | {f"the role is {role}": 1, "its probability": odds[role]}


def pair_matrix(
    pairs: Sequence[Pair], probabilities: Sequence[float], size: int
) -> sparse.csr_array:
    """The probability that each table, a row, belongs to each other. No row sums to over 1."""
    places = np.array([pair[:2] for pair in pairs], np.intp).reshape(-1, 2).T
    totals = np.maximum(np.bincount(places[0], probabilities, size), 1)
    return sparse.csr_array((probabilities / totals[places[0]], places), (size, size), np.float32)


def types(
    seen: Seen, parts: sparse.csr_array, vocabulary: Vocabulary, text: TextEncoder
) -> Iterator[Candidate]:
    """Each table with each type on the path to a shortlisted concept.

    One is right if the table's type is that or lies beneath it. So a top type's probability is
    fitted as directly as a leaf's.
    """
    ties, mentions, reading, _ = seen
    tables, concepts, paths = ties.tables, vocabulary.concepts, vocabulary.paths
    # An ontology's first concepts are the built-in ones, whatever keys it gives them.
    builtin = [[concept.key] for concept in builtin_vocabulary().concepts]
    known = count_matrix(builtin, reading.keys)
    own = reading.types @ known.T
    neighbours, cosines = nearest(np.array([table.embedding for table in tables]), _NEIGHBOURS)
    weights = np.maximum(cosines, 0) ** 4
    similar = np.einsum("tn,tnc->tc", weights, own[neighbours]) / (
        EPSILON + weights.sum(1)[:, None]
    )
    owned = parts.sum(axis=1)[:, None]
    lent = parts @ ((1 - owned) * own + parts @ own)
    is_unknown = np.append(known.sum(axis=1) == 0, np.ones(len(concepts) - len(builtin), bool))
    keys = sorted({key for concept in concepts[: len(builtin)] for key in paths[concept.key]})
    beneath = count_matrix(
        [paths[concept.key] for concept in concepts[: len(builtin)]], keys
    ).toarray()
    place = {key: index for index, key in enumerate(keys)}
    is_top = np.array([len(paths[key]) == 1 for key in keys])
    margins = [f"{sign}, less the best" for sign in SIGNS]

    for index, signs in enumerate(likenesses(tables, ties.titles, vocabulary, text)):
        named, title = mentions[index], ties.titles[index]
        # The network knows only tables like those that it was fitted on, so the signs weigh in.
        vote = own[index] * np.exp(2 * signs[: len(builtin), -1])
        vote /= vote.sum()
        votes = np.array(
            [vote, lent[index], similar[index], (1 - owned[index]) * vote + lent[index]]
        )
        likely, sums = votes.max(axis=0), votes @ beneath
        by_network, by_signs = _best(likely), _best(signs[:, -1])
        shortlist = {
            by_network[0],
            by_signs[0],
            *(n for n in by_network if likely[n] > _LEAST_PROBABILITY),
            *(n for n in by_signs if is_unknown[n]),
            *[*named[WHOLE], *named[HEAD]][:_MOST_NAMED],
        }
        under = defaultdict(list)
        for number in sorted(shortlist):
            for key in paths[concepts[number].key]:
                under[key].append(number)
        common = {
            NAME_WORDS: len(title.words),
            "headers": sum(map(bool, title.headers)),
            "cells that the network read": seen.with_cells,
            "a subject": tables[index].subject is not None,
            "belonging to another table": owned[index, 0],
            "a table like it": cosines[index].max(initial=0),
            "the likeliest top type": sums[0, is_top].max(),
            **{f"types named by {where}": len(named[where]) for where in (WHOLE, HEAD)},
            **dict(zip(ROLES, reading.roles[index].tolist(), strict=True)),
        }
        bests = signs.max(axis=0)
        for key, numbers in under.items():
            row = common | {at: not found.keys().isdisjoint(numbers) for at, found in named.items()}
            strongest = signs[numbers].max(axis=0)
            row.update(zip(SIGNS, strongest.tolist(), strict=True))
            row.update(zip(margins, (strongest - bests).tolist(), strict=True))
            if key in place:
                row.update(zip(_VOTES, sums[:, place[key]].tolist(), strict=True))
            row["a top type"] = len(paths[key]) == 1
            row[OWN_CLASS] = any(is_unknown[number] for number in numbers)
            yield Candidate(index, key, row)


def _best(scores: Vectors) -> list[int]:
    best = np.argpartition(-scores, _SHORTLISTED)[:_SHORTLISTED].tolist()
    return sorted(best, key=lambda number: -scores[number])
