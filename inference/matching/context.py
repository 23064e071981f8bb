"""Evidence from beyond a term's names: its definition, its place in the tree, and its domain."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..vectors import Indexes, Vectors
from .terms import Ontology
from .words import kinds, name_text, with_synonyms, words

_PUNCTUATION = re.compile(r"[\W_]+")
_DEFINITION_CHARACTERS = 400
_STEM = 6  # prose inflects the words that a header has: "cancels" for "cancelled"
_OPENING_WORDS = 4
_NEAREST_CLASSES = 3


class DefinitionIndex:
    """The words of each term's label and definition, and the kinds of value that they speak of."""

    def __init__(self, ontology: Ontology) -> None:
        postings, found = defaultdict(list), []
        for position, term in enumerate(ontology.terms):
            label = name_text(term.label)
            definition = _PUNCTUATION.sub(" ", term.definition[:_DEFINITION_CHARACTERS].lower())
            for stem in {word[:_STEM] for word in words(f"{label} {definition}")}:
                postings[stem].append(position)
            found.append([kinds(label), kinds(" ".join(definition.split()[:_OPENING_WORDS]))])
        self.postings = {word: np.array(own, np.int32) for word, own in postings.items()}
        self.kinds = np.array(found)

    def mentions(self, asked: Sequence[str], or_synonyms: bool = False) -> tuple[Vectors, Vectors]:
        """Whether each term has each word, and each word's share of them all by its rarity."""
        found = np.zeros((len(asked), len(self.kinds)), np.float32)
        for row, word in zip(found, asked, strict=True):
            for synonym in with_synonyms(word) if or_synonyms else [word]:
                row[self.postings.get(synonym[:_STEM], [])] = 1
        rarity = np.log1p(len(self.kinds) / (1 + found.sum(axis=1)))
        return found, rarity / rarity.sum()


class Tree:
    """Where each term stands among the others, and which terms only group others."""

    def __init__(self, ontology: Ontology) -> None:
        terms, positions = ontology.terms, ontology.positions
        self.parents = [[positions[iri] for iri in term.parents] for term in terms]
        self.children: list[list[int]] = [[] for _ in terms]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                self.children[parent].append(child)
        # "Net revenue" is a revenue, but "Customer email" is no customer.
        ends = [name_text(term.label).split()[-1:] for term in terms]
        has_kinds = [any(ends[i] == ends[at] for i in own) for at, own in enumerate(self.children)]
        is_group = [
            term.kind == "concept" and bool(children) and not kinds
            for term, children, kinds in zip(terms, self.children, has_kinds, strict=True)
        ]
        says_more = [any((t.definition, t.synonyms, t.translations, t.examples)) for t in terms]
        self.is_heading = np.array(is_group) & ~np.array(says_more)
        tops = [bool(self.children[at]) for at, own in enumerate(self.parents) if not own]
        is_property = np.array([term.kind == "property" for term in terms])
        self.features = {
            "is_group": np.array(is_group),
            # Where all terms are filed under a few, those few are sections.
            "is_section": np.array([not own for own in self.parents])
            * np.array(is_group)
            * np.mean(tops or 0),
            "is_property": is_property,
            # Where an ontology is largely properties, its classes describe tables, not columns.
            "class_among_properties": ~is_property * is_property.mean(),
        }


class DomainIndex:
    """Whether a property belongs to the class that a table is named after, or to one above it."""

    def __init__(self, ontology: Ontology, labels: Vectors) -> None:
        self.terms = ontology.terms
        is_class = np.array([term.kind != "property" for term in self.terms])

        @cache
        def classes(table: bytes) -> dict[str, float]:
            cosines = is_class * (labels @ np.frombuffer(table, np.float32))
            return {
                iri: float(cosines[position])
                for position in np.argsort(cosines, kind="stable")[-_NEAREST_CLASSES:]
                for iri in ontology.lineage(self.terms[position].iri)
            }

        self._classes = classes

    def features(self, terms: Indexes, table: Vectors) -> dict[str, Vectors]:
        domains = [self.terms[term].domains for term in terms]
        if not (any(domains) and table.any()):
            return {}
        classes = self._classes(table.tobytes())
        fits = np.array([max((classes.get(i, 0) for i in own), default=0) for own in domains])
        misses = (max(classes.values()) - fits) * list(map(bool, domains))
        return {"in_domain": fits, "out_of_domain": misses}
