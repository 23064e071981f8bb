"""What the exports say, read from the public views at one moment and in a fixed order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..catalog.connection import Connection
from ..errors import SemcatError
from .servers import Server, locate

_DECIDED = "column_id = ANY(ARRAY(SELECT column_id FROM semcat.term_decisions))"


@dataclass(frozen=True)
class Relation:
    """A row of semcat.tables, and where a database has that table: semcat_data, for a file."""

    server: Server
    schema: str
    name: str
    row: Any
    columns: list[Any]


@dataclass(frozen=True)
class ForeignKey:
    """A row of semcat.joins that is declared, accepted or nearly certain."""

    row: Any
    table: Relation
    columns: list[Any]
    other: Relation
    other_columns: list[Any]


@dataclass(frozen=True)
class Snapshot:
    tables: list[Relation]
    entity_types: dict[int, Any]
    parents: dict[int, list[Any]]
    column_types: dict[str, Any]
    candidates: dict[int, list[Any]]
    """By column: the decisions on terms, and the best suggestions."""
    foreign_keys: dict[int, list[ForeignKey]]
    """By the table that refers."""
    references: dict[int, ForeignKey]
    """By column, its one key. A part of a composite or polymorphic key would join wrong rows."""
    categories: dict[str, Any]

    def lineage(self, semantic_type: str | None) -> list[str]:
        """A column type and its ancestors, nearest first."""
        found: list[str] = []
        while semantic_type and semantic_type not in found:
            found.append(semantic_type)
            semantic_type = getattr(self.column_types.get(semantic_type), "parent", None)
        return found

    def accepted_terms(self, column: Any) -> list[Any]:
        return [c for c in self.candidates.get(column.column_id, ()) if c.status == "accepted"]

    def schemas(self) -> dict[tuple[str, str], list[Relation]]:
        """The tables by source and schema."""
        found = defaultdict(list)
        for table in self.tables:
            found[table.row.source, table.schema].append(table)
        return dict(found)


def read(connection: Connection, sources: Sequence[str] = (), suggestions: int = 0) -> Snapshot:
    """Of the given sources, or of all. `suggestions` is how many undecided terms a column keeps."""
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        types = connection.execute('SELECT * FROM semcat.taxonomy ORDER BY key COLLATE "C"')
        entity_types = {row.type_id: row for row in types}
        parents = defaultdict(list)
        for edge in connection.execute(
            """SELECT e.child_id, e.parent_id FROM semcat.taxonomy_edges e
               JOIN semcat.taxonomy y ON y.type_id = e.parent_id ORDER BY y.key COLLATE "C" """
        ):
            parents[edge.child_id].append(entity_types[edge.parent_id])
        candidates = defaultdict(list)
        for row in connection.execute(
            f"""SELECT column_id, ontology, term_iri, term_label, score, status
               FROM semcat.ontology_candidates
               WHERE (status IN ('accepted', 'rejected') OR rank <= %s)
                 AND {"true" if suggestions else _DECIDED}
               ORDER BY ontology COLLATE "C", rank, term_iri COLLATE "C" """,
            [suggestions],
        ):
            candidates[row.column_id].append(row)
        column_types = connection.execute(
            "SELECT name, parent, description FROM semcat.column_types"
        )
        tables = _tables(connection, sources)
        foreign_keys, references = _foreign_keys(connection, tables)
        return Snapshot(
            tables=tables,
            entity_types=entity_types,
            parents=dict(parents),
            column_types={row.name: row for row in column_types},
            candidates=dict(candidates),
            foreign_keys=foreign_keys,
            references=references,
            categories={row.name: row for row in connection.execute("TABLE semcat.categories")},
        )


def _foreign_keys(
    connection: Connection, tables: list[Relation]
) -> tuple[dict[int, list[ForeignKey]], dict[int, ForeignKey]]:
    known = {table.row.table_id: table for table in tables}
    columns = {column.column_id: column for table in tables for column in table.columns}
    by_table, by_column = defaultdict(list), {}
    for row in connection.execute(
        """SELECT *, cardinality(from_column_ids) = 1 AND condition IS NULL
                     AND count(*) OVER (PARTITION BY from_column_ids, condition) = 1 AS is_plain
           FROM semcat.joins WHERE confidence >= 0.9::real
           ORDER BY from_columns COLLATE "C", to_source COLLATE "C", to_schema COLLATE "C",
                    to_table COLLATE "C", to_column_ids"""
    ):
        if row.from_table_id in known and row.to_table_id in known:
            own, other = (
                [columns[i] for i in ids] for ids in (row.from_column_ids, row.to_column_ids)
            )
            key = ForeignKey(row, known[row.from_table_id], own, known[row.to_table_id], other)
            by_table[row.from_table_id].append(key)
            if row.is_plain:
                by_column[own[0].column_id] = key
    return dict(by_table), by_column


def _tables(connection: Connection, chosen: Sequence[str]) -> list[Relation]:
    known = {row.source: row for row in connection.execute("TABLE semcat.sources")}
    if unknown := sorted(set(chosen) - known.keys()):
        raise SemcatError(f"No source is named {unknown[0]}. `semcat source list` shows them.")
    names = [list(chosen or known)]
    columns = defaultdict(list)
    for column in connection.execute(
        """SELECT column_id, table_id, column_name, identifier, data_type, semantic_type,
                  confidence, sensitivity, decided_by, comment, category, other_categories,
                  data_category, special_category, primary_key, key_position, key_decided_by,
                  null_ratio, confidence >= 0.9::real AS type_is_sure,
                  quote_ident(identifier) <> identifier AS needs_quotes
           FROM semcat.columns
           LEFT JOIN (SELECT column_id, position AS key_position, decided_by AS key_decided_by
                      FROM semcat.keys WHERE confidence >= 0.9::real) k USING (column_id)
           WHERE source = ANY(%s) ORDER BY position""",
        names,
    ):
        columns[column.table_id].append(column)
    tables, servers = [], {}
    for row in connection.execute(
        """SELECT *, parse_ident(relation) AS place FROM semcat.tables WHERE source = ANY(%s)
           ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C" """,
        names,
    ):
        schema, name = row.place or (row.schema_name, row.table_name)
        if row.source not in servers:
            source = known[row.source]
            place = (
                ("postgres", connection.info.dsn) if row.place else (source.kind, source.location)
            )
            servers[row.source] = locate(row.source, *place)
        tables.append(Relation(servers[row.source], schema, name, row, columns[row.table_id]))
    if not tables:
        raise SemcatError("There are no tables to export. Run: semcat scan FOLDER_OR_URL")
    return tables
