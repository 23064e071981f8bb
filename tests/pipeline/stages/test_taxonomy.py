import pytest

from semcat.pipeline.stages import refresh

PATHS = "SELECT table_name, path FROM semcat.tables LEFT JOIN semcat.taxonomy USING (type_id)"
IDS = "SELECT name, type_id FROM semcat.taxonomy"
ATTRIBUTES = """SELECT column_name, attribute_id || ' ' || a.name FROM semcat.columns
                JOIN semcat.attributes a USING (attribute_id) WHERE table_name = '{}'"""
HOSPITALS = """Hospital,Town,Tel,Helipads
Mercy Hospital,Reno,775-555-0101,1
St. Luke,Boise,208-555-0199,0
"""
HIVES = "frames,brood,mites\n8,3,0\n10,4,2\n"
FILMS = {
    "films.csv": "film_id,title,release_year\n1,Jaws,1975\n2,Alien,1979\n3,Rocky,1976\n",
    "actors.csv": "actor_id,name\n11,Roy Scheider\n12,Tom Skerritt\n13,Talia Shire\n",
}
CAST = {"film_actors.csv": "film_id,actor_id\n1,11\n2,12\n3,13\n3,11\n"}
ROLES = "SELECT table_name, concat_ws(' ', entity_type, table_role, belongs_to) FROM semcat.tables"


def pairs(semcat, query):
    return dict(row.values() for row in semcat.rows(query))


def metrics(semcat):
    return pairs(
        semcat,
        """SELECT metric, value FROM semcat.metrics
           WHERE scope = 'taxonomy' ORDER BY run_id""",
    )


def test_a_scan_gives_readable_types_and_their_metrics(examples):
    paths = pairs(examples, PATHS)
    assert paths["Trauma centers (2022)"] == paths["hospitals"] == "Organization > Hospital"
    assert paths["web_orders_q4"] == "Transaction > Order"
    found = metrics(examples)
    assert found["types"] == len(pairs(examples, IDS))
    assert found["levels"] >= 2 and found["coverage"] == 1 and 0 < found["silhouette"] < 1


@pytest.mark.parametrize("is_large", [False, True])
def test_adding_tables_keeps_the_ids_of_types_and_attributes(
    is_large, examples, folder, monkeypatch
):
    if is_large:
        monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    ids, known = pairs(examples, IDS), pairs(examples, ATTRIBUTES.format("hospitals"))
    examples("scan", folder({"west.csv": HOSPITALS, "loans.csv": "id,amount\n1,500\n2,900\n"}))
    paths, added = pairs(examples, PATHS), pairs(examples, ATTRIBUTES.format("west"))
    assert (paths["west"], paths["loans"]) == ("Organization > Hospital", "Agreement > Loan")
    assert ids.items() < pairs(examples, IDS).items()
    expected = [known["Hospital Name"], known["City"], known["Phone"]]
    assert [added["Hospital"], added["Town"], added["Tel"]] == expected
    assert added["Helipads"].endswith(" helipads")


def test_a_large_catalog_drops_the_type_of_a_table_that_is_gone(examples, folder, monkeypatch):
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    ids = pairs(examples, IDS)
    files = folder({"loans.csv": "id,amount\n1,500\n", "west.csv": HOSPITALS})
    examples("scan", files)
    (files / "loans.csv").unlink()
    examples("scan", files)
    assert pairs(examples, IDS) == ids


@pytest.mark.parametrize("is_large", [False, True])
def test_a_link_is_listed_under_its_owner_and_adds_no_rows_to_its_view(
    is_large, examples, folder, monkeypatch
):
    if is_large:
        monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    examples("scan", folder(FILMS), "--name", "cinema")
    examples("scan", folder(CAST), "--name", "cinema")
    assert pairs(examples, ROLES)["film_actors"] == "Film link films"
    assert examples("tree", "--source", "cinema").output.splitlines() == [
        "Creative Work (2)",
        "└── Film (2): films",
        "      + film_actors",
        "Person (1)",
        "└── Actor (1): actors",
    ]
    assert "Links films to actors." in examples("show", "film_actors").output
    assert examples.values("SELECT count(*) FROM semcat_entities.film") == [3]
    assert "no source named films" in examples("tree", "--source", "films", exit_code=1).output


def test_a_part_follows_a_stewards_type_for_its_owner_unless_it_has_its_own(semcat, folder):
    semcat("scan", folder(FILMS | CAST))
    semcat("type", "set", "films", "Product > Disc")
    assert pairs(semcat, ROLES)["film_actors"] == "Disc link films"
    line = "SELECT table_description FROM semcat.tables WHERE table_name = 'films'"
    assert semcat.values(line) == [
        "One row for each disc: title and release year. Used by film_actors."
    ]
    semcat("type", "set", "film_actors", "Casting")
    assert semcat.values("SELECT count(*) FROM semcat_entities.casting") == [4]


def test_emtt_is_remembered_and_takes_in_new_tables(examples, folder, monkeypatch):
    examples("reindex", "--taxonomy", "emtt")
    ids = pairs(examples, IDS)
    assert "Creative Work" not in ids
    monkeypatch.setattr(refresh, "_SMALL_CATALOG", 0)
    examples("scan", folder({"west.csv": HOSPITALS}))
    assert pairs(examples, PATHS)["west"] and pairs(examples, IDS) == ids


def test_an_ontology_can_be_the_vocabulary(examples, folder):
    turtle = """@prefix : <http://example.org/> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :Site a rdfs:Class ; rdfs:label "Site" . :Buyer a rdfs:Class ; rdfs:label "Buyer" .
        :Infirmary a rdfs:Class ; rdfs:label "Infirmary" ; rdfs:subClassOf :Site ."""
    examples("ontology", "add", folder({"own.ttl": turtle}) / "own.ttl", "--name", "own")
    assert "nothing" in examples("reindex", "--vocabulary", "nothing", exit_code=1).output
    examples("reindex", "--vocabulary", "own")
    paths = pairs(examples, PATHS)
    assert (paths["hospitals"], paths["customers"]) == ("Site > Infirmary", "Buyer")
    iris = pairs(examples, "SELECT name, term_iri FROM semcat.taxonomy")
    assert iris["Buyer"] == "http://example.org/Buyer"


def test_a_stewards_changes_survive_reruns_until_reset(examples):
    ids = pairs(examples, IDS)
    examples("type", "rename", "hospital", "Infirmary")
    examples("type", "set", "formulary", "Infirmary > Pharmacy Stock")
    examples("type", "rename", "Infirmary", "Care Site")
    examples("type", "move", "Care Site", "Place")
    examples("reindex")
    paths = pairs(examples, PATHS)
    assert paths["hospitals"] == "Place > Care Site"
    assert paths["formulary"] == "Place > Care Site > Pharmacy Stock"
    assert pairs(examples, IDS)["Care Site"] == ids["Hospital"]
    assert examples.values(
        """SELECT DISTINCT y.name FROM semcat.columns JOIN semcat.attributes USING (attribute_id)
           JOIN semcat.taxonomy y USING (type_id) WHERE table_name = 'hospitals'"""
    ) == ["Place"]
    examples("type", "set", "formulary", "--reset")
    examples("type", "move", "Care Site", "--reset")
    examples("type", "rename", "Care Site", "--reset")
    assert pairs(examples, IDS) == ids


def test_a_discovered_type_keeps_its_id_and_given_name_as_it_grows(semcat, folder):
    semcat("scan", folder({"beehives_north.csv": HIVES}))
    semcat("type", "rename", "Beehives North", "Colony")
    colony = pairs(semcat, IDS)["Colony"]
    semcat("scan", folder({"beehives_south.csv": HIVES}))
    assert semcat.values("SELECT type_id FROM semcat.tables") == [colony] * 2
    assert pairs(semcat, IDS)["Colony"] == colony


def test_a_type_that_a_steward_made_is_not_taken_for_a_discovered_one(semcat, folder):
    semcat("scan", folder({"beehives_north.csv": HIVES}))
    semcat("type", "set", "beehives_north", "Apiary Stock")
    semcat("reindex")
    assert semcat.values("SELECT entity_type FROM semcat.tables") == ["Apiary Stock"]


def test_a_change_that_makes_no_sense_is_refused_and_not_recorded(examples):
    for arguments, message in [
        (["move", "Organization", "Hospital"], "its own subtypes"),
        (["rename", "Hospital", "hotel"], "Another type is named Hotel"),
        (["rename", "Hospital", "a > b"], "A type's name"),
        (["rename", "Dragon", "Wyrm"], "No entity type is named Dragon"),
        (["set", "dragons", "Animal"], "No table is named dragons"),
    ]:
        assert message in examples("type", *arguments, exit_code=1).output
    assert examples.values("SELECT count(*) FROM semcat.decisions") == [0]


def test_evaluate_scores_the_labelled_tables(examples, folder):
    labels = """table,type,top_type,subject_column
hospitals,Hospital,Organization|Place,1
hotels,Hotel,Place,0
customers,Customer,Person,
guests,Guest,Person,
absent,Guest,Person,
"""
    result = examples("evaluate", "--tables", folder({"labels.csv": labels}) / "labels.csv")
    assert "absent" in result.stderr
    found = metrics(examples)
    # Of six pairs, only hospitals with hotels is wrong.
    assert found["rand_index"] == pytest.approx(5 / 6)
    assert (found["purity"], found["leaf_ari"], found["subject_accuracy"]) == (0.75, 1, 0.5)


def test_evaluate_refuses_labels_that_it_cannot_use(examples, folder):
    files = folder({"a.csv": "name,kind\nhotels,Hotel\n", "b.csv": "table,type\nabsent,Hotel\n"})
    assert "table, type" in examples("evaluate", "--tables", files / "a.csv", exit_code=1).output
    assert "None of" in examples("evaluate", "--tables", files / "b.csv", exit_code=1).output
    examples("evaluate", exit_code=2)
