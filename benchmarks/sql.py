"""Query times in a catalog of 300,000 columns, beside bare pgvector queries.

python benchmarks/sql.py DATA_FOLDER [--columns N]

wdc_rebuilt is scanned, and its catalog rows are then copied into further sources. In a copy, a
quarter of the headers gain a word, and each vector is mixed with that of another column.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from semcat.catalog import schema
from semcat.catalog.connection import one
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import open_catalog
from semcat.catalog.store import bulk, embeddings, runs, settings
from semcat.inference.vectors import unit
from semcat.pipeline.scan import scan
from semcat.pipeline.stages import column_types, entities, relationships, search
from semcat.pipeline.stages.refresh import Refresh

STEP = 1_000_000  # between the ids of one copy and the next
STAGES = {
    "Ordering the review queue": column_types.order_review_queue,
    "Finding relationships": relationships.find,
    "Writing entity views": entities.publish,
    "Indexing words": search.index_words,
}
QUERIES = ["customer phone", "name", "id", "hospital city", "release year of a movie", "physician"]
QUERIES += ["country name code", "price", "first name", "xqzzy"]
COPIED = {
    "sources": {"name": "name || copy"},
    "tables": {"table_name": "table_name || '_' || copy"},
    "columns": {
        "name": """name || CASE WHEN abs(hashint8(column_id + copy * 7919)) %% 4 > 0 THEN ''
                   ELSE ' ' || (%(words)s::text[])[1 + abs(hashint8(column_id * 104729 + copy))
                                                       %% cardinality(%(words)s::text[])] END"""
    },
    "sketches": {side: f"ARRAY(SELECT unnest({side}) # copy)" for side in ("offers", "seeks")},
    **{name: {} for name in ["profiles", "typings", "table_types", "table_embeddings", "changes"]},
    **{name: {} for name in ["attribute_members", "cluster_members"]},
}


def multiply(connection, copies):
    index = embeddings.live(connection)
    words = one(connection, "SELECT array_agg(DISTINCT word) FROM search_words")
    ids, vectors = bulk.vectors(connection, "SELECT column_id, embedding FROM column_embeddings")
    connection.execute("SET session_replication_role = replica")  # no foreign key checks
    for table, special in COPIED.items():
        names = [c.name for c in connection.execute(f"TABLE {table} LIMIT 0").description]
        shifted = ("source_id", "table_id", "column_id", "subject_column_id", "change_id")
        values = [f"{n} + copy * {STEP}" if n in shifted else special.get(n, n) for n in names]
        connection.execute(
            f"""INSERT INTO {table} SELECT {", ".join(values)}
                FROM generate_series(1, {copies}) AS copy, {table} ORDER BY copy""",
            {"words": words},
        )
    generator = np.random.default_rng(0)
    for copy in range(1, copies + 1):
        mixed = unit(vectors + 0.5 * generator.permutation(vectors))
        rows = ((i + copy * STEP, v) for i, v in zip(ids, mixed, strict=True))
        bulk.copy(connection, schema.column_embeddings, rows, index_id=index.index_id)
    connection.execute("RESET session_replication_role")
    # The copies have no rows to probe.
    connection.execute(f"UPDATE columns SET readable = false WHERE column_id > {STEP}")
    connection.execute("VACUUM ANALYZE")
    embeddings.build_search_index(connection, index)


def cpu(connection):
    """Of this process and of its backend, which is steadier than the clock on a busy machine."""
    backend = psutil.Process(connection.info.backend_pid).cpu_times()
    return time.process_time() + backend.user + backend.system


def run_stages(connection, changed, stages=STAGES):
    with runs.recorded(connection, "benchmark") as run, connection.transaction():
        index, chosen = embeddings.live(connection), settings.read(connection)
        for stage in stages:
            started = cpu(connection)
            refresh = Refresh(run, index, chosen, "cpu", changed, recompute=not changed)
            STAGES[stage](connection, refresh)
            scope = "one table" if changed else "all tables"
            print(f"{stage:<32}{scope:<12}{cpu(connection) - started:6.2f} s")


def milliseconds(connection, query, arguments):
    """The mean CPU time, after a first pass to warm the caches."""
    for parameters in arguments[:20]:
        connection.execute(query, parameters)
    started = cpu(connection)
    results = [connection.execute(query, parameters).fetchall() for parameters in arguments]
    return 1000 * (cpu(connection) - started) / len(arguments), results


def look_ups(connection):
    """Pages read for one table's rows, in every view that has a table's id or name."""
    table_id, name = connection.execute(
        """SELECT table_id, table_name FROM semcat.tables WHERE type_id IS NOT NULL
           ORDER BY table_id LIMIT 1"""
    ).fetchone()
    pages = {}
    for view, column in connection.execute(
        """SELECT table_name, column_name FROM information_schema.columns
           WHERE table_schema = 'semcat'
             AND column_name ~ '^((from_|to_)?table_id|table_name|(from|to)_table)$'
           ORDER BY 1, 2"""
    ).fetchall():
        query = f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT * FROM semcat.{view}"
        value = table_id if column.endswith("_id") else name
        plan = one(connection, f"{query} WHERE {column} = %s", [value])[0]["Plan"]
        pages[f"{view}.{column}"] = plan["Shared Hit Blocks"] + plan["Shared Read Blocks"]
    return pages


def compare(connection):
    connection.execute("SET max_parallel_workers_per_gather = 0")  # so that all CPU is counted
    connection.execute("SET search_path = semcat_private, public")  # for the bare queries
    everything = one(connection, "SELECT array_agg(column_id ORDER BY 1) FROM column_embeddings")
    ids = [[i] for i in random.Random(0).sample(sorted(everything), 100)]
    index_id, dimension = connection.execute(
        "SELECT index_id, vector_dims(embedding) FROM column_embeddings LIMIT 1"
    ).fetchone()
    distance = f"""embedding::halfvec({dimension})
                   <#> (SELECT embedding::vector::halfvec FROM column_embeddings
                        WHERE column_id = %s)"""
    nearest = f"""SELECT column_id, -({distance}) AS score FROM column_embeddings
                  WHERE index_id = {index_id} ORDER BY ({distance}) {{}} LIMIT 11"""
    ours, found = milliseconds(connection, "SELECT * FROM semcat.similar_columns(%s, 10)", ids)
    connection.execute("SET ivfflat.probes = 10")
    bare, _ = milliseconds(connection, nearest.format(""), [i * 2 for i in ids])
    exact, _ = milliseconds(connection, nearest.format("+ 0"), [i * 2 for i in ids[:3]])
    all_ids, vectors = bulk.vectors(
        connection, "SELECT column_id, embedding FROM column_embeddings"
    )
    row_of = {column_id: row for row, column_id in enumerate(all_ids)}
    cosines = vectors[[row_of[i] for (i,) in ids]] @ vectors.T
    # Vectors can be equal, so a result counts if it is as near as the tenth nearest.
    recall = statistics.mean(
        sum(own[row_of[r.column_id]] >= np.partition(own, -11)[-11] - 1e-6 for r in rows) / 10
        for own, rows in zip(cosines, found, strict=True)
    )
    print(f"similar_columns {ours:.1f} ms, bare index query {bare:.1f} ms, recall {recall:.3f}")
    print(f"one exact vector scan {exact:.0f} ms")
    for part in ("review_queue LIMIT 50", "attributes"):
        spent, found = milliseconds(connection, f"SELECT * FROM semcat.{part}", [[]] * 10)
        print(f"{part:<35}{spent:6.0f} ms, {len(found[0])} rows")
    for text in QUERIES:
        spent, found = milliseconds(connection, "SELECT * FROM semcat.search(%s)", [[text]] * 5)
        print(f"search {text!r:<28}{spent:6.0f} ms, {len(found[0])} rows")


def measure(connection, data, columns):
    scan(connection, [str(data / "taxonomy" / "wdc_rebuilt" / "tables")])
    seed = one(connection, "SELECT count(*) FROM columns")
    before = look_ups(connection)
    multiply(connection, -(-columns // seed) - 1)
    print(f"{one(connection, 'SELECT count(*) FROM columns'):,} columns; all times are CPU time")
    run_stages(connection, [])
    connection.execute("ANALYZE")
    run_stages(connection, [one(connection, "SELECT min(table_id) FROM table_types")])
    compare(connection)
    for name, pages in look_ups(connection).items():
        print(f"{name:<40}{before[name]:6} pages at {seed:,} columns, {pages:6} now")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--columns", type=int, default=300_000)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)).running() as url,
        open_catalog(url) as connection,
    ):
        measure(connection, options.data, options.columns)
