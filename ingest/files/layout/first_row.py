"""Features that tell whether a table's first row is data, from how it compares with those below."""

import math
from collections import Counter
from statistics import fmean

from ..batches import Row, Rows
from . import cells

_MOST_COLUMNS = 40


def features(row: Row, below: Rows) -> dict[str, float]:
    """Those of the row, and the mean and the strongest of each feature of its cells."""
    below = [other for other in below if other != row]  # a repeated header shows nothing
    row = [cell.strip() for cell in row[:_MOST_COLUMNS]]
    of_cells = [
        _of_cell(cell, [other[position].strip() for other in below if position < len(other)])
        for position, cell in enumerate(row)
        if cell
    ]
    has_value = any(one["a value of the kind below"] for one in of_cells)
    found = {
        "constant": -1,
        "one column": float(len(of_cells) == 1),
        "few rows, and a value": has_value * 3 / (len(below) + 3),
    }
    for name in of_cells[0] if of_cells else ():
        values = [one[name] for one in of_cells]
        found |= {f"{name}, mean": fmean(values), f"{name}, most": max(values, key=abs)}
    return found


def _of_cell(cell: str, column: list[str]) -> dict[str, float]:
    kinds = Counter(filter(None, map(cells.kind_of, column)))
    column = list(filter(None, column))
    count, typed = max(len(column), 1), max(kinds.total(), 1)
    kind, pattern, words = cells.kind_of(cell), cells.pattern_of(cell), set(cells.words_of(cell))
    distinct, patterns = Counter(column), Counter(map(cells.pattern_of, column))
    lengths = list(map(len, column)) or [len(cell)]
    is_value, is_new = kind not in ("", "word"), cell not in distinct
    alike = pattern in patterns
    enough = max(count - 2, 0) / (count + 2)  # a likeness to one or two cells may well be chance
    header, person = cells.header_share(cell), cells.person_share(cell)
    is_header = cells.is_usual_header(cell)
    person_below = sum(map(cells.person_share, column)) / count
    street_below = sum(map(cells.is_street_address, column)) / count
    sharing = sum(not words.isdisjoint(cells.words_of(other)) for other in distinct)
    recased = sum(_differ_in_case(cell[0], other[0]) for other in column) / count
    return {
        "missing": (not kind) * enough,
        "a value of the kind below": is_value * kinds[kind] / typed,
        "an email, a phone, a link or a key": kind in ("url", *cells.IDENTIFYING),
        "a person above people": person * math.sqrt(person_below),
        "written like the people below": (1 - header) * alike * person_below**2,
        "a full name above people": (" " in cell) * alike * (1 + person) * person_below,
        "an address above addresses": cells.is_street_address(cell) * street_below,
        "recurs below": (not is_new and header < 1) * enough,
        "recurs often": (distinct[cell] > 1) * enough,
        "shares a word": is_new * min(sharing / 3, 1) * (1 - header) * (1 - recased) * enough,
        "an elaborate pattern seen below": alike * min(len(pattern) - 1, 8) / 8 * enough,
        "a letter above numbers": -(bool(kind) * cell[0].isalpha() * kinds["number"] / typed),
        "a word above values": -((kind == "word") * (1 - kinds["word"] / typed) * bool(kinds)),
        "no person above people": -(1 - person) * person_below,
        "a new pattern where they recur": -(not alike) * _coverage(patterns),
        "another case than below": -(recased**2) * enough,
        "shorter than all": -math.log(max(min(lengths) / len(cell), 1)),
        "longer than all": -min(math.log(max(len(cell) / max(lengths), 1)), 2) * enough,
        "an identifier above none": -(cells.is_identifier(cell) * (not alike)),
        "a usual header above none": -(is_header and not any(map(cells.header_share, distinct))),
        "a usual header above people": -is_header * person_below,
    }


def _differ_in_case(one: str, other: str) -> bool:
    return (one.isupper() and other.islower()) or (one.islower() and other.isupper())


def _coverage(counts: Counter[str]) -> float:
    """The chance that one more would be among these, by Good and Turing's estimate."""
    return sum(count for count in counts.values() if count > 1) / (counts.total() + 1)
