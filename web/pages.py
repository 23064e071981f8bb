"""The pages that only read. Each list is narrowed to its page before anything is joined to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, render_template

from . import taxonomy
from .database import cached_rows, page, page_of, rows
from .display import asked

blueprint = Blueprint("pages", __name__)

_ATTRIBUTES_A_PAGE = 7
_RESULTS = 60
_KINDS = ["table", "column", "entity type", "column type", "term"]


@blueprint.get("/")
def overview() -> str:
    # One pass over the columns gives their counts in all, by source, by type and by table.
    counts = defaultdict(list)
    for count in cached_rows(
        """WITH counts AS (
               SELECT CASE 0 WHEN grouping(source) THEN 'source'
                             WHEN grouping(table_id) THEN 'table'
                             WHEN grouping(semantic_type) THEN 'type' ELSE 'all' END AS per,
                      coalesce(source, semantic_type, table_name) AS name, table_id,
                      count(*) AS columns, count(semantic_type) AS typed,
                      count(*) FILTER (WHERE sensitivity = 'personal') AS personal,
                      count(*) FILTER (WHERE sensitivity = 'secret') AS secret
               FROM semcat.columns
               GROUP BY GROUPING SETS ((), source, semantic_type, (table_id, table_name)))
           (SELECT * FROM counts WHERE per = 'all' OR per <> 'table' AND name IS NOT NULL
            ORDER BY name)
           UNION ALL
           (SELECT * FROM counts WHERE per = 'table' AND personal + secret > 0
            ORDER BY personal + secret DESC, name, table_id LIMIT 8)"""
    ):
        counts[count.per].append(count)
    tables = cached_rows(
        """SELECT source, count(*) AS tables, count(type_id) AS typed, count(notes) AS noted
           FROM semcat.tables GROUP BY ROLLUP (source)"""
    )
    tops, nodes = taxonomy.read()
    return render_template(
        "overview.html",
        tables={count.source: count for count in tables},
        columns={count.name: count for count in counts["all"] + counts["source"]},
        kinds=counts["type"],
        exposed=counts["table"],
        failed=_count("failures", "true", {}),
        type_count=len(nodes),
        tops=tops,
        tiles=taxonomy.tiles,
        sources=page("SELECT * FROM semcat.sources ORDER BY source {page}", size=10),
    )


@blueprint.get("/taxonomy")
def tree() -> str:
    tops, nodes = taxonomy.read()
    untyped = _count("tables", "type_id IS NULL", {})
    return render_template(
        "taxonomy.html", tops=tops, nodes=nodes, untyped=untyped, tiles=taxonomy.tiles
    )


@blueprint.get("/types/<int:type_id>")
def entity_type(type_id: int) -> str:
    _, nodes = taxonomy.read()
    node = nodes.get(type_id) or abort(404, "That type is not in the taxonomy, or is no longer.")
    below = "SELECT descendant_id FROM semcat.taxonomy_closure WHERE ancestor_id = %(id)s"
    members = page(
        f"""SELECT table_id, source, schema_name, table_name, entity_type, type_id,
                   CASE WHEN is_part THEN table_role END AS part
            FROM semcat.tables WHERE type_id IN ({below})
            ORDER BY is_part IS TRUE, entity_type, source, schema_name, table_name {{page}}""",
        id=type_id,
    )
    # By name, since a subtype with two parents has the attributes of another top type. Those of
    # the things themselves come before those of their links and details.
    attributes = page(
        f"""SELECT a.name, sum(used.tables)::bigint AS tables
            FROM (SELECT c.attribute_id, count(*) AS tables, avg(c.position) AS position,
                         count(*) FILTER (WHERE t.is_part IS NOT TRUE) AS whole
                  FROM semcat.tables t JOIN semcat.columns c USING (table_id)
                  WHERE t.type_id IN ({below}) GROUP BY 1) used
            JOIN semcat.attributes a USING (attribute_id)
            GROUP BY a.name
            ORDER BY sum(whole) DESC, 2 DESC, min(used.position), a.name {{page}}""",
        size=_ATTRIBUTES_A_PAGE,
        parameter="attributes",
        read=cached_rows,
        id=type_id,
    )
    cells = rows(
        """SELECT a.name, c.table_id, c.column_id, c.column_name, c.identifier, c.semantic_type
           FROM semcat.columns c JOIN semcat.attributes a USING (attribute_id)
           WHERE c.table_id = ANY(%(tables)s) AND a.name = ANY(%(shown)s)""",
        tables=[member.table_id for member in members.rows],
        shown=[attribute.name for attribute in attributes.rows],
    )
    views = rows("SELECT * FROM semcat.entity_views WHERE type_id = %(id)s", id=type_id)
    return render_template(
        "type.html",
        node=node,
        nodes=nodes,
        lineage=taxonomy.lineage(nodes, node.row.parent_id),
        members=members,
        attributes=attributes,
        cells={(cell.table_id, cell.name): cell for cell in cells},
        views=views,
        view_tables=page(
            """SELECT * FROM semcat.entity_tables WHERE view_name = ANY(%(views)s)
               ORDER BY NOT is_member, reason, source, schema_name, table_name, view_name {page}""",
            size=20,
            parameter="view_page",
            views=[view.view_name for view in views],
        ),
        related=_related(type_id),
    )


def _related(type_id: int) -> list[Any]:
    """As in semcat.type_relationships, which would read the keys of every type."""
    keys = """SELECT relationship_id, from_table_id, to_table_id, from_column, confidence
              FROM semcat.relationships WHERE {}_table_id = ANY(ARRAY(
                SELECT table_id FROM semcat.tables WHERE type_id = %(id)s))"""
    return cached_rows(
        f"""SELECT f.type_id AS from_type_id, t.type_id AS to_type_id,
                   count(DISTINCT relationship_id) AS keys, max(r.confidence) AS confidence,
                   array_agg(DISTINCT from_column) AS via
            FROM ({keys.format("from")} UNION {keys.format("to")}) r
            JOIN semcat.tables f ON f.table_id = from_table_id AND f.type_id IS NOT NULL
            JOIN semcat.tables t ON t.table_id = to_table_id AND t.type_id IS NOT NULL
            GROUP BY 1, 2 ORDER BY keys DESC, 1, 2 LIMIT 12""",
        id=type_id,
    )


@blueprint.get("/tables")
def tables() -> str:
    condition, values = _filters(
        source="source = %(source)s",
        name="strpos(lower(table_name), lower(%(name)s)) > 0",
        state="""CASE %(state)s WHEN 'failed' THEN error IS NOT NULL WHEN 'noted' THEN notes <> ''
                                WHEN 'untyped' THEN type_id IS NULL END""",
    )
    return render_template(
        "tables.html",
        total=_count("tables", condition, values),
        page=page(
            f"""SELECT * FROM (SELECT * FROM semcat.tables WHERE {condition}
                               ORDER BY source, schema_name, table_name {{page}}) t,
                LATERAL (SELECT count(*) AS columns,
                                count(*) FILTER (WHERE sensitivity <> 'none') AS sensitive
                         FROM semcat.columns c WHERE c.table_id = t.table_id) c
                ORDER BY source, schema_name, table_name""",
            **values,
        ),
    )


@blueprint.get("/columns")
def columns() -> str:
    condition, values = _filters(
        source="source = %(source)s",
        type="(semantic_type = %(type)s OR %(type)s = '(unknown)' AND semantic_type IS NULL)",
        name="strpos(lower(column_name), lower(%(name)s)) > 0",
        term="column_id = ANY(ARRAY(SELECT column_id FROM semcat.term_columns(ARRAY[%(term)s])))",
        sensitivity="coalesce(sensitivity, 'unassessed') = %(sensitivity)s",
    )
    # One pass gives the count and every page.
    query = f"""SELECT ARRAY(SELECT column_id FROM semcat.columns WHERE {condition}
                             ORDER BY table_id, position)"""
    shown = page_of(cached_rows(query, **values)[0][0])
    found = rows(
        "SELECT * FROM semcat.columns WHERE column_id = ANY(%(ids)s) ORDER BY table_id, position",
        ids=shown.rows,
    )
    return render_template(
        "columns.html",
        types=rows("SELECT name, name AS label FROM semcat.column_types ORDER BY 1"),
        terms=rows(
            "SELECT term_iri, term_label FROM semcat.terms WHERE term_iri = %(term)s LIMIT 1",
            term=asked("term"),
        ),
        total=shown.total,
        page=replace(shown, rows=found),
    )


@blueprint.get("/failures")
def failures() -> str:
    query = "SELECT * FROM semcat.failures ORDER BY source, schema_name, table_name, error {page}"
    return render_template("failures.html", page=page(query, read=cached_rows))


@blueprint.get("/search")
def search() -> str:
    text = asked("q")
    if len(text) > 200:
        abort(400, "A search has at most 200 characters.")
    found, results = _search(text, [None])
    if found == _RESULTS > len(results):  # terms that no column has took others' places
        _, results = _search(text, _KINDS)
    return render_template("search.html", text=text, results=results[:_RESULTS], most=_RESULTS)


def _search(text: str, kinds: Sequence[str | None]) -> tuple[int, list[Any]]:
    """How many hits there are, and those that lead somewhere."""
    hits = rows(
        """SELECT s.* FROM unnest(%(kinds)s::text[]) WITH ORDINALITY AS asked (kind, place),
                           semcat.search(%(text)s, %(k)s, asked.kind) WITH ORDINALITY s
           ORDER BY score DESC, place, ordinality""",
        kinds=kinds,
        text=text,
        k=_RESULTS,
    )
    terms = [hit.term_iri for hit in hits if hit.kind == "term"]
    query = "SELECT DISTINCT term_iri FROM semcat.term_columns(%(terms)s)"
    used = {row.term_iri for row in rows(query, terms=terms)} if terms else set()
    return len(hits), [hit for hit in hits if hit.kind != "term" or hit.term_iri in used]


def _filters(**conditions: str) -> tuple[str, dict[str, Any]]:
    """The conditions whose parameters are in the address, and those parameters."""
    values = {name: asked(name) for name in conditions if asked(name)}
    return " AND ".join(conditions[name] for name in values) or "true", values


def _count(view: str, condition: str, values: dict[str, Any]) -> int:
    return int(cached_rows(f"SELECT count(*) FROM semcat.{view} WHERE {condition}", **values)[0][0])
