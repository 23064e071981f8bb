"""Fits the scorer of the tables that a question needs, on the model-written questions.

python -m models.context DATA_FOLDER [--work FOLDER]
"""

import numpy as np

from benchmarks import context_data
from models import scorers
from semcat.catalog.store import context as store
from semcat.inference.context import questions
from semcat.inference.context.features import candidates
from semcat.inference.context.ranking import SCORER
from semcat.pipeline.context import Indexed

LARGE = 15  # tables


def examples(connection, asked):
    """Each question among all the catalog's tables, and among those of its own large database."""
    rows, keys = store.all_tables(connection), store.all_keys(connection)
    scopes = [(rows, asked)]
    for name in dict.fromkeys(question.database for question in asked):
        own = [row for row in rows if name in (row.source, row.schema_name)]
        if len(own) > LARGE:
            scopes.append((own, [question for question in asked if question.database == name]))
    for tables, some in scopes:
        index, everything = Indexed(tables, keys).index, np.ones(len(tables), bool)
        for question in some:
            found, features = candidates(index, questions.read(question.text), everything, 5)
            yield question, features, [question.needs(tables[i]) for i in found]


def main():
    options = context_data.parser(__doc__).parse_args()
    found = []
    with context_data.catalogs(options.data, options.work) as opened:
        for catalog in ("written", "samples"):
            with opened(catalog) as connection:
                found += examples(connection, context_data.questions(options.data, catalog))
    asked, features, labels = zip(*found, strict=True)
    names, sizes = sorted(features[0]), list(map(len, labels))
    scorer, unseen = scorers.fit_matrix(
        np.vstack([np.column_stack([own[name] for name in names]) for own in features]),
        names,
        np.concatenate(labels),
        np.repeat([question.database for question in asked], sizes),
        weights=None,
        signs={name: 1 for name in names if not name.startswith("count of")},
        trees=150,
        depth=4,
        share=0.3,
    )
    scorers.save(scorer, SCORER)
    complete = [
        np.take(own, np.argsort(-scores, kind="stable")[:5]).sum() == len(question.tables)
        for question, own, scores in zip(
            asked, labels, np.split(unseen, np.cumsum(sizes)[:-1]), strict=True
        )
    ]
    print(f"{len(set(asked))} questions, {sum(sizes):,} candidates, {len(names)} features")
    print(f"all needed tables among five, in databases left out: {np.mean(complete):.3f}")


if __name__ == "__main__":
    main()
