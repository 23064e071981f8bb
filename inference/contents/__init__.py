"""The search for personal data and secrets inside cells."""

from .results import Contents, Field, Find
from .table import TableSearch

__all__ = ["Contents", "Field", "Find", "TableSearch"]
