"""A script that puts semcat's findings into PostgreSQL's own comments."""

from psycopg import sql

from ..catalog.own_comments import IS_OURS, signed
from ..errors import SemcatError
from .snapshot import Relation, Snapshot
from .text import describe_column, describe_table

# The check runs with the script, since a person may have written a comment after the last scan.
_START = f"""\
-- Written by `semcat export comments`. Review it, then apply it as the tables' owner:
--   psql -q -f THIS_FILE DATABASE_URL
-- It sets a comment only where there is none, or where semcat's own stands unedited. NULL takes
-- semcat's own away. Tables and columns that no longer exist are passed over.
SET client_encoding = 'UTF8';
SET lock_timeout = '2s';

CREATE OR REPLACE PROCEDURE pg_temp.comment_on(
    schema_name text, table_name text, column_name text, new_comment text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    target text;
    comment text;
BEGIN
    SELECT CASE WHEN column_name IS NOT NULL THEN format('COLUMN %s.%I', c.oid::regclass, a.attname)
                WHEN c.relkind = 'v' THEN format('VIEW %s', c.oid::regclass)
                WHEN c.relkind = 'm' THEN format('MATERIALIZED VIEW %s', c.oid::regclass)
                WHEN c.relkind = 'f' THEN format('FOREIGN TABLE %s', c.oid::regclass)
                ELSE format('TABLE %s', c.oid::regclass) END,
           col_description(c.oid, coalesce(a.attnum, 0))
    INTO target, comment
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = c.relnamespace
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = column_name::name
    WHERE n.nspname = schema_name::name AND c.relname = table_name::name
      AND (column_name IS NULL OR a.attnum > 0);
    IF FOUND AND comment IS DISTINCT FROM new_comment AND (comment IS NULL OR
        {IS_OURS})
    THEN
        EXECUTE format('COMMENT ON %s IS %L', target, new_comment);
    END IF;
END
$$;
"""
_CALL = sql.SQL("CALL pg_temp.comment_on({}, {}, {}, {});\n")


def left_out(catalog: Snapshot) -> dict[str, str]:
    """The sources that are not in PostgreSQL, with their kinds."""
    return {t.row.source: t.server.kind for t in catalog.tables if t.server.kind != "postgres"}


def render(catalog: Snapshot) -> str:
    others = left_out(catalog)
    if not (tables := [table for table in catalog.tables if table.row.source not in others]):
        source, kind = next(iter(others.items()))
        raise SemcatError(
            f"The script is for PostgreSQL, and {source} is in {kind}. `semcat export dbt` and"
            " `semcat export odcs` describe any source."
        )
    _require_one_database(tables)
    lines = [_START]
    for table in tables:
        comments = [] if table.row.comment else [(None, describe_table(catalog, table))]
        comments += [
            (column.identifier, describe_column(catalog, column))
            for column in table.columns
            if not column.comment
        ]
        lines.append("\n")
        lines += (
            _CALL.format(table.schema, table.name, column, text and signed(text)).as_string()
            for column, text in comments
        )
    return "".join(lines)


def _require_one_database(tables: list[Relation]) -> None:
    """Two databases can have tables of one name, and each would get the other's comments."""
    live = {
        "" if table.row.relation else table.row.source: table.row.source
        for table in tables
        if table.row.origin is None
    }
    if len(live) > 1:
        raise SemcatError(
            "A script is for one database, and the catalog covers several. Choose one with"
            f" --source: {', '.join(sorted(live.values()))}."
        )
