"""Each fault gives a message and a way on, and the user's table and settings survive it."""

import pytest
from playwright.sync_api import expect

from tests.browser import user
from tests.browser.hosting import steps

DEAF_WORKER = """
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
        if (globalThis.workersListen) postMessage.apply(this, message);
    };
"""
NO_MORE_MEMORY = """() => {
    WebAssembly.Memory.prototype.grow = () => { throw new RangeError("Out of memory"); };
}"""


def recovers(page, words):
    expect(steps.alert_saying(page, words)).to_be_visible()
    steps.reaches(page, "error")
    steps.press(page, "Restart Python")
    steps.shows_own_work_fitted(page)
    expect(steps.alert_saying(page, words)).to_have_count(0)


def test_one_bad_download_after_another(host, visit):
    host.faults, host.headers = {".wasm": "cut off"}, {"Cache-Control": "no-store"}
    page = visit()
    steps.enter_own_work(page)
    expect(steps.alert_saying(page, "(pyodide) was cut off or damaged")).to_be_visible()

    host.faults = {"python_stdlib": "missing"}
    steps.press(page, "Restart Python")
    expect(steps.alert_saying(page, "the server answered 404")).to_be_visible()

    host.faults = {"numpy": "corrupt"}
    host.headers = {"Cache-Control": "max-age=31536000"}  # The browser keeps the bad copy.
    steps.press(page, "Restart Python")
    expect(steps.alert_saying(page, "(numpy) was cut off or damaged")).to_be_visible()
    host.faults = {}
    recovers(page, "cut off or damaged")


def test_a_host_that_withholds_a_file_is_blamed_and_not_the_connection(host, visit):
    binary = host.types.pop(".bin")
    page = visit()
    expect(steps.alert_saying(page, "that the host serves .bin files")).to_be_visible()
    expect(steps.alert_saying(page, "connection")).to_have_count(0)
    host.types[".bin"], host.faults = binary, {"numpy": "replaced"}
    steps.press(page, "Restart Python")
    expect(steps.alert_saying(page, "a web page in place of assets/numpy")).to_be_visible()


@pytest.mark.parametrize(("fault", "words"), [("missing", "host refused"), ("corrupt", "reload")])
def test_a_bad_download_of_the_pages_own_script(host, visit, fault, words):
    host.faults = {"app.": fault}
    page = visit(expected_errors="Failed to load resource|integrity")
    expect(page.get_by_role("alert")).to_contain_text(words)
    host.faults = {}
    page.reload()
    expect(page.get_by_role("img", name="Decision regions")).to_be_visible()


def test_a_stalled_download(host, visit):
    host.faults = {".wasm": "held"}
    page = visit(lambda page: page.clock.install(), service_workers="block")
    steps.enter_own_work(page)
    page.clock.fast_forward("01:00")
    host.faults = {}
    recovers(page, "stalled")


def test_a_stalled_start(visit):
    page = visit(
        lambda page: (page.clock.install(), page.add_init_script(DEAF_WORKER)),
        service_workers="block",
    )
    steps.enter_own_work(page)
    expect(page.get_by_text("Starting Python")).to_be_visible()
    for _ in range(50):  # Until the last download has been checked, the wait has not begun.
        page.clock.fast_forward("00:20")
    page.evaluate("globalThis.workersListen = true")
    recovers(page, "too long to start")


def test_a_bad_download_of_matplotlib_costs_only_the_figure(host, visit):
    host.faults = {"matplotlib": "corrupt"}
    page = visit()
    steps.reaches(page, "done")
    expect(page.get_by_role("contentinfo")).to_contain_text("could not be saved")
    steps.open_figure_tab(page)
    expect(steps.alert_saying(page, "cut off or damaged")).to_be_visible()
    host.faults = {}
    steps.enter_own_work(page)
    steps.shows_own_work_fitted(page)
    steps.shows_the_figure(page)


def test_the_rest_of_the_standard_library_comes_when_asked_for_even_after_a_failure(host, visit):
    page = visit(service_workers="block")
    steps.reaches(page, "done")
    steps.open_file(page, "plants.csv", steps.TABLE.replace("moss", "мох").encode("cp1251"))
    steps.shows_a_fit_of(page, "fern")
    page.get_by_text("How it is read").click()
    user.enter(page, "Encoding", "cp1251")

    # A new worker is told the encoding, so all that it lacks is that codec.
    host.faults = {"stdlib_rest": "missing"}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.workers[0].evaluate("() => { setTimeout(() => close(), 100) }")
    steps.press(page, "Restart Python")
    expect(steps.alert_saying(page, "the server answered 404")).to_be_visible()
    host.faults, host.requested[:] = {}, []
    steps.press(page, "Try again")
    steps.shows_a_fit_of(page, "мох")
    assert {name.partition(".")[0] for name in host.requested} == {"python_stdlib_rest", "readers"}


def test_a_worker_that_dies_silently_or_in_a_crash(visit):
    page = visit(expected_errors="staged", service_workers="block")
    steps.enter_own_work(page)
    steps.shows_own_work_fitted(page)
    for death in ("close()", "setTimeout(() => { throw new Error('staged') })"):
        page.workers[-1].evaluate(f"() => {{ setTimeout(() => {death}, 100) }}")
        recovers(page, "stopped unexpectedly")


def test_running_out_of_memory(visit, tmp_path):
    page = visit(service_workers="block")
    steps.reaches(page, "done")
    page.workers[0].evaluate(NO_MORE_MEMORY)
    rows = (f"{f'{row % 97}.5,' * 40}{'moss' if row % 2 else 'fern'}\n" for row in range(20_000))
    (tmp_path / "large.csv").write_text("".join(rows))
    page.get_by_label("Open a file").set_input_files(tmp_path / "large.csv")
    expect(steps.alert_saying(page, "out of memory")).to_be_visible()
    steps.press(page, "Restart Python")
    expect(steps.alert_saying(page, "has not been tried again")).to_be_visible()
    steps.press(page, "Try again")
    steps.shows_a_fit_of(page, "moss")
    expect(page.get_by_text("20,000 rows").first).to_be_visible()


REFIT = """async ([box, tables, count]) => {
    for (let refit = 0; refit < count; refit++) {
        const name = `moss${refit % 2}`;
        box.value = tables[refit % 2];
        box.dispatchEvent(new Event("input", { bubbles: true }));
        const plot = document.querySelector("[aria-label=Plot]");
        while (document.body.dataset.state !== "done" || !plot.textContent.includes(name)) {
            await new Promise((resume) => setTimeout(resume, 2));
        }
    }
    return linclassHeapBytes();
}"""


def test_a_hundred_refits_do_not_grow_the_heap(page):
    page.goto("./")
    steps.reaches(page, "done")
    header, _, rows = steps.TABLE.partition("\n")
    tables = [f"{header}\n{rows.replace('moss', f'moss{index}') * 40}" for index in range(2)]
    box = steps.data_box(page).element_handle()
    # Painting would cost as much as fitting, and Python is asked for the same without it.
    page.locator("#app").evaluate("app => { app.style.visibility = 'hidden'; }")
    warm = page.evaluate(REFIT, [box, tables, 10])
    # A refit holds about 200 kB. The allowance is for gaps: keeping 2% of each would exceed it.
    assert page.evaluate(REFIT, [box, tables, 100]) - warm < 250_000
