"""EmTT as its paper describes it, in a process of its own: the baseline for scan time and quality.

Whole columns go through sentence-transformers as sentences, and scikit-learn clusters them with a
silhouette sweep. It shares no code with semcat. It is handed the labelled subject columns, which
semcat has to find for itself, and its results stay in memory, where semcat writes a database.

Usage: emtt_baseline.py SET_FOLDER. Prints JSON: each table's path of types, top type first.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import pairwise_distances, silhouette_score

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DELTA = 0.15
MOST_TOP_TYPES = 12
SWEEP_STEPS = 12


def sentences(path):
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    return [
        f"<s> <header>{name}</header> {' '.join(dict.fromkeys(row[i] for row in rows))}"
        for i, name in enumerate(header)
    ]


def sweep(points, counts, **options):
    """Each count's silhouette and labels."""
    metric = options.get("metric", "euclidean")
    cuts = [AgglomerativeClustering(k, **options).fit_predict(points) for k in counts]
    return [(silhouette_score(points, labels, metric=metric), labels) for labels in cuts]


def spread(size):
    return np.unique(np.linspace(2, max(2, size // 2), SWEEP_STEPS).astype(int))


def best(cuts):
    return max(cuts, key=lambda cut: cut[0])


def subtypes(tables):
    """For the tables of one top type (their column vectors), each one's chain of subtypes."""
    chains = [[] for _ in tables]
    if len(tables) < 3:
        return chains
    columns = np.vstack(tables)
    attributes = best(sweep(columns, spread(len(columns))))[1]
    has = np.zeros((len(tables), attributes.max() + 1), dtype=bool)
    has[np.repeat(np.arange(len(tables)), [len(table) for table in tables]), attributes] = True
    distances = pairwise_distances(has, metric="jaccard")
    cuts = sweep(distances, spread(len(tables)), metric="precomputed", linkage="average")
    for score, labels in cuts:
        if score > best(cuts)[0] - DELTA:
            for label in np.unique(labels):
                members = np.flatnonzero(labels == label)
                name = f"{members[0]}x{len(members)}"
                for member in members if len(members) > 1 else ():
                    if name not in chains[member]:
                        chains[member].append(name)
    return chains


def main(folder):
    with (folder / "tables.csv").open(encoding="utf-8") as file:
        subjects = {row["table"]: int(row["subject_column"] or 0) for row in csv.DictReader(file)}
    texts = [sentences(folder / "tables" / f"{name}.csv") for name in subjects]
    model = SentenceTransformer(MODEL, device="cpu")
    vectors = model.encode([text for table in texts for text in table])
    tables = np.split(vectors, np.cumsum([len(table) for table in texts])[:-1])
    points = np.array([table[i] for table, i in zip(tables, subjects.values(), strict=True)])
    tops = best(sweep(points, range(2, MOST_TOP_TYPES + 1)))[1]
    names, paths = list(subjects), {}
    for top in np.unique(tops):
        members = np.flatnonzero(tops == top)
        for member, chain in zip(members, subtypes([tables[i] for i in members]), strict=True):
            paths[names[member]] = [str(top), *(f"{top}/{name}" for name in chain)]
    json.dump(paths, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
