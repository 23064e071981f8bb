"""Decisions hold for the data that the steward saw, follow renames, and never wait."""

import shutil
import threading

import pytest

from semcat.catalog.connection import connect
from semcat.catalog.session import open_catalog
from semcat.pipeline.scan import scan
from semcat.pipeline.stages import catalog_job

CODES = [f"CL-{n * 37 + 1000}" for n in range(30)]
SSNS = [f"{n + 301}-{n + 11}-{n * 7 + 1203}" for n in range(30)]
PHONES = [f"+1 202 555 01{n + 10}" for n in range(30)]
MAILS = [f"desk{n}@example.com" for n in range(30)]
NOTES = [f"Asked us to write to desk{n}@example.com about the claim" for n in range(30)]


def claims(cells):
    lines = (f"{number},{cell},{number * 11}.50\n" for number, cell in enumerate(cells))
    return {"claims.csv": "claim_no,reference,amount\n" + "".join(lines)}


def level(semcat, table="claims", column="reference"):
    where = f"(table_name, column_name) = ('{table}', '{column}')"
    return semcat.values(f"SELECT sensitivity FROM semcat.columns WHERE {where}")[0]


def reopened(semcat):
    return semcat.values("SELECT column_name FROM changes WHERE change = 'decision reopened'")


def mark(semcat, sensitivity="none", target="claims.reference"):
    semcat("review", "set", target, "--sensitivity", sensitivity)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (CODES, SSNS),
        ([""] * 30, MAILS),
        (PHONES, SSNS),
        (NOTES, [f"{note} of {ssn}" for note, ssn in zip(NOTES, SSNS, strict=True)]),
    ],
    ids=["harmless", "unassessed", "another kind", "one more kind"],
)
def test_none_is_reopened_when_the_column_looks_more_sensitive(semcat, folder, before, after):
    semcat("scan", folder(claims(before)))
    mark(semcat)
    summary = semcat("scan", folder(claims(after))).stdout
    assert (level(semcat), reopened(semcat)) == ("personal", ["reference"])
    assert "no longer fits" in summary
    first = semcat.rows("SELECT * FROM semcat.review_queue")[0]
    assert (first["column_name"], first["kind"]) == ("reference", "sensitivity")
    assert semcat.values("SELECT reviewed_columns FROM personal_data") == [0]

    mark(semcat)
    assert "no longer fits" not in semcat("scan", "--full").stdout
    assert level(semcat) == "none"
    queued = "SELECT kind FROM semcat.review_queue WHERE column_name = 'reference'"
    assert "sensitivity" not in semcat.values(queued)


def test_none_holds_for_more_of_the_same_and_a_rejection_is_reopened_too(semcat, folder):
    semcat("scan", folder(claims(PHONES[:20])))
    semcat("review", "reject", "claims.reference", "--kind", "sensitivity")
    semcat("scan", folder(claims(PHONES[10:])))
    assert (level(semcat), reopened(semcat)) == ("none", [])
    semcat("scan", folder(claims(SSNS)))
    assert (level(semcat), reopened(semcat)) == ("personal", ["reference"])


def test_a_decision_that_lowers_nothing_is_not_reopened(semcat, folder):
    semcat("scan", folder(claims(CODES)))
    mark(semcat, "secret")
    semcat("scan", folder(claims(SSNS)))
    assert (level(semcat), reopened(semcat)) == ("secret", [])


def test_no_import_confirms_a_reopened_decision(semcat, folder, tmp_path, new_database, installed):
    own = tmp_path / "own.csv"
    own.write_text(
        "source,schema_name,table_name,column_name,kind,value,verdict\n"
        "files,,claims,reference,sensitivity,none,accept\n"
    )
    semcat("review", "import", own)
    semcat("scan", folder(claims(PHONES)))
    assert level(semcat) == "none"
    (tmp_path / "backup.csv").write_text(semcat("review", "export").stdout)
    root = folder(claims(SSNS))
    semcat("scan")
    semcat("review", "import", own)
    other = type(semcat)(new_database(installed))
    other("scan", root)
    other("review", "import", tmp_path / "backup.csv")
    assert level(semcat) == level(other) == "personal"


@pytest.mark.parametrize(("cells", "expected"), [(MAILS, "none"), (MAILS[::-1], "personal")])
def test_none_moves_to_a_folder_of_the_same_name_only_with_its_file(
    semcat, folder, tmp_path, cells, expected
):
    semcat("scan", folder(claims(MAILS)))
    mark(semcat)
    (tmp_path / "elsewhere").mkdir()
    moved = shutil.move(folder(claims(cells)), tmp_path / "elsewhere" / "files")
    semcat("scan", moved)
    assert (level(semcat), len(reopened(semcat))) == (expected, expected != "none")


def test_a_file_renamed_over_another_brings_its_decisions(semcat, folder):
    root = folder({"claims_v2.csv": claims(CODES[::-1])["claims.csv"]} | claims(CODES))
    semcat("scan", root)
    mark(semcat, "secret", "claims_v2.reference")
    (root / "claims_v2.csv").rename(root / "claims.csv")
    semcat("scan")
    assert decided(semcat) == ["claims reference secret"]


@pytest.fixture
def bank(semcat, live):
    for table in ("accounts", "accounts_v2"):
        live.execute(
            f"""CREATE TABLE {table} AS SELECT n AS id, 'A-' || n AS ref, 'B-' || n AS ref_new
                FROM generate_series(1, 30) n"""
        )
    semcat("scan", live.url)
    return live


def decided(semcat):
    return semcat.values(
        """SELECT concat_ws(' ', table_name, column_name, value, (column_id IS NULL) OR NULL)
           FROM semcat.decisions ORDER BY 1"""
    )


@pytest.mark.parametrize("scan_between", [True, False])
def test_a_table_renamed_to_a_dropped_ones_name_brings_its_decisions(semcat, bank, scan_between):
    mark(semcat, "secret", "accounts_v2.ref")
    mark(semcat, "none", "accounts.ref")
    mark(semcat, "personal", "accounts.id")
    bank.execute("DROP TABLE accounts")
    if scan_between:
        semcat("scan")
    bank.execute("ALTER TABLE accounts_v2 RENAME TO accounts")
    assert "table renamed" in semcat("scan").stdout
    assert decided(semcat) == ["accounts id personal", "accounts ref secret"]
    assert level(semcat, "accounts", "ref") == "secret"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "ALTER TABLE accounts RENAME TO old; ALTER TABLE accounts_v2 RENAME TO accounts",
            [
                "accounts ref personal",
                "accounts ref_new secret",
                "old ref personal",
                "old ref_new none",
            ],
        ),
        (
            """ALTER TABLE accounts RENAME TO x; ALTER TABLE accounts_v2 RENAME TO accounts;
               ALTER TABLE x RENAME TO accounts_v2""",
            [
                "accounts ref personal",
                "accounts ref_new secret",
                "accounts_v2 ref personal",
                "accounts_v2 ref_new none",
            ],
        ),
        (
            "ALTER TABLE accounts_v2 DROP ref; ALTER TABLE accounts_v2 RENAME ref_new TO ref",
            ["accounts ref personal", "accounts ref_new none", "accounts_v2 ref secret"],
        ),
        (
            """ALTER TABLE accounts RENAME ref TO x; ALTER TABLE accounts RENAME ref_new TO ref;
               ALTER TABLE accounts RENAME x TO ref_new""",
            ["accounts ref none", "accounts ref_new personal", "accounts_v2 ref_new secret"],
        ),
        (
            "ALTER TABLE accounts RENAME ref TO ref_old; ALTER TABLE accounts ADD ref text",
            [
                "accounts ref personal",
                "accounts ref_new none",
                "accounts ref_old personal",
                "accounts_v2 ref_new secret",
            ],
        ),
    ],
    ids=["replaced", "swapped", "column replaced", "columns swapped", "column set aside"],
)
def test_decisions_follow_renames_among_names_in_use(semcat, bank, change, expected):
    mark(semcat, "personal", "accounts.ref")
    mark(semcat, "none", "accounts.ref_new")
    mark(semcat, "secret", "accounts_v2.ref_new")
    bank.execute(change)
    semcat("scan")
    assert decided(semcat) == expected


def test_numbers_that_a_restore_shifted_are_no_rename(semcat, bank):
    mark(semcat, "secret", "accounts_v2.ref")
    semcat(
        "sql",
        """SET search_path = semcat_private;
           UPDATE tables t SET fingerprint = '', hint = (
             SELECT coalesce(max(hint), '1') FROM tables WHERE table_id < t.table_id)""",
    )
    semcat("scan")
    semcat("sql", "UPDATE semcat_private.columns SET number = number + 1")
    bank.execute("DELETE FROM accounts_v2 WHERE id = 1")
    semcat("scan")
    assert decided(semcat) == ["accounts_v2 ref secret"]


def test_deciding_does_not_wait_for_a_scan_and_the_next_one_takes_it_in(
    semcat, folder, monkeypatch
):
    semcat("scan", folder(claims(CODES)))
    inside, done = threading.Event(), threading.Event()
    monkeypatch.setitem(catalog_job.STAGES, "Held", lambda *_: (inside.set(), done.wait(60)))
    scanning = threading.Thread(target=scan_everything, args=[semcat.url])
    scanning.start()
    try:
        assert inside.wait(60)
        with connect(semcat.url) as connection:
            connection.execute(
                """SET lock_timeout = '2s';
                   SELECT semcat.decide(column_id, 'sensitivity', 'secret'), semcat.undo(column_id)
                   FROM semcat.columns WHERE column_name = 'amount'"""
            )
        mark(semcat, "personal")
        assert "is saved" in semcat("type", "set", "claims", "Grievance").stderr
        assert scanning.is_alive()
        assert (level(semcat), level(semcat, column="amount")) == ("personal", "secret")
    finally:
        done.set()
        scanning.join()
    semcat("scan")
    assert semcat.values("SELECT entity_type FROM semcat.tables") == ["Grievance"]


def scan_everything(url):
    with open_catalog(url) as connection:
        scan(connection, full=True)
