"""Counts and sums of entity views beside those of the base tables, with views and copies added.

python benchmarks/entities.py DATA_FOLDER [--databases ...] [--forms keys no-keys files]
"""

import argparse
import csv
import gzip
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import psycopg
from psycopg import sql
from relationships import drop_constraints, drop_indexes, export, new_database
from taxonomy import read

from semcat.catalog.connection import connect, one
from semcat.catalog.server.embedded import Server
from semcat.catalog.server.programs import program
from semcat.catalog.session import open_catalog
from semcat.ingest.postgres.listing import list_tables
from semcat.pipeline.scan import scan

# Model-labelled. For each view: the tables that list its things, and a column to add up, if any.
EXPECTED = {
    "adventureworks": {
        "product": {"Product": "ListPrice"},
        "person": {"Person": "EmailPromotion"},
        "employee": {"Employee": "VacationHours"},
        "customer": {"Customer": "TerritoryID"},
        "supplier": {"Vendor": "CreditRating"},
        "order": {"SalesOrderHeader": "TotalDue"},
        "purchase_order": {"PurchaseOrderHeader": "TotalDue"},
    },
    "pagila": {
        "film": {"film": "rental_rate"},
        "customer": {"customer": "store_id"},
        "employee": {"staff": "store_id"},
        "payment": {"payment": "amount"},
        "rental": {"rental": "inventory_id"},
    },
    "chinook": {
        "track": {"track": "milliseconds"},
        "customer": {"customer": "support_rep_id"},
        "employee": {"employee": "reports_to"},
        "invoice": {"invoice": "total"},
    },
    "oracle_hr_oe": {
        "product": {"product_information": "list_price"},
        "customer": {"customers": "credit_limit"},
        "employee": {"employees": "salary"},
        "order": {"orders": "order_total"},
    },
    "oracle_co": {
        "product": {"products": "unit_price"},
        "customer": {"customers": "customer_id"},
        "order": {"orders": "store_id"},
        "shipment": {"shipments": "store_id"},
    },
    "openmrs": {
        "person": {"person": "person_id"},
        "patient": {"patient": "patient_id"},
        "order": {"orders": "concept_id"},
        "drug": {"drug": "concept_id"},
    },
    "ofbiz": {
        "product": {"product": "product_weight"},
        "order": {"order_header": "grand_total"},
        "invoice": {"invoice": None},
        "payment": {"payment": "amount"},
        "person": {"person": None},
    },
    "adventureworks_dw": {
        "product": {"DimProduct": "ListPrice"},
        "customer": {"DimCustomer": "YearlyIncome"},
        "sale": {"FactInternetSales": "SalesAmount", "FactResellerSales": "SalesAmount"},
        "promotion": {"DimPromotion": "DiscountPct"},
    },
}
FORMS = ["keys", "no-keys", "files"]
_TEXT = re.compile("char|text|name|^id|number$", re.IGNORECASE)


def run(connection, statement, *names):
    """Each `{}` is a name, or a list of names."""
    lists = ([name] if isinstance(name, str) else name for name in names)
    parts = (sql.SQL(", ").join(map(sql.Identifier, each)) for each in lists)
    return connection.execute(sql.SQL(statement).format(*parts))


def load_keyed(connection, folder):
    """A column gets the first type that holds its values, unless it was declared as text."""
    declared = defaultdict(dict)
    for row in read(folder / "columns.csv"):
        declared[row["table"]][row["column"]] = row["declared_type"]
    csv.field_size_limit(1 << 24)
    for table, types in declared.items():
        with (folder / "tables" / f"{table}.csv").open(encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        run(
            connection,
            f"CREATE TABLE {{}} ({', '.join(['{} text'] * len(header))})",
            table,
            *header,
        )
        statement = sql.SQL("COPY {} FROM STDIN").format(sql.Identifier(table))
        with connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row([cell or None for cell in row])
        for column in header:
            is_text = _TEXT.search(types[column]) and types[column] != "NUMBER"
            for kind in () if is_text else ("bigint", "numeric", "timestamp", "boolean", "uuid"):
                change = f"ALTER TABLE {{0}} ALTER {{1}} TYPE {kind} USING {{1}}::{kind}"
                if attempt(connection, change, table, column):
                    break
    for key in read(folder / "keys.csv"):
        statement = "ALTER TABLE {} ADD PRIMARY KEY ({})"
        attempt(connection, statement, key["table"], key["columns"].split("|"))
    for key in read(folder / "foreign_keys.csv"):
        ends = [(key[f"{end}_table"], key[f"{end}_columns"].split("|")) for end in ("from", "to")]
        statement = "ALTER TABLE {} ADD FOREIGN KEY ({}) REFERENCES {} ({})"
        attempt(connection, statement, *ends[0], *ends[1])


def attempt(connection, statement, *names):
    try:
        return run(connection, statement, *names)
    except psycopg.DatabaseError:
        return None


def add_copies(connection, table):
    """What gathers around a table in a database that people work in."""
    for statement, name in [
        ("CREATE VIEW {} AS SELECT * FROM {} t WHERE hashtext(t::text) % 3 <> 0", "v_active_{}"),
        ("CREATE TABLE {} AS TABLE {}", "{}_20240131"),
        ("CREATE TABLE {} AS SELECT * FROM {} t WHERE hashtext(t::text) % 5 <> 0", "{}_bak_2023"),
    ]:
        run(connection, statement, name.format(table), table)


def build(server, data, name, form, scratch):
    """A database with the tables, and what to scan into the catalog that it is to hold."""
    url, folder = new_database(server), data / "databases" / name
    with connect(url) as connection:
        if folder.exists():
            dump = gzip.decompress((folder / "dump.sql.gz").read_bytes())
            subprocess.run(
                [program("psql"), "-q", url], input=dump, capture_output=True, check=True
            )
        else:
            load_keyed(connection, data / "databases/keyed" / name)
        connection.execute("SET search_path = public")
        for table in {table for tables in EXPECTED.get(name, {}).values() for table in tables}:
            add_copies(connection, table)
        if form != "keys":
            drop_constraints(connection, ["f"])
            drop_constraints(connection, ["p", "u"])
            drop_indexes(connection)
        connection.execute("ANALYZE")
        if form != "files":
            return url, url
        probe = "SELECT FROM {} LIMIT 1"  # a materialized view may be unfilled
        tables = [t for t in list_tables(connection) if attempt(connection, probe, t.table_name)]
        export(connection, tables, scratch / name)
    return url, str(scratch / name)


def compare(catalog, view, tables):
    """The view's count and sum, and the base tables'. A view that is missing has None."""
    total = "SELECT count(*), coalesce(sum({}::numeric), 0) FROM {}.{}"
    if None in tables.values():
        count = "SELECT count(*), 0 FROM {}.{}"
        found = attempt(catalog, count, "semcat_entities", view)
        return found and found.fetchone(), run(catalog, count, "public", *tables).fetchone()
    each = [run(catalog, total, c, "public", t).fetchone() for t, c in tables.items()]
    wanted = tuple(map(sum, zip(*each, strict=True)))
    query = """SELECT min(view_column) FROM semcat.entity_columns
               WHERE (view_name, table_name, column_name) = (%s, %s, %s)"""
    column = one(catalog, query, [view, *next(iter(tables.items()))])
    found = column and attempt(catalog, total, column, "semcat_entities", view)
    return found and found.fetchone(), wanted


def report(catalog, name, form):
    right = 0
    for view, tables in EXPECTED[name].items():
        found, wanted = compare(catalog, view, tables)
        if found and found[0] == wanted[0] and abs(found[1] - wanted[1]) < 0.01:
            right += 1
            continue
        query = "SELECT DISTINCT table_name FROM semcat.entity_columns WHERE view_name = %s"
        members = sorted(row[0] for row in catalog.execute(query, [view]))
        got = "{:,} rows, sum {:,}".format(*found) if found else "no such view or column"
        print(f"    {view}: {got}, not {wanted[0]:,} and {wanted[1]:,}. Reads {', '.join(members)}")
    print(f"{name}, {form}: {right} of {len(EXPECTED[name])} views are right", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--databases", nargs="*", default=list(EXPECTED))
    parser.add_argument("--forms", nargs="*", choices=FORMS, default=FORMS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)).running() as server:
        for name in options.databases:
            for form in options.forms:
                url, source = build(server, options.data, name, form, Path(scratch))
                with open_catalog(url) as catalog:
                    scan(catalog, [source])
                    report(catalog, name, form)


if __name__ == "__main__":
    main()
