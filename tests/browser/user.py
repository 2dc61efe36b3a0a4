"""Doing and reading on the page what a user can: through roles, labels and pixels."""

from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from linclass.examples import TABLES

THREE_CLASS = (TABLES / "three-class.csv").read_text()
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

# Notes where the page stamps each marker, and reads its look from the stamp's own pixels.
_RECORD_MARKERS = """
const pen = CanvasRenderingContext2D.prototype;
const { resetTransform, drawImage } = pen;
let stamped = [];
pen.resetTransform = function () { stamped = []; resetTransform.call(this); };
pen.drawImage = function (...given) { stamped.push(given); drawImage.apply(this, given); };
window.markers = () => stamped.map(([stamp, left, top]) => {
  const half = stamp.width / 2;
  const { data } = stamp.getContext("2d").getImageData(0, 0, stamp.width, stamp.width);
  const pixel = (x, y) => data.slice(4 * (y * stamp.width + x), 4 * (y * stamp.width + x + 1));
  const rim = [1, 2].map((inset) => pixel(stamp.width - inset, half)[3]);
  return {
    x: (left + half) / devicePixelRatio,
    y: (top + half) / devicePixelRatio,
    hollow: pixel(half, half).every((part) => part > 230),
    ringed: Math.max(...rim) > 20,
  };
});
"""
_REGION_COLOURS = """(plot, places) => {
  const canvas = plot.querySelector("canvas");
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const [box, outer] = [canvas, plot].map((element) => element.getBoundingClientRect());
  return places.map(([x, y]) => {
    const column = Math.floor(((outer.left + x - box.left) / box.width) * canvas.width);
    const row = Math.floor(((outer.top + y - box.top) / box.height) * canvas.height);
    const start = 4 * (row * canvas.width + column);
    return [...pixels.slice(start, start + 3)];
  });
}"""
_TICKS = """(plot) => [...plot.querySelectorAll(".axes > g")].map((tick) => {
  const { e, f } = tick.transform.baseVal[0].matrix;
  const across = tick.querySelector("line").hasAttribute("y2");
  return [across, Number(tick.textContent), across ? e : f];
})"""

_FOLLOW_LINK = """async (fragment) => {
  if (location.hash === `#${fragment}`) history.replaceState(null, "", "#");
  const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  location.hash = fragment;
  await followed;
  await new Promise(requestAnimationFrame);
}"""
# `expect` backs off to a second, and polling on every frame has the browser make every frame.
_REACH_STATE = """async (state) => {
  const isReached = () => document.body?.dataset.state === state;
  while (!isReached()) {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
    });
    if (isReached()) await new Promise(requestAnimationFrame);
  }
  return true;
}"""
_AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"


def visit(page, fragment="", state="done"):
    if page.url != "about:blank":
        page.evaluate(_FOLLOW_LINK, fragment)
    else:
        page.add_init_script(f"{{{_RECORD_MARKERS}}}")
        page.goto(f"./#{fragment}" if fragment else "./")
    return wait(page, state)


def wait(page, state="done"):
    page.wait_for_function(_REACH_STATE, arg=state)
    return page


def hold_python(page):
    """Keeps it from starting, until the function that is returned is called."""
    held = []
    page.route("**/assets/worker*", lambda route: held.append(route))

    def release():
        assert held
        for route in held:
            route.continue_()
        page.unroute("**/assets/worker*")

    return release


def press(page, name, state=None):
    page.get_by_role("button", name=name, exact=True).click()
    return wait(page, state) if state else page


def field(page, label):
    return page.get_by_label(label, exact=True)


def choose(page, label, option, state="done"):
    field(page, label).select_option(option)
    wait(page, state)


def enter(page, label, value, state="done"):
    field(page, label).fill(str(value))
    wait(page, state)


def paste(page, text, state="done"):
    enter(page, "Data", text, state)


def open_file(page, file, content=None, state="done"):
    if content is not None:
        file = {"name": file, "mimeType": "application/octet-stream", "buffer": content}
    name = file["name"] if content is not None else Path(file).name
    field(page, "Open a file").set_input_files(file)
    page.wait_for_function(
        "name => document.querySelector('textarea').placeholder.includes(name)", arg=name
    )
    wait(page, state)


def offer_file(page, name, content):
    """For a file that will not simply take the table's place."""
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    field(page, "Open a file").set_input_files(file)


def drop(target, files):
    transfer = target.page.evaluate_handle(
        """files => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of files)
            transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        }""",
        [[name, list(content)] for name, content in files.items()],
    )
    target.dispatch_event("drop", {"dataTransfer": transfer})


def earlier_tables(page):
    """Each one's line in the list."""
    press(page, "Earlier tables")
    lines = page.get_by_role("dialog").locator(".entry").all_text_contents()
    press(page, "Close")
    return lines


def bring_back(page, name, state="done"):
    press(page, "Earlier tables")
    page.get_by_role("dialog").locator(".entry").filter(has_text=name).first.click()
    wait(page, state)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def open_more(page):
    if not page.locator("details.more").evaluate("menu => menu.open"):
        page.get_by_text("More", exact=True).click()


def copy_as_older_safari(page):
    """It copies only during a click, and only if something is selected. Returns its clipboard."""
    page.context.grant_permissions(["clipboard-read"])
    page.evaluate(
        """() => {
          const run = document.execCommand.bind(document);
          document.execCommand = (command) =>
            globalThis.event?.type === "click" && String(getSelection()) !== "" && run(command);
        }"""
    )
    return lambda kind: page.evaluate(
        """async (kind) => {
          const [item] = await navigator.clipboard.read({ unsanitized: ["text/html"] });
          return (await item.getType(kind)).text();
        }""",
        kind,
    )


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return Path(started.value.path()).read_bytes()


def table_cells(page, label):
    """A table's body as rows of text."""
    table = page.get_by_role("region", name=label, exact=True)
    expect(table).to_be_visible()
    return table.evaluate(
        "box => [...box.querySelectorAll('tbody tr')].map(r => [...r.cells].map(c => c.innerText))"
    )


def numbers(page, label):
    return np.array([row[1:] for row in table_cells(page, label)], dtype=float)


def weights(page):
    """Rows intercept and terms; a column per output."""
    open_tab(page, "Weights")
    field(page, "Eight decimals").check()
    return numbers(page, "Weights")


def weights_of(run):
    return np.vstack([run.intercept, run.coef.T])


def plot(page):
    return page.get_by_role("img", name="Decision regions")


def markers(page):
    return page.evaluate("markers()")


def place_of(page, x, y):
    """Where these values lie within the plot, going by its ticks."""
    ticks = np.array(plot(page).evaluate(_TICKS), dtype=float)
    across = ticks[:, 0] == 1

    def pixel(value, marks):
        (first, start), (last, end) = marks[[0, -1], 1:]
        return float(start + (value - first) * (end - start) / (last - first))

    return pixel(x, ticks[across]), pixel(y, ticks[~across])


def on_screen(page, place):
    plot(page).scroll_into_view_if_needed()
    box = plot(page).bounding_box()
    return box["x"] + place[0], box["y"] + place[1]


def regions_at(page, places):
    """The class whose colour in the legend is nearest to the region's at each place."""
    legend = page.get_by_role("list", name="Legend").evaluate(
        """list => [...list.querySelectorAll("polygon")].map(
            (marker) => [marker.closest("li").innerText, marker.getAttribute("fill")])"""
    )
    colours = np.array([list(bytes.fromhex(colour[1:])) for _, colour in legend])
    found = np.array(plot(page).evaluate(_REGION_COLOURS, [list(place) for place in places]))
    distances = np.abs(found[:, None] - colours).max(axis=2)
    assert distances.min(axis=1).max() < 12, "A region has no class's colour"
    return [legend[index][0] for index in distances.argmin(axis=1)]


def serious_violations(page, within="html", **options):
    """Of the rules of accessibility. Keyword arguments go to `axe.run`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text())
    found = page.evaluate(
        "async (given) => (await axe.run(...given)).violations",
        [within, {"resultTypes": ["violations"], **options}],
    )
    return [
        (violation["id"], [node["html"][:150] for node in violation["nodes"]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def unfold(page):
    """Opens all that is folded away, but for More, which would shrink the plot."""
    for summary in page.locator("details:not([open], .more) > summary").all()[::-1]:
        summary.click()
