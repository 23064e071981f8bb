"""Fits the network, and then the scorers on what it says of groups that it has not seen."""

import random
import zlib
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from benchmarks.table_types_data import UNLABELLED
from models import scorers
from models.table_types import network as training
from models.table_types.examples import VOCABULARY, is_real
from semcat.inference.encoders.text import default_encoder
from semcat.inference.samples import TableSample
from semcat.inference.scoring import matrix
from semcat.inference.taxonomy import subjects
from semcat.inference.taxonomy.grounded import candidates
from semcat.inference.taxonomy.grounded.network import ROLES, Inputs, inputs
from semcat.inference.taxonomy.grounded.placing import Models
from semcat.inference.taxonomy.grounded.ties import find_ties
from semcat.inference.taxonomy.grounded.titles import read_title
from semcat.inference.taxonomy.vocabulary import Concept, Vocabulary, builtin_vocabulary

FOLDS, _CATALOG_TABLES = 4, 300
_WEIGHTS = {"whole": 1, "empty": 0.4, "nameless": 0.4, "unheaded": 0.6, "scraped": 1, "narrow": 0.5}


class Catalog(NamedTuple):
    """Whole systems in one form, as if they had been scanned together."""

    form: str
    fold: int
    tables: list
    features: list


def catalogs(forms):
    for (form, (tables, features)), fold in product(forms.items(), range(-1, FOLDS)):
        catalog = Catalog(form, fold, [], [])
        for each, own in zip(tables, features, strict=True):
            if _fold(each.group) == fold:
                if catalog.tables[_CATALOG_TABLES:] and each.system != catalog.tables[-1].system:
                    yield catalog
                    catalog = Catalog(form, fold, [], [])
                catalog.tables.append(each)
                catalog.features.append(own)
        if catalog.tables:
            yield catalog


def fit_networks(catalogs):
    """One for each fold, which leaves that fold out, and last the one that ships."""
    given = [inputs(find_ties(c.features, list(map(read_title, c.features)))) for c in catalogs]
    vectors = np.vstack([each.vectors for each in given])
    tokens = sparse.vstack([each.tokens for each in given]).tocsr()
    tables = [(c, each) for c in catalogs for each in c.tables]
    for fold in range(FOLDS + 1):
        kept = [i for i, (c, each) in enumerate(tables) if each.types and c.fold != fold]
        weights = [_weight(*tables[i]) for i in kept]
        own = [tables[i][1] for i in kept]
        yield training.train(Inputs(vectors[kept], tokens[kept]), own, weights)


def fit_owners(catalogs, seen):
    """Two scorers, each with every catalog's `pair_matrix` from fits that left it out."""
    pairs = [list(candidates.owners(each)) for each in seen]
    rows = [(c, pair) for c, own in zip(catalogs, pairs, strict=True) for pair in own]
    tables = [(c.tables[pair.table], c.tables[pair.owner]) for c, pair in rows]
    owns = [owner.table.name in table.owners[:1] for table, owner in tables]
    lends = [not set(table.types).isdisjoint(owner.types) for table, owner in tables]
    features, folds = [pair.features for _, pair in rows], [c.fold for c, _ in rows]
    weights = [_weight(c, c.tables[pair.table]) for c, pair in rows]
    sizes = [len(c.tables) for c in catalogs]
    for labels in (owns, np.logical_and(owns, lends)):
        scorer, unseen = scorers.fit(features, labels, folds, weights)
        unseen = np.split(unseen, np.cumsum(list(map(len, pairs))))
        yield scorer, list(map(candidates.pair_matrix, pairs, unseen, sizes))


def fit_roles(catalogs, seen, owned):
    rows = [row for pair in zip(seen, owned, strict=True) for row in candidates.roles(*pair)]
    cases = [(c, each, role) for c in catalogs for each in c.tables for role in ROLES]
    kept = [i for i, (c, each, _) in enumerate(cases) if each.role and c.form != "nameless"]
    rows, cases = [rows[i] for i in kept], [cases[i] for i in kept]
    labels = [each.role == role for _, each, role in cases]
    folds, weights = [c.fold for c, *_ in cases], [_weight(*case[:2]) for case in cases]
    return scorers.fit(rows, labels, folds, weights, ["its probability"], 60, 5)[0]


def type_rows(catalogs, seen, parts, vocabularies):
    rows, labels, folds, weights = [], [], [], []
    for catalog, own, part, vocabulary in zip(catalogs, seen, parts, vocabularies, strict=True):
        for found in candidates.types(own, part, vocabulary, default_encoder()):
            each = catalog.tables[found.table]
            # Either side of a link is right, but it is to be listed under the first.
            if types := each.types[: 1 if each.role == "link" else None]:
                rows.append(found.features)
                labels.append(any(found.key in vocabulary.paths[key] for key in types))
                folds.append(catalog.fold)
                weights.append(_weight(catalog, each))
    names = sorted(set().union(*rows))
    return matrix(rows, names), names, labels, folds, weights


def fit(catalogs):
    *networks, network = fit_networks(catalogs)
    catalogs = [catalog for catalog in catalogs if catalog.fold >= 0]
    vocabularies = vocabularies_for(catalogs)
    seen = [
        # Every tenth is as it would be under another sentence model.
        candidates.look(catalog.features, vocabulary, networks[catalog.fold], number % 10 != 3)
        for number, (catalog, vocabulary) in enumerate(zip(catalogs, vocabularies, strict=True))
    ]
    (owners, owned), (parts, matrices) = fit_owners(catalogs, seen)
    rows = type_rows(catalogs, seen, matrices, vocabularies)
    types, _ = scorers.fit_matrix(*rows, signs(rows[1]), 120, 5, 0.3)
    return Models(network, owners, parts, fit_roles(catalogs, seen, owned), types)


def signs(names):
    """More likeness to a type never speaks against it."""
    rising = ("its ", "the table that", "tables like", "the main", "the header")
    return {name: 1 for name in names if name.startswith(rising) or name.endswith("the best")}


def vocabularies_for(catalogs):
    """Every fifth is as an ontology would be, which knows some types by little but their names."""
    builtin, draw = builtin_vocabulary(), random.Random(0)

    def with_own_classes():
        concepts, own = [], []
        for concept in builtin.concepts:
            if (parent := builtin.types[concept.key].parent) and draw.random() < 0.3:
                own.append(
                    Concept(
                        concept.key,
                        concept.names[: draw.randint(1, 3)],
                        attributes=concept.attributes[: draw.choice([0, 0, 5])],
                        description=draw.choice(["", concept.description]),
                    )
                )
                concept = replace(concept, key=parent)
            concepts.append(concept)
        return Vocabulary(builtin.types, (*concepts, *own), builtin.builtin)

    return [builtin if number % 5 else with_own_classes() for number in range(len(catalogs))]


def _weight(catalog, each):
    """Real tables are fewer than written ones, and harder."""
    return _WEIGHTS[catalog.form] * bool(each.types) * (2.0 if is_real(each) else 1.0)


def _fold(group):
    """The vocabulary's own tables are in every fit of the network, and in none of a scorer."""
    return -1 if group == VOCABULARY else zlib.crc32(group.encode()) % FOLDS


def fit_subjects(tables, types):
    """On real tables, and on the written lists, which have too few cells to count for as much.

    Each counts again without its headers, as a scraped one would be.
    """
    rows, labels, groups, weights = [], [], [], []
    for each, kinds in zip(tables, types, strict=True):
        columns = each.table.columns
        if each.subject != UNLABELLED and (each.rows or each.system.startswith("list")):
            bare = TableSample("", tuple(replace(column, name="") for column in columns))
            for table in [each.table] + [bare] * (each.subject is not None):
                for position, row in subjects.candidates(table, kinds).items():
                    rows.append(row)
                    labels.append(position == each.subject)
                    groups.append(each.group)
                    weights.append(1 if each.rows else 0.3)
    names = sorted(set().union(*rows))
    signs = {name: 1 for name in names if name.startswith(("distinct", "filled", "names", "a pl"))}
    signs |= {
        name: -1 for name in names if name.startswith(("earlier", "length", "digits", "codes"))
    }
    return scorers.fit_matrix(
        matrix(rows, names), names, labels, groups, weights, signs, 100, 2, 1.0
    )[0]
