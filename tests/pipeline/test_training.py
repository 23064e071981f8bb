"""`semcat train` and `semcat reindex` with other encoders and models."""

import pytest

from semcat.catalog.session import open_catalog
from semcat.inference.encoders.trained import unicorn
from semcat.pipeline.stages import batches, table_job

DIMENSIONS = """SELECT DISTINCT array_length(string_to_array(embedding::text, ','), 1)
                FROM semcat.embeddings"""
FILES = {
    "cities.csv": "city,population\nOslo,709000\nLima,9750000\nRome,2760000\n",
    "towns.csv": "town,population\nBath,94000\nGraz,291000\nLund,94400\n",
    "logins.csv": "colour,password\nred,hunter2!Zz\nblue,Tr0ub4dor&3\ngreen,c0rrect-H0rse\n",
}


@pytest.fixture
def small(semcat, folder):
    semcat("scan", folder(FILES))
    return semcat


def test_a_trained_model_is_used_by_reindex_and_by_later_scans(small, folder):
    assert "semcat train snmatch" in small("reindex", "--encoder", "snmatch", exit_code=1).stderr
    assert "in 3 steps" in small("train", "snmatch", "--steps", 3).stdout
    assert small.values(DIMENSIONS) != [128]
    small("reindex", "--encoder", "snmatch")
    small("train", "snmatch", "--steps", 2)  # the live index keeps the model that made it
    batches._loaded.clear()
    small("scan", folder({"more.csv": "city\nQuito\n"}))
    assert small.values(DIMENSIONS) == [128]
    assert small.values("SELECT count(*) FROM semcat.embeddings") == [7]
    steps = "SELECT value FROM semcat.metrics WHERE (scope, metric) = ('snmatch', 'steps')"
    assert sorted(small.values(steps)) == [2, 3]


def test_unicorn_groups_the_columns_for_emtt(small, monkeypatch):
    small("train", "unicorn", "--steps", 2)
    load, sizes = unicorn.load_matcher, []

    def watched(trained):
        return lambda vectors: sizes.append(len(vectors)) or load(trained)(vectors)

    monkeypatch.setattr(unicorn, "load_matcher", watched)
    small("reindex", "--encoder", "unicorn", "--taxonomy", "emtt")
    assert sizes[0] == 3
    assert all(small.values("SELECT entity_type FROM semcat.tables"))


def test_secrets_are_not_trained_on(small):
    assert "on 5 columns" in small("train", "snmatch", "--steps", 1).stdout


def test_an_empty_catalog_says_to_scan(semcat):
    assert "semcat scan" in semcat("train", "swav", exit_code=1).stderr


def test_a_model_that_cannot_be_loaded_changes_nothing(small, tmp_path):
    before = small.rows("SELECT * FROM semcat.embeddings ORDER BY column_id")
    assert "Could not load" in small("reindex", "--model", tmp_path, exit_code=1).stderr
    assert small.rows("SELECT * FROM semcat.embeddings ORDER BY column_id") == before


def test_an_interrupted_reindex_leaves_the_live_index_and_goes_on(small, monkeypatch):
    before, store, stored = small.values(DIMENSIONS), table_job.store_embeddings, []

    def fail_once(connection, batch, is_searched):
        stored.append(batch.tables[0].table_name)
        if len(stored) == 2:
            raise RuntimeError
        store(connection, batch, is_searched)

    monkeypatch.setattr(batches, "_COLUMNS_PER_BATCH", 1)
    monkeypatch.setattr(table_job, "store_embeddings", fail_once)
    small("reindex", "--encoder", "sbert", exit_code=1)
    assert small.values(DIMENSIONS) == before
    small("reindex", "--encoder", "sbert")
    assert stored == ["cities", "logins", "logins", "towns"]
    assert small.values(DIMENSIONS) == [384]
    with open_catalog(small.url) as connection:
        assert connection.execute("SELECT encoder FROM indexes").fetchall() == [("sbert",)]
