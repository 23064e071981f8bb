"""Column types and clusters beside baselines.

python -m benchmarks.column_types DATA_FOLDER [--datahub PYTHON] [--every N] [--only SET]
"""

import argparse
import json
import subprocess
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from benchmarks import column_types_labels
from benchmarks.column_types_data import read_socrata, read_table, records
from semcat.inference.column_types.classifier import classify
from semcat.inference.column_types.clusters import cluster_columns
from semcat.inference.column_types.metrics import cluster_f1, f1_scores
from semcat.inference.column_types.spreading import EmbeddedColumns, spread_types
from semcat.inference.column_types.vocabulary import builtin_types, lineage
from semcat.inference.encoders.columns import FastEncoder
from semcat.inference.encoders.text import default_encoder

PARENTS = {kind.name: kind.parent for kind in builtin_types()}
PERSONAL = {"email", "phone_number", "person_name"}
# A model-made mapping of the SOTAB labels that mean one of semcat's types.
SOTAB = {
    "email": "email", "telephone": "phone_number", "faxNumber": "phone_number", "URL": "url",
    "Photograph": "url", "Person/name": "person_name", "streetAddress": "street_address",
    "addressLocality": "city", "addressRegion": "state", "postalCode": "postal_code",
    "Country": "country", "currency": "currency_code", "Language": "language",
    "GenderType": "gender", "Date": "date", "DateTime": "timestamp", "Duration": "duration",
    "Boolean": "flag", "weight": "weight", "Mass": "weight", "Distance": "length",
    "Energy": "energy", "Organization": "organization_name",
}  # fmt: skip


def show(name, scores):
    print(
        f"  {name:<52}",
        "  ".join(f"{key} {value:.3f}" for key, value in scores.items()),
        flush=True,
    )


def among(name, names):
    """A finer type counts as its ancestor."""
    return name and next((kind for kind in lineage(name, PARENTS) if kind in names), None)


def socrata(data, options):
    tables, labels, names = read_socrata(data / "columns/socrata", "test")
    keys = [(name, index) for name, table in tables.items() for index in range(len(table.columns))]
    truth = [names.get(labels.get(key)) for key in keys]
    scored = [row for row, key in enumerate(keys) if key in labels and truth[row] != "-"]
    design = set(names.values()) - {"-"}

    def report(method, guesses):
        named = [among(guesses[row], design) for row in scored]
        show(f"{method}: named types", f1_scores([truth[row] for row in scored], named))
        wanted, found = ([among(name, PERSONAL) for name in side] for side in (truth, guesses))
        show(f"{method}: email, phone, names, all columns", f1_scores(wanted, found))

    print(
        f"socrata, test split: {len(keys):,} columns, {len(scored)} of them scored for named types"
    )
    start = time.process_time()
    typings = [typing for table in classify(list(tables.values())) for typing in table]
    FastEncoder(default_encoder()).encode(list(tables.values()))
    speed = len(keys) / (time.process_time() - start)
    report("semcat", [typing.semantic_type for typing in typings])
    blind = [
        replace(t, columns=tuple(replace(c, name="") for c in t.columns)) for t in tables.values()
    ]
    unheaded = [typing for table in classify(blind) for typing in table]
    report("no headers", [typing.semantic_type for typing in unheaded])
    calibration(
        [
            (t[row].confidence, among(t[row].semantic_type, design), truth[row])
            for t in (typings, unheaded)
            for row in scored
        ]
    )
    print(
        f"  semcat: {speed:,.0f} columns a CPU second, typed and embedded, model loading included"
    )
    if options.datahub:
        chosen = set(list(tables)[:: options.every])
        rows = [row for row, (name, _) in enumerate(keys) if name in chosen]
        columns = [tables[keys[row][0]].columns[keys[row][1]] for row in rows]
        output = subprocess.run(
            [options.datahub, Path(__file__).with_name("column_types_datahub.py")],
            input=json.dumps([[column.name, column.present] for column in columns]),
            text=True,
            stdout=subprocess.PIPE,
            check=True,
        )
        theirs = json.loads(output.stdout)
        wanted = [among(truth[row], PERSONAL) for row in rows]
        print(f"{len(chosen)} tables: {len(rows)} columns, {sum(map(bool, wanted))} personal ones")
        ours = [typings[row].semantic_type for row in rows]
        for method, guesses in (("semcat", ours), ("DataHub", theirs["types"])):
            found = [among(name, PERSONAL) for name in guesses]
            show(f"{method}: email, phone, names, all columns", f1_scores(wanted, found))
        print(f"  DataHub: {len(rows) / theirs['seconds']:,.1f} columns a CPU second, once loaded")


def calibration(answers):
    """How often answers are right, and how far that is from their confidence, over ten bands."""
    bands = defaultdict(list)
    for confidence, guess, label in answers:
        if guess:
            bands[min(9, int(confidence * 10))].append((confidence, guess == label))
    stated, right = np.transpose([pair for band in bands.values() for pair in band])
    error = sum(abs(np.subtract(*np.sum(band, axis=0))) for band in bands.values()) / len(right)
    scores = {"confidence": stated.mean(), "right": right.mean(), "error": error}
    show(f"calibration: {len(right):,} answers", scores)


def unseen(data, _):
    """An answer counts toward F1 if it is the label, and as true if it is that or above it."""
    tables = [each for each in column_types_labels.to_test(data) if any(each.labels)]
    answers = [
        (each.corpus, None if label == column_types_labels.NO_TYPE else label, typing)
        for each, typings in zip(tables, classify([each.table for each in tables]), strict=True)
        for label, typing in zip(each.labels, typings, strict=True)
        if label
    ]
    for corpora in (["keyed"], ["socrata"], ["keyed", "socrata"]):
        pairs = [(label, t.semantic_type) for corpus, label, t in answers if corpus in corpora]
        name = f"{' and '.join(corpora)}: named types, {len(pairs)} columns"
        show(name, f1_scores(*zip(*pairs, strict=True)))
    calibration(
        [(t.confidence, t.semantic_type, among(y, [t.semantic_type])) for _, y, t in answers]
    )


def labelled(folder):
    """Each labelled column's label, typing, embedding and baseline embedding."""
    rows = records(folder / "columns.csv")
    tables = {row["table"]: read_table(folder / "tables" / f"{row['table']}.csv") for row in rows}
    keys = [(name, index) for name, table in tables.items() for index in range(len(table.columns))]
    places = {key: place for place, key in enumerate(keys)}
    chosen = [places[row["table"], int(row["column_index"])] for row in rows]
    typings = [typing for table in classify(list(tables.values())) for typing in table]
    columns = [column for table in tables.values() for column in table.columns]
    sentences = [", ".join(c[:32] for c in columns[place].distinct[:8])[:140] for place in chosen]
    return (
        [row["type"] for row in rows],
        [typings[place] for place in chosen],
        FastEncoder(default_encoder()).encode(list(tables.values()))[chosen],
        default_encoder().encode(sentences),
    )


def clusters_and_decisions(labels, typings, embeddings, sentences):
    k, types = len(set(labels)), [typing.semantic_type for typing in typings]
    show(
        f"MiniLM and k-means, k = {k}",
        cluster_f1(labels, KMeans(k, random_state=0).fit_predict(sentences)),
    )
    variants = {
        "semcat": {},
        "semcat, no hierarchical distance": {"hierarchy_weight": 0},
        "semcat, agglomerative": {"method": "agglomerative"},
        "semcat, DBSCAN": {"method": "dbscan"},
        "semcat, elbow": {"k": None},
    }
    for name, options in variants.items():
        found = cluster_columns(embeddings, [""] * len(labels), types, **{"k": k} | options)
        show(f"{name}, k = {len(found.labels)}", cluster_f1(labels, found.members))
    labels, results, answers = np.array(labels), [], []
    columns = EmbeddedColumns(embeddings, embeddings[:, :0], types, [t.confidence for t in typings])
    for seed in range(3):
        random = np.random.default_rng(seed)
        decided = np.concatenate(
            [random.permutation(np.flatnonzero(labels == name))[:5] for name in np.unique(labels)]
        )
        rest = np.setdiff1d(np.arange(len(labels)), decided)
        spread = spread_types(columns, {int(row): str(labels[row]) for row in decided}, [], PARENTS)
        probe = LogisticRegression(C=10).fit(sentences[decided], labels[decided])
        surest = rest[np.argsort(-probe.predict_proba(sentences[rest]).max(axis=1))[: len(spread)]]
        ours = np.mean([s.semantic_type == labels[row] for row, s in spread.items()])
        results.append(
            [len(spread) / len(rest), probe.score(sentences[surest], labels[surest]), ours]
        )
        answers += [(s.confidence, s.semantic_type, labels[row]) for row, s in spread.items()]
    share, baseline, ours = np.mean(results, axis=0)
    show("five decisions a type: MiniLM, logistic regression", {"share": share, "right": baseline})
    show("five decisions a type: semcat", {"share": share, "right": ours})
    calibration(answers)


def viznet(data, _):
    print("viznet, values only")
    labels, typings, embeddings, sentences = labelled(data / "columns/viznet")
    for name, rows in (("even", slice(0, None, 2)), ("odd", slice(1, None, 2))):
        types = [typing.semantic_type for typing in typings[rows]]
        found = cluster_columns(embeddings[rows], [""] * len(types), types, len(set(labels)))
        show(f"semcat, {name} columns alone", cluster_f1(labels[rows], found.members))
    clusters_and_decisions(labels, typings, embeddings, sentences)


def sotab(data, _):
    print("sotab, values only")
    labels, typings, *vectors = labelled(data / "columns/sotab")
    pairs = [
        (SOTAB[label], t.semantic_type)
        for label, t in zip(labels, typings, strict=True)
        if label in SOTAB
    ]
    guesses = [among(guess, set(SOTAB.values())) for _, guess in pairs]
    show(
        f"semcat: named types, {len(pairs)} columns",
        f1_scores([name for name, _ in pairs], guesses),
    )
    confidences = [t.confidence for y, t in zip(labels, typings, strict=True) if y in SOTAB]
    calibration(zip(confidences, guesses, [name for name, _ in pairs], strict=True))
    clusters_and_decisions(labels, typings, *vectors)


if __name__ == "__main__":
    sets = {"unseen": unseen, "socrata": socrata, "viznet": viznet, "sotab": sotab}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--datahub", help="a Python that can run column_types_datahub.py")
    parser.add_argument("--every", type=int, default=16, help="DataHub is slow: 1 table in N")
    parser.add_argument("--only", choices=sets, action="append")
    arguments = parser.parse_args()
    for name in arguments.only or sets:
        sets[name](arguments.data, arguments)
