"""Long work shows its progress, stops when told to, and goes on from where it was."""

import numpy as np
from playwright.sync_api import expect

from tests.browser import user

# Notes the calls made to Python, and holds those of the `slow` method until `release()`, so that
# any job is a long one. The worker dies of the next call to the `deadly` method.
_SLOW_PYTHON = """
const { postMessage } = Worker.prototype;
const held = [];
Object.assign(window, { calls: [], slow: "", deadly: "" });
window.release = () => {
  slow = "";
  for (const send of held.splice(0)) send();
};
// When Python lacks a module the call is repeated, and a job that was under way begins again too.
const [sent, repeats] = [{}, {}];
const onReply = ({ data }) => {
  if (!JSON.parse(data.value?.json ?? "{}").needs) return;
  const [method, resumes] = sent[data.id];
  repeats[method] = resumes ? 2 : 1;
};
Worker.prototype.postMessage = function (message, ...rest) {
  this.addEventListener("message", onReply);
  const [method, given] = (message.argumentList ?? []).map((it) => it.value);
  if (typeof given === "string") {
    sent[message.id] = [method, "job" in JSON.parse(given)];
    if (repeats[method]) repeats[method] -= 1;
    else calls.push(sent[message.id]);
  }
  if (method === deadly) {
    deadly = "";
    return this.terminate();
  }
  const send = () => postMessage.call(this, message, ...rest);
  if (method === slow) held.push(send);
  else send();
};"""


def large_table():
    random = np.random.default_rng(0)
    X, level = random.normal(size=(20_000, 6)), random.integers(40, size=20_000)
    y = X.sum(axis=1) + random.normal(size=len(X)) > 0
    rows = (
        ",".join([*(f"{it:.4f}" for it in x), f"g{g}", ["no", "yes"][int(k)]])
        for x, g, k in zip(X, level, y, strict=True)
    )
    return "\n".join(["a,b,c,d,e,f,kind,y", *rows]).encode()


def slow_down(page, method):
    page.evaluate("method => { slow = method; calls.length = 0; }", method)


def stop(page, method):
    page.wait_for_function("method => calls.some(([it]) => it === method)", arg=method)
    expect(page.locator("header").get_by_role("progressbar")).to_be_visible()
    user.press(page, "Stop")
    expect(page.locator("header")).to_contain_text("Stopped")
    page.evaluate("release()")


def stop_and_go_on(page, method):
    """Nothing more is asked of Python while it is stopped, and the job is begun only once."""
    stop(page, method)
    made = "method => calls.filter(([it]) => it === method).map(([, resumes]) => resumes)"
    page.wait_for_timeout(700)
    assert page.evaluate(made, method) == [False]
    user.press(page, "Go on")
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    assert page.evaluate(made, method).count(False) == 1


def test_every_long_job_can_be_stopped_and_taken_up_again(page):
    page.add_init_script(_SLOW_PYTHON)
    user.visit(page)
    table = {"name": "large.csv", "mimeType": "text/csv", "buffer": large_table()}
    slow_down(page, "try_file")
    user.field(page, "Open a file").set_input_files(table)
    stop_and_go_on(page, "try_file")
    expect(page.get_by_text("20,000 rows, 8 columns")).to_be_visible()
    user.wait(page)

    slow_down(page, "statistics")
    panel = user.open_tab(page, "Statistics")
    stop_and_go_on(page, "statistics")
    expect(panel.get_by_role("region", name="Estimates for")).to_be_visible()

    slow_down(page, "fit")
    user.press(page, "Does it fit?")
    stop_and_go_on(page, "fit")
    expect(panel.get_by_role("img", name="Calibration plot")).to_be_visible()

    slow_down(page, "predict_table")
    user.open_tab(page, "Predict")
    user.field(page, "Open new rows").set_input_files(table)
    stop_and_go_on(page, "predict_table")
    expect(panel).to_contain_text("20,000 rows; the first 50")

    slow_down(page, "cross_validate")
    user.open_tab(page, "Scores")
    user.press(page, "Cross-validate")
    stop_and_go_on(page, "cross_validate")
    expect(panel).to_contain_text("In each of 5 stratified folds")

    slow_down(page, "advance")
    user.press(page, "Choose C")
    stop(page, "advance")
    user.wait(page, "paused")
    user.enter(page, "Strength", 1)
    expect(page.locator("header")).to_contain_text("Converged")


def test_a_job_that_killed_python_is_not_repeated_unasked(new_cold_page):
    page = new_cold_page()
    page.add_init_script(_SLOW_PYTHON)
    user.visit(page, "example=moons")
    for method, begin, state in [
        ("statistics", lambda: user.open_tab(page, "Statistics"), "done"),
        ("advance", lambda: user.field(page, "Degree").fill("2"), "error"),
    ]:
        page.evaluate("method => { deadly = method; }", method)
        begin()
        expect(page.get_by_role("button", name="Restart Python")).to_be_visible()
        slow_down(page, "")
        user.press(page, "Restart Python", state)
        expect(page.get_by_role("alert")).to_contain_text("has not been tried again")
        assert method not in [name for name, _ in page.evaluate("calls")]
        user.press(page, "Try again", "done")
        expect(page.get_by_role("region", name="Estimates for")).to_be_visible()


def test_downloads_survive_a_lost_matplotlib_a_typed_size_and_stop(new_cold_page):
    page = new_cold_page(expected_errors="Failed to load resource")
    page.add_init_script(_SLOW_PYTHON)
    user.visit(page, "example=moons")
    page.context.route("**/matplotlib*", lambda route: route.abort())
    user.open_tab(page, "Figure")
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.unroute("**/matplotlib*")
    user.press(page, "Try again")
    expect(page.get_by_role("img", name="Figure", exact=True)).to_be_visible()
    user.field(page, "Width (inches)").fill("3")
    png = user.download(page, "Download PNG")
    assert np.frombuffer(png[16:24], ">u4").tolist() == [600, 1000]

    slow_down(page, "export")
    user.open_tab(page, "Export")
    with page.expect_download():
        user.press(page, "Download report")
        stop_and_go_on(page, "export")
