from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from semcat.errors import SemcatError
from semcat.ingest.files.datasets import grouped


@pytest.fixture
def dataset(load, tmp_path):
    """Writes part files, of text or of Arrow tables, and loads the one table that they make."""

    def write_and_load(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                (tmp_path / name).write_text(content)
            else:
                pq.write_table(pa.table(content), tmp_path / name)
        (whole,) = grouped(tmp_path, [tmp_path / name for name in files]).values()
        return load(whole)

    return write_and_load


@pytest.mark.parametrize(
    ("names", "origins"),
    [
        ("s/y=1/a.parquet s/y=2/r=x/b.parquet", "s/*.parquet"),
        ("s/part-00000-ab.csv.gz s/part-00001-ab.csv.gz s/notes.csv", "s/*.csv.gz s/notes.csv"),
        ("y=1/sales.csv y=1/returns.csv y=2/sales.csv", "*returns*.csv *sales*.csv"),
        ("part-1.csv part-2.csv", "part-1.csv part-2.csv"),
        ("2023/sales.csv 2024/sales.csv", "2023/sales.csv 2024/sales.csv"),
        ("y=1/a.xlsx y=2/a.xlsx", "y=1/a.xlsx y=2/a.xlsx"),
    ],
)
def test_only_part_files_are_grouped(names, origins):
    assert list(grouped(Path("lake"), map(Path("lake").joinpath, names.split()))) == origins.split()


def test_files_that_a_log_may_have_replaced_are_not_added_up(tmp_path):
    (tmp_path / "_delta_log").mkdir()
    assert len(grouped(tmp_path, [tmp_path / f"part-0000{n}.parquet" for n in (0, 1)])) == 2


def test_partitions_become_typed_columns(dataset):
    table = dataset(
        {
            "year=2023/region=NA/part-0.parquet": {"id": [1, 2]},
            "year=2024/region=A%2FB/part-0.parquet": {"id": [3]},
            "year=__HIVE_DEFAULT_PARTITION__/region=eu/part-0.parquet": {"id": [4]},
        }
    )
    assert table.headers == ("id", "year", "region")
    assert table.rows == [(1, 2023, "NA"), (2, 2023, "NA"), (3, 2024, "A/B"), (4, None, "eu")]


def test_columns_are_matched_by_name_and_widened(dataset):
    table = dataset(
        {
            "part-0.parquet": {"id": pa.array([1], pa.int32()), "note": [None]},
            "part-1.parquet": {"extra": [""], "note": [5], "id": [2**40]},
        }
    )
    assert table.content == (
        ("id", "note", "extra"),
        ["int8", "int8", "text"],
        [(1, None, None), (2**40, 5, "")],
    )
    assert "null for the 1 that lack them" in table.notes


def test_the_cells_of_all_parts_settle_a_type(dataset):
    table = dataset(
        {
            "part-0.csv": "day,zip\n01/02/2024,90210\n",
            "part-1.csv": "day,zip\n31/01/2024,02134\n",
            "part-2.csv": "",
        }
    )
    assert [(str(day), code) for day, code in table.rows] == [
        ("2024-02-01", "90210"),
        ("2024-01-31", "02134"),
    ]


def test_parts_without_a_header_lose_no_row(dataset):
    table = dataset({"part-0.csv": "oak,tall\nash,thin\n", "part-1.csv": "elm,wide\nyew,old\n"})
    assert (table.headers, len(table.rows)) == (("", ""), 4)


def test_a_bad_part_is_named(dataset):
    with pytest.raises(SemcatError, match=r"y=2/part-0\.parquet: "):
        dataset({"y=1/part-0.parquet": {"id": [1]}, "y=2/part-0.parquet": "cut short"})
