from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from semcat.errors import SemcatError
from semcat.ingest.files.datasets import dataset_table, grouped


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


@pytest.mark.parametrize(
    "files",
    [
        {"part-0.csv": "ID,Qty\n1,2\n", "part-1.csv": "id,qty\n3,4\n"},
        {"part-0.parquet": {"ID": [1], "Qty": [2]}, "part-1.parquet": {"id": [3], "qty": [4]}},
    ],
)
def test_capitals_do_not_make_another_column(dataset, files):
    table = dataset(files)
    assert (table.headers, table.rows) == (("ID", "Qty"), [(1, 2), (3, 4)])


def test_a_column_that_a_view_depends_on_keeps_its_capitals(tmp_path):
    (tmp_path / "part-0.csv").write_text("ID,QTY\n1,2\n")
    (whole,) = grouped(tmp_path, tmp_path.iterdir()).values()
    assert dataset_table(whole, {"qty": "integer"}).headers == ["ID", "qty"]


def test_a_partition_that_only_some_parts_repeat_is_not_lost(dataset):
    table = dataset({"year=2023/a.csv": "year,qty\n2023,5\n", "year=2024/a.csv": "qty\n7\n"})
    assert table.rows == [(2023, 5, 2023), (None, 7, 2024)]


def test_parts_in_two_currencies_stay_text_and_say_so(dataset):
    table = dataset({"part-0.csv": "item,cost\ntea,$5\n", "part-1.csv": "item,cost\njam,€6\n"})
    assert table.rows == [("tea", "$5"), ("jam", "€6")] and "mix styles" in table.notes


def test_parts_without_a_header_lose_no_row(dataset):
    table = dataset({"part-0.csv": "oak,tall\nash,thin\n", "part-1.csv": "elm,wide\nyew,old\n"})
    assert (table.headers, len(table.rows)) == (("", ""), 4)


def test_a_bad_part_is_named(dataset):
    with pytest.raises(SemcatError, match=r"y=2/part-0\.parquet: "):
        dataset({"y=1/part-0.parquet": {"id": [1]}, "y=2/part-0.parquet": "cut short"})
