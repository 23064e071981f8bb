"""The entity types that tables can be grounded in: the built-in ones, or an ontology's classes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from pathlib import Path

import networkx as nx
import yaml

from ...errors import SemcatError
from ..matching.terms import Ontology, Term
from ..text import header_text, split_case
from .model import EntityType, type_path
from .names import spelling

BUILTIN_FOLDER = Path(__file__).with_name("builtin")
MOST_CLASSES = 20_000
RECORD = "type:record"
_MOST_PROPERTIES = 30
# Definitions are encoded on every run, so only a small ontology's are used.
_MOST_DEFINED = 300


@dataclass(frozen=True)
class Concept:
    """An entity type, and the features by which its tables are recognised. See docs/taxonomy.md.

    `key` is that of the type which its tables are given. Several concepts may share one.
    """

    key: str
    names: tuple[str, ...]
    kinds: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    values: str = ""
    description: str = ""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Types by key, parents first. The first `builtin` concepts ship with semcat."""

    types: Mapping[str, EntityType]
    concepts: tuple[Concept, ...]
    builtin: int

    @cached_property
    def paths(self) -> dict[str, tuple[str, ...]]:
        """Each type's keys from its top type down to itself."""
        return {key: type_path(self.types, key) for key in self.types}


@cache
def builtin_vocabulary() -> Vocabulary:
    types, concepts = {}, []
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    for path in sorted(BUILTIN_FOLDER.glob("*.yaml")):
        for name, entry in yaml.load(path.read_bytes(), loader).items():
            key, description = builtin_key(name), entry["description"]
            parents = [builtin_key(parent) for parent in _items(entry, "parents")]
            parent = parents[0] if parents else None
            types[key] = EntityType(
                key, name, parent, description, entry.get("iri"), tuple(parents[1:])
            )
            concepts.append(
                Concept(
                    key,
                    (name.lower(), *_items(entry, "aliases")),
                    _items(entry, "kinds"),
                    _items(entry, "attributes"),
                    _items(entry, "examples", "; "),
                    entry.get("values", ""),
                    description,
                )
            )
    return Vocabulary(types, tuple(concepts), len(concepts))


def builtin_key(name: str) -> str:
    """A discovered type shares its key with a built-in one of that name, should one be added."""
    return f"type:{name.lower()}"


def ontology_vocabulary(ontology: Ontology) -> Vocabulary:
    """An ontology's classes as types.

    A label alone is a poor picture of a table. So each built-in concept lends its features to the
    class with its IRI or name, or else to the class of its nearest ancestor. The rest stay, as
    kinds of Record: an invoice is better there than forced into the nearest class.
    """
    classes = {term.iri: term for term in ontology.terms if term.kind != "property"}
    if not 0 < len(classes) <= MOST_CLASSES:
        raise SemcatError(
            f"A vocabulary needs 1 to {MOST_CLASSES:,} classes or concepts, and this ontology has "
            f"{len(classes):,}. Choose another, or load the branch that describes your tables."
        )
    builtin = builtin_vocabulary()
    graph = _class_graph(classes)
    equivalent = _equivalents(builtin, classes, graph)
    types = _class_types(classes, graph, builtin, equivalent)
    own = sorted(types.keys() - equivalent.values())
    types[RECORD] = builtin.types[RECORD]
    concepts = []
    for concept in builtin.concepts:
        found = [equivalent[key] for key in builtin.paths[concept.key] if key in equivalent]
        if found:
            concepts.append(replace(concept, key=found[-1]))
        else:
            name = builtin.types[concept.key].name
            types.setdefault(concept.key, EntityType(concept.key, name, RECORD))
            concepts.append(concept)
    properties = defaultdict(list)
    for term in ontology.terms:
        for domain in term.domains:
            properties[domain].append(header_text(term.label))
    for term in (classes[iri] for iri in own):
        concepts.append(
            Concept(
                term.iri,
                tuple(map(header_text, (term.label, *term.synonyms[:3]))),
                attributes=tuple(properties[term.iri][:_MOST_PROPERTIES]),
                description=term.definition[:200] if len(classes) <= _MOST_DEFINED else "",
            )
        )
    return Vocabulary(types, tuple(concepts), builtin.builtin)


def _items(entry: Mapping[str, str], field: str, separator: str = ", ") -> tuple[str, ...]:
    return tuple(entry[field].split(separator)) if field in entry else ()


def _equivalents(
    builtin: Vocabulary, classes: Mapping[str, Term], graph: nx.DiGraph
) -> dict[str, str]:
    """The class that means the same as each built-in type, where there is one."""
    named: dict[str, str] = {}
    for iri, term in classes.items():
        named.setdefault(spelling(header_text(term.label)), iri)
    for iri, term in classes.items():
        for synonym in term.synonyms:
            named.setdefault(spelling(header_text(synonym)), iri)
    named.pop("", None)
    equivalent: dict[str, str] = {}
    for concept in builtin.concepts:
        iri = builtin.types[concept.key].iri or ""
        same = [iri, iri.replace("https:", "http:"), named.get(spelling(concept.names[0]))]
        # An alias is less sure: schema.org's Researcher is an audience, not a person.
        top = equivalent.get(builtin.paths[concept.key][0])
        for alias in concept.names[1:]:
            if (found := named.get(spelling(alias))) and (
                not top or nx.has_path(graph, top, found)
            ):
                same.append(found)
        if found := next((each for each in same if each in classes), None):
            equivalent[concept.key] = found
    return equivalent


def _class_graph(classes: Mapping[str, Term]) -> nx.DiGraph:
    """A DAG from each class to its children. A cycle's first IRI loses its parents in the cycle."""
    graph = nx.DiGraph({iri: term.parents for iri, term in classes.items()}).reverse()
    graph.remove_nodes_from(set(graph) - classes.keys())
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    while cycles := [part for part in nx.strongly_connected_components(graph) if len(part) > 1]:
        for cycle in cycles:
            graph.remove_edges_from(product(cycle, [min(cycle)]))
    return graph


def _class_types(
    classes: Mapping[str, Term],
    graph: nx.DiGraph,
    builtin: Vocabulary,
    equivalent: Mapping[str, str],
) -> dict[str, EntityType]:
    """Parents first, and without roots that say nothing, such as Thing and Agent."""
    tops = {iri for key, iri in equivalent.items() if not builtin.types[key].parent}
    roots = [iri for iri, parents in graph.in_degree if not parents]
    only = roots if len(roots) == 1 and len(graph[roots[0]]) > 1 else []
    broad = [iri for iri in roots if len(tops.intersection(graph[iri])) > 1]
    skipped = {*only, *broad} - set(equivalent.values())

    # Of several parents, the primary one leads to the top type that semcat itself would choose.
    preferred = {iri: equivalent.get(builtin.paths[key][0]) for key, iri in equivalent.items()}
    wanted = {each: top for iri, top in preferred.items() for each in nx.ancestors(graph, iri)}
    wanted |= preferred
    types: dict[str, EntityType] = {}
    top_of: dict[str, str] = {}
    for iri in nx.lexicographical_topological_sort(graph):
        if iri not in skipped:
            term = classes[iri]
            parents = [parent for parent in term.parents if parent in types]
            parents.sort(key=lambda parent: top_of[parent] != wanted.get(iri))
            top_of[iri] = top_of[parents[0]] if parents else iri
            primary = parents[0] if parents else None
            name = " ".join(w[0].upper() + w[1:] for w in split_case(term.label).split())
            types[iri] = EntityType(
                iri, name or iri, primary, term.definition, iri, tuple(parents[1:])
            )
    return types
