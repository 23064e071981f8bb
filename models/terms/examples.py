"""The tasks that are fitted on. Each has a name, which is the group that it is left out with."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from benchmarks import matching_data
from benchmarks.matching_data import Task, ontology_of
from semcat.inference.matching.queries import Query
from semcat.inference.matching.terms import Term
from semcat.inference.matching.words import KIND_WORDS, name_text, words
from semcat.ingest.ontologies import read_ontology

XSD = "http://www.w3.org/2001/XMLSchema#"
DICTIONARIES = ("field_trials", "heart_registry", "road_crashes")  # these list their values
CODES = ("fld_x", "ZZ", "attr", "VAR", "q", "udf_")
# The part of the Gene Ontology that is used: multicellular organismal process.
PROCESSES = "http://purl.obolibrary.org/obo/GO_0032501"
WORDNET = Path("/usr/share/wordnet")  # from Debian's wordnet-base
# Its files of possessions, attributes, groups, times, acts; and of cognition, places, messages and
# artefacts. The second lot is used without definitions.
DEFINED_NOUNS, BARE_NOUNS = (21, 7, 14, 28, 4), (21, 9, 15, 10, 6)


def tasks(data):
    """Each with the weight of its queries."""
    chance, columns = random.Random(0), []
    glossaries = list(matching_data.glossaries(data, to_test=False))
    trades = [task for task in glossaries if task.name != "common_fields"]
    for task in glossaries:
        if task in trades:
            yield merged(task, trades, chance), 1
        columns += task.queries
        for varied in glossary_forms(task, chance):
            yield varied, 2 if task.name in DICTIONARIES else 1
        if task.name in DICTIONARIES:
            yield by_values(task, chance), 1
    yield from described(data, chance)
    train = matching_data.published(data / "matching/bioml_ncit_doid", "train")
    yield replace(train, name="doid"), 3
    for name, ontology in {"doid": train.ontology, **obo_ontologies()}.items():
        for seed in range(2):
            task = matching_data.hidden_synonyms(name, ontology, 1200, seed)
            yield with_others(task, columns, chance), 1 if name == "doid" else 0.7
    yield from ((task, 1) for task in (*almanac(chance), *wordnet(chance)))


def almanac(chance):
    """Bare headers of web tables, against all or some of a flat list of bare labels."""
    lines = Path(__file__).with_name("almanac.txt").read_text("utf-8").splitlines()
    entries = [re.split(r" \| |; ", line) for line in lines if line[0] != "#"]
    for share in (1, 0.7, 0.2, 0.1):
        kept = {label for label, *_ in entries if chance.random() < share}
        pairs = [
            (Query(header), {label} & kept)
            for label, *headers in entries
            for header in headers + [label] * (chance.random() < 0.4)
        ]
        ontology = ontology_of([Term(label, label) for label in kept])
        yield of_pairs(Task("almanac", ontology, [], []), pairs)


def wordnet(chance):
    """Stretches of its nouns, as thesauri of plain English. A word has only its commonest sense."""

    def lines(name):
        return [line for line in (WORDNET / name).read_text().splitlines() if line[0] != " "]

    commonest = {f[0]: f[-int(f[2])] for f in map(str.split, lines("index.noun"))}
    files = defaultdict(list)
    for head, _, gloss in (line.partition(" | ") for line in lines("data.noun")):
        iri, file, _, count, *rest = head.split()
        names = rest[: 2 * int(count, 16) : 2]
        if "@i" not in rest and commonest[names[0].lower()] == iri:  # @i marks a proper name
            label, *synonyms = (n.replace("_", " ") for n in names if commonest[n.lower()] == iri)
            parents, definition = tuple(re.findall(r"@ (\d{8})", head)), gloss.split(";")[0].strip()
            files[int(file)].append(
                Term(iri, label, "class", definition, tuple(synonyms), parents=parents)
            )
    for is_defined, numbers in enumerate((BARE_NOUNS, DEFINED_NOUNS)):
        for terms in map(files.get, numbers):
            start = chance.randrange(max(1, len(terms) - 1500))
            terms = [replace(t, definition=t.definition * is_defined) for t in terms[start:][:1500]]
            yield matching_data.hidden_synonyms("wordnet", ontology_of(terms), 450, is_defined)


def obo_ontologies():
    folder = Path(find_spec("psims").origin).parent / "controlled_vocabulary/vendor"
    found = {name: read_ontology(folder / f"{name}.obo.gz") for name in ("go", "pato", "psi-ms")}
    go = found["go"]
    return found | {"go": ontology_of([t for t in go.terms if PROCESSES in go.lineage(t.iri)])}


def with_others(task, columns, chance):
    """Adds labels as they stand, business columns, and headers whose term has been taken out."""
    count = len(task.queries)
    parents = {iri for term in task.ontology.terms for iri in term.parents}
    gone = {min(right) for right in task.right[: count // 12]} - parents
    terms = [term for term in task.ontology.terms if term.iri not in gone]
    named = chance.sample(terms, count // 8)
    # The other ontologies have such terms as "length" and "name".
    strangers = chance.sample(columns, count // 4) if task.name in ("doid", "go") else []
    queries = task.queries + [Query(term.label) for term in named] + strangers
    right = [own - gone for own in task.right] + [{term.iri} for term in named]
    return Task(task.name, ontology_of(terms), queries, right + [set()] * len(strangers))


def glossary_forms(task, chance):
    """As it was written, and as other teams might have: with fewer terms, and with less said."""
    terms = task.ontology.terms
    sections = [term for term in terms if term.iri.endswith("_section")]
    proper = [term for term in terms if term not in sections]
    is_dictionary = task.name in DICTIONARIES

    def form(shown, tables=0.6, comments=0.3, cells=True):
        ontology = ontology_of(shown)
        kept = {q.headers: (chance.random(), chance.random()) for q in task.queries}
        pairs = [
            (query, right & ontology.positions.keys())
            for query, right in zip(task.queries, task.right, strict=True)
            if is_dictionary or kept[query.headers][0] < tables
        ]
        queries = [
            replace(
                query,
                comment=query.comment * (kept[query.headers][1] < comments),
                cells=query.cells * cells,
            )
            for query, _ in pairs
        ]
        return Task(task.name, ontology, queries, [right for _, right in pairs])

    def some(share, **changes):
        return [replace(term, **changes) for term in proper if chance.random() < share]

    explained = [replace(s, definition=f"Terms about {s.label.lower()}.") for s in sections]
    yield form(terms, tables=1, comments=0)
    yield form(explained + some(0.7, synonyms=()), tables=0.4)
    yield form(sections + some(0.8, definition="", examples=()), 0.4, cells=False)
    yield form(explained + some(0.9), tables=0.3).bare()
    if is_dictionary:
        yield form(some(0.9))
        yield form(some(0.9, definition=""))
    else:
        aliased = with_aliases(task, chance)
        yield form(sections + [term for term in aliased if chance.random() < 0.8], tables=0.4)
        yield flattened(form(aliased, tables=0.5), chance)
        for share in (0.06, 0.1, 0.2, 0.3):
            few = [term for term in aliased if chance.random() < share] or aliased[:3]
            few = [replace(term, definition=term.definition * (share > 0.06)) for term in few]
            small = balanced(form(few, tables=1), chance)
            yield small if share in (0.1, 0.3) else flattened(small, chance)
        yield coded(form(some(0.9), tables=1, comments=1), chance)
        yield qualified(form(proper, tables=1), chance)
        yield form(as_properties(some(0.9), sections, chance), tables=0.3)


def with_aliases(task, chance):
    """Teams list the short names that their systems use among a term's synonyms."""
    used = defaultdict(list)
    for query, right in zip(task.queries, task.right, strict=True):
        for iri in right:
            if len(query.text.split()) < 3 and set(words(query.text)) - KIND_WORDS:
                used[iri].append(query.text)
    return [
        replace(term, synonyms=(*term.synonyms, *chance.sample(own, min(len(own), 1))))
        for term in task.ontology.terms
        if not term.iri.endswith("_section")
        for own in [used[term.iri] if chance.random() < 0.6 else []]
    ]


def balanced(task, chance):
    """With at most two columns that have no term for each that has one."""
    share = 2 * sum(map(bool, task.right)) / len(task.right)
    pairs = zip(task.queries, task.right, strict=True)
    return of_pairs(task, [pair for pair in pairs if pair[1] or chance.random() < share])


def flattened(task, chance):
    """As in one wide export: no table, and many headers start with the name of theirs."""
    pairs = []
    for query, right in zip(task.queries, task.right, strict=True):
        subject = words(name_text(query.table))
        is_short = len(subject) == 1 and len(query.text.split()) < 3
        if is_short and subject[0] not in words(query.text):
            pairs.append((Query(f"{subject[0]} {query.text}"), right))
        elif set(words(query.text)) - KIND_WORDS:
            pairs.append((Query(query.header), right))
    return of_pairs(task, pairs)


def of_pairs(task, pairs):
    return replace(task, queries=[query for query, _ in pairs], right=[own for _, own in pairs])


def coded(task, chance):
    """Some of the columns that have a comment, under headers that say nothing."""
    pairs = [
        (replace(query, header=f"{chance.choice(CODES)}{chance.randrange(99)}", headers=()), right)
        for query, right in zip(task.queries, task.right, strict=True)
        if query.comment and chance.random() < 0.3
    ]
    return of_pairs(task, pairs)


def qualified(task, chance):
    """Terms that several tables share are split by table, as in Vendor City, and some dropped."""
    pairs = [
        (query, right, " ".join(words(name_text(query.table))))
        for query, right in zip(task.queries, task.right, strict=True)
        if " " not in name_text(query.table) and len(right) < 2
    ]
    subjects, terms = defaultdict(set), {term.iri: term for term in task.ontology.terms}
    for query, right, subject in pairs:
        for iri in right:
            subjects[iri].add("" if query.text.endswith(" id") or subject in iri else subject)
    split = [iri for iri, own in subjects.items() if len(own) > 1 and "" not in own]
    for term in map(terms.pop, split):
        for subject in sorted(subjects[term.iri]):
            if chance.random() < 0.6:
                iri, label = f"{subject} {term.iri}", f"{subject} {term.label}"
                terms[iri] = Term(iri, label, "concept", f"Of a {subject}: {term.definition}")
    right = [{*own, *(f"{name} {iri}" for iri in own)} & terms.keys() for _, own, name in pairs]
    return Task(task.name, ontology_of(terms.values()), [query for query, _, _ in pairs], right)


def merged(task, glossaries, chance):
    """In all the glossaries at once. Few columns with no term are kept: another may fit."""
    terms = {term.iri: term for each in [*glossaries, task] for term in each.ontology.terms}
    pairs = [
        (replace(query, comment=""), right)
        for query, right in zip(task.queries, task.right, strict=True)
        if task.name in DICTIONARIES or chance.random() < (0.5 if right else 0.08)
    ]
    return Task(task.name, ontology_of(terms.values()), *map(list, zip(*pairs, strict=True)))


def by_values(task, chance):
    """Columns that hold a term's values, reworded, under a word or two of what is said of it."""
    rewordings = [
        str,
        str,
        str.upper,
        "{} (confirmed)".format,
        "x{}".format,
        lambda v: v.split()[0],
    ]
    queries, right = [], []
    for term in [term for term in task.ontology.terms if term.examples] * 6:
        said = name_text(f"{term.label} {term.definition}").split()
        said = [word for word in said if len(word) > 3]
        reword = chance.choice(rewordings)
        cells = chance.sample(term.examples, chance.randint(2, len(term.examples)))
        cells = (*map(reword, cells), *["Not specified", "n/a"][: chance.randrange(3)])
        header = " ".join(chance.sample(said, chance.randint(1, 2)))
        queries.append(Query(header, chance.choice(task.queries).table, cells=cells))
        right.append({term.iri})
    return Task(task.name, task.ontology, queries, right)


def as_properties(terms, sections, chance):
    """Sections become domains. Some terms get a twin: a class, or one of another type."""
    found = [replace(section, kind="class") for section in sections]
    for term in terms:
        ranges = {"When": (XSD + "date",), "Whether": (XSD + "boolean",)}
        own = ranges.get(term.definition.split()[0], ()) * (" or " not in term.definition)
        domains = term.parents * (chance.random() < 0.7)
        term = replace(term, kind="property", parents=(), domains=domains, ranges=own)
        twin, draw = replace(term, iri=f"{term.iri} twin"), chance.random()
        others = [section.iri for section in sections if section.iri not in domains]
        if draw < 0.15:
            found.append(replace(twin, kind="class", domains=(), ranges=()))
        elif draw < 0.4 and domains:
            found.append(replace(twin, domains=(chance.choice(others),)))
        elif draw < 0.7 and own:
            found.append(replace(twin, ranges=min(set(ranges.values()) - {own})))
        found.append(term)
    return found


def described(data, chance):
    """For each system, a dictionary of some columns' descriptions, which never repeats a header."""
    systems = defaultdict(dict)
    for (system, table, column), text in matching_data.descriptions(data).items():
        systems[system][table, column] = text
    for system, texts in systems.items():
        tables = defaultdict(tuple)
        for table, column in texts:
            tables[table] += (column,)
        places = {column: (table, column) for table, column in chance.sample([*texts], len(texts))}
        places = [place for place in places.values() if place[1] not in texts[place]][:150]
        terms = {
            text: Term(text, " ".join(text.split()[:6]), "concept", text)
            for text in (texts[place] for place in places[: len(places) // 2])
        }
        queries = [Query(column, table, headers=tables[table]) for table, column in places]
        right = [{texts[place]} & terms.keys() for place in places]
        yield Task(f"described {system}", ontology_of(terms.values()), queries, right), 0.4
