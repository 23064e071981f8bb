"""The first stage: every term that is close to a column in any one way."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..encoders.text import TextEncoder
from ..vectors import Indexes, Vectors, chunks
from .context import DefinitionIndex, DomainIndex, Tree
from .names import NameIndex, Phrase
from .queries import Query, plain
from .terms import Ontology, Pair, Term
from .values import ValueIndex
from .words import MOST_CHARACTERS, name_text

ORIGINS = ("label", "synonym", "loose", "learned")
_DEFINITION_WORDS = 32
# Each way of searching gives this many terms, and more in proportion to the ontology's size.
_FEWEST, _MOST, _TERMS_FOR_EACH = 8, 32, 32
# Columns are often called after an IRI, which may differ from its label. With digits it is a code.
_NAMED_IRI = re.compile(r"[#/]([^\W\d]+)$")


@dataclass(frozen=True)
class Pool:
    """The positions of a query's terms, with what the search computed on the way.

    `vectors` has one for each of the query's texts and headers. `spelling` is over all names, and
    `mentions` and `cells` are over all terms.
    """

    query: Query
    terms: Indexes
    vectors: dict[str, Vectors]
    phrase: Phrase
    spelling: tuple[Vectors, Vectors]
    mentions: tuple[Vectors, Vectors]
    cells: dict[str, Vectors]


def encode_terms(terms: Sequence[Term], encoder: TextEncoder) -> Vectors:
    """Each term's label and definition, shaped (terms, 2, dimension), as precise as when stored.

    Synonyms get no vectors: aligning their words ranks as well, at a fraction of the cost.
    """
    texts = []
    for term in terms:
        label, definition = name_text(term.label), term.definition.split()[:_DEFINITION_WORDS]
        repeats = len(definition) <= len(label.split()) and name_text(term.definition) in (
            "",
            label,
        )
        texts += [label, "" if repeats else f"{label}: {' '.join(definition)}"[:MOST_CHARACTERS]]
    vectors = encoder.encode(texts).astype(np.float16).astype(np.float32)
    return vectors.reshape(len(terms), 2, -1)


class TermIndex:
    """`vectors` come from `encode_terms`. The headers of `learned` pairs count as further names."""

    def __init__(
        self,
        ontology: Ontology,
        vectors: Vectors,
        encoder: TextEncoder,
        learned: Sequence[Pair] = (),
    ) -> None:
        self.ontology, self.vectors, self.encoder = ontology, vectors, encoder
        headers = defaultdict(list)
        self.answers: dict[str, list[int]] = {}
        for header, iri in sorted(pair for pair in learned if pair[1] in ontology.positions):
            headers[iri].append(header)
            self.answers.setdefault(name_text(header), []).append(ontology.positions[iri])
        groups = [_names(term, headers.get(term.iri, ())) for term in ontology.terms]
        self.texts = [text for group in groups for text in group]
        self.origins = np.array([origin for group in groups for origin in group.values()])
        self.starts = np.cumsum([0, *map(len, groups)])
        self.labels = {self.texts[start]: at for at, start in enumerate(self.starts[:-1])}
        self.names = NameIndex([list(group) for group in groups], encoder)
        self.learned = learned
        self.reads_cells = any(term.examples for term in ontology.terms)
        self.defined = np.asarray(vectors[:, 1].any(axis=1))
        self.definitions, self.tree = DefinitionIndex(ontology), Tree(ontology)
        self.domains = DomainIndex(ontology, vectors[:, 0])
        # Stewards who map columns to headings mean them as terms.
        is_used = any(self.tree.is_heading[terms].any() for terms in self.answers.values())
        self.competes = ~self.tree.is_heading | is_used

    @cached_property
    def values(self) -> ValueIndex:
        return ValueIndex(self.ontology.terms, self.encoder)

    def retrieve(self, queries: Sequence[Query], least: int = _FEWEST) -> Iterator[Pool]:
        """The matrix work is done at once, and each query's own when its pool is taken."""
        count = max(least, min(_MOST, len(self.defined) // _TERMS_FOR_EACH))
        sought = [t for query in queries for role, t in query.texts.items() if role != "table"]
        others = [plain(h) for headers in {query.headers for query in queries} for h in headers]
        texts = list(dict.fromkeys([*sought, *others, *(q.texts["table"] for q in queries)]))
        known = {t: self.vectors[self.labels[t], 0] for t in texts if t and t in self.labels}
        new = [text for text in texts if text not in known]
        known.update(zip(new, self.encoder.encode(new), strict=True))
        sought, nearest = list(dict.fromkeys(sought)), dict[str, Indexes]()
        for batch in (sought[rows] for rows in chunks(len(sought), 64)):
            asked = np.array([known[text] for text in batch])
            cosines = asked @ self.vectors[:, 0].T
            if self.defined.any():
                cosines = np.maximum(cosines, asked @ self.vectors[:, 1].T)
            # The last bits of a product depend on its batch.
            nearest |= {
                t: _best(row.round(4), count) for t, row in zip(batch, cosines, strict=True)
            }
        return (self._pool(query, known, nearest, count) for query in queries)

    def _pool(
        self, query: Query, known: dict[str, Vectors], nearest: dict[str, Indexes], count: int
    ) -> Pool:
        phrase = self.names.phrase(query.text)
        spelling, mentions = self.names.spelling(phrase), self.definitions.mentions(phrase.words)
        cells = self.values.features(query.cells) if query.cells else {}
        found = [nearest[text] for role, text in query.texts.items() if role != "table"]
        found += [self.names.owners[_best(scores, count)] for scores in spelling]
        # A term is often named by its place: "papillary adenoma", below "thyroid adenoma".
        leaders = np.concatenate([terms[:1] for terms in found]).tolist()
        found += [np.array(self.tree.parents[t] + self.tree.children[t][:count]) for t in leaders]
        found += [_best(mentions[1] @ mentions[0], count // 2)]
        found += [_best(cells[name], count) for name in ("cells_spelled", "cells_alike") if cells]
        terms = np.unique(np.concatenate([*found, self.answers.get(query.text, [])])).astype(
            np.intp
        )
        return Pool(query, terms[self.competes[terms]], known, phrase, spelling, mentions, cells)


def _names(term: Term, learned: Sequence[str]) -> dict[str, int]:
    """Each distinct name, the label first, with the index of its origin."""
    names: dict[str, int] = {}
    synonyms = (*term.synonyms, *term.translations, *_NAMED_IRI.findall(term.iri))
    groups = ([term.label], synonyms, term.loose_synonyms, learned)
    for origin, group in enumerate(groups):
        for name in group:
            names.setdefault(name_text(name), origin)
    return names


def _best(scores: Vectors, count: int) -> Indexes:
    """The positions of the highest positive scores. Ties go to the earlier."""
    positions = np.flatnonzero(scores > scores.max() / 4)
    if len(positions) > count:
        scores_there = scores[positions]
        positions = positions[scores_there >= np.partition(scores_there, -count)[-count]]
    return positions[np.argsort(-scores[positions], kind="stable")[:count]]
