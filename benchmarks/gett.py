"""GeTT against a real endpoint, and then again from its stored answers.

Usage: gett.py DATA_FOLDER --llm-url URL --llm-model NAME [--set t2dv2]
"""

import argparse
import time
from pathlib import Path

from training import MEASURES, heading, quality, row, scanned

from semcat.pipeline.reindex import reindex
from semcat.pipeline.stages import gett


def measure(connection, folder, endpoint):
    setting = gett.configure(connection, ["tables"], endpoint)
    heading("run", *MEASURES, "seconds", "notes")
    for name in ("first", "again"):
        start = time.perf_counter()
        run = reindex(connection, choices={"taxonomy": "gett", "gett": setting})
        seconds = round(time.perf_counter() - start)
        row(name, *quality(connection, folder), seconds, " ".join(run.notes))
    query = """SELECT path, count(*) FROM semcat.tables LEFT JOIN semcat.taxonomy USING (type_id)
               GROUP BY path ORDER BY path"""
    for path, count in connection.execute(query):
        print(f"{count:>4}  {path or '(untyped)'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--llm-url", required=True)
    parser.add_argument("--llm-model", required=True)
    parser.add_argument("--llm-concurrency", type=int, default=1)
    parser.add_argument("--set", default="t2dv2")
    options = parser.parse_args()
    endpoint = {"url": options.llm_url, "model": options.llm_model, "timeout": 1800}
    folder = options.data / "taxonomy" / options.set
    with scanned(folder / "tables") as connection:
        measure(connection, folder, endpoint | {"concurrency": options.llm_concurrency})
