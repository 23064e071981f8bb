import threading
from contextlib import contextmanager

from playwright.sync_api import expect
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

DECISIONS = "SELECT concat_ws(' ', column_id, verdict, value) FROM semcat.decisions"


def test_a_steward_goes_from_the_overview_to_a_column(examples, serve, page):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    with serve(examples) as address:
        page.goto(address)
        expect(page.locator(".facts b").first).to_have_text("26")

        page.get_by_role("link", name="Taxonomy", exact=True).click()
        in_tree = page.locator(".tree").get_by_role("link", name="Hospital")
        expect(in_tree).to_be_visible()
        page.get_by_role("button", name="Collapse").click()
        expect(in_tree).to_be_hidden()

        page.locator(".treemap").get_by_role("link", name="Hospital 3").click()
        expect(page.locator("h1")).to_have_text("Hospital")
        expect(page.locator(".matrix tbody tr")).to_have_count(3)
        page.locator(".matrix").get_by_role("link", name="FAC_NM").click()
        expect(page.locator(".panel h2")).to_have_text("FAC_NM")
        expect(page.locator("#similar-columns")).to_contain_text("Hospital Name")
        expect(page.locator("#similar-tables")).to_contain_text("hospitals")

        page.locator("#sensitivity").get_by_role("button", name="secret").click()
        expect(page.locator(".columns [aria-current]")).to_contain_text("secret")

        page.wait_for_load_state()
        page.keyboard.type("/customer phone\n")
        page.get_by_role("link", name="ph_no").click()
        expect(page.locator("#semantic-type .chip")).to_have_text("phone_number")
    assert not complaints
    assert all(url.startswith(address) for url in requests)


@contextmanager
def another_site(html):
    """Serves a page on another port, and yields its address and the requests that it gets."""
    seen = []

    def site(environ, start_response):
        seen.append({key: value for key, value in environ.items() if key.startswith("HTTP_")})
        return Response(html, mimetype="text/html")(environ, start_response)

    server = make_server("127.0.0.1", 0, site, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    try:
        yield f"http://127.0.0.1:{server.port}/", seen
    finally:
        server.shutdown()


def test_another_page_learns_no_key_and_could_not_use_it(examples, serve, page):
    with serve(examples) as address:
        form = f"""<form method="post" action="{address}columns/1/decisions">
            <input name="kind" value="sensitivity"><input name="value" value="none">
            <button name="do" value="accept">Go</button></form>"""
        with another_site(form) as (site, seen):
            page.goto(address + "review")
            page.evaluate("site => location = site", site)
            page.wait_for_url(site)
            assert address.split("/")[3] not in str(seen)

            read = "url => fetch(url).then(response => response.text(), () => 'refused')"
            assert page.evaluate(read, address) == "refused"
            page.get_by_role("button").click()
            expect(page.locator("h1")).to_have_text("403")
    assert not examples.values(DECISIONS)
