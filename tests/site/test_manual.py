import base64
import re

from linclass.site.manual import DOCS, chapter, manual_page


def test_help_holds_every_page_and_its_links_lead_somewhere():
    page = manual_page({}).decode()
    anchors = set(re.findall(r' id="([^"]+)"', page))
    assert {path.stem for path in DOCS.glob("*.md")} - anchors == {"architecture", "languages"}
    assert "glossary" in anchors
    links = [it for it in re.findall(r'<a href="([^"]+)">', page) if not it.startswith("https:")]
    assert len(links) > 20
    assert [link for link in links if link[1:] not in anchors] == []
    formulas = re.findall(r"<math.*?</math>", page, re.DOTALL)
    assert len(formulas) > 20
    assert [it for it in formulas if "\\" in it] == []


def test_formulas_become_mathml_and_prices_and_markup_stay_text():
    html = chapter("page", "# Title\n\nFrom $5 to $6, <b>x</b>\n\n$\\frac{a}{b}$").html
    assert "From $5 to $6, &lt;b&gt;" in html
    assert re.search("<math.*<mfrac>", html)


def test_words_are_translated_but_not_code_measures_or_anchors():
    markdown = "# Speed\n## On `fit`\n|Job|`C`|\n|-|-|\n|1 to 2 ms|9 s (lbfgs)|\n```\nfit # Go\n```"
    html = chapter("page", markdown, lambda text: f"<{text[::-1]}>").html
    assert re.findall("&lt;(.*?)&gt;", html) == ["deepS", "<code>tif</code> nO", "boJ", "oG"]
    assert 'id="page/on-fit"' in html
    assert "1 to 2 ms" in html


def test_help_opens_on_the_worked_examples_and_holds_their_pictures_and_table():
    page = manual_page({}).decode()
    assert re.findall('<h2 id="(.*?)"', page)[:3] == ["student", "teacher", "analyst"]
    shown = re.findall(r'<img src="data:image/png;base64,([^"]+)" alt="[^"]+"', page)
    pictures = {it.read_bytes() for it in DOCS.glob("pictures/*")}
    assert {base64.b64decode(it) for it in shown} == pictures
    table = re.search(r'href="data:text/csv;base64,([^"]+)" download="clinic.csv"', page)[1]
    assert base64.b64decode(table) == (DOCS / "examples" / "clinic.csv").read_bytes()


def test_a_pictures_alt_text_is_translated():
    markdown = "# T\n![A plot](pictures/analyst-forest.png)"
    assert (
        'alt="Une figure"'
        in chapter("page", markdown, lambda it: it.replace("A plot", "Une figure")).html
    )
