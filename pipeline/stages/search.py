"""The stage that keeps the words that search looks through."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, search
from ...catalog.store.bulk import Ids
from ...catalog.store.search import Entry
from ...inference.column_types.vocabulary import builtin_types
from ...inference.privacy.categories import CATEGORIES
from ...inference.search import RELATED_WORDS, Text, Word, identify
from ...inference.taxonomy.vocabulary import builtin_vocabulary
from .refresh import Refresh

# What a word counts for, beside 1 for a word of the thing's own name.
_TYPE, _SYNONYM, _COMMENT, _BROADER = 0.9, 0.75, 0.7, 0.5
_SENSITIVE = {"personal": "personal sensitive pii", "secret": "secret sensitive"}

Phrases = tuple[tuple[str | None, float], ...]


def index_words(connection: Connection, refresh: Refresh) -> None:
    table_ids = refresh.table_ids
    search.load_related_words(connection, RELATED_WORDS)
    search.forget(connection, table_ids)
    _add(connection, [*_tables(connection, table_ids), *_columns(connection, table_ids)])
    if refresh.recompute:
        search.sweep(connection)


def index_terms(connection: Connection, ontology: str) -> None:
    """After an ontology was added, replaced or removed."""
    search.load_related_words(connection, RELATED_WORDS)
    search.forget_terms(connection, ontology)
    found = []
    for term in search.terms(connection, ontology):
        phrases = (*((synonym, _TYPE) for synonym in term.synonyms), (term.definition, _BROADER))
        entry = Entry(term_iri=term.iri, name=term.label, detail=ontology)
        found.append((Text("term", term.label, phrases), entry))
    _add(connection, found)
    search.sweep(connection)


def _add(connection: Connection, found: Iterable[tuple[Text, Entry]]) -> None:
    texts: dict[int, tuple[str, list[Word]]] = {}

    @cache
    def id_of(text: Text) -> int:
        words = text.words
        texts[text_id := identify(text.kind, words)] = (text.kind, words)
        return text_id

    search.add(connection, [(text.kind, id_of(text), entry) for text, entry in found], texts)


def _tables(connection: Connection, table_ids: Ids) -> Iterator[tuple[Text, Entry]]:
    """The entity types, and tables, which are also known by their types' names."""
    synonyms = {concept.key: " ".join(concept.names) for concept in builtin_vocabulary().concepts}
    inherited: dict[int | None, Phrases] = {None: ()}
    for y in bulk.select(connection, schema.entity_types, in_use=True):
        others = ((synonyms.get(y.key), _SYNONYM), (y.path, _BROADER))
        inherited[y.type_id] = ((y.name, _TYPE), *others)
        entry = Entry(type_id=y.type_id, term_iri=y.iri, name=y.name, detail=y.path)
        yield Text("entity type", y.name, (*others, (y.description, _BROADER))), entry
    for t in search.tables(connection, table_ids):
        own = ((t.comment, _COMMENT), (t.schema_name, _BROADER), (t.source, _BROADER))
        yield Text("table", t.table_name, own + inherited[t.type_id]), Entry(t.table_id)


def _columns(connection: Connection, table_ids: Ids) -> Iterator[tuple[Text, Entry]]:
    """The semantic types in use, and columns, which are also known by their types' names."""
    headers = {kind.name: kind.headers for kind in builtin_types()}
    inherited: dict[str | None, Phrases] = {}
    for y in search.column_types(connection):
        synonyms = _whole(headers.get(y.name, ()))
        others = ((synonyms, _SYNONYM), (y.parent, _BROADER))
        inherited[y.name] = ((y.name, _TYPE), *others)
        if y.is_used:
            text = Text("column type", y.name, (*others, (y.description, _BROADER)))
            yield text, Entry(name=y.name, detail=y.description)
    for c in search.columns(connection, table_ids):
        sensitive = _sensitive(c.sensitivity, tuple(c.categories), c.special_category)
        phrases = ((c.comment, _COMMENT), *sensitive, *inherited.get(c.semantic_type, ()))
        yield Text("column", c.column_name, phrases), Entry(c.table_id, c.column_id)


@cache
def _sensitive(sensitivity: str, categories: tuple[str, ...], is_special: bool) -> Phrases:
    """A flagged column is known by its categories and those above them, also as "health data"."""
    if sensitivity not in _SENSITIVE:
        return ()
    words = _SENSITIVE[sensitivity].split() + ["special category"] * bool(is_special)
    for name in filter(CATEGORIES.get, categories):
        words += re.split(r"\.|_and_", CATEGORIES[name].key)[1:]
        words += re.split(" or | and ", CATEGORIES[name].title.lower())
    kinds = (f"{word} {kind}" for word in words for kind in ("data", "information"))
    return (_whole(words), _SYNONYM), (_whole(dict.fromkeys(kinds)), _TYPE)


def _whole(phrases: Iterable[str]) -> str:
    """Each run together, so that it matches a query that has all its words, side by side."""
    return " ".join(filter(str.isalpha, (re.sub("[ _]", "", phrase) for phrase in phrases)))
