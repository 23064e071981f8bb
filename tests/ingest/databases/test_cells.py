"""Types and cells come out as PostgreSQL's would."""

import pytest

from semcat.inference.samples import CELL_CHARACTERS


@pytest.fixture
def sampled(opened):
    def sample(database, script):
        database.run(script)
        reader, tables = opened(database.url)
        columns = reader.sample(tables["t"]).sample.columns
        return {c.name: (c.data_type, {*c.values}) for c in columns}, tables["t"]

    return sample


def test_mariadbs_zero_dates_character_sets_and_own_types(sampled, mariadb):
    found, table = sampled(
        mariadb,
        """CREATE TABLE t (day date, at datetime(6), name varchar(9) CHARACTER SET latin1,
             big bigint unsigned, size enum('S', 'XL'), tags set('a', 'b'), flag tinyint(1),
             grade tinyint(1), bit bit(1), zip int(5) zerofill, photo blob, born year);
           INSERT INTO t VALUES
             ('0000-00-00', '0000-00-00', 'Müller', 18446744073709551615, 'XL', 'a,b', 1, 7, 1, 501,
              x'ff00', 1999),
             ('2024-02-29', '2024-02-29 10:00', '€uro', 0, 'S', '', 0, 1, 0, 501, NULL, 1999)""",
    )
    assert found == {
        "day": ("date", {None, "2024-02-29"}),
        "at": ("timestamp without time zone", {None, "2024-02-29 10:00:00"}),
        "name": ("text", {"Müller", "€uro"}),
        "big": ("numeric", {"18446744073709551615", "0"}),
        "size": ("text", {"S", "XL"}),
        "tags": ("text", {"a,b", ""}),
        "flag": ("boolean", {"true", "false"}),
        "grade": ("bigint", {"7", "1"}),
        "bit": ("boolean", {"true", "false"}),
        "zip": ("bigint", {"00501"}),
        "photo": ("bytea", {"\\xff00", None}),
        "born": ("smallint", {"1999"}),
    }
    assert [c.data_type for c in table.columns[3:6]] == ["bigint(20) unsigned", "enum", "set"]


def test_sqlites_cells_outrank_its_declared_types(sampled, sqlite):
    found, table = sampled(
        sqlite,
        """CREATE TABLE t (n integer, mail integer, bare, at datetime, day date, s string, b text,
                           id uuid, twice AS (n * 2));
           INSERT INTO t VALUES
             (1, 5, 1, 1700000000, '2024-01-02', 'x', x'6869', 'no'),
             ('', 'a@example.com', 2.5, 1700000001, '', 7, CAST(x'61ff' AS text), NULL)""",
    )
    assert found == {
        "n": ("integer", {"1", None}),
        "mail": ("text", {"5", "a@example.com"}),
        "bare": ("double precision", {"1", "2.5"}),
        "at": ("bigint", {"1700000000", "1700000001"}),
        "day": ("date", {"2024-01-02", None}),
        "s": ("text", {"x", "7"}),
        "b": ("text", {"hi", "a\ufffd"}),
        "id": ("text", {"no", None}),
        "twice": ("bigint", {"2", "0"}),
    }
    assert [c.data_type for c in table.columns[5:8]] == ["string", "text", "uuid"]


def test_duckdbs_nested_and_wide_types(sampled, duckdb):
    found, _ = sampled(
        duckdb,
        """CREATE TABLE t AS SELECT ['a', 'b c'] AS tags, {'mail': 'a@example.com'} AS who,
             TIMESTAMPTZ '2024-01-02 03:00+01' AS "at", 'XL'::ENUM('S', 'XL') AS size,
             (2 ** 70)::HUGEINT AS huge, '\\xff'::BLOB AS photo, [{'a': 1}] AS parts""",
    )
    assert found == {
        "tags": ("text[]", {'{"a","b c"}'}),
        "who": ("jsonb", {'{"mail":"a@example.com"}'}),
        "at": ("timestamp with time zone", {"2024-01-02 02:00:00+00"}),
        "size": ("text", {"XL"}),
        "huge": ("numeric", {str(2**70)}),
        "photo": ("bytea", {"\\xff"}),
        "parts": ("jsonb", {'[{"a":1}]'}),
    }


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16le"])
def test_sqlites_text_goes_on_after_a_nul(sampled, sqlite, encoding):
    found, _ = sampled(
        sqlite,
        f"""PRAGMA encoding = '{encoding}'; CREATE TABLE t (a text);
            INSERT INTO t VALUES (''), ('é' || char(0) || 'b'),
                                 (char(0) || replace(hex(zeroblob(9000)), '0', '€'))""",
    )
    assert found["a"][1] == {"", "é\0b", "\0" + "€" * (CELL_CHARACTERS - 1)}
