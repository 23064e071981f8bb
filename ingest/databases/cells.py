"""Other databases' types and values as PostgreSQL's, which are what inference knows."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ..source import Cells

# The first that matches. SQLite takes any words for a type, and goes by what they contain.
_BASE_TYPES = {
    r"^(struct|map|union|variant|object|array|row)\b|\]\[": "jsonb",
    r"^(enum|set)\b": "text",
    r"^(bool|tinyint\(1\)|bit(\(1\))?$)": "boolean",
    r"^bit\b": "bit",
    r"^json": "jsonb",
    r"^xml": "xml",
    r"uuid|guid|uniqueidentifier": "uuid",
    r"^inet": "inet",
    r"^interval": "interval",
    r"geo|point|linestring|polygon": "geometry",
    r"blob|binary|bytea|^(bytes|raw|image|vector)\b": "bytea",
    r"timestamp.*(with time zone|_?l?tz)|datetimeoffset": "timestamp with time zone",
    r"timestamp|datetime": "timestamp without time zone",
    r"^date": "date",
    r"^time": "time without time zone",
    r"hugeint|ubigint|bigint.*unsigned|bignum": "numeric",
    r"big ?int|int(8|64)|uinteger|^int.*unsigned": "bigint",
    r"^(tinyint|utinyint|smallint(?!.*unsigned)|year)": "smallint",
    r"int": "integer",
    r"^(decimal|numeric|number|bignumeric)|money": "numeric",
    r"real|floa|doub": "double precision",
}
_DAY, _NUMBER = r"\d{4}-\d\d-\d\d", r"-?\d+(\.\d+)?(e[-+]?\d+)?"
_SPELLINGS = {
    "boolean": "true|false",
    "bytea": r"\\x[0-9a-f]*",
    "uuid": "(?i)([0-9a-f]{4}-?){8}",
    "date": _DAY + r"([ T][\d:.]+)?",
    "time without time zone": r"[\d:.]+",
    **dict.fromkeys(["smallint", "integer", "bigint"], r"-?\d+"),
    **dict.fromkeys(["numeric", "double precision"], _NUMBER),
    **dict.fromkeys(
        ["timestamp without time zone", "timestamp with time zone"], _DAY + r"([ T][-\d:.+Z ]+)?"
    ),
}
_FLAGS = {"0": "false", "1": "true"}
_NOTHING = re.compile(r"^0000-00.*|(?<=:\d\d)\.0+\b")  # a zero date, or no fraction of a second


def spelling(declared: str) -> str:
    """Without an enum's values, which are cells, or a struct's fields, which may be."""
    return re.sub(r"(?is)^(enum|set|struct|union|map) ?\(.*\)", r"\1", declared).lower()


def base_type(data_type: str) -> str:
    data_type = data_type.partition(" collate ")[0]
    if element := re.fullmatch(r"([^[]*)\[\d*\]", data_type):
        base = base_type(element[1])
        return base if base == "jsonb" else f"{base}[]"
    return next((base for sign, base in _BASE_TYPES.items() if re.search(sign, data_type)), "text")


def texts(values: Sequence[Any], base: str, limit: int) -> Cells:
    """An empty string is no number or date, and nor is MySQL's zero date."""
    cells = [v if v is None or type(v) is str else _text(v, base) for v in values]
    if base == "boolean" and {*cells} <= {None, "", *_FLAGS}:
        return [_FLAGS.get(cell or "") for cell in cells]
    if base.endswith("[]"):
        cells = [cell and "{" + cell[1:].removesuffix("]") + "}" for cell in cells]
    elif base.startswith(("date", "time")):
        cells = [cell and _NOTHING.sub("", cell) for cell in cells]
    if base in _SPELLINGS:
        return [cell[:limit] if cell else None for cell in cells]
    return [cell and cell[:limit] for cell in cells]


def held_type(values: Sequence[Any], cells: Cells, base: str) -> str:
    """The declared type, unless these cells show that it is not kept to."""
    if base not in _SPELLINGS or all(
        map(re.compile(_SPELLINGS[base]).fullmatch, filter(None, cells))
    ):
        return base
    return type_of(values)


def type_of(values: Sequence[Any]) -> str:
    kinds = {type(value) for value in values if value not in (None, "")}
    known = {(int,): "bigint", (int, float): "double precision", (bytes,): "bytea"}
    return next((base for types, base in known.items() if kinds and kinds <= {*types}), "text")


def _text(value: Any, base: str) -> str:
    match value:
        case bool():
            return str(value).lower()
        case float():
            return repr(value).removesuffix(".0")
        case bytes() | bytearray() | memoryview():
            is_text = base in ("text", "jsonb", "xml")
            return str(value, "utf-8", "replace") if is_text else "\\x" + value.hex()
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
