"""Whether two tables' columns share an attribute, on the labelled pairs of entities_pairs.yaml.

python benchmarks/entities_alignment.py [SET...]
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import yaml

from semcat.inference.column_types.classifier import classify
from semcat.inference.encoders.columns import FastEncoder
from semcat.inference.encoders.text import default_encoder
from semcat.inference.samples import ColumnSample, TableSample
from semcat.inference.taxonomy.attributes import build_attributes
from semcat.inference.taxonomy.model import TableFeatures

PAIRS = yaml.safe_load(Path(__file__).with_name("entities_pairs.yaml").read_bytes())
TABLES = ["orders", "web_orders"]
CELLS = {
    "money": ("numeric", lambda r, _: f"{r.uniform(5, 900):.2f}"),
    "count": ("integer", lambda r, _: str(r.randrange(40))),
    "date": ("date", lambda r, _: f"2024-{r.randint(1, 12):02}-{r.randint(1, 28):02}"),
    "key": ("integer", lambda r, _: str(r.randrange(500))),
    "codes": ("text", lambda r, side: r.choice([["A", "B", "C"], ["M", "R", "T"]][side])),
    "city": ("text", lambda r, _: r.choice(["Oslo", "Lyon", "Boston", "Leeds", "Denver"])),
    "email": ("text", lambda r, _: f"user{r.randrange(999)}@example.org"),
}


def is_aligned(kind, headers):
    text, seeded, (data_type, cell) = default_encoder(), random.Random(0), CELLS[kind]
    samples = [
        TableSample(
            name, (ColumnSample(header, tuple(cell(seeded, n) for _ in range(40)), data_type),)
        )
        for n, (name, header) in enumerate(zip(TABLES, headers, strict=True))
    ]
    tables = []
    for sample, header, (typed,) in zip(samples, headers, classify(samples, []), strict=True):
        vectors = FastEncoder(text).encode([sample])
        column = (header,), (data_type,), (typed.semantic_type,)
        tables.append(TableFeatures(sample.name, None, *column, None, vectors[0], vectors))
    return len(build_attributes(tables, ["type:transaction"] * 2, text)) == 1


def main():
    for name in sys.argv[1:] or PAIRS:
        counts, errors = Counter(), []
        for kind, pairs in PAIRS[name].items():
            for pair in pairs.split():
                is_same, found = "=" in pair, is_aligned(kind, re.split("[=/]", pair))
                counts[is_same, found] += 1
                errors += [pair] * (is_same != found)
        for is_same, label in [(True, "that mean the same"), (False, "that differ")]:
            total = counts[is_same, True] + counts[is_same, False]
            print(f"{name}: aligned {counts[is_same, True]} of {total} pairs {label}")
        print("    wrong:", *errors)


if __name__ == "__main__":
    main()
