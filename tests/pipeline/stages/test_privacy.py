"""Personal data through whole scans: by keys, in rare rows, and as stewards correct it."""

import json

import pytest

from semcat.ingest.postgres import pools, searching
from semcat.pipeline.stages import table_job

CLINIC = """
    CREATE TABLE patients (id int PRIMARY KEY, last_name text, birth_date date);
    INSERT INTO patients
    SELECT n, (ARRAY['Smith', 'Garcia', 'Nguyen'])[1 + n % 3], '1970-01-01'::date + n * 99
    FROM generate_series(1, 30) n;
    CREATE TABLE episodes (id int PRIMARY KEY, patient_id int REFERENCES patients);
    INSERT INTO episodes SELECT n, n FROM generate_series(1, 30) n;
    CREATE TABLE device_checks (id int, episode_id int, finding text);
    INSERT INTO device_checks SELECT n, n, 'the left valve was loose on try ' || n
    FROM generate_series(1, 30) n;"""
LINK = "ALTER TABLE device_checks ADD FOREIGN KEY (episode_id) REFERENCES episodes"
PARTS = """CREATE TABLE parts AS SELECT n AS id, 'steel' AS material
           FROM generate_series(1, {}) n"""


def column(semcat, name):
    return semcat.rows(f"SELECT * FROM columns WHERE column_name = '{name}'")[0]


def test_a_table_is_settled_by_its_keys_and_again_when_another_table_changes(semcat, live):
    live.execute(CLINIC + LINK)
    assert "user.name.last 1" in semcat("scan", live.url).stdout
    assert column(semcat, "finding")["sensitivity"] == "personal"
    (subject,) = semcat.rows("SELECT * FROM data_subjects WHERE table_name = 'device_checks'")
    assert subject["person_table"] == "patients"
    assert subject["joins"] == (
        "device_checks.episode_id = episodes.id, episodes.patient_id = patients.id"
    )
    assert semcat.values(
        "SELECT data_categories FROM personal_data WHERE table_name = 'patients'"
    ) == ["user.demographic.date_of_birth, user.name.last"]
    live.execute("DROP TABLE episodes CASCADE")
    semcat("scan")
    assert semcat.values("SELECT joins FROM data_subjects") == [None, None]


def test_the_joins_to_a_person_have_every_column_and_condition(semcat, live, catalog):
    live.execute(
        CLINIC
        + """ALTER TABLE episodes ADD UNIQUE (patient_id, id);
             ALTER TABLE device_checks ADD patient_id int, ADD FOREIGN KEY (patient_id, episode_id)
               REFERENCES episodes (patient_id, id)"""
    )
    semcat("scan", live.url)
    catalog.execute("UPDATE relationships SET condition = 'id > 0' WHERE from_column_ids[2] > 0")
    assert semcat.values("SELECT joins FROM data_subjects WHERE table_name = 'device_checks'") == [
        "device_checks.patient_id = episodes.patient_id AND device_checks.episode_id = episodes.id"
        " AND device_checks.id > 0, episodes.patient_id = patients.id"
    ]


def test_nothing_is_safe_before_its_keys_are_followed_and_a_rescan_shows_no_gap(
    semcat, live, monkeypatch
):
    live.execute(
        """CREATE TABLE machine_parts AS
           SELECT 'the left valve was loose on try ' || n AS description
           FROM generate_series(1, 30) n"""
    )
    between = []

    def peek(connection, batch):
        between.append(connection.execute("SELECT sensitivity FROM semcat.columns").fetchone()[0])

    monkeypatch.setattr(table_job, "STAGES", [*table_job.STAGES, peek])
    semcat("scan", live.url)
    live.execute("DELETE FROM machine_parts WHERE description LIKE '%7'")
    semcat("scan")
    assert between == [None, "none"]
    assert column(semcat, "description")["sensitivity"] == "none"


def test_a_steward_who_says_that_rows_are_people_makes_their_text_personal(semcat, folder):
    rows = "".join(f"the left valve was loose on try {n}\n" for n in range(30))
    semcat("scan", folder({"machine_parts.csv": f"finding\n{rows}"}))
    semcat("review", "set", "machine_parts", "Employee", "--kind", "entity_type")
    assert column(semcat, "finding")["sensitivity"] == "personal"
    assert semcat.values("SELECT change FROM changes WHERE change LIKE 'new%'") == [
        "new personal data"
    ]


def test_a_category_follows_stewards_decisions(semcat, folder):
    semcat("scan", folder({"parts.csv": "material,email\nsteel,a@example.com\nzinc,b@example.com"}))

    def after(name, *arguments):
        semcat("review", "set", f"parts.{name}", *arguments)
        row = column(semcat, name)
        return row["sensitivity"], row["data_category"], row["special_category"]

    assert after("material", "union", "--kind", "category") == ("personal", "user.workplace", True)
    assert after("material", "--sensitivity", "secret") == (
        "secret",
        "system.authentication",
        False,
    )
    assert after("email", "religion")[1:] == ("user.demographic.religious_belief", True)
    assert after("email", "--sensitivity", "none") == ("none", None, False)
    refused = semcat("review", "set", "parts.email", "x", "--kind", "category", exit_code=1)
    assert "semcat.categories" in refused.stderr


def test_a_rare_value_is_found_in_10_000_rows_wherever_it_lies(semcat, live):
    live.execute(PARTS.format(30_000))
    live.execute("INSERT INTO parts SELECT 0, n || '@example.com' FROM generate_series(1, 30) n")
    semcat("scan", live.url)
    found = column(semcat, "material")
    assert (found["data_category"], found["rows_checked"]) == ("user.contact.email", 10_000)
    assert column(semcat, "id")["rows_checked"] == 200


def test_every_row_of_a_file_is_searched(semcat, folder):
    text = "material\n" + "steel\n" * 25_000 + "ask ann@example.com\n"
    semcat("scan", folder({"parts.csv": text}))
    found = column(semcat, "material")
    assert (found["sensitivity"], found["rows_checked"]) == ("personal", 25_001)


@pytest.mark.parametrize("queued", [False, True])
def test_deep_searches_every_row_once_and_its_find_stays_until_the_next(
    semcat, live, monkeypatch, queued
):
    monkeypatch.setattr(pools, "_STRETCH", 50)
    live.execute(PARTS.format(120_000))
    live.execute("INSERT INTO parts VALUES (0, 'ask ann@example.com')")

    def scan(*options):
        semcat("scan", live.url, *options, *["--enqueue"] * queued)
        if queued:
            semcat("worker", "--drain")
        found = column(semcat, "material")
        return found["sensitivity"], found["rows_checked"]

    assert scan() == ("none", 10_000)
    assert scan("--deep") == ("personal", 120_001)
    live.execute("DELETE FROM parts WHERE id = 0")
    assert scan() == ("personal", 10_000)
    assert "an earlier search" in column(semcat, "material")["evidence"]
    assert scan("--deep") == ("none", 120_000)


def test_deep_reads_every_partition_views_and_columns_granted_singly(
    semcat, live, new_role, monkeypatch
):
    monkeypatch.setattr(pools, "_STRETCH", 5)
    monkeypatch.setattr(pools, "_MOST_LOCKS", 20)
    url, role = new_role(live.url)
    live.execute("CREATE TABLE tree (id int, material text) PARTITION BY RANGE (id)")
    for n in range(30):
        live.execute(
            f"CREATE TABLE p{n} PARTITION OF tree FOR VALUES FROM ({n}000) TO ({n + 1}000)"
        )
    live.execute(
        f"""{PARTS.format(29_999)}; INSERT INTO tree TABLE parts; CREATE VIEW shown AS TABLE parts;
            GRANT SELECT ON tree, shown TO {role}; GRANT SELECT (material) ON parts TO {role}"""
    )
    semcat("scan", url, "--deep")
    query = "SELECT rows_checked FROM columns WHERE column_name = 'material'"
    assert semcat.values(query) == [29_999] * 3


def test_a_deep_search_that_is_cut_short_calls_nothing_safe(semcat, live, monkeypatch):
    monkeypatch.setattr(searching, "STATEMENT_SECONDS", 0)
    live.execute(f"{PARTS.format(3000)}; CREATE VIEW shown AS SELECT material AS metal FROM parts")
    semcat("scan", live.url, "--deep")
    found = column(semcat, "metal")
    assert (found["sensitivity"], found["rows_checked"]) == (None, 200)
    assert "the search stopped" in found["evidence"]


def test_the_keys_of_a_key_value_table_act_as_headers_and_are_not_stored(semcat, live):
    live.execute(
        """CREATE TABLE seller_meta AS
           SELECT n AS seller_id, key, value FROM generate_series(1, 300) n,
             (VALUES ('theme', 'dark'), ('layout', 'wide'), ('rows', '20')) AS v (key, value);
           INSERT INTO seller_meta VALUES (7, 'owner_date_of_birth', '1980-02-01')"""
    )
    semcat("scan", live.url)
    found = column(semcat, "value")
    assert found["data_category"] == "user.demographic.date_of_birth"
    assert "owner" not in found["evidence"]


@pytest.mark.parametrize("kind", ["category", "sensitivity"])
def test_special_data_that_arrives_in_a_confirmed_column_shows_and_reopens_it(semcat, folder, kind):
    def scan(**more):
        people = [{"last_name": name, **more} for name in ("Smith", "Garcia", "Nguyen")]
        cells = (json.dumps({"customer": person}).replace('"', '""') for person in people)
        text = "".join(f'{n},"{cell}"\n' for n, cell in enumerate(cells))
        semcat("scan", folder({"hooks.csv": f"id,payload\n{text}"}))
        return column(semcat, "payload")

    assert scan()["special_category"] is False
    semcat("review", "accept", "hooks.payload", "--kind", kind)
    found = scan(religion="Catholic", password="Kite77x")
    assert (found["sensitivity"], found["special_category"]) == ("secret", True)
    assert found["other_categories"] == ["last_name", "religion"]
    assert "religious_belief" in semcat.values("SELECT data_categories FROM personal_data")[0]
    assert semcat.values("SELECT kind FROM decisions WHERE is_reopened") == [kind]
    assert "Religion or belief" in semcat("report", "privacy").stdout


def test_a_view_is_about_the_people_of_the_tables_that_it_reads(semcat, live):
    live.execute(f"{CLINIC}{LINK}; CREATE VIEW valves AS SELECT finding AS d FROM device_checks")
    semcat("scan", live.url)
    assert column(semcat, "d")["sensitivity"] == "personal"
