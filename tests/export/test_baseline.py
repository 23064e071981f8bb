from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from semcat.export import baseline
from semcat.export.baseline import Entry, Malformed

NAMES = st.text() | st.text('a."#:\\ \n\r=<\u2028\u202e\ufeff注')
GRADES = st.sampled_from(["personal", "special", "secret"])
EMAIL = ("shop", "public", "customers", "email")


@given(st.dictionaries(st.tuples(NAMES, NAMES, NAMES, NAMES), GRADES.map(Entry)))
@example({("a.b", "", "c", "d"): Entry("secret"), ("a", "b", "c", "d"): Entry("special", "# x")})
def test_any_name_comes_back_from_one_printable_line(tmp_path_factory, entries):
    path = tmp_path_factory.getbasetemp() / "baseline.txt"
    baseline.write(path, entries)
    assert baseline.read(path) == entries
    lines = [line for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
    assert len(lines) == len(entries)
    assert all(line.isprintable() for line in lines)


def test_entries_are_sorted_and_quoted_only_where_they_must_be(tmp_path):
    entries = {EMAIL: Entry("personal"), ("files", "", "注文", "No. 1"): Entry("secret")}
    baseline.write(tmp_path / "new" / "b.txt", entries)
    assert (tmp_path / "new" / "b.txt").read_text("utf-8").splitlines()[3:] == [
        'files.注文."No. 1": secret',
        "shop.public.customers.email: personal",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffshop.public.customers.email: personal\r\n",
        "# ours\r\r  shop.public.customers.email :\tpersonal \r",
        'shop."public".customers.email:personal\nshop.public.customers.email: personal',
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / "b.txt").write_bytes(text.encode())
    assert baseline.read(tmp_path / "b.txt") == {EMAIL: Entry("personal")}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b"<<<<<<< HEAD", "line 2: a merge conflict"),
        (b"=======", "line 2: a merge conflict"),
        (b"t.c: personal", "line 2: expected"),
        (b"s.t.d: none", "line 2: expected"),
        (b's.t."\\x": secret', "line 2: expected"),
        (b"s.t.c: secret", "line 2: an earlier line has this column as personal"),
        (b"s.t.caf\xe9: secret", "not UTF-8"),
    ],
)
def test_a_malformed_file_is_refused_with_the_cause(tmp_path, line, problem):
    (tmp_path / "b.txt").write_bytes(b"s.t.c: personal\r\n" + line)
    with pytest.raises(Malformed, match=problem):
        baseline.read(tmp_path / "b.txt")


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError

    path = tmp_path / "b.txt"
    path.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError):
        baseline.write(path, {EMAIL: Entry("personal")})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
