"""Ontologies, and queries with their right terms, for the scripts that fit and score matching."""

import hashlib
import json
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from benchmarks.column_types_data import data_type, read_table, records
from semcat.inference.column_types.classifier import classify
from semcat.inference.encoders.text import default_encoder
from semcat.inference.matching.queries import Query, column_queries
from semcat.inference.matching.retrieval import TermIndex, encode_terms
from semcat.inference.matching.terms import Ontology, Term
from semcat.inference.matching.words import name_text
from semcat.inference.samples import ColumnSample, TableSample
from semcat.ingest.ontologies import read_ontology

WRITTEN = Path(__file__).parents[1] / "models" / "terms"
# Labelled on systems whose licences allow no fit.
GLOSSARIES_TO_TEST = ("clinic", "group_wide", "learning", "monitoring", "surveillance", "web_shop")


@dataclass(frozen=True)
class Task:
    """`right` has the IRIs that are right for each query: none, where no term fits."""

    name: str
    ontology: Ontology
    queries: list
    right: list

    def index(self, learned=()):
        encoder = default_encoder()
        return TermIndex(
            self.ontology, encode_terms(self.ontology.terms, encoder), encoder, learned
        )

    def bare(self):
        """With headers alone. Those whose term depends on their table are left out."""
        answers = defaultdict(set)
        for query, right in zip(self.queries, self.right, strict=True):
            answers[query.header].add(frozenset(right))
        kept = {header: own.pop() for header, own in answers.items() if len(own) == 1}
        return replace(self, queries=list(map(Query, kept)), right=list(kept.values()))


def ontology_of(terms):
    """Links to terms that are not among these are dropped."""
    iris = {term.iri for term in terms}
    linked = (
        replace(
            term,
            parents=tuple(iri for iri in term.parents if iri in iris),
            relations=tuple(link for link in term.relations if link[1] in iris),
        )
        for term in terms
    )
    return Ontology(tuple(sorted(linked, key=lambda term: term.iri)))


def published(folder, split=None, ask=lambda row: Query(row["header"])):
    """One of the sets in matching/."""
    right, values = defaultdict(set), defaultdict(list)
    for row in records(folder / "gold.csv"):
        right[row["query_id"]].add(row["term_iri"])
    for path in folder.glob("term_values.csv"):
        for row in records(path):
            values[row["term_iri"]].append(row["value"])
    terms = read_ontology(next(folder.glob("ontology.*"))).terms
    terms = [replace(t, examples=tuple(sorted(values[t.iri])) or t.examples) for t in terms]
    rows = [row for row in records(folder / "queries.csv") if split in (None, row.get("split"))]
    answers = [right[row["query_id"]] for row in rows]
    return Task(folder.name, ontology_of(terms), list(map(ask, rows)), answers)


def with_values(row):
    return Query(row["header"], row["table"], cells=(*json.loads(row["sample_values"]),))


def hidden_synonyms(name, ontology, most=2000, seed=0):
    """One synonym of each of some terms is taken out of the ontology, and used as a header."""
    chance, hidden = random.Random(seed), {}
    for term in chance.sample(ontology.terms, len(ontology.terms)):
        names = [name for name in term.synonyms if name_text(name) != name_text(term.label)]
        if names and len(hidden) < most:
            hidden[term.iri] = chance.choice(names)

    def shown(term):
        gone = name_text(hidden.get(term.iri, ""))
        return replace(term, synonyms=tuple(n for n in term.synonyms if name_text(n) != gone))

    ontology = Ontology(tuple(map(shown, ontology.terms)))
    return Task(name, ontology, list(map(Query, hidden.values())), [{iri} for iri in hidden])


def glossaries(data, to_test):
    """Each with the columns that are labelled against it, typed as a scan would type them."""
    for path in sorted((WRITTEN / "glossaries").glob("*.txt")):
        if (path.stem in GLOSSARIES_TO_TEST) == to_test:
            terms, written = _read_glossary(path)
            tables, labels = zip(*written, *_labelled(data, path.stem), strict=True)
            with_cells = any(term.examples for term in terms)
            queries = [
                query
                for table, typings in zip(tables, classify(tables), strict=True)
                for query in column_queries(table, [t.semantic_type for t in typings], with_cells)
            ]
            pairs = zip(queries, (own for table in labels for own in table), strict=True)
            sure = [(query, set(own)) for query, own in pairs if own != ["?"]]
            yield Task(path.stem, ontology_of(terms), *map(list, zip(*sure, strict=True)))


@cache
def descriptions(data):
    """By system, table and column."""
    rows = records(data / "questions/descriptions/descriptions.csv")
    return {(r["system"], r["table"], r["column"]): r["description"] for r in rows if r["column"]}


def _read_glossary(path):
    """models/terms/labelling.md gives the form."""
    terms, tables, above = [], [], {}
    for line in path.read_text("utf-8").splitlines():
        if line[0] == ">":
            name, _, rest = line[2:].partition(": ")
            columns, labels = [], []
            for column, _, cells in (part.partition("~") for part in rest.split("; ")):
                header, _, right = column.partition("=")
                columns.append(ColumnSample(header, _items(cells, "^")))
                labels.append(list(map(_iri, _items(right, "|"))))
            tables.append((TableSample(name, tuple(columns)), labels))
            continue
        label, definition, synonyms, examples, *_ = map(str.strip, f"{line}|||".split("|"))
        depth, label = {"#": 0, " ": 2}.get(line[0], 1), label.removeprefix("# ")
        above[depth] = iri = _iri(label if depth else f"{label} section")
        parents = (above[depth - 1],) if depth - 1 in above else ()
        lists = {"synonyms": _items(synonyms, ";"), "examples": _items(examples, ";")}
        terms.append(Term(iri, label, "concept", definition, parents=parents, **lists))
    return terms, tables


def _labelled(data, glossary):
    for line in (WRITTEN / "labels.txt").read_text("utf-8").splitlines():
        name, key, *rest = line.split()
        if name == glossary:
            system, table = _tables(data)[key]
            path = data / "databases/keyed" / system / "tables" / f"{table.name}.csv"
            cells = {c.name: c.values for c in read_table(path).columns} if path.exists() else {}
            columns = tuple(replace(c, values=cells.get(c.name, ())) for c in table.columns)
            labels = dict(item.split("=") for item in rest)
            own = (labels.get(_hash(f"{system}/{table.name}/{c.name}", 6), "") for c in columns)
            yield replace(table, columns=columns), [list(_items(terms, "|")) for terms in own]


@cache
def _tables(data):
    """By their hashes, each with its system."""
    rows = records(data / "questions/descriptions/descriptions.csv")
    for name in ("labels", "unlabelled"):
        rows += records(data / f"privacy/schemas/{name}.csv")
    for path in sorted(data.glob("databases/keyed/*/columns.csv")):
        rows += [row | {"system": path.parent.name} for row in records(path)]
    tables = defaultdict(dict)
    for row in filter(lambda row: row["column"], rows):
        kind = data_type(row.get("declared_type", ""))
        column = ColumnSample(row["column"], data_type=kind, comment=row.get("description"))
        tables[row["system"], row["table"]].setdefault(column.name, column)
    return {
        _hash(f"{system}/{name}", 12): (system, TableSample(name, tuple(columns.values())))
        for (system, name), columns in tables.items()
    }


def _items(text, separator):
    return tuple(filter(None, map(str.strip, text.split(separator))))


def _iri(label):
    return label.lower().replace(" ", "_")


def _hash(text, length):
    return hashlib.sha256(text.encode()).hexdigest()[:length]
