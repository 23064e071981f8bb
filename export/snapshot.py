"""What the exports say, read from the public views at one moment and in a fixed order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..catalog.connection import Connection, parse
from ..errors import SemcatError

_DECIDED = "column_id = ANY(ARRAY(SELECT column_id FROM semcat.term_decisions))"


@dataclass(frozen=True)
class Relation:
    """A row of semcat.tables, and where PostgreSQL has that table: semcat_data, for a file."""

    database: str
    schema: str
    name: str
    row: Any
    columns: list[Any]


@dataclass(frozen=True)
class Snapshot:
    tables: list[Relation]
    entity_types: dict[int, Any]
    parents: dict[int, list[Any]]
    column_types: dict[str, Any]
    candidates: dict[int, list[Any]]
    """By column: the decisions on terms, and the best suggestions."""
    references: dict[int, tuple[Relation, Any]]
    """By column: the table and key that it refers to, if that is declared or nearly certain.

    No format can say that a key is composite or polymorphic, and a part of one joins wrong rows.
    """

    def lineage(self, semantic_type: str | None) -> list[str]:
        """A column type and its ancestors, nearest first."""
        found: list[str] = []
        while semantic_type and semantic_type not in found:
            found.append(semantic_type)
            semantic_type = getattr(self.column_types.get(semantic_type), "parent", None)
        return found

    def accepted_terms(self, column: Any) -> list[Any]:
        return [c for c in self.candidates.get(column.column_id, ()) if c.status == "accepted"]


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
        references = connection.execute(
            """SELECT from_column_ids[1], min(to_column_ids[1]) FROM semcat.joins
               WHERE confidence >= 0.9::real AND cardinality(from_column_ids) = 1
                 AND condition IS NULL GROUP BY 1 HAVING count(*) = 1"""
        )
        tables = _tables(connection, sources)
        places = {column.column_id: (table, column) for table in tables for column in table.columns}
        return Snapshot(
            tables=tables,
            entity_types=entity_types,
            parents=dict(parents),
            column_types={row.name: row for row in column_types},
            candidates=dict(candidates),
            references={own: places[key] for own, key in references if key in places},
        )


def _tables(connection: Connection, chosen: Sequence[str]) -> list[Relation]:
    known = dict(connection.execute("SELECT source, location FROM semcat.sources").fetchall())
    if unknown := sorted(set(chosen) - known.keys()):
        raise SemcatError(f"No source is named {unknown[0]}. `semcat source list` shows them.")
    names = [list(chosen or known)]
    columns = defaultdict(list)
    for column in connection.execute(
        """SELECT column_id, table_id, column_name, identifier, data_type, semantic_type,
                  confidence, sensitivity, decided_by, comment, primary_key,
                  quote_ident(identifier) <> identifier AS needs_quotes
           FROM semcat.columns WHERE source = ANY(%s) ORDER BY position""",
        names,
    ):
        columns[column.table_id].append(column)
    tables = []
    for row in connection.execute(
        """SELECT *, parse_ident(relation) AS place FROM semcat.tables WHERE source = ANY(%s)
           ORDER BY source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C" """,
        names,
    ):
        schema, name = row.place or (row.schema_name, row.table_name)
        database = connection.info.dbname if row.place else _database(known[row.source], row.source)
        tables.append(Relation(database, schema, name, row, columns[row.table_id]))
    if not tables:
        raise SemcatError("There are no tables to export. Run: semcat scan FOLDER_OR_URL")
    return tables


def _database(location: str, source: str) -> str:
    """As libpq would choose it. A service file's choice is not known here."""
    parts = parse(location)
    return str(parts.get("dbname") or ("service" not in parts and parts.get("user")) or source)
