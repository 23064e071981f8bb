"""What semcat says in a sources.yml, with the meta that dbt-metabase and OpenMetadata read."""

import re
from collections.abc import Iterator
from typing import Any

from .snapshot import ForeignKey, Relation, Snapshot
from .text import SENSITIVITY, logical_type, remark, slug, title
from .yaml_text import Inline

Entry = dict[str, Any]
Names = dict[int, tuple[str, str]]
"""By table: the arguments of its source()."""

# Metabase gives a semantic type only to a column whose storage suits it.
_METABASE = {
    "string": {
        "city": "City",
        "comment": "Comment",
        "country": "Country",
        "description": "Description",
        "email": "Email",
        "full_name": "Name",
        "image_url": "ImageURL",
        "organization_name": "Company",
        "postal_code": "ZipCode",
        "product_name": "Product",
        "review": "Comment",
        "state": "State",
        "status": "Category",
        "title": "Title",
        "url": "URL",
    },
    "integer number": {
        "cost": "Cost",
        "latitude": "Latitude",
        "longitude": "Longitude",
        "money": "Currency",
        "price": "Price",
        "quantity": "Quantity",
        "rating": "Score",
        "revenue": "Income",
        "score": "Score",
    },
    "date timestamp": {"birth_date": "Birthdate"},
}
_UNQUOTED = ("oracle", "snowflake")  # where dbt quotes no name unless it is told to
# Jinja would also turn a carriage return into a newline, and drop a last newline.
_JINJA = re.compile(r"\{|\r|\n\Z")
UNSAFE = re.compile(r"[^\w$-]+")
"""In a table's name, which dbt puts as it is into a test's Jinja, name and file."""


def literal(value: Any) -> Any:
    """With text that dbt's Jinja gives back as it was."""
    if isinstance(value, dict):
        return type(value)({key: own and literal(own) for key, own in value.items()})
    if isinstance(value, str):
        return _JINJA.sub(lambda found: "{{ " + repr(found[0]) + " }}", value)
    return [*map(literal, value)] if isinstance(value, list) else value


def source_entry(name: str, table: Relation) -> Any:
    quoting = Inline(database=True, schema=True, identifier=True)
    place = {"database": table.server.database, "schema": table.schema}
    return literal({"name": name, **place, "quoting": quoting})


def table_entry(table: Relation, name: str) -> Any:
    row = table.row
    held = {column.sensitivity for column in table.columns}
    is_odd = table.server.kind in _UNQUOTED and not re.fullmatch("[A-Z][A-Z0-9_]*", table.name)
    findings = Inline(
        source=row.source,
        schema=table.schema,
        table_id=row.table_id,
        file=row.origin,
        entity_type=row.entity_type,
        type_id=row.type_id,
        top_type=row.top_type,
        confidence=row.confidence and round(row.confidence, 2),
    )
    entry = {
        "name": name,
        "identifier": table.name if table.name != name else None,
        "quoting": Inline(identifier=is_odd or None),
        "description": row.comment or row.table_description,
        "config": {
            "tags": _tags(row.entity_type, *(kind for kind in SENSITIVITY if kind in held)),
            "meta": {"semcat": findings},
        },
    }
    return literal(entry)


def column_entry(catalog: Snapshot, table: Relation, column: Any, names: Names) -> Any:
    sensitive = column.sensitivity in SENSITIVITY
    findings = Inline(
        column_id=column.column_id,
        semantic_type=column.semantic_type,
        confidence=column.confidence and round(column.confidence, 2),
        sensitivity=column.sensitivity,
        data_category=column.data_category,
        decided_by=column.decided_by,
        terms=[term.term_iri for term in catalog.accepted_terms(column)],
    )
    key = catalog.references.get(column.column_id)
    if key and key.other.server != table.server:
        key = None
    entry = {
        "name": column.identifier,
        "quote": _needs_quotes(table, column) or None,
        "data_type": column.data_type,
        "description": remark(catalog, column),
        "data_tests": None,
        "config": {
            "tags": _tags(column.semantic_type, column.sensitivity if sensitive else None),
            "meta": {
                "semcat": findings,
                **_metabase(catalog, column, key),
                "openmetadata": Inline(tags=["PII.Sensitive"] * sensitive),
            },
        },
    }
    return literal(entry) | {"data_tests": _tests(table, column, key, names)}


def _needs_quotes(table: Relation, column: Any) -> bool:
    """Only PostgreSQL's reserved words are known here."""
    return bool(column.needs_quotes) or table.server.kind != "postgres"


def _tests(table: Relation, column: Any, key: ForeignKey | None, names: Names) -> list[Any]:
    tests: list[Any] = []
    if UNSAFE.search("".join(names[table.row.table_id])):
        return tests
    if column.key_position == 1 and not any(c.key_position == 2 for c in table.columns):
        tests += [_test(name, column.key_decided_by) for name in ("unique", "not_null")]
    if key and (key.row.declared or _compare(column, key.other_columns[0])):
        field = key.other_columns[0].identifier
        if _needs_quotes(key.other, key.other_columns[0]):
            from .quoting import quoter  # which loads SQLAlchemy

            field = quoter(table.server.kind)(field)
        to = "source({!r}, {!r})".format(*names[key.other.row.table_id])
        tests.append(_test("relationships", key.row.decided_by, to=to, field=literal(field)))
    return tests


def _test(name: str, decided_by: str, **arguments: str) -> Any:
    """An inferred key rests on a sample, so its test warns and does not stop a build."""
    config = Inline(severity="warn") if decided_by == "model" else None
    if arguments:
        return {name: {"arguments": arguments, "config": config}}
    return {name: Inline(config=config)} if config else name


def _compare(*columns: Any) -> bool:
    """Whether SQL can compare them with no cast."""
    types = {column.data_type for column in columns}
    kinds = {logical_type(own) for own in types if own != "uuid"}
    return len(types) == 1 or (
        "uuid" not in types and (kinds == {"string"} or kinds <= {"integer", "number"})
    )


def _metabase(catalog: Snapshot, column: Any, key: ForeignKey | None) -> dict[str, str]:
    if column.primary_key:
        return {"metabase.semantic_type": "type/PK"}
    # dbt-metabase splits the table's name at dots.
    if key and "." not in key.other.schema + key.other.name:
        return {
            "metabase.semantic_type": "type/FK",
            "metabase.fk_target_table": f"{key.other.schema}.{key.other.name}",
            "metabase.fk_target_field": key.other_columns[0].identifier,
        }
    for storage, types in _METABASE.items():
        if logical_type(column.data_type) in storage.split():
            for name in catalog.lineage(column.semantic_type):
                if name in types:
                    return {"metabase.semantic_type": f"type/{types[name]}"}
    return {}


def released_values(entry: Entry) -> Iterator[tuple[tuple[str, ...], Any]]:
    """What semcat 0.1, which kept no checksums, would have put in an entry with these findings."""
    config = entry["config"]
    findings = config["meta"]["semcat"]
    yield from (((key,), entry[key]) for key in ("name", "quote", "data_type") if key in entry)
    own = findings.get("semantic_type") or findings.get("entity_type") or ""
    for tag in config.get("tags") or ():
        if tag in (slug(own), *SENSITIVITY):
            yield ("config", "tags"), tag
    for key, value in config["meta"].items():
        if str(key).startswith("metabase.fk_") or key == "metabase.semantic_type":
            yield ("config", "meta", key), value
    if findings.get("sensitivity") in SENSITIVITY:
        yield ("config", "meta", "openmetadata", "tags"), "PII.Sensitive"
    # A type's name or path, and the one sentence that defined it.
    kind = rf"(.* > )?{re.escape(own if 'table_id' in findings else title(own))}(: [^.]*)?\. ?"
    facts = r"(Personal data\. ?|A secret\. ?)?(Refers to [^.]+\.[^.]+\.)?"
    if re.fullmatch(f"({kind})?{facts}", str(entry.get("description"))):
        yield ("description",), entry["description"]


def _tags(*names: str | None) -> list[str]:
    return [tag for tag in dict.fromkeys(slug(name or "") for name in names) if tag]
