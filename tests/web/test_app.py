import html
import re
from urllib.parse import urlsplit

import psutil
import pytest
from werkzeug.test import Client

from semcat.catalog.access import roles
from semcat.catalog.session import open_catalog
from semcat.web import app

MARKUP = '<i id="x">\'{{7*7}}%s'
ACCEPT = {"do": "accept", "kind": "semantic_type", "value": "email"}


def client(url):
    return Client(app.create(url, "key", "steward"))


def links(response):
    return [html.unescape(link) for link in re.findall(r'href="([^"#]+)', response.text)]


def crawl(explorer):
    """The text of every page that links lead to, by address."""
    pages, waiting = {}, ["/key/", "/key/search?q=email"]
    for address in waiting:
        if address not in pages and "/static/" not in address:
            response = explorer.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text
            waiting += links(response)
    return pages


def test_only_the_key_on_a_loopback_name_opens_it(semcat):
    explorer = client(semcat.url)
    assert "no tables yet" in explorer.get("/key/").text
    for path in ("/", "/ke/", "/keys/", "/é/", "/review", "/static/explorer.css", "//key/"):
        assert explorer.get("http://localhost" + path).status_code == 403
    assert explorer.post("/columns/1/decisions", data=ACCEPT).status_code == 403
    assert explorer.get("/key/", base_url="http://localhost.example.org").status_code == 403


def test_it_listens_on_loopback_and_names_a_taken_port(semcat, serve):
    with serve(semcat) as address:
        port = urlsplit(address).port
        listening = [
            socket.laddr.ip
            for child in psutil.Process().children()
            for socket in child.net_connections()
            if socket.laddr.port == port
        ]
        assert listening == ["127.0.0.1"]
        assert re.fullmatch(r"/[\w-]{22}/", urlsplit(address).path)
        assert f"Port {port} is taken" in semcat("serve", "--port", port, exit_code=1).stderr


def test_every_page_shows_names_as_text_and_no_cell(semcat, folder, tmp_path):
    quoted = MARKUP.replace('"', '""')
    rows = "".join(f"{n},zq{n}@quokka.example,wombat\n" for n in range(20))
    semcat(
        "scan", folder({f"{MARKUP}/{MARKUP}.csv": f'id,email,"{quoted}"\n{rows}'}), "--name", MARKUP
    )
    glossary = tmp_path / "glossary.csv"
    glossary.write_text(f'term,synonyms\n"{quoted}",email\n')
    semcat("ontology", "add", glossary)
    (table_id,) = semcat.values("SELECT table_id FROM semcat.tables")
    semcat("type", "set", table_id, MARKUP.replace(">", ""))
    explorer = client(semcat.url)
    explorer.post("/key/columns/3/decisions", data=ACCEPT | {"value": MARKUP})
    assert semcat.values("SELECT semantic_type FROM semcat.columns WHERE column_id = 3") == [MARKUP]

    pages = crawl(explorer)
    assert {urlsplit(address).path.split("/")[2] for address in pages} == {
        *("", "taxonomy", "types", "tables", "columns", "review", "search"),
        *("joins", "overlaps", "privacy", "ask", "changes"),
    }
    pages["searched"] = explorer.get("/key/search", query_string={"q": MARKUP}).text
    for address in ("/key/", "/key/tables", f"/key/tables/{table_id}", "searched"):
        assert MARKUP in html.unescape(pages[address])
    assert not re.search("<i id|quokka|wombat", "".join(pages.values()))


def test_pages_list_every_column_once(examples):
    explorer, address, found = client(examples.url), "/key/columns", []
    while address:
        response = explorer.get(address)
        shown = re.findall(r"\?column=(\d+)#", response.text)
        assert 0 < len(shown) <= 50
        found += map(int, shown)
        following = re.search(r'rel="next" href="([^"]*)', response.text)
        address = following and html.unescape(following[1])
    assert sorted(found) == examples.values("SELECT column_id FROM semcat.columns ORDER BY 1")


def test_a_link_to_a_column_of_a_wide_table_opens_its_page(semcat, folder):
    names = [f"field_{n}" for n in range(120)]
    semcat("scan", folder({"wide.csv": ",".join(names) + "\n" + ",".join(["1"] * 120)}))
    (last,) = semcat.rows("SELECT * FROM semcat.columns WHERE position = 120")
    response = client(semcat.url).get(f"/key/tables/{last['table_id']}?column={last['column_id']}")
    assert ">field_119</h2>" in response.text
    assert "Columns 101 to 120" in response.text


def test_counts_and_filters_agree_with_the_views(examples):
    explorer = client(examples.url)
    figures = re.findall(r"<b>([\d,]+)</b></a><small>", explorer.get("/key/").text)
    counted = ["tables", "taxonomy", "columns", "columns WHERE sensitivity = 'personal'"]
    counts = [examples.values(f"SELECT count(*) FROM semcat.{view}")[0] for view in counted]
    assert list(map(int, figures[:4])) == counts
    for address, view in {
        "columns?type=email": "columns WHERE semantic_type = 'email'",
        "columns?type=(unknown)": "columns WHERE semantic_type IS NULL",
        "columns?sensitivity=personal&source=examples": "columns WHERE sensitivity = 'personal'",
        "tables?name=CUSTOMER": "tables WHERE table_name LIKE '%customer%'",
    }.items():
        (count,) = examples.values(f"SELECT count(*) FROM semcat.{view}")
        assert f'<span class="quiet">{count}</span></h1>' in explorer.get(f"/key/{address}").text


def test_a_kept_summary_follows_a_decision_made_elsewhere(examples):
    explorer, secrets = client(examples.url), r"sensitivity=secret\"><b>(\d+)"
    before = int(re.search(secrets, explorer.get("/key/").text)[1])
    examples("sql", "SELECT semcat.decide(1, 'sensitivity', 'secret')")
    assert int(re.search(secrets, explorer.get("/key/").text)[1]) == before + 1


def test_a_table_shows_its_keys_from_both_ends(examples):
    ids = {row["table_name"]: row["table_id"] for row in examples.rows("TABLE semcat.tables")}
    explorer = client(examples.url)
    for own, other in [("orders", "customers"), ("customers", "orders")]:
        assert (
            f'>{other}<span class="quiet">.cust_id<' in explorer.get(f"/key/tables/{ids[own]}").text
        )


def test_a_composite_key_is_one_relationship_with_its_condition(semcat, live, catalog):
    live.execute(
        """CREATE TABLE lines (a int, b int, PRIMARY KEY (a, b));
           CREATE TABLE notes (kind text, x int, y int, FOREIGN KEY (x, y) REFERENCES lines)"""
    )
    semcat("scan", live.url)
    catalog.execute("UPDATE relationships SET condition = 'kind = 1'")
    (notes,) = semcat.values("SELECT from_table_id FROM joins")
    text = client(semcat.url).get(f"/key/tables/{notes}").text
    assert text.count('>lines<span class="quiet">.a, b<') == text.count("where kind = 1") == 1


def test_terms_are_decided_on_a_tables_page(semcat, folder, tmp_path):
    semcat("scan", folder({"people.csv": "email\nzq@quokka.example\n"}))
    (tmp_path / "glossary.csv").write_text("term\nEmail address\n")
    semcat("ontology", "add", tmp_path / "glossary.csv")
    explorer = client(semcat.url)
    offered = re.search(
        r'value="term">\s*<input [^>]*value="(.*?)"', explorer.get("/key/tables/1").text
    )
    form = {"kind": "term", "value": html.unescape(offered[1])}
    for action, status in [
        ("reject", "rejected"),
        ("withdraw", "suggested"),
        ("accept", "accepted"),
    ]:
        answer = explorer.post("/key/columns/1/decisions", data=form | {"do": action})
        assert answer.status_code == 303
        assert semcat.values("SELECT status FROM semcat.ontology_candidates") == [status]
    assert semcat.values("SELECT decided_by FROM semcat.decisions") == ["steward"]
    assert "people" in explorer.get("/key/columns", query_string={"term": form["value"]}).text

    (tmp_path / "glossary.csv").write_text("term\nInvoice\n")
    semcat("ontology", "add", tmp_path / "glossary.csv", "--name", "glossary")
    gone = explorer.get("/key/review").text.split('<tr tabindex="-1">')[1]
    assert re.findall(r">(Accept|Reject)<", gone) == ["Reject"]


def test_bad_input_is_explained_and_decides_nothing(examples):
    explorer = client(examples.url)
    for address, status in {
        "tables/999999": 404,
        f"tables/{10**30}": 404,
        "types/999999": 404,
        f"columns?page={10**30}": 200,
        "tables?page=-1": 200,
        "tables/1?column=x&page=9": 200,
        "search?q=%00": 400,
        "search?q=" + "a" * 201: 400,
        "search?q=": 200,
        "columns/1/decisions": 405,
    }.items():
        assert explorer.get(f"/key/{address}").status_code == status, address
    for change in (
        {"do": "decide"},
        {"kind": "colour"},
        {"value": " ", "typed": 1},
        {"kind": "sensitivity"},
    ):
        assert explorer.post("/key/columns/1/decisions", data=ACCEPT | change).status_code == 400
    assert not examples.rows("TABLE semcat.decisions")


@pytest.mark.parametrize(("role", "status"), [("reader", 403), ("steward", 303)])
def test_both_roles_read_and_only_a_steward_decides(examples, new_role, role, status):
    url, name = new_role(examples.url)
    with open_catalog(examples.url) as owner:
        owner.execute(f'GRANT "{roles.set_up(owner)[role]}" TO {name}')
    explorer = client(url)
    for address in (
        "",
        "taxonomy",
        "types/1",
        "tables",
        "tables/1",
        "columns",
        "review",
        "search?q=a",
    ):
        assert explorer.get(f"/key/{address}").status_code == 200, address
    assert explorer.post("/key/columns/1/decisions", data=ACCEPT).status_code == status
    assert examples.values("SELECT decided_by FROM semcat.decisions") == [name] * (
        role == "steward"
    )
