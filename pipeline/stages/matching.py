"""The stage that gives columns their ontology candidates. With no ontology, it loads nothing."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.store import bulk, embeddings, ontologies, settings, sources
from ...catalog.store.ontologies import StoredOntology
from ...catalog.store.runs import Run
from ...inference.encoders.text import TextEncoder
from ...inference.matching import DEFAULT_RERANKER
from ...inference.matching.queries import Query, column_queries
from ...inference.matching.ranking import Candidate, match
from ...inference.matching.rerankers import Reranker, load_reranker
from ...inference.matching.retrieval import TermIndex, encode_terms
from ...inference.matching.terms import Ontology, Pair, Term
from ...inference.vectors import Vectors, chunks
from ...ingest.source import names_only
from ..reporting import bar
from . import batches
from .batches import Batch

CANDIDATES = 10
_TERMS_PER_STEP = 4096


@dataclass(frozen=True)
class Matcher:
    """`given` are the pairs from files that its reranker was trained on."""

    index: TermIndex
    reranker: Reranker
    given: Sequence[Pair]

    def match(self, queries: Sequence[Query], top: int) -> Iterator[list[Candidate]]:
        return match(queries, self.index, self.reranker, top)


_loaded: dict[int, tuple[object, Matcher]] = {}
_loading = threading.Lock()


def match_columns(connection: Connection, batch: Batch) -> None:
    for stored in ontologies.known(connection):
        _store(connection, stored, load_matcher(connection, stored, batch.encoders.text), batch)


def match_all(connection: Connection, run: Run, device: str) -> None:
    """In the caller's transaction, after the model or the reranker has changed."""
    ontologies.hold_table_jobs(connection)
    load_reranker(chosen_reranker(connection))  # refuses one that cannot run
    encoder = batches.encoders(connection, device).text
    for stored in ontologies.known(connection):
        if stored.model != encoder.name:
            ontology = load_ontology(connection, stored.name)
            vectors = encode(ontology, encoder)
            ontologies.put_terms(
                connection, stored.ontology_id, encoder.name, ontology.terms, vectors
            )
        rematch(connection, run, ontologies.named(connection, stored.name), device)


def rematch(
    connection: Connection,
    run: Run,
    stored: StoredOntology,
    device: str,
    contents: tuple[Ontology, Vectors] | None = None,
) -> None:
    """Replaces every column's candidates in one ontology, in the caller's transaction."""
    bulk.delete(connection, schema.candidates, ontology_id=stored.ontology_id)
    if not (table_ids := sources.table_ids(connection)):
        return
    encoders = batches.encoders(connection, device)
    matcher = load_matcher(connection, stored, encoders.text, contents=contents)
    with bar(f"Matching to {stored.name}", len(table_ids)) as advance:
        for tables in batches.of_ids(connection, table_ids):
            sampled, errors = batches.read(connection, tables if matcher.index.reads_cells else [])
            read = {each.table.table_id for each in sampled}
            sampled += [names_only(table) for table in tables if table.table_id not in read]
            run.failures.extend(
                f"{table.path} was matched without its values: {errors[table.table_id]}"
                for table in tables
                if table.table_id in errors
            )
            _store(connection, stored, matcher, Batch(sampled, encoders))
            advance(len(tables))


def load_matcher(
    connection: Connection,
    stored: StoredOntology,
    encoder: TextEncoder,
    reranker: str | None = None,
    contents: tuple[Ontology, Vectors] | None = None,
) -> Matcher:
    """With the catalog's reranker unless one is named. `contents` saves reading the terms back."""
    reranker = reranker or chosen_reranker(connection)
    model_id = embeddings.latest_model(connection, model_kind(stored.name, reranker))
    key = (connection.info.dsn, stored, reranker, model_id, encoder)
    with _loading:
        if _loaded.get(stored.ontology_id, (None,))[0] != key:
            for gone in _loaded.keys() - {o.ontology_id for o in ontologies.known(connection)}:
                del _loaded[gone]
            _loaded.pop(stored.ontology_id, None)
            model = embeddings.model(connection, model_id) if model_id else None
            rerank = load_reranker(reranker, model.weights if model else None)
            pairs, given = (
                [(header, iri) for header, iri in model.settings[name]] if model else []
                for name in ("pairs", "given")
            )
            ontology, vectors = contents or (
                load_ontology(connection, stored.name),
                ontologies.vectors(connection, stored.ontology_id),
            )
            index = TermIndex(ontology, vectors, encoder, pairs)
            _loaded[stored.ontology_id] = key, Matcher(index, rerank, given)
        return _loaded[stored.ontology_id][1]


def chosen_reranker(connection: Connection) -> str:
    return settings.read(connection).get("reranker") or DEFAULT_RERANKER


def model_kind(ontology: str, reranker: str) -> str:
    return f"{reranker} reranker for {ontology}"


def load_ontology(connection: Connection, name: str) -> Ontology:
    stored = ontologies.named(connection, name)
    rows = ontologies.terms(connection, stored.ontology_id)
    return Ontology(tuple(Term(**row) for row in rows), stored.version)


def encode(ontology: Ontology, encoder: TextEncoder) -> Vectors:
    terms = ontology.terms
    vectors = np.empty((len(terms), 2, encoder.dimension), np.float32)
    with bar("Embedding terms", len(terms)) as advance:
        for step in chunks(len(terms), _TERMS_PER_STEP):
            vectors[step] = encode_terms(terms[step], encoder)
            advance(len(terms[step]))
    return vectors


def _store(connection: Connection, stored: StoredOntology, matcher: Matcher, batch: Batch) -> None:
    queries = [
        query
        for table, types in zip(batch.samples, batch.semantic_types(connection), strict=True)
        for query in column_queries(table, types, matcher.index.reads_cells)
    ]
    ids = batch.column_ids
    rows = [
        (column_id, rank, candidate.term.iri, candidate.score)
        for column_id, candidates in zip(ids, matcher.match(queries, CANDIDATES), strict=True)
        for rank, candidate in enumerate(candidates, 1)
    ]
    bulk.replace(connection, schema.candidates, rows, ontology_id=stored.ontology_id, column_id=ids)
