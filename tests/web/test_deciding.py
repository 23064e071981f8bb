"""No decision is lost, overwritten unseen, or made by a key that was meant for something else."""

import signal

import pytest
from playwright.sync_api import expect

from semcat.catalog.access import roles
from semcat.catalog.connection import connect
from semcat.catalog.session import exclusive, open_catalog

DECISIONS = "SELECT concat_ws(' ', column_id, verdict, value) FROM semcat.decisions"
TYPES = "review?kind=semantic_type"
QUEUED = "SELECT * FROM semcat.review_groups WHERE kind = 'semantic_type'"


def saved(page, count):
    expect(page.locator("[data-state=saving]")).to_have_count(0)
    expect(page.locator("[data-state=saved]")).to_have_count(count)


def table_page(semcat, name):
    (table_id,) = semcat.values(f"SELECT table_id FROM semcat.tables WHERE table_name = '{name}'")
    return f"tables/{table_id}"


def test_the_queue_is_worked_from_the_keyboard_while_a_scan_runs(examples, serve, page):
    queue = examples.rows(QUEUED)[:50]
    guessed = [n for n, row in enumerate(queue) if row["value"]]
    one, other, third = (queue[n] for n in guessed[:3])
    with serve(examples) as address, open_catalog(examples.url) as scan:
        with exclusive(scan, "writer"), scan.transaction():
            scan.execute("UPDATE typings SET evidence = evidence; DELETE FROM priorities")
            page.goto(address + TYPES)
            for place, keys in zip(guessed, ["a", "r", "sward_code\n", "au"], strict=False):
                page.locator(".queue .evidence").nth(place).click()
                page.keyboard.type(keys)  # the letters of a type are no commands
            saved(page, 3)
            scan.execute("ROLLBACK; BEGIN")
        assert set(examples.values(DECISIONS)) == {
            f"{one['column_id']} accept {one['value']}",
            f"{other['column_id']} reject {other['value']}",
            f"{third['column_id']} accept ward_code",
        }
        page.keyboard.press("n")
        page.wait_for_url("**after=*")
        following = examples.rows(QUEUED)[47]
        expect(page.locator(".queue a.name").first).to_have_text(following["column_name"])


def test_a_row_is_done_only_once_saved_and_is_saved_if_the_page_is_left(examples, serve, page):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    with serve(examples) as address, connect(examples.url) as other:
        page.goto(address + TYPES)
        with other.transaction():
            other.execute("SELECT semcat_private.lock_decisions()")
            page.keyboard.type("sone\nstwo\nsthree\n")
            expect(page.locator("[data-state=saving]")).to_have_count(3)
            expect(page.locator("[data-state=saved]")).to_have_count(0)
            page.goto("about:blank")
        assert asked == ["beforeunload"]
        page.goto(address + "changes")
        for _ in range(100):
            if len(examples.values(DECISIONS)) == 3:
                break
            page.wait_for_timeout(100)
        assert {d.split()[-1] for d in examples.values(DECISIONS)} == {"one", "two", "three"}


def test_a_late_refusal_stays_on_its_row_and_leaves_the_typing_alone(examples, serve, page):
    with serve(examples) as address, connect(examples.url) as other:
        page.goto(address + TYPES)
        with other.transaction():
            other.execute("SELECT semcat_private.lock_decisions()")
            page.keyboard.type("s" + "x" * 64 + "\nsbar")
        refusal = page.locator(".refusal").first
        expect(refusal).to_contain_text("Not saved. A type's name")
        page.keyboard.type("rage\n")
        saved(page, 1)
        assert [d.split()[1:] for d in examples.values(DECISIONS)] == [["accept", "barrage"]]
        expect(refusal).to_contain_text("Not saved")
        expect(page.locator("#message")).to_contain_text("1 row is not saved")
        page.keyboard.type("fsPassword\n")
        saved(page, 2)
        expect(page.locator("#message")).to_be_empty()
        assert "password" in examples.values("SELECT value FROM semcat.decisions")


def test_a_key_decides_no_row_that_is_out_of_sight(examples, serve, page):
    with serve(examples) as address:
        page.goto(address + "review?kind=sensitivity")
        page.evaluate("scrollTo(0, 1500)")
        page.keyboard.press("a")
        expect(page.locator(".queue [aria-current]")).to_be_in_viewport()
        expect(page.locator(".taken")).to_have_count(0)
        page.keyboard.press("a")
        saved(page, 1)
        expect(page.locator(".taken")).to_be_in_viewport()


def test_a_stale_page_overwrites_nothing_and_undo_restores(examples, serve, page):
    with serve(examples) as address:
        page.goto(address + table_page(examples, "hospitals"))
        column, box = page.locator(".panel h2").inner_text(), page.get_by_label("Set a type")
        examples("review", "set", f"hospitals.{column}", "first")
        box.fill("stale")
        box.press("Enter")
        expect(page.locator("main")).to_contain_text("after the page was loaded")

        page.goto(address + table_page(examples, "hospitals"))
        box.fill("second")
        box.press("Enter")
        expect(page.locator("#history li").first).to_contain_text("first → second")
        page.locator("#history").get_by_role("button", name="Undo").first.click()
        expect(page.locator("#semantic-type .chip").first).to_have_text("first")

        with open_catalog(examples.url) as scan:
            scan.execute("UPDATE typings SET sensitivity = 'secret'")
        page.locator("#sensitivity").get_by_role("button", name="none").click()
        expect(page.locator("main")).to_contain_text("has changed since")
    assert examples.values("SELECT value FROM semcat.decisions") == ["first"]


def test_a_tables_type_keys_and_views_are_corrected_on_its_page(examples, serve, page):
    with serve(examples) as address:
        page.goto(address + table_page(examples, "orders"))
        page.locator("#relationships li", has_text="customers").get_by_text("Reject").click()
        expect(page.locator("#relationships")).not_to_contain_text("customers")
        page.get_by_role("link", name="cust_id", exact=True).first.click()
        page.locator("#refers input[list]").fill("customers")
        page.keyboard.press("Enter")
        expect(page.locator("#relationships")).to_contain_text("accepted by")

        page.get_by_text("Set the key").click()
        page.get_by_role("checkbox", name="cust_id").check()
        page.locator("#key").get_by_role("button", name="Set").click()
        expect(page.locator("#key dd").first).to_have_text("cust_id")

        page.locator("#views li", has_text="transaction").get_by_text("Take out").click()
        page.get_by_label("Set the table's type").fill("booking")
        page.keyboard.press("Enter")
        expect(page.locator("#history")).to_contain_text("booking")
        page.locator("#pending").get_by_role("button", name="Apply now").click()
        expect(page.locator("#entity-type")).to_contain_text("Booking")
        expect(page.locator("#views")).to_contain_text("rejected")
        expect(page.locator("#pending")).to_have_count(0)


@pytest.mark.parametrize("role", ["reader", "steward"])
def test_tenants_are_one_decision_for_a_stewards_login(semcat, live, new_role, serve, page, role):
    for number in range(4):
        live.execute(
            f"""CREATE SCHEMA tenant{number}; CREATE TABLE tenant{number}.users AS
                SELECT 'u' || n || '@example.com' AS email FROM generate_series(1, 30) n"""
        )
    semcat("scan", live.url)
    url, name = new_role(semcat.url)
    with open_catalog(semcat.url) as owner:
        owner.execute(f'GRANT "{roles.set_up(owner)[role]}" TO {name}')
    with serve(type(semcat)(url)) as address:
        page.goto(address + "review?category=email")
        expect(page.locator(".queue tbody tr")).to_have_count(1)
        page.get_by_role("link", name="in 4 tables").click()
        expect(page.locator("main")).to_contain_text("tenant3")
        if role == "reader":
            expect(page.locator("main")).to_contain_text("may only read")
            page.goto(address + table_page(semcat, "users' AND schema_name = 'tenant0"))
            expect(page.locator("main form, main button")).to_have_count(0)
            return
        with semcat.start("scan", "--full") as scan:
            while not semcat.rows("SELECT 1 FROM semcat.runs WHERE status = 'unfinished'"):
                assert scan.poll() is None
            scan.send_signal(signal.SIGSTOP)  # it lasts for as long as the steward takes
            try:
                page.get_by_role("button", name="secret").click()
                saved(page, 1)
            finally:
                scan.send_signal(signal.SIGCONT)
            assert scan.wait() == 0
        assert semcat.values("SELECT sensitivity FROM semcat.columns") == ["secret"] * 4
        assert semcat.values("SELECT decided_by FROM semcat.decisions") == [name] * 4
        page.goto(address + "changes")
        expect(page.locator("#decisions")).to_contain_text("and 3 more")
        expect(page.locator("#runs")).to_contain_text("table added: 4")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#decisions")).to_contain_text("undone")
        assert not semcat.values(DECISIONS)


def test_keys_overlaps_and_members_are_corrected_where_they_are_listed(examples, serve, page):
    examples("review", "set", "staff", "employees", "--kind", "overlap", "--as", "copy")
    (hotel,) = examples.values("SELECT type_id FROM semcat.taxonomy WHERE name = 'Hotel'")
    with serve(examples) as address:
        for path, button in [
            ("joins", "Reject"),
            ("overlaps?name=staff", "Reject"),
            (f"types/{hotel}", "Take out"),
        ]:
            page.goto(address + path)
            with page.expect_navigation():
                page.get_by_role("button", name=button).first.click()
            assert page.url == address + path
    rejected = "SELECT kind FROM semcat.decisions WHERE verdict = 'reject' ORDER BY 1"
    assert examples.values(rejected) == ["overlap", "relationship", "view_member"]
