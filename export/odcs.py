"""A draft contract for each schema, in the Open Data Contract Standard."""

import re
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from . import yaml_text
from .snapshot import ForeignKey, Relation, Snapshot
from .text import logical_type, own_names, remark, schema_names, slug, unique
from .yaml_text import Inline, pruned

# By kind of source: the standard's type of server, and the port that a URL leaves unsaid.
_SERVERS = {
    "mariadb": ("mysql", 3306),
    "mssql": ("sqlserver", 1433),
    "mysql": ("mysql", 3306),
    "oracle": ("oracle", 1521),
    "postgres": ("postgres", 5432),
    "redshift": ("redshift", None),
    "trino": ("trino", 8080),
}
_CLASSES = {"personal": "confidential", "secret": "restricted"}


def render(catalog: Snapshot) -> dict[str, str]:
    """By the name of its file."""
    writer = _Writer(catalog)
    return {
        f"{name}.odcs.yaml": yaml_text.dump(pruned(writer.contract(*place, name)))
        for place, name in writer.contracts.items()
    }


def _server(table: Relation) -> dict[str, Any]:
    """Each type has parts of its own, and needs them all. Where one is unknown, it is custom."""
    kind, host, port, database, path = table.server
    name, usual_port = _SERVERS.get(kind, (kind, None))
    address = {"host": host, "port": port or usual_port}
    names = {"database": database, "schema": table.schema}
    known: dict[str, dict[str, Any]] = {
        "bigquery": {"project": database, "dataset": table.schema},
        "duckdb": names | {"database": path},
        "mysql": address | {"database": table.schema},
        "oracle": address | {"serviceName": path},
        "postgres": address | names,
        "redshift": {"host": host} | names,
        "snowflake": {"account": host} | names,
        "sqlserver": address | names,
        "trino": address | {"catalog": database, "schema": table.schema},
    }
    if (parts := known.get(name)) and all(parts.values()):
        return {"type": name, **parts}
    where = {"path": path} if kind == "sqlite" else address | {"database": database or path}
    return {"type": "custom", **where, "schema": table.schema, **_custom(dialect=kind)}


class _Writer:
    def __init__(self, catalog: Snapshot) -> None:
        self.catalog, self.schemas = catalog, catalog.schemas()
        self.contracts = schema_names(catalog, _id)
        # A reference is by ids and file names, which hold only ASCII letters and digits.
        self.table_ids, self.column_ids = {}, {}
        for tables in self.schemas.values():
            taken = set[str]()
            for table_id, name in own_names(tables).items():
                self.table_ids[table_id] = unique(_id(name), taken)
        for table in catalog.tables:
            taken = set()
            for column in table.columns:
                self.column_ids[column.column_id] = unique(_id(column.identifier), taken)

    def contract(self, source: str, schema: str, name: str) -> dict[str, Any]:
        tables = self.schemas[source, schema]
        names = own_names(tables)
        return {
            "apiVersion": "v3.1.0",
            "kind": "DataContract",
            "id": str(uuid5(NAMESPACE_URL, f"urn:semcat:{source}:{schema}")),
            "name": name,
            "version": "0.1.0",
            "status": "draft",
            "servers": [{"server": source, **_server(tables[0])}],
            "schema": [self._table(table, names[table.row.table_id]) for table in tables],
        }

    def _table(self, table: Relation, name: str) -> dict[str, Any]:
        row = table.row
        keys = self.catalog.foreign_keys.get(row.table_id, ())
        return {
            "id": self.table_ids[row.table_id],
            "name": name,
            "physicalName": table.name if table.name != name else None,
            "logicalType": "object",
            "description": row.comment or row.table_description,
            **_custom(entityType=row.entity_type),
            "relationships": [self._relationship(key) for key in keys if not key.row.condition],
            "properties": [self._column(column) for column in table.columns],
        }

    def _column(self, column: Any) -> dict[str, Any]:
        terms = self.catalog.accepted_terms(column)
        return {
            "id": self.column_ids[column.column_id],
            "name": column.identifier,
            "logicalType": logical_type(column.data_type),
            "physicalType": column.data_type,
            "description": remark(self.catalog, column),
            "primaryKey": column.key_position and True,
            "primaryKeyPosition": column.key_position,
            "classification": _CLASSES.get(column.sensitivity),
            "authoritativeDefinitions": [
                Inline(type="businessDefinition", url=term.term_iri) for term in terms
            ],
            **_custom(
                semanticType=column.semantic_type,
                sensitivity=column.sensitivity if column.sensitivity in _CLASSES else None,
                dataCategory=column.data_category,
                specialCategory=column.special_category,
            ),
        }

    def _relationship(self, key: ForeignKey) -> dict[str, Any]:
        own, other = (self.contracts[t.row.source, t.schema] for t in (key.table, key.other))
        return {
            "type": "foreignKey",
            "from": self._references("", key.table, key.columns),
            "to": self._references(
                f"{other}.odcs.yaml#/" * (own != other), key.other, key.other_columns
            ),
            **_custom(decidedBy=None if key.row.declared else key.row.decided_by),
        }

    def _references(self, file: str, table: Relation, columns: list[Any]) -> str | list[str]:
        start = f"{file}schema/{self.table_ids[table.row.table_id]}/properties/"
        found = [start + self.column_ids[column.column_id] for column in columns]
        return found if len(found) > 1 else found[0]


def _id(name: str) -> str:
    return slug(re.sub(r"[^ -~]", "_", name)) or "id"


def _custom(**values: Any) -> dict[str, Any]:
    return {"customProperties": [Inline(property=k, value=v) for k, v in values.items() if v]}
