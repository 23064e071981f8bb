"""Fits the models of table types: python -m models.table_types DATA_FOLDER"""

import sys
from pathlib import Path

from benchmarks.table_types_data import features, semantic_types
from models import scorers
from models.table_types import examples, fitting, network
from semcat.inference.taxonomy import subjects
from semcat.inference.taxonomy.grounded.placing import FOLDER

tables = examples.labelled(Path(sys.argv[1]))
types = semantic_types(tables)
scorers.save(fitting.fit_subjects(tables, types), subjects.WEIGHTS)  # which `features` then reads
forms = {}
for name, form in examples.forms(tables, types):
    own = list(filter(None, form))
    kept = [kinds for each, kinds in zip(form, types, strict=True) if each]
    forms[name] = own, list(features(own, kept if name in ("whole", "nameless") else None))
models = fitting.fit(list(fitting.catalogs(forms)))._asdict()
network.save(models.pop("network"), FOLDER / "network.safetensors")
for name, scorer in models.items():
    scorers.save(scorer, FOLDER / f"{name}.safetensors")
labelled = [each for each in tables if each.role]
print(f"{len(labelled):,} labelled tables, {sum(map(examples.is_real, labelled)):,} of them real")
