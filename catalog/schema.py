"""The tables in semcat_private. A test holds the migrations to these declarations.

Rows that are written as tuples follow the order of the columns here. SQLAlchemy is slow to import,
so the commands that only look things up never load this module.
"""

from typing import Any

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    ARRAY,
    REAL,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB

metadata = MetaData(schema="semcat_private")


def table(name: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts)


def identity(name: str) -> Column[int]:
    return Column(name, BigInteger, Identity(), primary_key=True)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def belongs_to(target: str, name: str | None = None, **options: Any) -> Column[int]:
    """A reference such as "tables.table_id". The row goes when its target does."""
    key = ForeignKey(target, ondelete="CASCADE")
    options.setdefault("nullable", False)
    return Column(name or target.split(".")[1], BigInteger, key, **options)


def now(name: str) -> Column[Any]:
    return required(name, DateTime(timezone=True), server_default=func.now())


# --- Sources, their tables and columns, and what people decided about them.

sources = table(
    "sources",
    identity("source_id"),
    required("name", Text, unique=True),
    required("kind", Text),
    required("location", Text),
    required("include", ARRAY(Text)),
    required("exclude", ARRAY(Text)),
    required("is_local", Boolean),
    required("mounts", ARRAY(Text), server_default="{}"),  # sub-folders that are other disks
    now("scanned_at"),
)

# A table's state says what work is due, so any scan can finish what another began:
#   fingerprint changed -> the listing raises `version`
#   analysed < version  -> the per-table job samples it, and stores the sample's `digest`
#   placed <> digest    -> the catalog-wide jobs have not seen this sample
tables = table(
    "tables",
    identity("table_id"),
    belongs_to("sources.source_id"),
    required("schema_name", Text),
    required("table_name", Text, index=True),
    required("kind", Text),
    required("relation_schema", Text),
    required("relation_name", Text),
    Column("origin", Text),
    Column("sheet", Text),
    Column("comment", Text),
    Column("notes", Text),
    Column("row_count", BigInteger),
    required("row_count_is_estimate", Boolean, server_default="false"),
    required("fingerprint", Text),
    required("hint", Text),
    required("version", BigInteger),
    required("analysed", BigInteger, server_default="0"),
    Column("digest", Text),
    Column("placed", Text),
    Column("error", Text),
    required("retired", Boolean),
    required("deep", Boolean, server_default="false"),  # its next job is to search every row
    required("reads", ARRAY(Text), server_default="{}"),  # the hints of a view's tables
    required("declared_key", ARRAY(Text), server_default="{}"),
    required("foreign_keys", JSONB, server_default="[]"),
    required("inherits", ARRAY(Text), server_default="{}"),  # the hints of a child's ancestors
    UniqueConstraint("source_id", "schema_name", "table_name"),
)

# Loaded tables whose file is excluded or gone, with the grants that they get back if it returns.
withheld_tables = table(
    "withheld_tables",
    belongs_to("tables.table_id", primary_key=True),
    required("grants", JSONB, server_default="[]"),
)

columns = table(
    "columns",
    identity("column_id"),
    belongs_to("tables.table_id"),
    required("position", Integer),
    required("name", Text),
    required("identifier", Text),
    required("number", Integer),
    required("data_type", Text),
    required("base_type", Text),
    Column("comment", Text),
    required("primary_key", Boolean),
    required("is_unique", Boolean),
    required("readable", Boolean),
    required("retired", Boolean),
    required("foreign_key", Boolean),
    UniqueConstraint("table_id", "identifier"),
)

profiles = table(
    "profiles",
    belongs_to("columns.column_id", primary_key=True),
    required("sampled_rows", Integer),
    Column("null_ratio", REAL),
    Column("distinct_ratio", REAL),
    Column("mean_length", REAL),
)

# Keyed by names, with no reference to the tables above: decisions outlive them. column_name is a
# column's identifier, or empty in a decision on a whole table. One on a sensitivity keeps in `seen`
# the column's findings at the time, which are null until the column is first assessed.
decisions = table(
    "decisions",
    required("source", Text, primary_key=True),
    required("schema_name", Text, primary_key=True),
    required("table_name", Text, primary_key=True),
    required("column_name", Text, primary_key=True),
    required("kind", Text, primary_key=True),
    required("value", Text, primary_key=True),
    required("verdict", Text),
    required("decided_by", Text),
    now("decided_at"),
    Column("seen", ARRAY(Text)),
)

# What one transaction of a steward's did to the decisions. It may have undone another edit.
edits = table(
    "edits",
    identity("edit_id"),
    Column("transaction_id", BigInteger),
    required("made_by", Text),
    now("made_at"),
    Column("reverts", BigInteger, unique=True),
)

edit_steps = table(
    "edit_steps",
    identity("step_id"),
    belongs_to("edits.edit_id", index=True),
    required("is_removal", Boolean),
    *(Column(each.name, each.type, nullable=each.nullable) for each in decisions.columns),
    Index("edit_steps_by_target", "source", "schema_name", "table_name", "column_name"),
)


# --- Settings, and the record of what ran and what it found.

settings = table(
    "settings",
    required("name", Text, primary_key=True),
    required("value", JSONB),
)

runs = table(
    "runs",
    identity("run_id"),
    required("command", Text),
    now("started_at"),
    Column("finished_at", DateTime(timezone=True)),
    required("status", Text, server_default="unfinished"),
    Column("model", Text),
    Column("encoder", Text),
    Column("taxonomy", Text),
    required("failures", ARRAY(Text), server_default="{}"),
)

metrics = table(
    "metrics",
    belongs_to("runs.run_id", primary_key=True),
    required("scope", Text, primary_key=True),
    required("metric", Text, primary_key=True),
    required("value", Double),
)

changes = table(
    "changes",
    identity("change_id"),
    belongs_to("runs.run_id", index=True),
    belongs_to("tables.table_id", index=True),
    belongs_to("columns.column_id", nullable=True, index=True),
    required("change", Text),
    Column("detail", Text),
)


# --- Trained models, and the indexes of vectors that they and the pretrained ones produce.

models = table(
    "models",
    identity("model_id"),
    required("kind", Text),
    required("base_model", Text),
    required("settings", JSONB),
    required("weights", LargeBinary),
    now("trained_at"),
)

indexes = table(
    "indexes",
    identity("index_id"),
    required("model", Text),
    required("encoder", Text),
    belongs_to("models.model_id", nullable=True),
    required("is_live", Boolean),
    Column("lists", Integer),
    Index("one_live_index", "is_live", unique=True, postgresql_where=text("is_live")),
)

column_embeddings = table(
    "column_embeddings",
    belongs_to("columns.column_id", primary_key=True),
    belongs_to("indexes.index_id", primary_key=True),
    required("embedding", HALFVEC),
)

table_embeddings = table(
    "table_embeddings",
    belongs_to("tables.table_id", primary_key=True),
    belongs_to("indexes.index_id", primary_key=True),
    belongs_to("columns.column_id", "subject_column_id", nullable=True, index=True),
    required("digest", Text),
    required("embedding", HALFVEC),
)


# --- Semantic types and clusters of columns.

# `least_sensitivity` holds in any table. Only users' own types have a `definition`.
column_types = table(
    "column_types",
    required("name", Text, primary_key=True),
    Column("parent", Text),
    required("description", Text),
    required("sensitivity", Text),
    required("least_sensitivity", Text),
    Column("definition", JSONB),
    Column("category", Text),
)

# What the models say of a column, decisions aside. `findings` are what makes it sensitive: the
# levels that it reaches, and the sensitive types that it has or contains. `reason` is why.
typings = table(
    "typings",
    belongs_to("columns.column_id", primary_key=True),
    Column("semantic_type", Text, index=True),
    Column("confidence", REAL),
    Column("sensitivity", Text),
    required("evidence", Text),
    required("findings", ARRAY(Text), server_default="{}"),
    required("categories", ARRAY(Text), server_default="{}"),
    Column("probability", REAL),
    required("reason", Text, server_default=""),
    Column("rows_checked", BigInteger),
)

# What decisions on similar columns say instead.
suggestions = table(
    "suggestions",
    belongs_to("columns.column_id", primary_key=True),
    Column("semantic_type", Text),
    Column("confidence", REAL),
    Column("sensitivity", Text),
    required("evidence", Text),
)

clusters = table(
    "clusters",
    required("cluster_id", BigInteger, primary_key=True, autoincrement=False),
    required("label", Text),
    required("centre", HALFVEC),
)

cluster_members = table(
    "cluster_members",
    belongs_to("columns.column_id", primary_key=True),
    required("cluster_id", BigInteger, index=True),
    required("closeness", REAL),
)

# The review queue, as store/queue.sql ranks it. `value` is the guess ('': unknown). Semantic types
# have the fields from `cluster_id` to `others`. With no foreign key, a catalog is ranked faster.
priorities = table(
    "priorities",
    required("column_id", BigInteger, primary_key=True, autoincrement=False),
    required("cluster_id", BigInteger),
    required("value", Text, primary_key=True),
    Column("uncertainty", Integer),
    required("others", Integer),
    required("priority", REAL),
    required("kind", Text, primary_key=True),
    required("source_id", BigInteger),
    required("group_id", BigInteger, index=True),
    Column("category", Text),
    Column("confidence", REAL),
    Index("priorities_in_order", text("priority DESC"), "group_id"),
)


# --- Personal data.

categories = table(
    "categories",
    required("name", Text, primary_key=True),
    required("data_category", Text),
    required("title", Text),
    required("special_category", Boolean),
    required("sensitivity", Text),
)

# An inference.privacy Assessment, from which a column's sensitivity is settled without its cells.
assessments = table(
    "assessments",
    belongs_to("columns.column_id", primary_key=True),
    required("alone", REAL),
    required("among_people", REAL),
    required("category", Text),
    required("reason", Text),
    required("types", ARRAY(Text)),
    required("unread", Text),
    required("leads", REAL),
    required("inside", ARRAY(Text)),
)

# A table's Subject, by its own names, and then its Owner, by its keys. The arrays are the keys that
# lead to its table of people.
table_subjects = table(
    "table_subjects",
    belongs_to("tables.table_id", primary_key=True),
    required("person", REAL),
    required("about", REAL),
    required("linked", REAL, server_default="0"),
    Column("person_table_id", BigInteger),
    required("from_column_ids", ARRAY(BigInteger), server_default="{}"),
    required("to_column_ids", ARRAY(BigInteger), server_default="{}"),
)


# --- Entity types, their hierarchy and attributes, and the tables that belong to them.

# A type that is no longer in use keeps its row, so that it has its id again if it returns.
entity_types = table(
    "entity_types",
    identity("type_id"),
    required("key", Text, unique=True),
    required("name", Text),
    required("description", Text),
    Column("iri", Text),
    Column("parent_id", BigInteger),
    required("top_type_id", BigInteger),
    required("depth", Integer),
    required("path", Text),
    required("in_use", Boolean),
)

type_closure = table(
    "type_closure",
    belongs_to("entity_types.type_id", "ancestor_id", primary_key=True),
    belongs_to("entity_types.type_id", "descendant_id", primary_key=True, index=True),
    required("distance", Integer),
)

table_types = table(
    "table_types",
    belongs_to("tables.table_id", primary_key=True),
    belongs_to("entity_types.type_id", index=True),
    Column("confidence", REAL),
)

table_roles = table(
    "table_roles",
    belongs_to("tables.table_id", primary_key=True),
    Column("role", Text),
    Column("owner_id", BigInteger, index=True),
    required("is_part", Boolean),
    Column("evidence", Text),
    required("description", Text),
)

attributes = table(
    "attributes",
    identity("attribute_id"),
    belongs_to("entity_types.type_id"),
    required("name", Text),
    Column("semantic_type", Text),
    UniqueConstraint("type_id", "name"),
)

attribute_members = table(
    "attribute_members",
    belongs_to("columns.column_id", primary_key=True),
    belongs_to("attributes.attribute_id", index=True),
)


# --- What a language model has answered, so that no question is paid for twice.

# `key` is a hash of the question, and `answer` holds validated type names. Neither holds a cell.
gett_answers = table(
    "gett_answers", required("key", Text, primary_key=True), required("answer", Text)
)


# --- References between columns, and what they are found from.

# One row: the secret that this catalog's sketches are hashed with.
sketch_key = table("sketch_key", required("key", LargeBinary, primary_key=True))

# After the ids, the fields are those of inference.keys.sketches.Sketch.
sketches = table(
    "sketches",
    belongs_to("columns.column_id", primary_key=True),
    required("table_id", BigInteger, index=True),
    required("form", Text),
    required("hashes", LargeBinary),
    required("sampled", Integer),
    required("filled", Integer),
    required("variety", Integer),
    required("low", Double),
    required("high", Double),
    required("offers", ARRAY(Integer)),
    required("seeks", ARRAY(Integer)),
    Index("sketches_offers", "offers", postgresql_using="gin"),
    Index("sketches_seeks", "seeks", postgresql_using="gin"),
)

# What a source answered about some columns of two tables. It stands while they have these digests.
probes = table(
    "probes",
    belongs_to("tables.table_id", "from_table_id", index=True),
    belongs_to("tables.table_id", "to_table_id", index=True),
    required("from_column_ids", ARRAY(BigInteger), primary_key=True),
    required("to_column_ids", ARRAY(BigInteger), primary_key=True),
    required("digests", Text),
    required("overlap", JSONB),
    # Of a probe for rows: how many of the columns find a row, in which the rest are compared.
    required("sought", Integer, primary_key=True, server_default="0"),
)

# A table's declared primary key, or the likeliest few.
keys = table(
    "keys",
    belongs_to("tables.table_id", primary_key=True),
    required("column_ids", ARRAY(BigInteger), primary_key=True),
    required("confidence", REAL),
    required("declared", Boolean),
    required("evidence", Text),
)

# Foreign keys, decisions aside. A polymorphic one holds for the rows that meet its `condition`.
relationships = table(
    "relationships",
    belongs_to("tables.table_id", "from_table_id", index=True),
    belongs_to("tables.table_id", "to_table_id", index=True),
    required("from_column_ids", ARRAY(BigInteger), primary_key=True),
    required("to_column_ids", ARRAY(BigInteger), primary_key=True),
    required("confidence", REAL),
    required("declared", Boolean),
    required("evidence", Text),
    required("cardinality", Text),
    Column("condition", Text),
)


# --- Tables that repeat one another, and what they are found from.

# After the id, the fields are those of inference.overlaps.sketches.TableSketch. `doubt` is the
# chance that the table repeats one that it was not found to.
table_sketches = table(
    "table_sketches",
    belongs_to("tables.table_id", primary_key=True),
    required("sampled_rows", Integer),
    required("digest", LargeBinary),
    required("columns", JSONB),
    required("hashes", LargeBinary),
    required("layout", BigInteger, index=True),
    required("headers", ARRAY(Integer)),
    required("tokens", ARRAY(Integer)),
    required("doubt", REAL, server_default="0"),
    Index("table_sketches_tokens", "tokens", postgresql_using="gin"),
)

# Copies, subsets and tables of the same layout, decisions aside. The other kinds need no rows read.
found_overlaps = table(
    "found_overlaps",
    belongs_to("tables.table_id", primary_key=True),
    belongs_to("tables.table_id", "other_table_id", index=True),
    required("kind", Text),
    required("confidence", REAL),
    required("evidence", Text),
    Column("share_found", REAL),
    Column("share_equal", REAL),
    Column("is_redundant", Boolean),
)


# --- Ontologies, their terms, and each column's candidates among them.

# `model` made the terms' vectors. `revision` rises whenever they or the terms change.
ontologies = table(
    "ontologies",
    identity("ontology_id"),
    required("name", Text, unique=True),
    required("location", Text),
    Column("version", Text),
    required("model", Text),
    required("revision", Integer),
    now("added_at"),
)

# A term that a release drops is kept, retired and without vectors, while a decision names it.
terms = table(
    "terms",
    identity("term_id"),
    belongs_to("ontologies.ontology_id", index=True),
    required("iri", Text),
    required("label", Text),
    required("kind", Text),
    required("definition", Text),
    *(
        required(name, ARRAY(Text))
        for name in ("synonyms", "loose_synonyms", "translations", "examples", "domains", "ranges")
    ),
    Column("label_embedding", HALFVEC),
    Column("definition_embedding", HALFVEC),
    required("retired", Boolean, server_default="false"),
    UniqueConstraint("iri", "ontology_id"),
)

# The relation is null from a term to its parent.
term_edges = table(
    "term_edges",
    belongs_to("ontologies.ontology_id"),
    required("iri", Text),
    Column("relation", Text),
    required("target", Text),
    Index("term_edges_by_target", "ontology_id", "target"),
)

candidates = table(
    "candidates",
    belongs_to("columns.column_id", primary_key=True),
    belongs_to("ontologies.ontology_id", primary_key=True),
    required("rank", Integer, primary_key=True),
    required("iri", Text),
    required("score", REAL),
)


# --- The views in semcat_entities, and the tables that each one reads.

# A view that is not current has a type's former name, and stays while something depends on it.
# `attributes` maps its columns to the attributes that they show. `withdrawn` lists columns that may
# be named after a cell, until the catalog-wide job has dealt with them.
entity_views = table(
    "entity_views",
    required("view_name", Text, primary_key=True),
    belongs_to("entity_types.type_id", index=True),
    required("is_current", Boolean),
    required("attributes", JSONB, server_default="{}"),
    required("withdrawn", ARRAY(Text), server_default="{}"),
    # What stewards had put in or aligned at the last scan, so that undoing it takes effect.
    required("decided_table_ids", ARRAY(BigInteger), server_default="{}"),
    required("decided_column_ids", ARRAY(BigInteger), server_default="{}"),
)

# `columns` maps the view's columns to the ids of the table's.
entity_members = table(
    "entity_members",
    Column(
        "view_name",
        Text,
        ForeignKey("entity_views.view_name", ondelete="CASCADE"),
        primary_key=True,
    ),
    belongs_to("tables.table_id", primary_key=True, index=True),
    required("columns", JSONB),
)

# The tables of a view's type that it does not read, and the table that each gives way to.
entity_omissions = table(
    "entity_omissions",
    Column(
        "view_name",
        Text,
        ForeignKey("entity_views.view_name", ondelete="CASCADE"),
        primary_key=True,
    ),
    belongs_to("tables.table_id", primary_key=True, index=True),
    required("reason", Text),
    Column("other_table_id", BigInteger),
)


# --- What search looks through: the words of names and comments, and words of related meaning.

# A text is a bag of words. Things that are described alike share one, so a common header is scored
# once. Its id is a hash of its words.
search_texts = table(
    "search_texts",
    required("text_id", BigInteger, primary_key=True, autoincrement=False),
)

# `share` is how much of the thing's own name this word is.
search_words = table(
    "search_words",
    required("text_id", BigInteger),
    required("kind", Text),
    required("word", Text(collation="C"), index=True),
    required("weight", REAL),
    required("share", REAL),
)

# Tables and columns take their names from the views, and the other kinds have them here.
search_entries = table(
    "search_entries",
    required("kind", Text),
    required("text_id", BigInteger, index=True),
    Column("table_id", BigInteger, index=True),
    Column("column_id", BigInteger),
    Column("type_id", BigInteger),
    Column("term_iri", Text),
    Column("name", Text),
    Column("detail", Text),
)

# `related` is as in inference/related_words.tsv.gz: "doctor:85 surgeon:62".
related_words = table(
    "related_words",
    required("word", Text(collation="C"), primary_key=True),
    required("related", Text),
)
