"""Fits the scorer of terms, and then the graph networks on its short lists for unseen groups.

Usage: python -m models.terms DATA_FOLDER [--without GROUP...]
`--without doid` leaves out an ontology or a glossary, so that it can be scored as an unseen one.
"""

import argparse
from pathlib import Path

from models.terms import examples, fitting


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--without", nargs="+", default=[])
    options = parser.parse_args()
    tasks = [each for each in examples.tasks(options.data) if each[0].name not in options.without]
    names, cases = fitting.gathered(tasks)
    logits = fitting.fit_scorer(names, cases)
    fitting.fit_networks(list(fitting.graphs(names, cases, logits)))


if __name__ == "__main__":
    main()
