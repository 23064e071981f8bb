"""An ontology as inference sees it, whatever format it came in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Kind = Literal["class", "property", "concept"]
# A header, and the IRI of a term that it is known to mean.
Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Term:
    """A class, property or concept that is not obsolete.

    `synonyms` mean the same as the label, `loose_synonyms` something broader, narrower or related,
    and `translations` are its names in other languages. `parents` and the targets of `relations`
    are terms of the same ontology. `domains` and `ranges` may be any IRI, such as a datatype's.
    """

    iri: str
    label: str
    kind: Kind = "class"
    definition: str = ""
    synonyms: tuple[str, ...] = ()
    loose_synonyms: tuple[str, ...] = ()
    translations: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    relations: tuple[tuple[str, str], ...] = ()
    """Other links, as (relation, target IRI): ("part of", ...)."""
    domains: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ontology:
    """Terms in the order of their IRIs. Parents may form cycles, but no term is its own parent."""

    terms: tuple[Term, ...]
    version: str | None = None
    skipped: tuple[str, ...] = ()
    """What the file asked for or held that was left out, a sentence each."""

    @cached_property
    def positions(self) -> dict[str, int]:
        return {term.iri: position for position, term in enumerate(self.terms)}

    def __getitem__(self, iri: str) -> Term:
        return self.terms[self.positions[iri]]

    def lineage(self, iri: str) -> set[str]:
        """The term and all above it."""
        found, new = set[str](), {iri}
        while new:
            found |= new
            new = {parent for each in new for parent in self[each].parents} - found
        return found
