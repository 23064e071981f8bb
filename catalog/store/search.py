"""Reads of what can be searched for, and writes of the index that semcat.search reads."""

import gzip
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import schema
from ..connection import Connection
from . import bulk, settings
from .bulk import Ids


class Entry(NamedTuple):
    """A row of search_entries, after its kind and text."""

    table_id: int | None = None
    column_id: int | None = None
    type_id: int | None = None
    term_iri: str | None = None
    name: str | None = None
    detail: str | None = None


def load_related_words(connection: Connection, path: Path) -> None:
    """Also makes the writers of the index take turns, until their transactions end."""
    connection.execute("LOCK TABLE search_texts IN EXCLUSIVE MODE")
    packed = path.read_bytes()
    if settings.read(connection).get("related_words") != zlib.crc32(packed):
        bulk.delete(connection, schema.related_words)
        with connection.cursor().copy("COPY related_words FROM STDIN") as stream:
            stream.write(gzip.decompress(packed))
        settings.put(connection, related_words=zlib.crc32(packed))


def tables(connection: Connection, table_ids: Ids) -> list[Any]:
    return connection.execute(
        """SELECT table_id, source, schema_name, table_name, comment, type_id FROM semcat.tables
           WHERE %(ids)s::bigint[] IS NULL OR table_id = ANY(%(ids)s)
           ORDER BY source, schema_name, table_name""",
        {"ids": table_ids},
    ).fetchall()


def columns(connection: Connection, table_ids: Ids) -> list[Any]:
    return connection.execute(
        """SELECT table_id, column_id, column_name, comment, semantic_type, sensitivity,
                  category || other_categories AS categories, special_category
           FROM semcat.columns WHERE %(ids)s::bigint[] IS NULL OR table_id = ANY(%(ids)s)
           ORDER BY source, schema_name, table_name, position""",
        {"ids": table_ids},
    ).fetchall()


def column_types(connection: Connection) -> list[Any]:
    return connection.execute(
        """SELECT name, parent, description,
                  (SELECT true FROM typings WHERE semantic_type = y.name LIMIT 1) AS is_used
           FROM column_types y ORDER BY name"""
    ).fetchall()


def terms(connection: Connection, ontology: str) -> list[Any]:
    return connection.execute(
        """SELECT iri, label, synonyms, definition FROM terms JOIN ontologies USING (ontology_id)
           WHERE name = %s AND NOT retired ORDER BY iri""",
        [ontology],
    ).fetchall()


def forget(connection: Connection, table_ids: Ids) -> None:
    """Removes the entries of all types, and of these tables or of all."""
    connection.execute(
        """DELETE FROM search_entries WHERE kind <> 'term'
           AND (%(ids)s::bigint[] IS NULL OR table_id = ANY(%(ids)s) OR table_id IS NULL)""",
        {"ids": table_ids},
    )


def forget_terms(connection: Connection, ontology: str) -> None:
    query = "DELETE FROM search_entries WHERE table_id IS NULL AND kind = 'term' AND detail = %s"
    connection.execute(query, [ontology])


def add(
    connection: Connection,
    entries: Sequence[tuple[str, int, Entry]],
    texts: Mapping[int, tuple[str, Sequence[tuple[str, float, float]]]],
) -> None:
    """Entries with their kinds and text ids, and by id each text's kind and words."""
    new = connection.execute(
        """INSERT INTO search_texts SELECT unnest(%b::bigint[])
           ON CONFLICT DO NOTHING RETURNING text_id""",
        [list(texts)],
    ).fetchall()
    words = ((i, texts[i][0], *word) for (i,) in new for word in texts[i][1])
    bulk.copy(connection, schema.search_words, words)
    rows = ((kind, text_id, *entry) for kind, text_id, entry in entries)
    bulk.copy(connection, schema.search_entries, rows)


def sweep(connection: Connection) -> None:
    """Removes the words that nothing is known by any longer."""
    gone = connection.execute(
        """DELETE FROM search_texts WHERE text_id = ANY(ARRAY(
             SELECT text_id FROM search_texts EXCEPT SELECT text_id FROM search_entries))
           RETURNING text_id"""
    ).fetchall()
    if gone:
        bulk.delete(connection, schema.search_words, text_id=[row.text_id for row in gone])
