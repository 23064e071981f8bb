"""Prints what DataHub's own library makes of an export. It runs in the checkers' environment."""

import json
import sys
from collections import defaultdict
from functools import reduce
from pathlib import Path

from datahub.emitter.mcp_patch_builder import _Patch
from datahub.ingestion.api.common import PipelineContext
from datahub.ingestion.source.file import read_metadata_file
from datahub.ingestion.source.sql.postgres import PostgresSource
from datahub.metadata.schema_classes import GlossaryTermAssociationClass, SchemaMetadataClass
from datahub.metadata.urns import Urn
from datahub.specific.dataset import DatasetPatchBuilder

export, database, platform_instance, env = sys.argv[1:]
answer = {
    "glossary": {},
    "parents": [],
    "relationships": [],
    "patches": [],
    "rebuilt": [],
    "terms": defaultdict(dict),
    "fields": {},
}


def applied(patch):
    """To an empty aspect, as the server does: arrays are maps, and missing parents are made."""
    aspect = {}
    for operation in patch:
        *parents, last = map(_Patch.unquote_path_component, operation["path"].split("/")[1:])
        reduce(lambda node, key: node.setdefault(key, {}), parents, aspect)[last] = operation[
            "value"
        ]
    return aspect


def terms(by_urn):
    return [GlossaryTermAssociationClass.from_obj(term).urn for term in by_urn.values()]


def of_terms(proposal):
    """Some releases of the builder write a field's key, and some do not."""
    whole = proposal.to_obj()
    patch = json.loads(whole["aspect"].pop("value"))
    return whole, [operation for operation in patch if not operation["path"].endswith("/fieldPath")]


for proposal in read_metadata_file(Path(export)):
    urn, aspect = Urn.from_string(proposal.entityUrn).urn(), proposal.aspect
    if proposal.aspectName == "glossaryRelatedTerms":
        answer["parents"] += aspect.isRelatedTerms
    elif proposal.aspectName == "erModelRelationshipProperties":
        answer["relationships"].append(aspect.to_obj())
    elif proposal.changeType == "UPSERT":
        answer["glossary"][urn] = aspect.name
        answer["parents"] += filter(None, [aspect.parentNode])
    else:
        patch = json.loads(aspect.value)
        if proposal.aspectName == "glossaryTerms":
            fields = {"": terms(applied(patch)["terms"])}
        else:
            entries = applied(patch)["editableSchemaFieldInfo"].values()
            fields = {e["fieldPath"]: terms(e["glossaryTerms"]["terms"]) for e in entries}
            builder = DatasetPatchBuilder(urn)
            for field, urns in fields.items():
                for term in urns:
                    builder.for_field(field).add_term(GlossaryTermAssociationClass(term))
            (built,) = builder.build()
            answer["patches"].append(of_terms(proposal))
            answer["rebuilt"].append(of_terms(built))
        answer["terms"][urn] |= fields

database = json.loads(database)
recipe = {
    "host_port": "",
    "sqlalchemy_uri": f"postgresql+psycopg2:///{database['dbname']}",
    "database": database["dbname"],
    "options": {"connect_args": database},
    "platform_instance": platform_instance,
    "env": env,
    "include_view_lineage": False,
    "include_view_column_lineage": False,
}
for unit in PostgresSource.create(recipe, PipelineContext("test")).get_workunits():
    if schema := unit.get_aspect_of_type(SchemaMetadataClass):
        answer["fields"][unit.get_urn()] = [field.fieldPath for field in schema.fields]

print(json.dumps(answer))
