import io
import tempfile
import zipfile

import pytest

from semcat.errors import SemcatError
from semcat.ingest.files import limits

ORDERS = "id,total\n1,5\n2,6\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where archives are unpacked."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_each_table_is_named_by_its_path(load_all):
    files = {
        "shop/orders.csv": ORDERS,
        "shop/old/orders.json": '[{"id": 1}]',
        "shop/sales/year=2023/part-0.csv": ORDERS,
        "shop/sales/year=2024/part-0.csv": ORDERS,
        "__MACOSX/shop/._orders.csv": "\0",
        "readme.pdf": "x",
        "empty.csv": "",
        "inner.zip": zipped({"a.csv": ORDERS}),
    }
    tables = load_all(zipped(files), "shop.zip")
    assert {t.sheet: len(t.rows) for t in tables} == {"old/orders": 1, "orders": 2, "sales": 4}
    assert "skipped for their format, or as empty: 3" in tables[0].notes


def test_a_zipped_file_is_the_same_table(load):
    assert load(zipped({"orders.csv": ORDERS}), "orders.csv.zip") == load(ORDERS)


def test_nothing_is_left_on_disk_wherever_a_name_points(load, scratch):
    assert len(load(zipped({"../orders.csv": ORDERS}), "a.zip").rows) == 2
    assert not any(scratch.iterdir())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.csv": ORDERS})[:-30], "not a readable ZIP"),
        (zipped({"a.csv": ORDERS}, zipfile.ZIP_BZIP2), "rare way"),
        (zipped({"a.csv": ORDERS, "./a.csv": ORDERS}), "two files of one name"),
        (zipped({"a.csv": ORDERS, "b.json": "[{"}), r"b\.json: "),
        (zipped({"a.csv": "0,0\n" * 10**6}), "200 times its size"),
        (zipped({f"{n}.csv": ORDERS for n in range(4)}), "limit of 3 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_with_the_cause(load, scratch, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "GZIP_FREE_BYTES", 1000)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 3)
    with pytest.raises(SemcatError, match=cause):
        load(content, "a.zip")
    assert not any(scratch.iterdir())
