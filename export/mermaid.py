"""An entity-relationship diagram, in Mermaid."""

import re
from collections import Counter
from typing import Any

from ..catalog.store.overview import full_name
from .snapshot import ForeignKey, Snapshot
from .text import SENSITIVITY, unique

MOST_CHARACTERS = 50_000  # Mermaid's maxTextSize, past which it draws an error


def render(catalog: Snapshot, chosen: set[int], steps: int, keys_only: bool) -> str:
    """The chosen tables, and the keys of those within `steps` keys of them."""
    keys = [
        key for table in catalog.tables for key in catalog.foreign_keys.get(table.row.table_id, ())
    ]
    ends = [{key.row.from_table_id, key.row.to_table_id} for key in keys]
    shown = chosen
    for _ in range(steps):
        shown = shown.union(*(pair for pair in ends if pair & shown))
    keys = [key for key, pair in zip(keys, ends, strict=True) if pair <= shown]
    tables = [table for table in catalog.tables if table.row.table_id in shown]
    counts, taken, names = Counter(table.row.table_name for table in tables), set[str](), {}
    for row in (table.row for table in tables):
        name = row.table_name if counts[row.table_name] == 1 else full_name(row)
        names[row.table_id] = _quoted(unique(name, taken))
    referring = {column.column_id for key in keys for column in key.columns}
    joined = referring.union(*(key.row.to_column_ids for key in keys))
    lines = ["erDiagram"]
    for table in tables:
        is_whole = table.row.table_id in chosen and not keys_only
        columns = [c for c in table.columns if is_whole or c.key_position or c.column_id in joined]
        body = [f"        {_attribute(c, c.column_id in referring)}" for c in columns]
        name = f"    {names[table.row.table_id]}"
        lines += [f"{name} {{", *body, "    }"] if body else [name]
    lines += (f"    {_relationship(key, names)}" for key in keys)
    return "\n".join(lines) + "\n"


def _attribute(column: Any, refers: bool) -> str:
    """A name that Mermaid cannot take as a word is given in the comment."""
    name = _word(column.identifier)
    keys = ", ".join(["PK"] * bool(column.key_position) + ["FK"] * refers)
    notes = [column.identifier] * (name != column.identifier)
    notes += [column.sensitivity] * (column.sensitivity in SENSITIVITY)
    data_type = re.sub(r"\(.*\)| with(out)? time zone", "", column.data_type)
    parts = [_word(data_type), name, keys, _quoted(", ".join(notes)) if notes else ""]
    return " ".join(filter(None, parts))


def _relationship(key: ForeignKey, names: dict[int, str]) -> str:
    """The line is dashed for a key that is only inferred."""
    line = ".." if key.row.decided_by == "model" else "--"
    many = "o|" if key.row.cardinality == "one_to_one" else "o{"
    is_required = not key.row.condition and all(column.null_ratio == 0 for column in key.columns)
    one = "||" if is_required else "|o"
    label = ", ".join(column.identifier for column in key.columns)
    label += f" where {key.row.condition}" * bool(key.row.condition)
    parent, child = names[key.row.to_table_id], names[key.row.from_table_id]
    return f"{parent} {one}{line}{many} {child} : {_quoted(label)}"


def _word(name: str) -> str:
    word = re.sub(r"(?<!\[)\]|\[(?!\])|[^\w\[\]]|[^\0-\x7f\xc0-\uffff]", "_", name)
    is_fine = re.match(r"[^\W\d]", word) and not re.match(r"(?ai)(pk|fk|uk)\b", word)
    return word if is_fine else f"_{word}"


def _quoted(text: str) -> str:
    """With entity codes for whatever Mermaid would take as syntax, HTML or Markdown.

    That includes the space in "direction LR", which it finds even between quotes.
    """
    odd = r"[^\w .,()'=/-]|(?<![^\W_])_|(?i:(?<=direction)) "
    return '"' + re.sub(odd, lambda found: f"#{ord(found[0])};", text) + '"'
