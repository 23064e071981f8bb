import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from semcat.catalog.connection import connect, one
from semcat.catalog.server.embedded import Server
from semcat.catalog.session import another, exclusive, give_way, open_catalog
from semcat.catalog.store import jobs
from semcat.pipeline.stages import batches, table_job
from semcat.pipeline.worker import queue
from semcat.pipeline.worker.process import _DIED

EXAMPLES = Path(__file__).parents[3] / "examples"
FILES = {f"{name}.csv": f"city,{name}\nOslo,1\nRome,2\n" for name in ("bad", "good", "other")}
CONTENTS = """
    SELECT t.origin, t.row_count, t.subject_column, y.path, round(t.confidence::numeric, 4),
           t.error, c.column_name, c.semantic_type, c.confidence, c.evidence, k.label, a.name,
           md5(e.embedding::text)
    FROM semcat.tables t JOIN semcat.columns c USING (table_id)
    JOIN semcat.embeddings e USING (column_id)
    LEFT JOIN semcat.column_clusters k USING (cluster_id)
    LEFT JOIN semcat.taxonomy y ON y.type_id = t.type_id
    LEFT JOIN semcat.attributes a USING (attribute_id)
    ORDER BY t.origin, c.position"""
CLUSTERS = "SELECT count(*) FROM semcat.column_clusters"
BLOCKED = """SELECT count(*) FROM pg_locks WHERE NOT granted
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
POISONED_WORKER = """
import os
from datetime import timedelta
from semcat.cli import main
from semcat.pipeline.stages import table_job
from semcat.pipeline.worker import queue

queue.MOST_ATTEMPTS, queue.SILENCE = 2, timedelta(seconds=1)
table_job.STAGES.insert(
    0, lambda _, batch: any(t.table_name == "bad" for t in batch.tables) and os.kill(os.getpid(), 9)
)
main()
"""


@pytest.fixture
def start():
    """Starts a command on a catalog, in a process that does not outlive the test."""
    started = []

    def start(semcat, *arguments):
        started.append(semcat.start(*arguments))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def many(folder):
    """Enough tables for three batches."""
    return folder({f"t{n}.csv": f"city,n{n % 7}\nOslo,{n}\nRome,2\n" for n in range(120)})


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def holding(connection, table):
    """Workers that come to write this table wait there, in the middle of their transaction."""
    with another(connection) as other, other.transaction():
        other.execute(f"LOCK TABLE {table} IN SHARE MODE")
        yield


def busy_worker(connection, kind):
    query = "SELECT worker FROM semcat.jobs WHERE status = 'running' AND kind = %s"
    return psutil.Process(int(one(connection, query, [kind]).rpartition(":")[2]))


def test_killed_workers_and_a_restart_lose_nothing(examples, tmp_path, start, many):
    examples("scan", many)
    server = Server(tmp_path / "home")
    with server.running() as url:
        semcat = type(examples)(url)
        semcat("scan", EXAMPLES, many, "--enqueue")
        with open_catalog(url) as connection, another(connection) as blocker:
            blocker.execute("BEGIN; LOCK TABLE table_embeddings IN SHARE MODE")
            workers = [start(semcat, "worker", "--drain", "--threads", "1") for _ in range(3)]
            wait_for(lambda: one(connection, BLOCKED) == 3)
            busy_worker(connection, "tables").kill()
            postmaster = psutil.Process(
                int((server.data / "postmaster.pid").read_text().split()[0])
            )
            for process in [postmaster, *postmaster.children()]:
                process.kill()
            blocker.close()
            wait_for(lambda: not server.is_running)
        with server.running(), open_catalog(url) as connection:
            with holding(connection, "settings"):
                wait_for(lambda: one(connection, BLOCKED))
                busy_worker(connection, "catalog").kill()
            assert sorted(worker.wait(180) for worker in workers) == [-9, -9, 0]
            assert semcat.rows("TABLE semcat.jobs") == []
            assert len(semcat.rows(CONTENTS)) == len(examples.rows("TABLE semcat.columns"))
            assert semcat.rows(CONTENTS) == examples.rows(CONTENTS)


def test_a_burst_gives_the_catalog_of_a_scan_with_one_catalog_job(semcat, examples):
    assert "No worker is connected" in semcat("scan", EXAMPLES, "--enqueue").stderr
    semcat("scan", "--enqueue")
    queued = "SELECT sum(table_count) FROM semcat.jobs WHERE status = 'queued'"
    assert semcat.values(queued) == examples.values("SELECT count(*) FROM semcat.tables")
    assert semcat.rows(CONTENTS) == []
    semcat("worker", "--drain")
    assert semcat.rows(CONTENTS) == examples.rows(CONTENTS)
    assert semcat.values("SELECT status FROM semcat.runs WHERE command = 'worker'") == ["done"]


def test_sigterm_finishes_the_running_job_and_takes_no_other(semcat, catalog, start, many):
    semcat("scan", many, "--enqueue")
    with holding(catalog, "table_embeddings"):
        worker = start(semcat, "worker")
        wait_for(lambda: one(catalog, BLOCKED))
        status = json.loads(semcat("status", "--json").stdout)
        assert status["jobs"]["running"] == 50
        assert [name.rpartition(":")[2] for name in status["workers"]] == [str(worker.pid)]
        worker.send_signal(signal.SIGTERM)
        time.sleep(0.2)
    assert worker.wait(180) == 0
    assert one(catalog, "SELECT count(*) FROM table_embeddings") == 50
    assert semcat.rows("SELECT DISTINCT status, failed_attempts FROM semcat.jobs") == [
        {"status": "queued", "failed_attempts": 0}
    ]


def test_a_table_that_kills_workers_is_parked_alone_until_retried(semcat, folder):
    semcat("scan", folder(FILES), "--enqueue")
    command = [sys.executable, "-c", POISONED_WORKER, "--database", semcat.url, "worker", "--drain"]
    assert [subprocess.run(command).returncode for _ in range(3)] == [-9, -9, 1]
    [job] = semcat.rows("TABLE semcat.jobs")
    assert (job["status"], job["tables"]) == ("parked", "bad.csv")
    assert "worker died" in job["error"]
    assert semcat.values("SELECT table_name FROM semcat.tables WHERE error IS NOT NULL") == ["bad"]
    assert {row["origin"] for row in semcat.rows(CONTENTS)} == {"good.csv", "other.csv"}
    assert job["error"] in semcat("status").stdout
    assert "1 parked" in semcat("doctor", exit_code=1).stdout

    assert "No parked job has the id 999" in semcat("retry", 999, exit_code=1).stderr
    semcat("retry", job["job_id"])
    semcat("worker", "--drain")
    assert len(semcat.rows(CONTENTS)) == 6
    semcat("doctor")


@pytest.mark.parametrize(("error", "runs"), [(_DIED, False), ("unreadable", True)])
def test_the_catalog_job_waits_for_a_table_whose_workers_died(semcat, catalog, folder, error, runs):
    semcat("scan", folder(FILES), "--enqueue")
    with queue.opened(semcat.url) as claims:
        for _ in range(2):
            catalog.execute("UPDATE pgqueuer SET execute_after = now()")
            [job] = claims.claim("tables", 1)
            claims.release([job], {job.id: error})
    assert job.attempts == 1
    catalog.execute("DELETE FROM pgqueuer WHERE entrypoint = 'tables' AND id <> %s", [job.id])
    assert ("catalog" in jobs.ready(catalog, _DIED)) == runs


def test_no_cell_is_kept_or_logged_with_an_error(semcat, catalog, folder, monkeypatch):
    def fail(_, batch):
        raise ValueError(batch.samples[0].columns[0].values)

    semcat("scan", folder({"a.csv": FILES["bad.csv"]}), "--enqueue")
    with monkeypatch.context() as patch:
        patch.setattr(queue, "MOST_ATTEMPTS", 2)
        patch.setattr(table_job, "STAGES", [fail])
        log = semcat("worker", "--drain", exit_code=1).output
    query = "SELECT q::text FROM pgqueuer q UNION ALL SELECT l::text FROM pgqueuer_log l"
    for text in (log, str(catalog.execute(query).fetchall())):
        assert "unexpected ValueError" in text
        assert "Oslo" not in text
    semcat("scan")
    assert semcat.rows("TABLE semcat.jobs") == []


def test_an_unreadable_table_is_parked_and_the_rest_are_stored(semcat, live, new_role, monkeypatch):
    url, role = new_role(live.url)
    live.execute(f"CREATE TABLE open (a int); GRANT SELECT ON open TO {role}")
    live.execute("CREATE TABLE shut (a int); CREATE TABLE gone (a int)")
    monkeypatch.setattr(queue, "MOST_ATTEMPTS", 1)
    semcat("scan", url, "--enqueue")
    semcat("worker", "--drain", exit_code=1)
    parked = semcat.rows("SELECT * FROM semcat.jobs ORDER BY tables")
    assert [job["tables"] for job in parked] == ["public.gone", "public.shut"]
    assert all("Grant SELECT" in job["error"] for job in parked)

    live.execute(f"GRANT SELECT ON shut TO {role}; DROP TABLE gone")
    semcat("retry")
    semcat("worker", "--drain")
    assert semcat.values("SELECT error FROM semcat.tables") == [None, None]


def test_a_change_made_while_its_table_is_analysed_wins(semcat, folder, monkeypatch):
    semcat("scan", folder({"a.csv": "contact\nOslo\nRome\n"}), "--enqueue")
    read, changes = batches.read, ["contact\nann@example.org\nbo@example.org\n"]

    def read_then_change(connection, tables, search):
        readings = read(connection, tables, search)
        if changes:
            folder({"a.csv": changes.pop()})
            assert semcat.start("scan", "--enqueue").wait() == 0
        return readings

    monkeypatch.setattr(batches, "read", read_then_change)
    semcat("worker", "--drain")
    assert semcat.values("SELECT semantic_type FROM semcat.columns") == ["email"]


def test_tables_that_an_interrupted_scan_did_not_queue_are_found(semcat, catalog, folder):
    semcat("scan", folder(FILES), "--enqueue")
    catalog.execute("DELETE FROM pgqueuer WHERE entrypoint = 'tables'")
    semcat("worker", "--drain")
    assert len(semcat.rows(CONTENTS)) == 6


def test_table_jobs_go_on_while_a_scan_is_still_listing(semcat, catalog, folder, monkeypatch):
    semcat("scan", folder(FILES), "--enqueue")
    seen = []
    with ExitStack() as scanning:
        scanning.enter_context(exclusive(catalog, "writer"))

        def give_way_and_end_the_scan():
            seen.append((len(catalog.execute(CONTENTS).fetchall()), one(catalog, CLUSTERS)))
            scanning.close()
            give_way()

        monkeypatch.setattr("semcat.pipeline.worker.process.give_way", give_way_and_end_the_scan)
        semcat("worker", "--drain")
    assert seen == [(6, 0)]
    assert one(catalog, CLUSTERS) > 0


def test_a_worker_that_cannot_run_the_model_takes_no_job(semcat, catalog, folder):
    semcat("scan", folder(FILES), "--enqueue")
    catalog.execute("UPDATE indexes SET encoder = 'swav'")
    assert "semcat train swav" in semcat("worker", "--drain", exit_code=1).stderr
    assert semcat.values("SELECT DISTINCT failed_attempts FROM semcat.jobs") == [0]
    assert "FAIL  model" in semcat("doctor", exit_code=1).stdout


def test_doctor_names_what_is_out_of_reach(semcat, live, server, new_role):
    live.execute("CREATE TABLE a (a int)")
    semcat("scan", live.url, "--name", "shop", "--enqueue")
    with connect(server) as connection:
        connection.execute(f"ALTER DATABASE {live.info.dbname} ALLOW_CONNECTIONS false")
    report = semcat("doctor", exit_code=1).stdout
    assert "FAIL  source shop: Could not connect" in report
    assert "FAIL  queue: 2 queued, and no worker" in report
    reader = type(semcat)(new_role(semcat.url)[0])
    assert "FAIL  catalog" in reader("doctor", exit_code=1).stdout
    assert "owner" in reader("worker", exit_code=1).stderr


def test_scans_do_not_import_pgqueuer():
    modules = "semcat.cli, semcat.pipeline.scan, semcat.pipeline.stages.catalog_job"
    code = f"import sys, {modules}; sys.exit('pgqueuer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
