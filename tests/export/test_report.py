import base64
from html.parser import HTMLParser
from itertools import pairwise
from xml.etree import ElementTree

import linclass
from linclass import figures
from linclass.core.formats import percent
from linclass.core.jobs import complete
from linclass.export.report import report, reporting
from tests.awkward import CLASSES, table_text

INERT = """html head meta title style body main p b h1 h2 section figure img
    div table thead tbody tr th td"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def after(self, text, count):
        at = self.texts.index(text) + 1
        return self.texts[at : at + count]


def test_a_report_holds_the_whole_run():
    run = linclass.train(example="penguins", label="sex", cv=3)
    page = Page(report(run, "Penguins"))
    headings = {"Method", "Scores", "Notes", "Weights", "Statistics", "Columns", "Settings"}
    assert headings < set(page.texts)
    assert all(note.message in "".join(page.texts) for note in run.notes)
    assert page.after("Hold-out", 2)[1] == f"{run.holdout_accuracy:.2%}"
    assert page.after("Cross-validation", 2)[1] == f"{run.cv_accuracy:.2%}"
    assert page.after("intercept", 1) == [f"{run.intercept[0]:.6g}"]
    assert f"{linclass.stats(example='penguins', label='sex').log_likelihood:.6f}" in page.texts

    images = [attributes for tag, attributes in page.tags if tag == "img"]
    assert len({image["alt"] for image in images}) == 8
    for image in images:
        kind, content = image["src"].split(",")
        assert kind == "data:image/svg+xml;base64"
        assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("svg")


def test_a_report_pauses_before_every_figure(monkeypatch):
    run, events, produce = linclass.train(example="iris"), [], figures.produce
    for module in ("linclass.figures", "linclass.figures.statistics_plots"):
        monkeypatch.setattr(
            f"{module}.produce", lambda *given: events.append("drawn") or produce(*given)
        )
    html = complete(reporting(run), events.append)
    assert events.count("drawn") == html.count("<img") > 5
    assert ("drawn", "drawn") not in pairwise(["drawn", *events])
    shares = [it.fraction for it in events if it != "drawn"]
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert 0.9 < shares[-1] < 1


def test_names_stay_text_and_statistics_give_their_reason():
    title = "<img src=x>\x1b"
    page = Page(report(linclass.train(table_text(), firth=True), title))
    assert {tag for tag, _ in page.tags} <= set(INERT.split())
    assert all(it["src"].startswith("data:") for tag, it in page.tags if tag == "img")
    assert {CLASSES[2], "<img src=x> "} < set(page.texts)
    assert "two classes" in page.after("They could not be computed.", 2)[1]


def test_a_report_does_not_quote_ignored_columns():
    rows = [f"Patient Q{row}x,{7770001 + row},{row % 7},{row % 2}" for row in range(40)]
    run = linclass.train("\n".join(["name,id,dose,ill", *rows]))
    assert run.terms == ("dose",)
    text = " ".join(Page(report(run, "Trial")).texts)
    assert "Patient" not in text
    assert "77700" not in text


def test_only_a_perfect_score_prints_as_one():
    assert [percent(it) for it in (1, 0.999999, 0.5, None)] == ["100.00%", "99.99%", "50.00%", "-"]
