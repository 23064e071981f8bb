"""How often a real table comes back whole from an untidy file that is written around it.

python benchmarks/files_layouts.py DATA_FOLDER
"""

import argparse
import csv
import io
import random
import tempfile
from decimal import Decimal
from pathlib import Path

from files_names import sets

from semcat.errors import SemcatError
from semcat.ingest.files.batches import Plan
from semcat.ingest.files.readers import readers
from semcat.ingest.files.tables import surveys, text_rows

TITLES = ["Quarterly return", "Table 4: Results by area", "Stock, by depot", "Export", "2019"]
SENTENCES = [
    "Figures are provisional, and may be revised.",
    "Created by logger 3.1 on 2024-05-01 10:55:02",
    "All rights reserved",
    "Do not edit; changes will be lost",
    "Contact the office, by post or phone, for a licence",
    "-" * 20,
    "",
]
SETTINGS = ["Operator", "Serial number", "Start", "Interval", "Version", "Site", "Mode", "Gain"]
VALUES = ["auto", "12", "2024-05-01", "0.25", "J. Smith", "A-113", "off", "10:55:02"]


def titles(draw):
    return [[title] for title in draw.sample(TITLES, draw.randint(1, 3))] + gap(draw)


def gap(draw):
    return [[]] * draw.randint(0, 2)


def many(draw, choices):
    return draw.choices(choices, k=draw.choice([3, 10, 40, 200]))


def under_titles(draw, table, other):
    return titles(draw) + table, [table]


def under_prose(draw, table, other):
    return [draw.choice(TITLES), *many(draw, SENTENCES), *gap(draw), *table], [table]


def under_comments(draw, table, other):
    mark = draw.choice(["# ", "#", "// ", "% "])
    return [mark + line for line in many(draw, SENTENCES)] + gap(draw) + table, [table]


def under_settings(draw, table, other):
    pairs = [(name, draw.choice(VALUES)) for name in many(draw, SETTINGS)]
    spell = draw.choice([lambda *pair: ": ".join(pair), lambda name, value: [f"{name}:", value]])
    return [spell(*pair) for pair in pairs] + gap(draw) + table, [table]


def under_settings_in_cells(draw, table, other):
    pairs = [[name, draw.choice(VALUES)] for name in draw.sample(SETTINGS, draw.randint(2, 8))]
    return pairs + gap(draw) + table, [table]


def stacked(draw, table, other):
    return [*table, [], *gap(draw), *other], [table, other]


def stacked_under_titles(draw, table, other):
    return [*titles(draw), *table, [], *titles(draw), *other], [table, other]


def with_gaps(draw, table, other):
    rows = [line for row in table[1:] for line in [row, *[[]] * (draw.random() < 0.3)]]
    return [table[0], *rows], [table]


def with_a_total(draw, table, other):
    def total(cells):
        is_summed = all(cell.replace(".", "", 1).isdecimal() for cell in cells)
        return str(sum(map(Decimal, cells))) if is_summed else ""

    sums = [total(cells) for cells in zip(*table[1:], strict=True)][1:]
    return any(map(float, filter(None, sums))) and ([*table, ["Total", *sums]], [table])


LAYOUTS = [
    *(under_titles, under_prose, under_comments, under_settings, under_settings_in_cells),
    *(stacked, stacked_under_titles, with_gaps, with_a_total),
]


def written(lines, draw):
    """A line is raw text or a row. A third of the files are padded, as a spreadsheet saves them."""
    text, delimiter = io.StringIO(), draw.choice(",,;\t")
    is_padded = draw.random() < 1 / 3
    width = max(len(line) for line in lines if isinstance(line, list)) * is_padded
    for line in lines:
        if isinstance(line, str) and not is_padded:
            text.write(line + "\r\n")
        else:
            row = [line] if isinstance(line, str) else line
            csv.writer(text, delimiter=delimiter).writerow(row + [""] * (width - len(row)))
    return text.getvalue()


def is_right(text, expected, path):
    path.write_text(text, "utf-8", newline="")
    try:
        ((_, read),) = readers(path)
        found = [text_rows(one) for _, one in surveys(read, None, Plan(parses_all=True))]
    except SemcatError:
        return False
    return stripped([headers, *rows] for headers, rows in found) == stripped(expected)


def stripped(tables):
    return [[[cell.strip() for cell in row] for row in table] for table in tables]


def cases(grids, path):
    """Of the tables of two columns or more that are read as published when they stand alone."""
    draw = random.Random(0)
    tables = [grid[: draw.choice([4, 8, 20, 60])] for grid in grids if len(grid[0]) > 1]
    tables = [table for table in tables if is_right(written(table, draw), [table], path)]
    for layout in LAYOUTS:
        for table in tables:
            other = draw.choice([one for one in tables if one[0] != table[0]])
            if case := layout(draw, table, other):
                yield layout.__name__, written(case[0], draw), case[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    _, held_out = sets(parser.parse_args().data)
    grids = held_out["socrata, other portals"] + held_out["wdc200"]
    verdicts = {layout.__name__: [] for layout in LAYOUTS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, text, expected in cases(grids, path):
            verdicts[name].append(is_right(text, expected, path))
    for name, own in verdicts.items():
        print(f"{name.replace('_', ' ')}: {sum(own)} of {len(own)}")


if __name__ == "__main__":
    main()
