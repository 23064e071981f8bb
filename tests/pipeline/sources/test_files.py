"""Scans and rescans of folders."""

import shutil
from types import SimpleNamespace

import pytest

PEOPLE = "id,email,town\n1,a@example.com,Oslo\n2,b@example.com,Bergen\n"
ORDERS = "order_no,total\n1,9.50\n2,12.00\n"
IDS = "SELECT table_id, column_id FROM semcat.columns ORDER BY column_id"
ORIGINS = 'SELECT origin FROM semcat.tables ORDER BY origin COLLATE "C"'
DECIDED = (
    "SELECT table_name || '.' || column_name FROM semcat.columns WHERE semantic_type = 'county'"
)


@pytest.fixture
def root(semcat, folder):
    root = folder({"people.csv": PEOPLE, "sales/orders.csv": ORDERS})
    semcat("scan", root)
    semcat(
        "sql",
        """INSERT INTO semcat_private.decisions VALUES
           ('files', '', 'people', 'town', 'semantic_type', 'county', 'accept', 'me')""",
    )
    return root


def test_files_become_typed_tables(semcat, root):
    (relation,) = semcat.values("SELECT relation FROM tables WHERE table_name = 'orders'")
    assert relation == "semcat_data.files_sales_orders"
    assert semcat.values(f"SELECT sum(total) FROM {relation}") == [21.5]


def test_files_of_one_name_stay_apart(semcat, folder):
    long = "x" * 80
    names = ["a/t.csv", "a_t.csv", "b/t.csv", "b/t.tsv", f"{long}1.csv", f"{long}2.csv", "表.csv"]
    root = folder({name: f"n\n{number}\n" for number, name in enumerate(names)} | {"x.pdf": ""})
    assert "skipped for their format: 1" in semcat("scan", root).stderr
    relations = semcat.values('SELECT relation FROM tables ORDER BY origin COLLATE "C"')
    assert [semcat.values(f"TABLE {name}") for name in relations] == [[n] for n in range(7)]


def test_headers_are_shown_as_written(semcat, folder):
    semcat("scan", folder({"odd.csv": 'name,name,,ctid,"a""%s"\nx,y,z,w,v\n'}))
    headers = semcat.values("SELECT column_name FROM columns ORDER BY position")
    assert headers == ["name", "name", "", "ctid", 'a"%s']


def test_unchanged_files_are_not_loaded_again(semcat, root):
    loaded = "SELECT xmin::text FROM semcat_data.files_people"
    before = semcat.values(loaded)
    assert "No table or column" in semcat("scan").stdout
    assert semcat.values(loaded) == before


def test_the_columns_of_unchanged_files_are_not_even_read(semcat, root, monkeypatch):
    semcat("scan")  # which takes in the decision
    monkeypatch.delattr("semcat.catalog.store.sources.Column")
    assert "No table or column" in semcat("scan").stdout


def test_new_rows_reach_a_view_that_a_user_built(semcat, root, folder):
    semcat("sql", "CREATE VIEW mine AS SELECT town FROM semcat_data.files_people")
    folder({"people.csv": PEOPLE + "3,c@example.com,Molde\n"})
    semcat("scan")
    assert semcat.values("TABLE mine") == ["Oslo", "Bergen", "Molde"]
    folder({"people.csv": "id\n1\n"})
    assert "mine depends" in semcat("scan", exit_code=1).stderr
    assert "mine depends" in semcat("source", "remove", "files", exit_code=1).stderr
    assert len(semcat.values("TABLE mine")) == 3


def test_failed_reload_keeps_the_last_good_table_and_the_rest_go_on(semcat, root, folder):
    (root / "people.csv").write_bytes(bytes(range(256)) * 9)
    folder({"new.csv": ORDERS})
    assert "people.csv" in semcat("scan", exit_code=1).stderr
    assert semcat.values(ORIGINS) == ["new.csv", "people.csv", "sales/orders.csv"]
    assert semcat.values("SELECT town FROM semcat_data.files_people") == ["Oslo", "Bergen"]


def test_renamed_file_and_header_keep_ids_and_decisions(semcat, root, folder):
    ids = semcat.rows(IDS)
    (root / "people.csv").rename(root / "sales" / "buyers.csv")
    semcat("scan")
    folder({"sales/buyers.csv": PEOPLE.replace("town", "area")})
    semcat("scan")
    assert (semcat.rows(IDS), semcat.values(DECIDED)) == (ids, ["buyers.area"])


def test_new_header_over_other_data_is_another_column(semcat, root, folder):
    folder({"people.csv": "id,email,pet\n1,a@example.com,cat\n2,b@example.com,dog\n"})
    semcat("scan")
    assert semcat.values(DECIDED) == []


def test_deleted_file_is_retired_and_returns_with_its_decisions(semcat, root, folder):
    ids = semcat.rows(IDS)
    (root / "people.csv").unlink()
    semcat("scan", root, "--include", "sales/*")
    assert len(semcat.values(ORIGINS)) == 2
    semcat("scan", root)
    assert semcat.values(ORIGINS) == ["sales/orders.csv"]
    semcat("scan", folder({"people.csv": PEOPLE}))
    assert (semcat.rows(IDS), semcat.values(DECIDED)) == (ids, ["people.town"])


@pytest.mark.parametrize("mount_point_stays", [True, False])
def test_unmounted_folder_retires_nothing(semcat, root, mount_point_stays):
    shutil.rmtree(root)
    if mount_point_stays:
        root.mkdir()
    assert "mounted" in semcat("scan", exit_code=1).stderr
    assert len(semcat.values(ORIGINS)) == 2


@pytest.fixture
def disks(semcat, root, monkeypatch):
    """The system's mount points, with sales among them at the last scan."""
    disks = [SimpleNamespace(mountpoint=str(path)) for path in (root.parent, root, root / "sales")]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: disks)
    semcat("scan")
    return disks


@pytest.mark.parametrize("mount_point_stays", [True, False])
def test_unmounted_sub_folder_retires_nothing_of_its_own(
    semcat, root, folder, disks, mount_point_stays
):
    disk = disks.pop()
    shutil.rmtree(root / "sales")
    if mount_point_stays:
        (root / "sales").mkdir()
    (root / "people.csv").unlink()
    folder({"sales_copy.csv": ORDERS})
    semcat("scan", root, "--exclude", "sales/*")
    for again in (["--unexclude", "sales/*"], []):
        assert "was mounted on sales" in semcat("scan", root, *again, exit_code=1).stderr
        assert semcat.values(ORIGINS) == ["sales/orders.csv", "sales_copy.csv"]
    disks.append(disk)  # back, and its last file has been deleted
    semcat("scan")
    assert semcat.values(ORIGINS) == ["sales_copy.csv"]


def test_deleting_the_last_file_of_an_ordinary_sub_folder_retires_its_table(semcat, root, disks):
    disks.pop()  # its files were copied to the same place, so it is an ordinary folder now
    semcat("scan")
    (root / "sales" / "orders.csv").unlink()
    semcat("scan")
    assert semcat.values(ORIGINS) == ["people.csv"]


def test_moved_folder_is_the_same_source_and_a_namesake_is_another(semcat, root, tmp_path):
    ids = semcat.rows(IDS)
    moved = shutil.move(root, tmp_path / "new" / "files")
    semcat("scan", moved)
    assert (semcat.rows(IDS), semcat.values(DECIDED)) == (ids, ["people.town"])
    semcat("scan", shutil.copytree(moved, tmp_path / "other" / "files"))
    assert semcat.values("SELECT source FROM sources ORDER BY 1") == ["files", "other/files"]


def test_removing_a_source_drops_its_loaded_tables(semcat, root):
    semcat("source", "remove", "files")
    assert semcat.values("SELECT tablename FROM pg_tables WHERE schemaname = 'semcat_data'") == []
    assert semcat.values("TABLE semcat.column_clusters") == []
    assert (root / "people.csv").read_text() == PEOPLE


def test_what_loading_left_out_is_kept_with_the_table(semcat, folder):
    semcat("scan", folder({"orders.csv": ORDERS + "\nSource: the sales ledger\n"}))
    assert "footnote" in semcat("show", "orders").stdout


PARTS = {f"sales/year={year}/part-0.csv": ORDERS for year in (2023, 2024)}
SALES = "SELECT year FROM semcat_data.files_sales GROUP BY 1 ORDER BY 1"


def test_a_partitioned_table_follows_its_folders(semcat, folder):
    root = folder(PARTS)
    semcat("scan", root)
    ids = semcat.rows(IDS)
    assert (semcat.values(ORIGINS), semcat.values(SALES)) == (["sales/*.csv"], [2023, 2024])
    folder({"sales/year=2025/part-0.csv": ORDERS})
    semcat("scan", root, "--exclude", "sales/year=2023")
    assert (semcat.rows(IDS), semcat.values(SALES)) == (ids, [2024, 2025])


def test_a_whole_table_takes_over_from_its_parts_and_their_views_work(semcat, folder):
    root = folder(PARTS)
    semcat("scan", root, "--include", "*/part-0.csv")
    (_, part) = semcat.values("SELECT relation FROM tables ORDER BY origin")
    semcat("sql", f"CREATE VIEW mine AS TABLE {part}")
    semcat(
        "sql",
        """INSERT INTO semcat_private.decisions VALUES
           ('files', 'sales/year=2023', 'part-0', 'total', 'sensitivity', 'secret', 'accept', 'me'),
           ('files', 'sales/year=2024', 'part-0', 'total', 'sensitivity', 'none', 'accept', 'me')
        """,
    )
    assert "takes the place of 2" in semcat("scan", root, "--include", "*").stderr
    assert semcat.values(ORIGINS) == ["sales/*.csv"]
    assert semcat.values("SELECT sensitivity FROM columns WHERE column_name = 'total'") == [
        "secret"
    ]
    assert len(semcat.rows("TABLE mine")) == 2


def test_a_column_keeps_its_type_while_a_view_depends_on_it(semcat, folder):
    types = "SELECT data_type FROM columns ORDER BY position"
    semcat("scan", folder({"pay.csv": "salary,bonus\n$5,$1\nask,ask\n"}))
    semcat("sql", "CREATE VIEW mine AS SELECT ltrim(salary, '$') FROM semcat_data.files_pay")
    folder({"pay.csv": "salary,bonus\n$5,$1\n$6,$2\n"})
    assert "column 1 stays text while" in semcat("scan").stderr
    assert (semcat.values(types), semcat.values("TABLE mine")) == (["text", "integer"], ["5", "6"])
    semcat("sql", "DROP VIEW mine")
    semcat("scan", "--full")
    assert semcat.values(types) == ["integer", "integer"]
