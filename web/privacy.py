"""Where the personal data is, by source and by category, and whose it is."""

from collections import Counter, defaultdict
from typing import Any

from flask import Blueprint, render_template

from .database import cached_rows, page, page_of, rows
from .display import asked

blueprint = Blueprint("privacy", __name__)

# A filter that is no category's name.
_SPECIAL = "(special)"


@blueprint.get("/privacy")
def inventory() -> str:
    # The one pass over the columns, which every filter shares.
    groups = cached_rows(
        """SELECT source, coalesce(sensitivity, 'unassessed') AS level, special_category,
                  array_remove(category || other_categories, NULL) AS categories,
                  count(*) AS columns, array_agg(table_id) AS table_ids
           FROM semcat.columns WHERE sensitivity IS DISTINCT FROM 'none' GROUP BY 1, 2, 3, 4"""
    )
    in_source = [group for group in groups if asked("source") in ("", group.source)]
    chosen = list(filter(_fits, in_source))
    by_category: Counter[str] = Counter()
    by_source = defaultdict(list)
    for group in chosen:
        by_category.update(dict.fromkeys(group.categories, group.columns))
        by_source[group.source].append(group)
    tables = page(
        """SELECT t.*, s.person_table_id, s.person_table, s.joins
           FROM (SELECT table_id, source, schema_name, table_name FROM semcat.tables
                 WHERE table_id IN (SELECT unnest(%(ids)s::bigint[]))
                 ORDER BY source, schema_name, table_name {page}) t
           LEFT JOIN LATERAL (SELECT * FROM semcat.data_subjects
                              WHERE table_id = t.table_id OFFSET 0) s ON true
           ORDER BY source, schema_name, table_name""",
        size=25,
        ids=list(_flagged_tables(chosen)),
    )
    columns = defaultdict(list)
    for column in rows(
        """SELECT *, category || other_categories AS categories FROM semcat.columns
           WHERE table_id = ANY(%(ids)s) AND sensitivity <> 'none' ORDER BY position""",
        ids=[table.table_id for table in tables.rows],
    ):
        if _fits(column):
            columns[column.table_id].append(column)
    sources = [(source, _totals(own)) for source, own in by_source.items()]
    sources.sort(key=lambda pair: (-pair[1]["personal"] - pair[1]["secret"], pair[0]))
    categories = rows("SELECT * FROM semcat.categories ORDER BY title")
    return render_template(
        "privacy.html",
        categories={category.name: category for category in categories},
        choices=[(category.name, category.title) for category in categories],
        special=_SPECIAL,
        totals=_totals(chosen) | Counter(unassessed=_totals(in_source)["unassessed"]),
        by_category=sorted(by_category.items(), key=lambda pair: (-pair[1], pair[0])),
        sources=page_of(sources, size=10, parameter="source_page"),
        tables=tables,
        columns=columns,
        failures=cached_rows(
            "SELECT count(*) FROM semcat.failures WHERE %(source)s IN ('', source)",
            source=asked("source"),
        )[0][0],
    )


def _fits(columns: Any) -> bool:
    if asked("category") == _SPECIAL:
        return bool(columns.special_category)
    return asked("category") in ("", *columns.categories)


def _flagged_tables(groups: list[Any]) -> set[int]:
    return {table for group in groups if group.categories for table in group.table_ids}


def _totals(groups: list[Any]) -> Counter[str]:
    """Of the columns at each level, the special ones, and the tables that have flagged ones."""
    totals = Counter(tables=len(_flagged_tables(groups)))
    for group in groups:
        totals[group.level] += group.columns
        totals["special"] += group.columns * bool(group.special_category)
    return totals
