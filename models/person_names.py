"""Writes the given names and surnames by which words are known for a person's name."""

import gzip
import importlib
import pkgutil
from pathlib import Path

import names
from faker.providers import person

from semcat.inference.text import is_word
from semcat.inference.text.people import PERSON_NAMES
from semcat.ingest.files.layout.cells import words_of

# Of each of the census's lists, which start with the commonest. Rarer names are often plain words.
COMMON, MOST = 3000, 25_000
GIVEN_LISTS = ("first_names", "first_names_female", "first_names_male")


def census(*lists):
    for path in map(names.FILES.get, lists):
        for rank, line in enumerate(Path(path).read_text("utf-8").splitlines()[:MOST]):
            name = line.split()[0].lower()
            if rank < COMMON or not is_word(name):
                yield name


def faker(*lists):
    for locale in pkgutil.iter_modules(person.__path__):
        provider = importlib.import_module(f"{person.__name__}.{locale.name}").Provider
        for listed in (getattr(provider, name, ()) for name in lists):
            yield from () if isinstance(listed, property) else listed


def words(*listed):
    return {word for name in listed for word in words_of(name)}


if __name__ == "__main__":
    given = words(*census("first:female", "first:male"), *faker(*GIVEN_LISTS))
    surnames = words(*census("last"), *faker("last_names")) - given
    text = "\n".join([*sorted(given), "", *sorted(surnames)])
    PERSON_NAMES.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{len(given | surnames):,} names")
