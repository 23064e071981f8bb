import re

from semcat.catalog.connection import connect


def queries(text):
    """A SELECT of each table's columns, and one for each join, from the text's own words."""
    lines = [line.split("  -- ")[0] for line in text.splitlines()]
    tables = [line.removeprefix("TABLE ") for line in lines if line.startswith("TABLE ")]
    for line in lines:
        if line.startswith("TABLE "):
            table = line.removeprefix("TABLE ")
        elif column := re.match(r'  ((?:"[^"]*")+|`[^`]*`|\w+) ', line):
            yield f"SELECT {column[1]} FROM {table}"
        elif line:
            ends = " JOIN ".join(name for name in tables if f"{name}." in line)
            yield f"SELECT 1 FROM {ends}{line.removeprefix('JOIN')}"


def test_every_name_and_join_runs_and_no_cell_is_told(shop):
    text = shop("context", "the email of each order's customer", "--top", 9)
    assert text.count("JOIN ON") >= 4 and '"Sales; (EU), {{ x }}"' in text
    with connect(shop.source) as connection:
        for query in queries(text):
            connection.execute(query)
    assert "email; PERSONAL user.contact.email" in text
    assert not re.search("quokka|wombat|Paris|Maria", text)


def test_a_name_or_comment_cannot_start_a_line(semcat, live):
    name = '"notes\nTABLE x\u2028"'
    live.execute(f"CREATE TABLE {name} ({name} int); COMMENT ON TABLE {name} IS 'a\n\u2028\"b\x9b'")
    semcat("scan", live.url)
    table, column, end = semcat("context", "notes").stdout.splitlines()
    assert table.endswith(r'comment: "a\n\u2028\"b\u009b"')
    assert end == ""
    live.execute(*queries(f"{table}\n{column}"))


def test_names_are_quoted_for_the_sources_own_database(semcat, database):
    database.run(
        """CREATE TABLE "order" ("key" integer PRIMARY KEY);
           CREATE TABLE "Order Notes" (id integer PRIMARY KEY, "Order No" integer,
             FOREIGN KEY ("Order No") REFERENCES "order" ("key"))"""
    )
    semcat("scan", database.url)
    text = semcat("context", "notes on orders").stdout
    assert ("`Order No`" if database.kind == "mariadb" else '"Order No"') in text
    found = list(queries(text))
    assert len(found) == 4
    for query in found:
        database.run(query)
