"""How often `semcat context` finds all the tables that a question needs, and how fast.

python -m benchmarks.context DATA_FOLDER [--work FOLDER] [--misses] [--scale]
"""

import time
from types import SimpleNamespace

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import context_data, sql
from semcat.catalog.connection import one
from semcat.pipeline.context import answer

# The Spider databases that features were chosen on. None of the ten is in the fit.
DEVELOPMENT = {"employee_hire_evaluation", "museum_visit", "poker_player", "tvshow", "world_1"}


def timed(connection, asked):
    """The answers, and the CPU times: of the first, which builds the index, and of the others."""
    started = sql.cpu(connection)
    answer(connection, asked[0].text)
    built, clock = sql.cpu(connection), time.perf_counter()
    answers = [answer(connection, q.text) for q in asked]
    each = np.array([sql.cpu(connection) - built, time.perf_counter() - clock]) * 1000 / len(asked)
    tables = one(connection, "SELECT count(*) FROM semcat.tables")
    print(
        f"  {tables:,} tables: first question {built - started:.1f} s of CPU,"
        f" then {each[0]:.0f} ms of CPU and {each[1]:.0f} ms by the clock"
    )
    return answers


def searched(connection, question):
    """The first five tables among the matches of semcat.search, or of their columns."""
    query = "SELECT * FROM semcat.search(%s, 200) WHERE table_id IS NOT NULL"
    return [*{row.table_id: row for row in connection.execute(query, [question.text])}.values()][:5]


def score(connection, label, asked, misses=False):
    complete, pairs = [], []
    for question, found in zip(asked, timed(connection, asked), strict=True):
        tables = [SimpleNamespace(**table) for table in found["tables"]]
        needed = [question.needs(table) for table in tables]
        baseline = map(question.needs, searched(connection, question))
        complete.append([sum(n) == len(question.tables) for n in (needed[:3], needed, baseline)])
        pairs += [(t.probability, need) for t, need in zip(tables, needed, strict=True)]
        if misses and not complete[-1][1]:
            names = [f"{t.schema_name or t.source}.{t.table_name} {t.probability}" for t in tables]
            print(f"  {question.text} {sorted(question.tables)}\n    {', '.join(names)}")
    probabilities, right = np.array(pairs).T
    error = np.abs(np.bincount((10 * probabilities).astype(int), probabilities - right)).sum()
    three, five, search = np.mean(complete, axis=0)
    print(
        f"{label}: {len(asked)} questions, among three {three:.3f}, among five {five:.3f},"
        f" calibration error {error / len(pairs):.3f}, search {search:.3f}"
    )


def main():
    parser = context_data.parser(__doc__)
    parser.add_argument("--misses", action="store_true", help="list them, of the development group")
    parser.add_argument("--scale", action="store_true", help="also time 10,000 tables")
    options = parser.parse_args()
    threadpool_limits(1)  # as in the command
    with context_data.catalogs(options.data, options.work) as opened:
        with opened("spider") as connection:
            asked = context_data.questions(options.data, "spider")
            tuned = [question for question in asked if question.database in DEVELOPMENT]
            score(connection, "spider, development", tuned, misses=options.misses)
            score(connection, "spider, final", [q for q in asked if q not in tuned])
        for name in (*context_data.APPLICATIONS, "unseen"):
            with opened(name) as connection:
                score(connection, name, context_data.questions(options.data, name))
        if options.scale:
            with opened("samples", copy=True) as connection:
                sql.multiply(connection, 14)
                sql.run_stages(connection, [], ["Finding relationships"])
                connection.execute("ANALYZE")
                timed(connection, context_data.questions(options.data, "samples"))


if __name__ == "__main__":
    main()
