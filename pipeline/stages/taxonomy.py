"""The stage that gives tables their entity types and attributes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from ...catalog import schema
from ...catalog.connection import Connection
from ...catalog.records import Table
from ...catalog.store import bulk, embeddings, runs, taxonomy
from ...catalog.store.runs import Run
from ...inference.encoders.registry import column_matcher
from ...inference.encoders.trained import TrainedModel
from ...inference.taxonomy import DEFAULT_METHOD
from ...inference.taxonomy.alignments import Placed, realign
from ...inference.taxonomy.attributes import build_attributes, extend_attributes
from ...inference.taxonomy.column_names import column_words, identifier
from ...inference.taxonomy.emtt import build_emtt
from ...inference.taxonomy.grounded import build_grounded, type_tables
from ...inference.taxonomy.grounded.placing import shipped
from ...inference.taxonomy.metrics import shape_metrics, silhouette_metric
from ...inference.taxonomy.model import Attribute, EntityType, Placement, TableFeatures, Taxonomy
from ...inference.taxonomy.summaries import summarise
from ...inference.taxonomy.tree import Decisions, keep_keys, parents_first, revise
from ...inference.taxonomy.vocabulary import Vocabulary, builtin_vocabulary, ontology_vocabulary
from . import gett, matching
from .refresh import Refresh
from .table_features import read_features

SCOPE = "taxonomy"


@dataclass(frozen=True)
class Inputs:
    """The tables to type, each with its features, and those of other tables that bear on them."""

    connection: Connection
    refresh: Refresh
    vocabulary: Vocabulary
    tables: Sequence[Table]
    features: Sequence[TableFeatures]
    around: Sequence[TableFeatures] = ()


@dataclass(frozen=True)
class Method:
    """`build` is given every table. `extend`, if there is one, is given only the changed ones.

    `prepare` does slow work whose results are stored, so that no transaction waits for it.
    """

    build: Callable[[Inputs], Taxonomy]
    extend: Callable[[Inputs], Taxonomy] | None
    prepare: Callable[[Connection, Run, Mapping[str, Any], str], None] | None = None


def _grounded(inputs: Inputs) -> Taxonomy:
    return build_grounded(inputs.features, inputs.refresh.text, inputs.vocabulary)


def _grounded_among(inputs: Inputs) -> Taxonomy:
    tables = [*inputs.features, *inputs.around]
    return type_tables(tables, inputs.refresh.text, inputs.vocabulary, shipped())


def _emtt(inputs: Inputs) -> Taxonomy:
    if model_id := inputs.refresh.index.model_id:
        trained = TrainedModel(*embeddings.model(inputs.connection, model_id))
        return build_emtt(inputs.features, column_matcher(trained))
    return build_emtt(inputs.features)


def _like_nearest(inputs: Inputs) -> Taxonomy:
    connection, index_id = inputs.connection, inputs.refresh.index.index_id
    nearest = [taxonomy.nearest_typed(connection, index_id, t.table_id) for t in inputs.tables]
    return stored(connection, nearest)


def _gett(inputs: Inputs) -> Taxonomy:
    return gett.build(inputs.connection, inputs.refresh, inputs.tables, inputs.features)


def _ask_gett(connection: Connection, run: Run, settings: Mapping[str, Any], device: str) -> None:
    gett.ask(connection, run, settings.get("gett", {}), device)


METHODS = {
    "grounded": Method(_grounded, extend=_grounded_among),
    "emtt": Method(_emtt, extend=_like_nearest),
    # Its replies are cached, and only it knows which tables may be sent.
    "gett": Method(_gett, extend=None, prepare=_ask_gett),
}


def chosen_method(settings: Mapping[str, Any]) -> Method:
    return METHODS[settings.get("taxonomy", DEFAULT_METHOD)]


def infer(connection: Connection, refresh: Refresh) -> None:
    method = chosen_method(refresh.settings)
    if method.extend and not refresh.recompute:
        due = sorted({*refresh.changed, *taxonomy.owned_by(connection, refresh.changed)})
        _, around = read_features(connection, refresh.index, taxonomy.around(connection, due))
        inputs = replace(read_inputs(connection, refresh, due), around=around)
        metrics = _extend(inputs, method.extend(inputs), due)
    else:
        inputs = read_inputs(connection, refresh)
        metrics = _replace(inputs, method.build(inputs))
    _align_as_decided(connection)
    runs.measure(connection, refresh.run.run_id, SCOPE, metrics)


def read_inputs(
    connection: Connection, refresh: Refresh, table_ids: Sequence[int] | None = None
) -> Inputs:
    if (name := refresh.settings.get("vocabulary", "builtin")) == "builtin":
        vocabulary = builtin_vocabulary()
    else:
        vocabulary = ontology_vocabulary(matching.load_ontology(connection, name))
    return Inputs(
        connection, refresh, vocabulary, *read_features(connection, refresh.index, table_ids)
    )


def stored(connection: Connection, table_ids: Sequence[int] | None = None) -> Taxonomy:
    """The last result, without its attributes: for these tables, or for every typed one."""
    types = [
        EntityType(key, name, parent, description, iri, tuple(others))
        for key, name, parent, description, iri, others in taxonomy.types(connection)
    ]
    assigned = taxonomy.assignments(connection)
    ids = assigned if table_ids is None else table_ids
    return Taxonomy(parents_first(types), [assigned.get(i, (None, None)) for i in ids], [])


def _replace(inputs: Inputs, found: Taxonomy) -> dict[str, float]:
    """Stores the types of all tables, and returns the metrics."""
    connection, features = inputs.connection, inputs.features
    last = stored(connection, [table.table_id for table in inputs.tables])
    decisions = _decisions(inputs)
    found = keep_keys(found, last, decisions)
    revised = _revise(inputs, found, decisions)
    if (tops := revised.top_keys()) != found.top_keys():
        revised = replace(revised, attributes=build_attributes(features, tops, inputs.refresh.text))
    _store(inputs, revised, None)
    return shape_metrics(revised, _table_count(connection)) | silhouette_metric(tops, features)


def _extend(inputs: Inputs, found: Taxonomy, due: Sequence[int]) -> dict[str, float]:
    """Fits these tables in, and leaves every other table's type and attributes alone."""
    connection, count = inputs.connection, len(inputs.tables)
    around = [table.table_id for table in inputs.around]
    rest = sorted(taxonomy.assignments(connection).keys() - {*due, *around})
    last = stored(connection, [*around, *rest])
    known = {each.key for each in last.types}
    merged = Taxonomy(
        [*last.types, *(each for each in found.types if each.key not in known)],
        [*found.assignments[:count], *last.assignments],
        [],
        {index: each for index, each in found.placements.items() if index < count},
    )
    revised = _revise(inputs, merged, _decisions(inputs))
    tops = revised.top_keys()[:count]
    for key in sorted(set(filter(None, tops))):
        members = [index for index, top in enumerate(tops) if top == key]
        revised.attributes.extend(_fit_attributes(inputs, key, members))
    _store(inputs, revised, due)
    return shape_metrics(revised, _table_count(connection))


def _decisions(inputs: Inputs) -> Decisions:
    positions = {table.table_id: position for position, table in enumerate(inputs.tables)}
    decisions = Decisions()
    for kind, table_id, key, value, verdict in taxonomy.decisions(inputs.connection):
        if kind != taxonomy.TABLE_TYPE and verdict != "reject":
            (decisions.names if kind == taxonomy.TYPE_NAME else decisions.parents)[key] = value
        elif table_id in positions and verdict == "reject":
            decisions.rejected.append((positions[table_id], value))
        elif table_id in positions:
            decisions.chosen[positions[table_id]] = value
    return decisions


def _revise(inputs: Inputs, found: Taxonomy, decisions: Decisions) -> Taxonomy:
    """Applies stewards' decisions. The input tables are the taxonomy's first."""
    revised, circular = revise(found, decisions, inputs.vocabulary.types.values())
    for name in circular:
        inputs.refresh.run.notes.append(f"{name} was not moved: it would be its own parent.")
    return revised


def _store(inputs: Inputs, result: Taxonomy, replaced: Sequence[int] | None) -> None:
    connection, tables, features = (
        inputs.connection,
        inputs.tables,
        [*inputs.features, *inputs.around],
    )
    ids = taxonomy.put_types(connection, result.types)
    assigned = zip(tables, result.assignments, strict=False)
    typed = [(table.table_id, ids[key], confidence) for table, (key, confidence) in assigned if key]
    attributes = [
        (
            ids[each.type_key],
            each.name,
            each.semantic_type,
            [tables[t].columns[c].column_id for t, c in each.members],
        )
        for each in result.attributes
    ]
    taxonomy.put_tables(connection, replaced, typed, attributes)
    roles = []
    for index, (table, line) in enumerate(zip(tables, summarise(features, result), strict=False)):
        role, owner, *rest = result.placements.get(index, Placement())
        owner_id = None if owner is None else features[owner].table_id
        roles.append((table.table_id, role, owner_id, *rest, line))
    bulk.replace(connection, schema.table_roles, roles, table_id=replaced)


def _align_as_decided(connection: Connection) -> None:
    pairs = taxonomy.alignments(connection)
    decided = [column_id for each in pairs.values() for column_id, _ in each]
    for (type_id, key), group in groupby(
        taxonomy.aligned_with(connection, decided), lambda r: r[:2]
    ):
        rows, taken = list(group), taxonomy.attribute_names(connection, key)
        placed = (Placed._make(row[3:]) for row in rows)
        names = realign(placed, pairs["accept"], pairs["reject"], taken)
        kinds = {row.attribute: row.semantic_type for row in rows}
        attributes = [
            (type_id, name, kinds.get(name), [i for i in names if names[i] == name])
            for name in sorted(set(names.values()))
        ]
        taxonomy.put_attributes(connection, attributes, column_id=list(names))


def _fit_attributes(inputs: Inputs, key: str, members: Sequence[int]) -> list[Attribute]:
    """The stored attributes take part as the columns of one more table."""
    connection, refresh, features = inputs.connection, inputs.refresh, inputs.features
    names = {identifier(w) for i in members for w in column_words(features[i], key) if w}
    rows = taxonomy.exemplars(connection, key, refresh.index.index_id, sorted(names))
    known = TableFeatures(
        name="",
        comment=None,
        headers=tuple(row.name for row in rows),
        data_types=tuple(row.base_type for row in rows),
        semantic_types=tuple(row.semantic_type for row in rows),
        subject=None,
        embedding=np.zeros(0, np.float32),
        column_embeddings=embeddings.of_columns(
            connection, refresh.index, [row.column_id for row in rows]
        ),
    )
    taken = taxonomy.attribute_names(connection, key)
    return extend_attributes(features, members, key, known, taken, refresh.text)


def _table_count(connection: Connection) -> int:
    return len(bulk.select(connection, schema.tables, "table_id", retired=False))
