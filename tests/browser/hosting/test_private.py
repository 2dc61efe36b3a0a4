"""The browser itself stops the page and its worker from reaching another origin."""

from tests.browser.hosting import steps
from tests.browser.hosting.host import Host

FROM_ANYWHERE = """async url => {
    const attempts = [
        () => fetch(url, { mode: "no-cors" }),
        () => import(url),
        () => {
            const request = new XMLHttpRequest();
            request.open("GET", url, false);
            request.send();
        },
        () => new Promise((end) => { new WebSocket(url.replace("http", "ws")).onerror = end; }),
    ];
    await Promise.allSettled(attempts.map(async (attempt) => attempt()));
}"""
FROM_THE_DOCUMENT = """url => Promise.all(["img", "script", "iframe"].map((tag) =>
    new Promise((ended) => document.body.append(
        Object.assign(document.createElement(tag), { onload: ended, onerror: ended, src: url }),
    )),
))"""


def test_neither_the_page_nor_its_worker_can_reach_a_second_server(browser, site_url, tmp_path):
    (tmp_path / "index.html").write_text("<title>A page with no policy</title>")
    other = Host(tmp_path)
    # Not the `page` fixture, which would rightly fail a test for even trying.
    with browser.new_context() as context:
        try:
            page = context.new_page()
            page.goto(site_url)
            steps.reaches(page, "done")
            (worker,) = page.workers
            worker.evaluate(FROM_ANYWHERE, other.url + "from-worker")
            page.evaluate(FROM_ANYWHERE, other.url + "from-page")
            page.evaluate(FROM_THE_DOCUMENT, other.url + "from-document")
            assert other.requested == []
            assert worker.evaluate("url => fetch(url).then((reply) => reply.ok)", site_url)

            # The same attempts do arrive from a page that has no policy.
            page.goto(other.url)
            page.evaluate(FROM_ANYWHERE, other.url + "unbound")
            assert other.requested.count("unbound") >= 4
        finally:
            other.stop()
