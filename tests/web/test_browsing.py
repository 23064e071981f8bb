"""The pages that only read, in a browser, with a reader's login, on a catalog of awkward names."""

import html
import threading
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug.serving import make_server
from werkzeug.test import Client

from semcat.catalog.access import roles
from semcat.catalog.session import open_catalog
from semcat.web import app
from tests.conftest import Semcat

LONG = "QuarterlyReconciliation" * 8
PEOPLE, ORDERS, COPY = "לקוחות", "הזמנות", "גיבוי"
UNUSED_TERMS = [f"Guest {a}{b}z" for a in "bcdfghjkl" for b in "aeiouyxq"]


def files():
    people = "".join(f"{7000 + 3 * n},zq{n}@quokka.example,{n * n}\n" for n in range(40))
    people = f"customer_id,email,{LONG}\n{people}"
    orders = "".join(f"{n},{7000 + 3 * (n % 40)},2024-01-{n % 28 + 1:02}\n" for n in range(90))
    return {
        f"חנות/{PEOPLE}.csv": people,
        f"חנות/{COPY}_backup.csv": people,
        f"חנות/{ORDERS}.csv": f"order_id,customer_id,ordered_on\n{orders}",
        f"{LONG}/{LONG}.csv": f"customer_id,{LONG}\n7000,1\n7003,2\nTotal,3\n",
        "countries.csv": "country_code,country_name,capital\nFR,France,Paris\nPE,Peru,Lima\n",
        "broken.parquet": "PAR1 is all there is",
    }


@pytest.fixture(scope="module")
def site(new_database, scanned, new_role, tmp_path_factory):
    semcat, folder = Semcat(new_database(scanned)), tmp_path_factory.mktemp("awkward")
    for name, text in files().items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    semcat("scan", folder, "--name", "odd", exit_code=1)
    glossary = tmp_path_factory.mktemp("terms") / "glossary.csv"
    glossary.write_text("\n".join(["term", "Email address", *UNUSED_TERMS]))
    semcat("ontology", "add", glossary)
    ids = {row["table_name"]: row["table_id"] for row in semcat.rows("TABLE semcat.tables")}
    for table in (ORDERS, LONG):
        key = (f"{name}.customer_id" for name in (table, PEOPLE))
        semcat("review", "accept", *key, "--kind", "relationship")
    url, name = new_role(semcat.url)
    with open_catalog(semcat.url) as owner:
        owner.execute(f'GRANT "{roles.set_up(owner)["reader"]}" TO {name}')
    logins = {"key": app.create(url, "key"), "owner": app.create(semcat.url, "owner")}
    server = make_server(
        "127.0.0.1", 0, lambda e, start: logins[e["PATH_INFO"].split("/")[1]](e, start), True
    )
    threading.Thread(target=server.serve_forever).start()
    types = {row["name"]: row["type_id"] for row in semcat.rows("TABLE semcat.taxonomy")}
    yield SimpleNamespace(
        address=f"http://127.0.0.1:{server.port}/key/", semcat=semcat, ids=ids, types=types
    )
    server.shutdown()


# What is cut off or out of reach: by the window, or by a box that does not scroll. From 960 px, a
# list must not need to scroll either.
CLIPPED = """() => {
  const scrolling = [...document.querySelectorAll(innerWidth < 960 ? "html" : "html, .scroll")];
  const controls = [...document.querySelectorAll("button, input, select, nav a, h1, h2")];
  return [
    ...scrolling.filter((box) => box.scrollWidth > box.clientWidth + 1),
    ...controls.filter((control) => {
      const frame = (control.closest(".card") ?? document.body).getBoundingClientRect();
      return control.getBoundingClientRect().right > frame.right + 1;
    }),
  ].map((element) => element.outerHTML.slice(0, 200));
}"""


@pytest.mark.parametrize(
    "path",
    [
        "",
        "taxonomy",
        "types/{person}",
        "tables?source=odd",
        "columns?source=odd",
        "failures",
        "search?q=reconciliation",
        "../owner/joins?source=odd",
        "joins/{people}",
        "../owner/overlaps",
        "../owner/review?source=odd",
        "../owner/tables/{long}",
        "../owner/changes",
        "privacy?category=email",
        "ask?q=quarterly+reconciliation+of+orders&source=odd",
    ],
)
def test_a_page_fits_each_width_and_passes_axe(site, page, path):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    path = path.format(person=site.types["Person"], people=site.ids[PEOPLE], long=site.ids[LONG])
    assert page.goto(site.address + path).status == 200
    assert not complaints
    results = Axe().run(page)  # at 1,280 px, in the light scheme
    assert not results.violations_count, results.generate_report()
    page.emulate_media(color_scheme="dark")
    for width in (1280, 1200, 960, 390):
        page.set_viewport_size({"width": width, "height": 720})
        assert not page.evaluate(CLIPPED), width
    assert not page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")


def test_the_first_tab_offers_to_skip_to_the_content(site, page):
    page.goto(site.address + "tables")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Name contains")).to_be_focused()


def test_filters_agree_with_the_list_after_back_and_go_one_at_a_time(site, page):
    def count(condition):
        return site.semcat.values(f"SELECT count(*) FROM semcat.columns WHERE {condition}")[0]

    page.goto(site.address + "columns?source=examples")
    page.get_by_label("Name contains").fill(" mail ")
    page.get_by_label("Sensitivity").select_option("personal")
    page.get_by_role("button", name="Filter").click()
    both = "source = 'examples' AND column_name ILIKE '%mail%' AND sensitivity = 'personal'"
    expect(page.locator("h1")).to_have_text(f"Columns {count(both)}")

    page.locator("tbody").get_by_role("link", name="email", exact=True).last.click()
    expect(page.locator(".removes")).to_have_count(4)
    page.get_by_role("link", name="Remove name").click()
    expect(page.locator(".removes")).to_have_text(
        ["source: examples", "type: email", "sensitivity: Personal"]
    )

    for _ in range(3):
        page.go_back()
    expect(page.locator(".removes")).to_have_text(["source: examples"])
    expect(page.get_by_label("Sensitivity")).to_have_value("")
    expect(page.get_by_label("Name contains")).to_have_value("")

    page.goto(site.address + "columns?type=no_such_type")
    expect(page.get_by_label("Type", exact=True)).to_have_value("no_such_type")


def test_a_failed_file_and_a_tables_notes_are_shown(site, page):
    page.goto(site.address)
    page.get_by_role("link", name="1 file, table or source could not be read").click()
    expect(page.locator("tbody tr")).to_contain_text("broken.parquet")
    page.go_back()
    page.get_by_role("link", name="with notes").click()
    (notes,) = site.semcat.values(f"SELECT notes FROM semcat.tables WHERE table_name = '{LONG}'")
    expect(page.locator("tbody tr", has_text=LONG)).to_contain_text(notes)


def test_a_tables_page_has_a_line_for_each_note(site):
    (notes,) = site.semcat.values(f"SELECT notes FROM semcat.tables WHERE table_name = '{LONG}'")
    text = Client(app.create(site.semcat.url, "key")).get(f"/key/tables/{site.ids[LONG]}").text
    assert all(note[1:] in html.unescape(text) for note in notes.splitlines())


def test_a_failure_stays_until_its_source_is_read_again(semcat, folder):
    files = folder({"a/good.csv": "n\n1\n", "a/bad.parquet": "PAR1", "b/other.csv": "m\n2\n"})
    semcat("scan", files / "a", exit_code=1)
    semcat("scan", files / "b")
    (failure,) = semcat.rows("TABLE semcat.failures")
    assert (failure["source"], failure["error"].split(":")[0]) == ("a", "bad.parquet")
    (files / "a/bad.parquet").unlink()
    semcat("scan", files / "a")
    assert not semcat.rows("TABLE semcat.failures")


def test_search_offers_only_terms_that_lead_to_columns(site, page):
    hits = site.semcat.values("SELECT kind FROM semcat.search('guest', 60)")
    assert hits.count("term") > 40
    page.goto(site.address + "search?q=guest")
    names = page.locator("tbody th").all_inner_texts()
    used = site.semcat.values("SELECT term_label FROM semcat.column_terms")
    assert set(names) & set(UNUSED_TERMS) <= set(used)
    columns = site.semcat.values("SELECT name FROM semcat.search('guest', 60, 'column')")
    assert set(columns) <= set(names)

    page.goto(site.address + "search?q=email+address+")
    page.locator("tbody tr", has_text="glossary").get_by_role("link").click()
    expect(page.locator("tbody tr")).to_have_count(used.count("Email address"))
    expect(page.locator(".removes")).to_have_text("term: Email address")


def test_a_type_has_one_count_though_a_subtype_has_two_parents(site, page):
    (row, *_) = site.semcat.rows(
        """SELECT p.name, p.total_table_count FROM semcat.taxonomy_edges e
           JOIN semcat.taxonomy p ON p.type_id = e.parent_id
           JOIN semcat.taxonomy c ON c.type_id = e.child_id AND c.parent_id <> e.parent_id"""
    )
    name, count = row.values()
    page.goto(site.address + "taxonomy")
    own = page.locator(".tree li > div", has=page.get_by_role("link", name=name, exact=True))
    expect(own.first.locator(".figure")).to_have_text(str(count))
    page.get_by_title(f"{name}: {count} table").first.press("Enter")
    expect(page.locator(".matrix tbody tr")).to_have_count(count)


def test_a_treemap_shows_whole_words(site, page):
    """Of each word in sight: whether it is on one line, and ends inside its tile."""
    words = """() => [...document.querySelectorAll(".tile b bdi")].flatMap((label) =>
      [...label.textContent.matchAll(/\\w+/g)].flatMap((word) => {
        const range = new Range(), frame = label.closest("p").getBoundingClientRect();
        range.setStart(label.firstChild, word.index);
        range.setEnd(label.firstChild, word.index + word[0].length);
        const [box, ...more] = range.getClientRects();
        return box.top < frame.bottom - 3 ? [!more.length && box.right <= frame.right + 1] : [];
      }))"""
    page.goto(site.address + "taxonomy")
    for width in (390, 1000, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        whole = page.evaluate(words)
        assert len(whole) > 8
        assert all(whole)


def test_right_to_left_names_keep_their_places(site, page):
    def lefts(within):
        return [name.bounding_box()["x"] for name in within.locator("bdi").all()]

    page.goto(site.address + "search?q=ordered_on")
    source, folder, table = lefts(page.locator("tbody tr", has_text=ORDERS).locator("td").nth(1))
    assert source < folder < table

    page.goto(site.address + f"joins/{site.ids[ORDERS]}")
    child, parent = (page.locator(".diagram a", has_text=name) for name in (ORDERS, PEOPLE))
    assert child.bounding_box()["x"] < parent.bounding_box()["x"]


def test_joins_lead_from_a_source_to_a_neighbourhood(site, page):
    page.goto(site.address + "joins")
    pairs = """SELECT DISTINCT from_table, to_table FROM semcat.joins
               WHERE 'examples' IN (from_source, to_source) AND from_table_id <> to_table_id"""
    expect(page.locator(".diagram > path")).to_have_count(len(site.semcat.rows(pairs)))
    orders = page.locator(f".diagram [data-node='{site.ids['orders']}']")
    orders.hover()
    keys = site.semcat.rows("SELECT * FROM semcat.joins WHERE 'orders' IN (from_table, to_table)")
    expect(page.locator(".lit")).to_have_count(len(keys))
    orders.click()
    expect(page.locator(".diagram a")).to_have_count(len(keys) + 1)
    expect(page.locator(".diagram a", has_text="customers")).to_contain_text("by cust_id")
    expect(page.locator("#primary-key")).to_contain_text("order_id")
    expect(page.locator("tbody tr")).to_have_count(len(keys))


def test_privacy_agrees_with_the_views_and_gives_the_path_to_the_person(site, page):
    page.goto(site.address + "privacy")
    page.get_by_role("link", name="examples", exact=True).click()
    (totals,) = site.semcat.rows(
        """SELECT sensitive_tables, personal_columns, special_columns, secret_columns,
                  unassessed_columns
           FROM semcat.personal_data_by_source WHERE source = 'examples'"""
    )
    expect(page.locator(".facts b")).to_have_text([str(total) for total in totals.values()])
    (linked, *_) = site.semcat.rows(
        """SELECT table_name, joins, title FROM semcat.data_subjects s
           JOIN (SELECT table_id, category FROM semcat.columns) c USING (table_id)
           JOIN semcat.categories ON name = category WHERE source = 'examples' AND joins <> ''"""
    )
    page.locator(".bars").get_by_role("link", name=linked["title"], exact=True).click()
    expect(page.locator(".removes")).to_have_count(2)
    own = page.locator("tr", has=page.locator("th").get_by_text(linked["table_name"], exact=True))
    expect(own).to_contain_text(linked["joins"])
    assert all(linked["title"] in text for text in page.locator(".held").all_inner_texts())


def test_a_copy_is_an_overlap_and_is_left_out_of_its_entity_view(site, page):
    page.goto(site.address + "overlaps?source=odd")
    page.locator(".facts div", has_text="Copies").get_by_role("link").click()
    expect(page.locator("tbody tr > *")).to_contain_text([COPY, "is a copy of", PEOPLE])

    (type_id,) = site.semcat.values(
        f"SELECT type_id FROM semcat.tables WHERE table_name ^@ '{COPY}'"
    )
    page.goto(site.address + f"types/{type_id}")
    cells = page.locator(".listing tr", has_text=COPY).locator("td")
    expect(cells).to_contain_text(["left out", f"It is a copy of {PEOPLE}"])


def test_a_question_finds_its_tables_and_their_join(site, page):
    page.goto(site.address + "ask")
    page.get_by_label("Source").select_option("examples")
    page.get_by_label("Question").fill("Which customers placed the most orders?")
    page.keyboard.press("Enter")
    key = page.get_by_role("group", name="Keys").locator("tr", has_text="customers")
    expect(key.first).to_contain_text("cust_id")
    assert {"orders", "customers"} <= set(page.locator(".diagram b").all_inner_texts())

    assert page.goto(site.address + "ask?q=" + quote("?")).status == 200
    assert page.goto(site.address + "ask?q=orders&source=gone").status == 400
    expect(page.locator("main")).to_contain_text("No source named gone")
