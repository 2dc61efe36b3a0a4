"""How soon the page shows a pasted table trained, against stock Pyodide importing NumPy.

Each run is a first visit, in a fresh browser profile, to a server on loopback. The two take turns.
The table, of 500 rows, is pasted as soon as there is a box for it.
"""

import gzip
import json
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import sync_playwright

from linclass.site import build_site, wheels
from tests.browsers import launch_chromium, serving
from tests.pyodide_harness import stock_pyodide_site

RUNS = 7
# Closing a visit keeps the cores busy for a moment, which must not count against the next.
REST_SECONDS = 1
WATCH_THE_PAGE = """(table) => {
    globalThis.moments = {};
    function paste(box) {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", table);
        const how = { clipboardData, bubbles: true, cancelable: true };
        box.select();
        if (!box.dispatchEvent(new ClipboardEvent("paste", how))) return;
        box.value = table;
        box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true }));
    }
    globalThis.trained = new Promise((resolve) => {
        new MutationObserver(() => {
            if (document.querySelector("canvas")) moments.picture ??= performance.now();
            const box = document.querySelector("textarea");
            if (box && !moments.paste) moments.paste = setTimeout(paste, 0, box);
            const isDone = document.body?.dataset.state === "done";
            const isOurs = isDone && document.body.textContent.includes("relapsed");
            if (isOurs) resolve(performance.now());
        }).observe(document, { subtree: true, childList: true, attributes: true });
    });
}"""
FILES_ASKED_FOR = """moment => performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < moment).map((entry) => entry.name)"""


def pasted_table():
    random = np.random.default_rng(0)
    X = random.normal(size=(500, 3))
    relapsed = X.sum(axis=1) + random.logistic(size=len(X)) > 0
    rows = (
        f"{50 + 10 * age:.0f}\t{2 + dose / 2:.2f}\t{'east' if site > 0 else 'west'}\t"
        f"{'relapsed' if outcome else 'well'}\n"
        for (age, dose, site), outcome in zip(X, relapsed, strict=True)
    )
    return "age\tdose\tsite\toutcome\n" + "".join(rows)


def visit_linclass(browser, address):
    """Seconds to the first picture and to the trained plot, and the files asked for by then."""
    time.sleep(REST_SECONDS)
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"({WATCH_THE_PAGE})({json.dumps(pasted_table())})")
        page.goto(address, wait_until="commit")
        trained = page.evaluate("trained")
        files = [urlsplit(url).path[1:] for url in page.evaluate(FILES_ASKED_FOR, trained)]
        return page.evaluate("moments.picture") / 1000, trained / 1000, ["index.html", *files]


def visit_stock(browser, address):
    request = {"wheels": [wheel.file_name for wheel in wheels.NUMPY], "module": "numpy"}
    time.sleep(REST_SECONDS)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        return page.evaluate("asked => ask(asked).then(() => performance.now())", request) / 1000


def gzipped_size(site, names):
    return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in set(names))


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(build_site(folder)) as address,
        stock_pyodide_site(wheels.NUMPY) as stock_site,
        serving(stock_site) as stock_address,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        runs = [
            (*visit_linclass(browser, address), visit_stock(browser, stock_address))
            for _ in range(RUNS)
        ]
        pictures, plots, files, stocks = zip(*runs, strict=True)
        # The tests show that the first picture needs no more than these two.
        first_files = [name for name in files[0] if name.startswith(("index.", "assets/app."))]
        before_picture = gzipped_size(Path(folder), first_files) / 1e3
        before_plot = gzipped_size(Path(folder), files[0]) / 1e6
        title = f"Start-up (Chromium {browser.version}, median of {RUNS} runs)"

    picture, plot, stock = map(statistics.median, (pictures, plots, stocks))
    targets = [
        ("Trained plot / stock Pyodide", plot / stock, 0.6, "{:.2f}"),
        ("Gzipped, before the first picture", before_picture, 200, "{:.0f} kB"),
        ("Gzipped, before the first trained plot", before_plot, 7, "{:.2f} MB"),
    ]
    print(f"| {title} | Measured | Target |\n|---|---|---|")
    print(f"| Navigation to the first picture | {picture:.2f} s | |")
    print(f"| Navigation to the pasted table, trained | {plot:.2f} s | |")
    print(f"| Stock Pyodide: start and import NumPy | {stock:.2f} s | |")
    for name, value, limit, form in targets:
        verdict = "met" if value <= limit else "MISSED"
        print(f"| {name} | {form.format(value)} | at most {form.format(limit)}: {verdict} |")
    return int(any(value > limit for _, value, limit, _ in targets))
