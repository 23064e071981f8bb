"""EmTT over each of the paper's column encoders, and the default taxonomy under other models.

Everything runs as `semcat train` and `semcat reindex` would, on a new catalog. With --models, each
model also retrieves ontology terms by their labels alone.

Usage: training.py DATA_FOLDER [--set t2dv2] [--train KIND:STEPS:BATCH ...] [--models NAME ...]
"""

import argparse
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from column_types_data import records
from scan import PATHS, scores

from semcat.catalog.session import open_catalog
from semcat.inference.encoders import DEFAULT_MODEL
from semcat.inference.encoders.registry import text_encoder
from semcat.inference.text import header_text
from semcat.ingest.ontologies import read_ontology
from semcat.pipeline.reindex import reindex
from semcat.pipeline.scan import scan
from semcat.pipeline.training import train

MEASURES = ("top_types", "types", "levels", "rand_index", "ari", "purity", "leaf_ari", "tcs")
HEADER_SETS = ("gdc_magneto", "oeo_oep_headers")


@contextmanager
def scanned(tables):
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMCAT_HOME"] = home
        with open_catalog() as connection:
            scan(connection, [str(tables)], "tables")
            yield connection


def timed(job, *arguments, **options):
    start = time.process_time()
    job(*arguments, **options)
    return round(time.process_time() - start)


def quality(connection, folder):
    paths = {name: path.split(" > ") if path else [] for name, path in connection.execute(PATHS)}
    found = scores(folder, paths)
    return [found[name] for name in MEASURES]


def row(*cells):
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def heading(*names):
    row(*names)
    row(*["---"] * len(names))


def reciprocal_rank(folder, text):
    terms = read_ontology(next(folder.glob("ontology.*"))).terms
    queries, gold = records(folder / "queries.csv"), records(folder / "gold.csv")
    headers = text.encode([header_text(query["header"]) for query in queries])
    cosines = headers @ text.encode([header_text(term.label) for term in terms]).T
    ranks = []
    for query, order in zip(queries, np.argsort(-cosines), strict=True):
        right = {pair["term_iri"] for pair in gold if pair["query_id"] == query["query_id"]}
        ranks.append(next((1 / n for n, i in enumerate(order, 1) if terms[i].iri in right), 0))
    return float(np.mean(ranks))


def compare_encoders(connection, folder, runs):
    heading("method", *MEASURES, "train, CPU s", "reindex, CPU s")
    row("grounded", *quality(connection, folder), "", "")
    for kind, *sizes in (run.split(":") for run in ("fast", "sbert", *runs)):
        options = dict(zip(("steps", "batch_size"), map(int, sizes), strict=False))
        training = "" if kind in ("fast", "sbert") else timed(train, connection, kind, **options)
        seconds = timed(reindex, connection, encoder=kind, choices={"taxonomy": "emtt"})
        row(f"emtt, {kind}", *quality(connection, folder), training, seconds)


def compare_models(connection, folder, models):
    heading("model", *MEASURES, *(f"MRR, {name}" for name in HEADER_SETS), "reindex, CPU s")
    for model in (DEFAULT_MODEL, *models):
        seconds = timed(reindex, connection, model) if model != DEFAULT_MODEL else ""
        sets = [folder.parents[1] / "matching" / name for name in HEADER_SETS]
        ranks = [reciprocal_rank(headers, text_encoder(model)) for headers in sets]
        row(model, *quality(connection, folder), *ranks, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="t2dv2")
    parser.add_argument("--train", nargs="*", default=("swav", "starmie", "deepjoin", "unicorn"))
    parser.add_argument("--models", nargs="+")
    options = parser.parse_args()
    folder = options.data / "taxonomy" / options.set
    with scanned(folder / "tables") as connection:
        if options.models:
            compare_models(connection, folder, options.models)
        else:
            compare_encoders(connection, folder, options.train)
