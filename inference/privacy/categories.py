"""The categories of personal data and secrets, from categories.yaml."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import yaml


class Category(NamedTuple):
    key: str
    title: str
    special: bool = False
    secret: bool = False
    types: str = ""


CATEGORIES = {
    name: Category(**fields)
    for name, fields in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items()
}
_OF_TYPE = {kind: name for name, found in CATEGORIES.items() for kind in found.types.split()}


def category_of(lineage: Iterable[str]) -> str | None:
    """That of a semantic type, which is given with its ancestors, nearest first."""
    return next(filter(None, map(_OF_TYPE.get, lineage)), None)
