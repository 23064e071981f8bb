"""The main job as a whole."""

import time
from pathlib import Path

import pytest

from semcat.catalog.connection import one
from semcat.errors import SemcatError
from semcat.pipeline.sources import files
from semcat.pipeline.stages import table_job

EXAMPLES = Path(__file__).parents[2] / "examples"


def contents(semcat):
    """What the views say, without ids."""
    return semcat.rows(
        """SELECT t.source, t.origin, t.relation, t.row_count, t.subject_column, y.path,
                  t.confidence AS table_confidence, c.column_name, c.data_type, c.semantic_type,
                  c.confidence, c.sensitivity, c.evidence, k.label, k.size, a.name, a.coverage,
                  md5(e.embedding::text)
           FROM tables t JOIN columns c USING (table_id) JOIN embeddings e USING (column_id)
           JOIN column_clusters k USING (cluster_id)
           LEFT JOIN taxonomy y ON y.type_id = t.type_id LEFT JOIN attributes a USING (attribute_id)
           ORDER BY t.source, t.origin, c.position"""
    )


def test_scan_fills_the_views(examples):
    assert len(examples.rows("TABLE tables")) == len(list(EXAMPLES.rglob("*.csv")))
    assert len(contents(examples)) == len(examples.rows("TABLE columns"))
    assert examples.values("SELECT status FROM runs") == ["done"]
    assert examples.values("SELECT count(*) > 20 FROM attributes") == [True]


def test_similar_tables_and_columns_find_their_own_kind(examples):
    tables = examples.values(
        """SELECT s.table_name FROM tables t, similar_tables(t.table_id, 3) s
           WHERE t.table_name = 'hospitals'"""
    )
    assert "partner_facilities" in tables
    assert (
        examples.values(
            """SELECT s.semantic_type FROM columns c, similar_columns(c.column_id, 3) s
           WHERE c.table_name = 'customers' AND c.semantic_type = 'email'"""
        )
        == ["email"] * 3
    )


def test_same_input_gives_the_same_catalog_in_any_order_and_batch_size(
    semcat, examples, monkeypatch
):
    monkeypatch.setattr(files, "_FILES_PER_BATCH", 3)
    semcat("scan", EXAMPLES, "--include", "shop/*")
    semcat("scan", EXAMPLES)
    assert contents(semcat) == contents(examples)


def test_two_scans_at_once_both_finish(semcat, examples):
    scans = [semcat.start("scan", EXAMPLES) for _ in range(2)]
    assert [(scan.communicate(), scan.returncode)[1] for scan in scans] == [0, 0]
    assert contents(semcat) == contents(examples)


@pytest.mark.parametrize("table", ["tables", "table_embeddings", "table_types"])
def test_scan_killed_while_writing_is_finished_by_the_next(semcat, catalog, examples, table):
    waiting = f"SELECT count(*) FROM pg_locks WHERE relation = '{table}'::regclass AND NOT granted"
    with catalog.transaction():
        catalog.execute(f"LOCK TABLE {table} IN SHARE MODE")
        scan = semcat.start("scan", EXAMPLES)
        while not one(catalog, waiting):
            assert scan.poll() is None, scan.communicate()
            time.sleep(0.02)
        scan.kill()
        scan.communicate()
    assert semcat.values("TABLE taxonomy") == []
    semcat("scan")
    assert contents(semcat) == contents(examples)
    loaded = "SELECT tablename FROM pg_tables WHERE schemaname = 'semcat_data' ORDER BY 1"
    assert semcat.values(loaded) == examples.values(loaded)


def test_table_that_crashes_a_stage_fails_alone_and_quotes_no_cell(semcat, folder, monkeypatch):
    def fragile(_, batch):
        for sample in batch.samples:
            int(sample.columns[0].values[0])

    monkeypatch.setattr(table_job, "STAGES", [*table_job.STAGES, fragile])
    root = folder({"a.csv": "n\n1\n", "b.csv": "name\nzebra\n", "c.csv": "n\n3\n"})
    result = semcat("scan", root, exit_code=1)
    assert "b.csv: an unexpected ValueError" in result.stderr
    assert "zebra" not in result.output
    embedded = "SELECT table_name FROM columns JOIN embeddings USING (column_id) ORDER BY 1"
    assert semcat.values(embedded) == ["a", "c"]


def test_reindex_remembers_its_choice_and_can_go_back(examples):
    before = contents(examples)
    examples("reindex", "--taxonomy", "emtt", "--clusters", "7")
    examples("reindex")
    assert len(examples.rows("TABLE column_clusters")) == 7
    assert examples.values("SELECT taxonomy FROM runs ORDER BY run_id")[-1] == "emtt"
    examples("reindex", "--taxonomy", "grounded", "--clusters", "0")
    assert contents(examples) == before


def test_another_value_model_has_unchanged_tables_sampled_again(semcat, live, monkeypatch):
    live.execute("CREATE TABLE towns AS SELECT unnest(ARRAY['Oslo', 'Lyon', 'Leeds']) AS town")
    semcat("scan", live.url)
    before = contents(semcat)
    monkeypatch.setattr("semcat.inference.encoders.value_model.checksum", lambda: "another")

    def refuse(*_):
        raise SemcatError("It is locked.")

    with monkeypatch.context() as patch:
        patch.setattr("semcat.ingest.postgres.reader.PostgresReader.sample", refuse)
        semcat("scan", exit_code=1)
    assert semcat.values("SELECT semantic_type FROM columns") == ["city"]
    assert semcat.values("SELECT rows_checked FROM columns") == [3]
    assert contents(semcat) != before
    semcat("scan")
    assert contents(semcat) == before
