"""Cause and effect share one screen, at every size, and all that is on it can be read."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import user

LONG_NAMES = Path(__file__).parents[1] / "fixtures" / "cases" / "long-names.csv"
_SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""
# Cells that overflow, or that cannot be seen whole without scrolling sideways.
_CUT_CELLS = """(box) => [...box.querySelectorAll("tbody td")].filter((cell) => {
  cell.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return cell.scrollWidth > cell.clientWidth + 1 || box.scrollLeft > 0;
}).map((cell) => cell.innerText)"""
# As a finger does it.
_SLIDE_WITHOUT_FOCUS = """(slider, [top, value]) => {
  scrollBy(0, slider.getBoundingClientRect().top - top);
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
  return scrollY;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_in_view(page, *more):
    transport = [button(page, name) for name in ("Reset", "Back", "Train", "Step")]
    headline = page.get_by_role("region", name="Accuracy").get_by_role("strong")
    for part in (user.plot(page), user.field(page, "Iteration"), headline, *transport, *more):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert not page.evaluate(_SCROLLS)


def test_the_plot_the_transport_and_a_panel_share_a_laptop_or_a_projector(page):
    user.visit(page)
    controls = [user.field(page, label) for label in ("Data", "Solver", "Strength")]
    panel, curve = page.get_by_role("tabpanel"), page.get_by_role("img", name="Loss curve")
    user.open_tab(page, "Weights")
    for example in ("moons", "iris", "boundary-line"):
        user.choose(page, "Example", example)
        for width, height in [(1024, 768), (1920, 1080), (1366, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            assert_in_view(page, panel, curve, *controls, *page.get_by_role("tab").all())
            assert user.plot(page).bounding_box()["height"] > 0.42 * height

    rail = page.get_by_role("region", name="Table", exact=True)
    slim = rail.bounding_box()["width"]
    user.paste(page, user.THREE_CLASS)
    assert rail.bounding_box()["width"] > 1.4 * slim
    assert_in_view(page, panel, user.field(page, "Kind of x1"))

    narrow = panel.bounding_box()["width"]
    user.press(page, "Widen the panel")
    assert panel.bounding_box()["width"] > 2 * narrow
    expect(page.get_by_role("region", name="Accuracy")).to_be_in_viewport(ratio=1)
    user.press(page, "Widen the panel")
    assert_in_view(page, panel)
    assert len(user.markers(page)) == 60

    for height in (720, 400):
        page.set_viewport_size({"width": 600, "height": height})
        user.visit(page, "example=softmax-batch&embed=1")
        assert_in_view(page)


def test_a_step_or_a_note_leaves_the_plot_its_room(page):
    page.set_viewport_size({"width": 1024, "height": 720})
    user.visit(page)
    user.paste(page, user.THREE_CLASS)
    user.visit(page, "guide=descent&step=4", "paused")
    example = user.field(page, "Example").bounding_box()
    assert example["x"] + example["width"] < button(page, "Lessons").bounding_box()["x"]
    assert_in_view(page, *page.get_by_role("button", name="Unpin").all())
    assert user.plot(page).bounding_box()["height"] > 170
    user.open_more(page)
    assert_in_view(page)
    page.get_by_text("More", exact=True).click()

    page.set_viewport_size({"width": 600, "height": 400})
    user.visit(page, "example=boundary-line&embed=1")
    assert_in_view(page)
    assert user.plot(page).bounding_box()["height"] > 170


def test_no_key_lies_on_the_loss_curve(page):
    user.visit(page)
    key = page.locator(".loss .key").filter(has_text="objective").bounding_box()
    curve = page.get_by_role("img", name="Loss curve").locator(".line").first.bounding_box()
    assert key["y"] + key["height"] <= curve["y"]


def test_on_a_phone_the_plot_stays_and_no_name_or_number_is_cut(new_page):
    page = new_page(**user.PHONE)
    page.set_viewport_size({"width": 390, "height": 844})
    user.visit(page)
    user.open_tab(page, "Weights")
    page.get_by_title("Change intercept for Adelie").tap()
    box = user.field(page, "intercept for Adelie")
    box.evaluate("it => scrollBy(0, it.getBoundingClientRect().bottom + 5 - innerHeight)")
    user.enter(page, "intercept for Adelie", 30, "paused")
    for part in (user.plot(page), page.get_by_role("region", name="Accuracy"), box):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert box.bounding_box()["y"] > sum(
        user.plot(page).bounding_box()[it] for it in ("y", "height")
    )

    user.open_file(page, LONG_NAMES)
    panel = user.open_tab(page, "Statistics")
    estimates = panel.get_by_role("region", name="Estimates for")
    user.press(page, "All columns")
    expect(estimates).to_have_attribute("data-stacked", "")
    assert "e-" in estimates.inner_text()
    assert estimates.evaluate(_CUT_CELLS) == []
    user.choose(page, "View", "slice")
    for place in (panel.get_by_role("img", name="Forest plot"), user.field(page, "Across")):
        for word in ("price", "speed", "staff"):
            expect(place).to_contain_text(word)
    assert max(map(len, user.field(page, "Across").locator("option").all_inner_texts())) < 24
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    panel.get_by_text("Odds ratio", exact=True).tap()
    expect(page.get_by_role("tooltip")).to_contain_text("odds are multiplied")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_box_in_use_keeps_its_place_without_the_browsers_help(new_page):
    page = user.visit(new_page(**user.PHONE), "example=penguins")
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    box = user.field(page, "Data")
    box.focus()
    box.evaluate("it => scrollBy(0, it.getBoundingClientRect().top - 300)")
    # An own table moves above the results, and an error takes away the plot's caption.
    for text, state in ((user.THREE_CLASS, "done"), ("x,y\n1,a\n2\n3,b\n", "error")):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(text)
        user.wait(page, state)
        assert box.bounding_box()["y"] == pytest.approx(300, abs=3)

    user.paste(page, user.THREE_CLASS)
    box.evaluate("it => scrollBy(0, it.getBoundingClientRect().bottom - innerHeight)")
    page.keyboard.insert_text("1,2,3,4")
    user.wait(page, "error")
    place, alert = box.bounding_box(), page.get_by_role("alert").bounding_box()
    assert place["y"] + place["height"] == pytest.approx(alert["y"], abs=3)


def test_on_a_phone_a_slider_stays_under_the_finger(new_page):
    page = user.visit(new_page(**user.PHONE))
    user.paste(page, user.THREE_CLASS)
    user.field(page, "Data").blur()
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    slider = user.field(page, "Degree")
    scrolled = slider.evaluate(_SLIDE_WITHOUT_FOCUS, [500, 6])
    user.wait(page)
    assert slider.bounding_box()["y"] == pytest.approx(500, abs=3)
    assert slider.bounding_box()["width"] > 100
    assert page.evaluate("scrollY") != scrolled, "Nothing above it changed"


def test_a_table_too_wide_to_stack_shows_only_whole_columns(page):
    user.visit(page, "example=wine")
    page.get_by_text("Preview", exact=True).click()
    preview = page.locator(".preview")
    preview.scroll_into_view_if_needed()
    expect(preview).to_have_attribute("data-more", "")
    shown = preview.evaluate(
        """(box) => [...box.querySelector("tbody tr").cells].map((cell) => {
          const { left, right, top } = cell.getBoundingClientRect();
          const isSeenAt = (x) => cell.contains(document.elementFromPoint(x, top + 5));
          return [left + 3, right - 3].map(isSeenAt);
        })"""
    )
    assert {tuple(ends) for ends in shown} == {(True, True), (False, False)}


def test_what_needs_a_decision_comes_first_and_the_rest_folds_away(page):
    header = "when,same,again,note,size,mass,refund,returned\n"
    rows = [
        f"2021-03-{1 + n % 28:02},1,1,,{n * 7 % 31},{n * 5 % 17},{50 * (n % 2)},{n % 2}\n"
        for n in range(80)
    ]
    rows[4] = rows[4].replace(",28,", ",oops,")
    user.visit(page)
    user.paste(page, header + "".join(rows))
    warnings = page.locator(".warning")
    expect(warnings.first).to_contain_text('"refund" alone')
    expect(warnings.filter(has_text="oops")).to_be_hidden()
    assert_in_view(page, button(page, "Leave it out"), user.field(page, "Role of when"))
    page.get_by_text("more warning").click()
    expect(warnings.filter(has_text="oops")).to_be_visible()


def test_a_term_of_art_explains_itself(page):
    user.visit(page)
    for name, gesture, words in [
        ("Log loss", "hover", "-log("),
        ("C", "focus", "1 / λ"),
        ("holding out", "hover", "kept out"),
    ]:
        getattr(page.get_by_role("term").get_by_text(name, exact=True).first, gesture)()
        expect(page.get_by_role("tooltip")).to_contain_text(words)
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_help_opens_the_manual_only_when_asked(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    user.visit(page)
    assert not [url for url in fetched if "help" in url]
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Help").click()
    manual = opened.value
    manual.get_by_role("navigation").get_by_role("link", name="Glossary").click()
    expect(manual.get_by_role("heading", name="Glossary")).to_be_in_viewport()
    expect(manual.locator("math mfrac").first).to_be_visible()
    for scheme in ("light", "dark"):
        manual.emulate_media(color_scheme=scheme)
        assert user.serious_violations(manual, "header, section:nth-of-type(-n+2)") == []
