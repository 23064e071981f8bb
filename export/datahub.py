"""Change proposals for DataHub: a glossary, patches that add its terms, and inferred keys."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from .snapshot import ForeignKey, Relation, Snapshot
from .text import title, type_id

Proposal = dict[str, Any]

_ROOT = "urn:li:glossaryNode:semcat"
_GROUPS = {
    "entity_type": ("Entity types", "What a table is about."),
    "column_type": ("Column types", "What a column holds."),
    "sensitivity": ("Sensitivity", "Data that needs protection."),
    "category": ("Data categories", "What personal data or a secret is, by Fideslang's keys."),
    "key": ("Keys", "Keys that semcat inferred or a steward gave."),
    "term": ("Ontology terms", "Terms that a steward accepted for a column."),
}
_SENSITIVITY = {
    "personal": ("Personal data", "Identifies or describes a person."),
    "secret": ("Secret", "Grants access, as a password or a key does."),
}
_KEYS = {
    "primary": ("Primary key", "Identifies a row, though the database does not say so."),
    "foreign": ("Foreign key", "Refers to another table, though the database does not say so."),
}
# Where DataHub's name for a platform is not that of SQLAlchemy's dialect.
_PLATFORMS = {"awsathena": "athena", "teradatasql": "teradata"}


def render(catalog: Snapshot, platform_instance: str | None = None, env: str = "PROD") -> str:
    proposals = list(_glossary(catalog))
    datasets = {t.row.table_id: _dataset(t, platform_instance, env) for t in catalog.tables}
    for table in catalog.tables:
        keys = [k for k in catalog.foreign_keys.get(table.row.table_id, ()) if not k.row.declared]
        proposals += _patches(catalog, table, datasets[table.row.table_id], keys)
        proposals += (_relationship(key, datasets) for key in keys if not key.row.condition)
    return "[\n" + ",\n".join(map(json.dumps, proposals)) + "\n]\n"


def _dataset(table: Relation, platform_instance: str | None, env: str) -> str:
    server = table.server
    database = PurePath(server.path or "").stem if server.kind == "sqlite" else server.database
    parts = [_spelled(table, part or "") for part in (database, table.schema, table.name)]
    name = ".".join(filter(None, [platform_instance, *parts]))
    name = re.sub("[,()␟]", lambda reserved: quote(reserved[0]), name)
    platform = _PLATFORMS.get(table.server.kind, table.server.kind)
    return f"urn:li:dataset:(urn:li:dataPlatform:{platform},{name},{env})"


def _spelled(table: Relation, name: str) -> str:
    """As DataHub's source for that platform does by default."""
    kind = table.server.kind
    return name.lower() if kind == "snowflake" or (kind == "oracle" and name.isupper()) else name


def _urn(group: str, key: str) -> str:
    """As DataHub's own glossary source does, it hashes a key that a URN would have to escape."""
    if not re.fullmatch(r"[\w-]{1,100}", key, re.ASCII):
        key = hashlib.sha256(key.encode()).hexdigest()[:32]
    return f"urn:li:glossaryTerm:semcat.{group}.{key}"


def _glossary(catalog: Snapshot) -> Iterator[Proposal]:
    yield _upsert(_ROOT, "glossaryNodeInfo", name="semcat", definition="Inferred by semcat.")
    for group, (name, definition) in _GROUPS.items():
        node = f"{_ROOT}.{group}"
        yield _upsert(node, "glossaryNodeInfo", name=name, definition=definition, parentNode=_ROOT)
    for row in catalog.entity_types.values():
        parents = [_urn("entity_type", type_id(p)) for p in catalog.parents.get(row.type_id, ())]
        key = type_id(row)
        yield from _term("entity_type", key, row.name, row.description, parents, row.term_iri)
    columns = [column for table in catalog.tables for column in table.columns]
    used = {column.semantic_type for column in columns}
    for name in sorted({name for own in used for name in catalog.lineage(own)}):
        description = getattr(catalog.column_types.get(name), "description", "")
        parents = [_urn("column_type", parent) for parent in catalog.lineage(name)[1:2]]
        yield from _term("column_type", name, title(name), description, parents)
    for group, fixed in {"sensitivity": _SENSITIVITY, "key": _KEYS}.items():
        for key, (name, definition) in fixed.items():
            yield from _term(group, key, name, definition)
    for name in sorted({name for column in columns for name in _categories(column)}):
        row = catalog.categories[name]
        special = " It falls under the GDPR's article 9 or 10." * row.special_category
        parents = [_urn("sensitivity", row.sensitivity)]
        yield from _term("category", name, row.title, f"{row.data_category}.{special}", parents)
    terms = {term.term_iri: term for column in columns for term in catalog.accepted_terms(column)}
    for iri, term in sorted(terms.items()):
        yield from _term("term", iri, term.term_label or iri, f"From {term.ontology}.", iri=iri)


def _term(
    group: str,
    key: str,
    name: str,
    definition: str,
    parents: list[str] | None = None,
    iri: str | None = None,
) -> Iterator[Proposal]:
    link = {"sourceUrl": iri} if iri and iri.startswith(("http://", "https://")) else {}
    yield _upsert(
        _urn(group, key),
        "glossaryTermInfo",
        name=name,
        definition=definition,
        parentNode=f"{_ROOT}.{group}",
        termSource="EXTERNAL" if group == "term" else "INTERNAL",
        **link,
    )
    if parents is not None:  # also when empty: a type that moved to the top loses its parent
        yield _upsert(_urn(group, key), "glossaryRelatedTerms", isRelatedTerms=parents)


def _upsert(urn: str, aspect: str, **fields: Any) -> Proposal:
    return _proposal(urn, "UPSERT", aspect, {"json": fields})


def _patches(
    catalog: Snapshot, table: Relation, dataset: str, keys: list[ForeignKey]
) -> Iterator[Proposal]:
    """They only add, so whatever a steward put on the dataset stays.

    Plain lists of operations, since only recent servers read the form with `arrayPrimaryKeys`.
    """
    if entity_type := catalog.entity_types.get(table.row.type_id):
        urn = _urn("entity_type", type_id(entity_type))
        yield _patch(dataset, "glossaryTerms", [_add({"urn": urn}, "terms", urn)])
    additions = []
    for column in table.columns:
        if urns := list(_terms_of(catalog, column, keys)):
            name = _spelled(table, column.identifier)
            field = ("editableSchemaFieldInfo", name)
            # Most servers make a missing entry without its required key, and then refuse it.
            additions.append(_add(name, *field, "fieldPath"))
            additions += (_add({"urn": u}, *field, "glossaryTerms", "terms", u) for u in urns)
    if additions:
        yield _patch(dataset, "editableSchemaMetadata", additions)


def _terms_of(catalog: Snapshot, column: Any, keys: list[ForeignKey]) -> Iterator[str]:
    if column.semantic_type:
        yield _urn("column_type", column.semantic_type)
    if column.sensitivity in _SENSITIVITY:
        yield _urn("sensitivity", column.sensitivity)
    yield from (_urn("category", name) for name in _categories(column))
    if column.key_position and not column.primary_key:
        yield _urn("key", "primary")
    if any(column.column_id in key.row.from_column_ids for key in keys):
        yield _urn("key", "foreign")
    yield from dict.fromkeys(_urn("term", term.term_iri) for term in catalog.accepted_terms(column))


def _categories(column: Any) -> list[str]:
    return [column.category, *(column.other_categories or ())] if column.category else []


def _relationship(key: ForeignKey, datasets: dict[int, str]) -> Proposal:
    """An entity of its own, since each ingestion replaces a schema's foreignKeys."""
    ends = {"source": datasets[key.row.from_table_id], "destination": datasets[key.row.to_table_id]}
    fields = [
        {
            "sourceField": _spelled(key.table, own.identifier),
            "destinationField": _spelled(key.other, other.identifier),
        }
        for own, other in zip(key.columns, key.other_columns, strict=True)
    ]
    digest = hashlib.sha256(json.dumps([ends, fields]).encode()).hexdigest()[:32]
    return _upsert(
        f"urn:li:erModelRelationship:semcat.{digest}",
        "erModelRelationshipProperties",
        name=f"{key.row.from_table} ({key.row.from_columns}) to {key.row.to_table}",
        relationshipFieldMappings=fields,
        cardinality="ONE_ONE" if key.row.cardinality == "one_to_one" else "N_ONE",
        customProperties={
            "decided_by": key.row.decided_by,
            "confidence": f"{key.row.confidence:.2f}",
        },
        **ends,
    )


def _add(value: Any, *path: str) -> dict[str, Any]:
    pointer = "".join("/" + part.replace("~", "~0").replace("/", "~1") for part in path)
    return {"op": "add", "path": pointer, "value": value}


def _patch(dataset: str, aspect: str, body: Any) -> Proposal:
    # Under "json", as an upsert's is, DataHub would forget that this is a patch's content.
    content = {"contentType": "application/json-patch+json", "value": json.dumps(body)}
    return _proposal(dataset, "PATCH", aspect, content)


def _proposal(urn: str, change: str, aspect: str, content: Any) -> Proposal:
    return {
        "entityType": urn.split(":")[2],
        "entityUrn": urn,
        "changeType": change,
        "aspectName": aspect,
        "aspect": content,
    }
