"""Names as words, for every inference.

`header_text` takes a whole name through `split`, `segment` and `expand`. To compare the words of
two names, also `fold` them and take each in the `singular`.
"""

from .compounds import segment, segmentations, split_ending
from .lexicon import TEXT_LOADER, expand, is_missing, is_word, word_lists
from .names import CASE_CHANGE, fold, header_text, shared_prefix, split, split_case
from .people import is_given_name, is_person_name, person_names
from .plurals import singular
from .translation import in_english

__all__ = [
    "CASE_CHANGE",
    "TEXT_LOADER",
    "expand",
    "fold",
    "header_text",
    "in_english",
    "is_given_name",
    "is_missing",
    "is_person_name",
    "is_word",
    "person_names",
    "segment",
    "segmentations",
    "shared_prefix",
    "singular",
    "split",
    "split_case",
    "split_ending",
    "word_lists",
]
