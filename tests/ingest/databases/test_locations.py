"""What a user types, and what is stored of it. Nothing here connects to a server."""

import sys
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.errors import SemcatError
from semcat.ingest import kinds
from semcat.ingest.databases import locations


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text("@/:%?#&= é", max_size=5), st.booleans())
def test_no_part_of_a_password_is_stored_or_shown(middle, is_encoded):
    password = f"xyzzy{middle}plugh"
    written = quote(password, safe="") if is_encoded else password
    try:
        source = kinds.locate(f"mysql://ann:{written}@localhost/shop")
    except SemcatError as error:
        assert not is_encoded
        shown = str(error)
    else:
        shown = repr(source)
        assert not is_encoded or locations.url_of(source).password == password
    assert "xyzzy" not in shown and "plugh" not in shown


@pytest.mark.parametrize(
    "query",
    [
        "password=xyzzy",
        "access_token=xyzzy",
        "odbc_connect=" + quote("DSN=a;PWD={x;}}xyzzy};UID=b"),
    ],
)
def test_a_secret_among_the_options_is_not_stored(query):
    location = kinds.locate(f"mysql://localhost/shop?{query}&ssl_key=a.pem").location
    assert "xyzzy" not in location
    assert "ssl_key=a.pem" in location


def test_a_url_from_the_environment_must_be_of_the_same_database(monkeypatch):
    source = kinds.locate("mysql://ann@localhost/stock")
    locations.given_urls.clear()
    monkeypatch.setenv("MYSQL_PWD", "one")
    assert locations.url_of(source).password == "one"
    monkeypatch.setenv("SEMCAT_URL_STOCK", "mysql://ann:two@localhost:3306/stock")
    assert locations.url_of(source).password == "two"
    monkeypatch.setenv("SEMCAT_URL_STOCK", "mysql://ann:two@localhost/other")
    with pytest.raises(SemcatError, match="another database"):
        locations.url_of(source)


@pytest.mark.parametrize(
    ("scheme", "advice"),
    [
        ("mysql", "PyMySQL"),
        ("snowflake", "snowflake-sqlalchemy"),
        ("mssql", "pyodbc"),
        ("https", "A source is a file"),
    ],
)
def test_a_missing_driver_says_what_to_install(monkeypatch, scheme, advice):
    monkeypatch.setitem(sys.modules, "pymysql", None)
    with pytest.raises(SemcatError, match=advice):
        kinds.locate(f"{scheme}://ann:xyzzy@localhost/shop")


def test_a_file_is_known_by_its_content_and_is_never_created(sqlite, tmp_path, monkeypatch):
    sqlite.run("CREATE TABLE t (a)")
    monkeypatch.chdir(tmp_path)
    (tmp_path / sqlite.url).rename("data.csv")
    assert kinds.locate("data.csv") == kinds.locate("sqlite:///data.csv?mode=rwc")
    with pytest.raises(SemcatError, match="not a file"):
        kinds.locate("sqlite:///missing.db")


@pytest.mark.parametrize("name", ["a.sqlite", "a.duckdb"])
def test_a_damaged_file_says_so(opened, tmp_path, name):
    (tmp_path / name).write_bytes(bytes(range(256)) * 99)
    with pytest.raises(SemcatError, match=r"not a (valid DuckDB )?database"):
        opened(str(tmp_path / name))
