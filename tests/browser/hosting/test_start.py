"""Before Python has loaded, and where it cannot."""

import gzip
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import steps

COUNT_COLOURS = """plot => {
    const canvas = plot.closest("canvas") ?? plot.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""
RECORD_PROGRESS = """
    globalThis.progress = [];
    new MutationObserver(() => {
        const bar = document.querySelector("[data-state=loading] progress");
        if (bar) progress.push([bar.parentElement.innerText, bar.value]);
    }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
# On a busy machine, Python could be past a stage before the page had time to show it.
HOLD_THE_WORKER = """
    const { postMessage } = Worker.prototype;
    const released = new Promise((release) => { globalThis.releaseTheWorker = release; });
    Worker.prototype.postMessage = function (...message) {
        released.then(() => postMessage.apply(this, message));
    };
"""


def gzipped_size(site, names):
    paths = (next(site.rglob(name)) for name in set(names))
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def test_the_first_picture_needs_no_python_and_an_early_train_is_carried_out(host, visit, site):
    host.faults = dict.fromkeys(["worker.", ".wasm", ".zip", ".whl"], "held")
    page = visit()
    plot = page.get_by_role("img", name="Decision regions")
    expect(plot).to_be_visible()
    page.wait_for_function(f"plot => ({COUNT_COLOURS})(plot) > 20", arg=plot.element_handle())
    sent = [name for name in host.requested if not any(part in name for part in host.faults)]
    assert gzipped_size(site, sent) <= 200_000

    steps.enter_own_work(page)
    steps.press(page, "Train")
    steps.reaches(page, "loading")
    host.release()
    steps.shows_own_work_fitted(page)


def test_loading_shows_real_progress_and_fetches_little_in_parallel(host, visit, site):
    host.faults = {".wasm": "held"}
    script = RECORD_PROGRESS + HOLD_THE_WORKER
    page = visit(lambda page: page.add_init_script(script), service_workers="block")
    # Everything else arrives while the largest file is held, and the bar stops where bytes do.
    page.wait_for_function("() => progress.some(([, fraction]) => fraction > 0.2)")
    assert any(name.startswith("numpy") for name in host.requested)
    assert page.evaluate("progress.at(-1)[1]") < 0.5
    host.release()
    expect(page.get_by_text("Starting Python")).to_be_visible()
    page.evaluate("releaseTheWorker()")
    steps.reaches(page, "done")

    stages, fractions = zip(*page.evaluate("progress"), strict=True)
    assert list(fractions) == sorted(fractions)
    for stage in ("Downloading Python", "Starting Python", "Loading NumPy"):
        assert any(stage in text for text in stages)
    assert not [
        name for name in host.requested if re.match("matplotlib|digits|chardet|.*rest", name)
    ]
    assert gzipped_size(site, host.requested) <= 7_000_000


def test_it_runs_from_a_sub_path_whatever_types_the_host_gives(host, visit):
    host.types |= {".js": "text/plain", ".bin": "text/plain"}
    # Browsers accept a service worker only as JavaScript, so this host cannot offer offline use.
    page = visit(expected_errors="unsupported MIME type")
    steps.enter_own_work(page)
    steps.shows_own_work_fitted(page)
    expect(page.get_by_role("contentinfo")).to_contain_text("could not be saved")


def test_it_runs_under_pythons_own_server(site, new_cold_page):
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=site.parent, text=True, **quiet) as server:
        try:
            address = re.search(r"http://[\d.:]+/", server.stdout.readline())[0]
            page = new_cold_page(f"{address}{site.name}/", service_workers="allow")
            page.goto("index.html")
            steps.reaches(page, "done")
            expect(page.get_by_role("contentinfo")).to_contain_text("Works offline")
        finally:
            server.terminate()


def test_it_runs_without_what_plain_http_withholds(page):
    page.add_init_script("""
        Object.defineProperty(globalThis, "isSecureContext", { value: false });
        delete Navigator.prototype.serviceWorker;
        delete Navigator.prototype.locks;
        delete Crypto.prototype.subtle;
        delete globalThis.caches;
    """)
    page.goto("./")
    steps.reaches(page, "done")
    expect(page.get_by_role("contentinfo")).to_contain_text("needs an https:// address")


def test_opened_as_a_file_it_says_what_to_do(site, new_cold_page):
    page = new_cold_page(f"{site.as_uri()}/")
    page.goto("index.html")
    expect(page.get_by_role("alert")).to_contain_text("python3 -m http.server")
    steps.reaches(page, "error")


@pytest.mark.parametrize("feature", ["globalThis.WebAssembly", "Array.prototype.toSorted"])
def test_an_old_browser_is_told_so(page, feature):
    page.add_init_script(f"delete {feature}")
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_without_javascript_it_says_so(new_cold_page):
    page = new_cold_page(java_script_enabled=False)
    page.goto("./")
    expect(page.locator("noscript p")).to_be_visible()
