"""`semcat ontology add` and `remove`, and `semcat match`."""

from pathlib import Path

import click

from ..catalog.connection import Connection
from ..export.text import inert
from ..inference.matching import RERANKERS
from ..pipeline import headers, ontologies
from ..pipeline.reporting import say
from . import output
from .options import FILE, device_option, format_option, ontology_option, with_catalog


@click.command()
@click.argument("source", metavar="FILE|URL")
@click.option("--name", help="The default is the file's. An existing name gets a new release.")
@device_option
@with_catalog
def add(connection: Connection, source: str, name: str | None, device: str) -> None:
    """Add an ontology or a glossary, and match every column to it.

    Reads RDF/XML, OWL/XML, Turtle, N-Triples, JSON-LD, OBO and OBO Graphs JSON, gzipped or not,
    and a CSV file or spreadsheet with the columns term, description, synonyms, parent and
    example values.
    """
    added = ontologies.add(connection, source, name, device)
    terms = output.counted(added.term_count, "term")
    columns = output.counted(added.matched_columns, "column")
    output.line(
        f"{'Added' if added.is_new else 'Updated'} {added.name}: {terms}, {columns} matched."
    )
    if added.matched_columns:
        output.line('See them with: semcat sql "SELECT * FROM semcat.column_terms"')
    output.conclude(added.run)


@click.command()
@click.argument("name")
@with_catalog
def remove(connection: Connection, name: str) -> None:
    """Remove an ontology with its candidates. Decisions are kept, and return with it."""
    ontologies.remove(connection, name)
    output.line(f"Removed {name}.")


@click.command()
@click.argument("file", type=FILE)
@ontology_option
@click.option("--top", type=click.IntRange(1, 1000), default=5, help="Terms for each header: 5.")
@click.option("--reranker", type=click.Choice(RERANKERS), help="In place of the catalog's.")
@format_option
@device_option
@with_catalog
def match(
    connection: Connection,
    file: Path,
    ontology: str | None,
    top: int,
    reranker: str | None,
    output_format: str,
    device: str,
) -> None:
    """Rank terms for the `header` column of a CSV file, with no table.

    A header that no term fits gets no row. The score is the probability that a term is right.
    """
    matches = headers.match_file(connection, file, ontology, top, reranker, device)
    rows = [
        (header, rank, term.iri, term.label, score)
        for header, candidates in matches.items()
        for rank, (term, score) in enumerate(candidates, 1)
    ]
    if output_format == "csv":
        rows = [(inert(h), rank, inert(iri), inert(label), s) for h, rank, iri, label, s in rows]
    output.rows(["header", "rank", "term_iri", "term_label", "score"], rows, output_format)
    if unmatched := sum(not candidates for candidates in matches.values()):
        say(f"{output.counted(unmatched, 'header')} matched nothing.")
