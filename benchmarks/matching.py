"""Ranks a whole ontology for each query, and scores what a user is shown.

Usage: python -m benchmarks.matching DATA_FOLDER [--paper | --synonyms ONTOLOGY...]
--paper scores the other rerankers on bioml_ncit_doid instead, and trains one on its train split.
--synonyms scores other ontologies instead, with some of their synonyms hidden and used as headers.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.matching_data import glossaries, hidden_synonyms, published, with_values
from semcat.inference.encoders.text import default_encoder
from semcat.inference.matching import GRAPH_RERANKERS
from semcat.inference.matching.metrics import ranking_metrics, reciprocal_rank
from semcat.inference.matching.queries import Query
from semcat.inference.matching.ranking import match
from semcat.inference.matching.rerankers import load_reranker
from semcat.inference.matching.terms import Ontology
from semcat.ingest.ontologies import read_ontology
from semcat.pipeline.stages.matching import CANDIDATES

SHIPPED = ("none", *GRAPH_RERANKERS)


def report(method, rankings, task):
    scores = ranking_metrics(list(map(reciprocal_rank, rankings, task.right)))
    figures = "  ".join(f"{name} {scores[name]:.3f}" for name in ("hit_at_1", "hit_at_5", "mrr"))
    print(f"{task.name}, {method}: {figures}", flush=True)


def baseline(task):
    """MiniLM on labels."""
    terms, encoder = task.ontology.terms, default_encoder()
    labels = encoder.encode([term.label.replace("_", " ") for term in terms])
    headers = encoder.encode([query.header.replace("_", " ") for query in task.queries])
    orders = (np.argsort(-(labels @ header), kind="stable")[:CANDIDATES] for header in headers)
    report("baseline", [[terms[at].iri for at in order] for order in orders], task)


def semcat(method, task, index, reranker):
    found = match(task.queries, index, reranker, CANDIDATES)
    report(method, [[candidate.term.iri for candidate in own] for own in found], task)


def compare(task, given="header"):
    index, terms = task.index(), task.ontology.terms
    pools = [{terms[at].iri for at in pool.terms} for pool in index.retrieve(task.queries)]
    recall = np.mean([bool(pool & right) for pool, right in zip(pools, task.right, strict=True)])
    print(f"{task.name}, {given}: {len(pools):,} queries, {len(terms):,} terms,", end=" ")
    print(f"recall {recall:.3f} in pools of {np.mean(list(map(len, pools))):.0f}")
    if given == "header":
        baseline(task)
    for name in SHIPPED:
        semcat(f"{given}, --reranker {name}", task, index, load_reranker(name))
    if len(task.queries) > 200:  # fewer cannot show what the edges add
        flat = Ontology(tuple(replace(term, parents=(), relations=()) for term in terms))
        unlinked = replace(task, ontology=flat).index()
        semcat(f"{given}, gat without edges", task, unlinked, load_reranker("gat"))


def first_shown(title, tasks, reranker):
    """Precision and recall of the first candidate, and how far its score is from the truth."""
    rows = []
    for task in tasks:
        found = match(task.queries, task.index(), load_reranker(reranker), 1)
        pairs = zip(found, task.right, strict=True)
        rows += [(term.iri in right, score) for own, right in pairs for term, score in own]
    right, scores = np.array(rows).T
    having = sum(bool(own) for task in tasks for own in task.right)
    error = np.abs(np.bincount((scores * 10).astype(int).clip(max=9), right - scores)).sum()
    print(
        f"{title}, --reranker {reranker}: {having} of {sum(len(t.right) for t in tasks):,} have a"
        f" term, {len(right)} shown, precision {right.mean():.3f} recall {right.sum() / having:.3f}"
        f" calibration error {error / len(right):.3f}"
    )


def paper(folder):
    from semcat.inference.training.reranker import train

    test, known = published(folder, "test"), published(folder, "train")
    semcat("--reranker mmr", test, test.index(), load_reranker("mmr"))
    pairs = [
        (q.header, iri) for q, own in zip(known.queries, known.right, strict=True) for iri in own
    ]
    if weights := train(test.index(), load_reranker("gat"), sorted(pairs), "gat").weights:
        semcat("gat, trained", test, test.index(pairs), load_reranker("gat", weights))
    semcat("--reranker cross-encoder", test, test.index(), load_reranker("cross-encoder"))


def every_set(data):
    tests, folder = list(glossaries(data, to_test=True)), data / "matching"
    for name in SHIPPED:
        first_shown("glossaries", tests, name)
    first_shown("glossaries, headers alone", [task.bare() for task in tests], "gat")
    for task in tests:
        first_shown(f"  {task.name}", [task], "gat")
    compare(published(folder / "gdc_magneto"))
    compare(published(folder / "gdc_magneto", ask=with_values), "values")
    tables = published(
        folder / "semtab24_r1_dbpedia", ask=lambda row: Query(row["header"], row["table_name"])
    )
    compare(published(folder / "semtab24_r1_dbpedia"))
    compare(tables, "table")
    dbpedia = read_ontology(data / "ontologies/dbpedia/dbpedia_2014.owl")
    compare(replace(tables, name="dbpedia_2014", ontology=dbpedia), "table")
    energy = folder / "oeo_oep_headers"
    compare(published(energy))
    compare(
        published(energy, ask=lambda r: Query(r["header"], comment=r["description"])), "comment"
    )
    compare(published(folder / "bioml_ncit_doid", "test"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--paper", action="store_true")
    parser.add_argument("--synonyms", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    for path in options.synonyms:
        compare(hidden_synonyms(path.name, read_ontology(path)))
    if options.paper:
        paper(options.data / "matching/bioml_ncit_doid")
    elif not options.synonyms:
        every_set(options.data)


if __name__ == "__main__":
    main()
