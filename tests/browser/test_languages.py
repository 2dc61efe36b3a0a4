"""The page in Chinese, and in a pseudo-language that shows up any hard-coded English."""

import re

import pytest
from playwright.sync_api import expect

from linclass.bridge.catalogue import catalogue
from linclass.locale import translation
from linclass.locale.catalogues import HELP, as_forms, key_of
from linclass.locale.compiled import Translation
from linclass.site.languages import language_script
from scripts.translations import template
from tests.browser import user
from tests.unreadable import Unreadable, assert_no_english, untidy_table

# All that is seen, or is read out, but for what the user types.
_WORDS_ON_PAGE = """() => {
  const words = [document.title];
  for (const element of document.querySelectorAll("#app *:not(textarea, style)")) {
    for (const node of element.childNodes) if (node.nodeType === 3) words.push(node.data);
    for (const { name, value } of element.attributes)
      if (/^(title|alt|label|aria-(label|description|valuetext)|data-invitation)$/.test(name))
        words.push(value);
  }
  for (const box of document.querySelectorAll("[placeholder]")) words.push(box.placeholder);
  return words.join("\\n");
}"""
_NOT_WORDS = r"linclass|English|\b(?:SVG|PNG|PDF|CSV|LaTeX|log|exp|max|ln)\b|(?a:\b[A-Za-z]\b)"


def zh(text):
    return translation("zh").gettext(text)


def wait_for_answers(page):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")


def assert_all_translated(page):
    wait_for_answers(page)
    assert_no_english(re.sub(_NOT_WORDS, "", page.evaluate(_WORDS_ON_PAGE)))


def visit_every_panel(page):
    for tab in page.get_by_role("tab").all():
        tab.click()
        views = page.locator(".subpanels button")
        for place in range(views.count() or 1):
            if views.count():
                views.nth(place).click()
            user.unfold(page)
            assert_all_translated(page)


def test_no_panel_dialog_or_error_holds_english_of_its_own(page):
    pseudo = Unreadable()
    texts = {key_of(it): as_forms(it.id)[-1] for it in template() if it.context != HELP}
    words = Translation("zh", {key: [pseudo.gettext(it)] for key, it in texts.items()}, [0] * 200)
    page.add_init_script(language_script(words, catalogue()).decode("utf-8-sig"))

    def press(name):
        user.press(page, pseudo.gettext(name))

    # Worked out in English first, so that whatever keeps its words too long shows up.
    user.paste(user.visit(page), untidy_table())
    for tab in page.get_by_role("tab").all():
        tab.click()
        wait_for_answers(page)
    user.field(page, "Terms").fill("ω")
    expect(page.get_by_role("alert")).to_contain_text("There is no column")
    user.wait(user.press(page, "中文"))
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.get_by_role("alert")).not_to_contain_text("There is no column")
    expect(page.get_by_role("alert")).to_contain_text("ω")
    visit_every_panel(user.wait(page))

    user.enter(page, pseudo.gettext("Data"), untidy_table("ΑΒΓ"))
    user.choose(page, pseudo.gettext("Model"), "ovr")
    user.choose(page, pseudo.gettext("Solver"), "adam")
    visit_every_panel(page)

    for dialog in ("Share", "Earlier tables"):
        press(dialog)
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_all_translated(page)
        page.keyboard.press("Escape")

    mistakes = [
        lambda: user.field(page, pseudo.gettext("Terms")).fill("δόση + (ω"),
        lambda: user.drop(page.locator(".app"), {"ω": b"%PDF-1.7 \0"}),
        lambda: page.evaluate("location.hash = 'lesson=0'"),
        lambda: user.field(page, pseudo.gettext("Data")).fill("α,β\n1,Α\n2,Α"),
    ]
    for make in mistakes:
        before = page.get_by_role("alert").all_inner_texts()
        make()
        expect(page.get_by_role("alert")).not_to_have_text(before)
        assert_all_translated(page)


def test_the_switch_changes_everything_at_once_and_loses_nothing(page, new_page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    user.paste(user.visit(page), user.THREE_CLASS)
    user.choose(page, "Solver", "gd")
    user.press(page, "Reset", "ready")
    user.press(page, "Step", "paused")
    weights = user.weights(page)
    assert not [url for url in requested if "zh" in url.rpartition("/")[2]]

    user.press(page, "中文")
    expect(page.get_by_role("tab", name=zh("Weights"))).to_have_attribute("aria-selected", "true")
    expect(user.field(page, zh("Data"))).to_have_value(user.THREE_CLASS)
    expect(page.get_by_role("slider", name=zh("Iteration"))).to_have_value("1")
    user.wait(page, "paused")
    assert (user.numbers(page, zh("Weights")) == weights).all()
    expect(page).to_have_url(re.compile("lang=zh"))

    with page.context.expect_page() as opened:
        page.get_by_role("link", name=zh("Help")).click()
    expect(opened.value.get_by_role("main")).to_contain_text("梯度下降")
    expect(opened.value.locator("html")).to_have_attribute("lang", "zh")

    user.press(page, zh("Share"))
    link = user.field(page, zh("Link"))
    expect(link).to_have_value(re.compile("lesson="))
    page.evaluate("localStorage.clear()")  # The reader has not chosen a language.
    reader = new_page()
    reader.goto(link.input_value())
    assert (user.weights(user.wait(reader, "paused")) == weights).all()


@pytest.mark.parametrize(
    ("locale", "address", "button"),
    [
        ("zh-CN", "./", "English"),
        ("zh-CN", "./#lang=en", "中文"),
        ("en-GB", "./#example=iris&lang=zh", "English"),
        ("de-DE", "./?lang=zh", "English"),
        ("de-DE", "./#lang=xx", "中文"),
    ],
)
def test_the_address_overrides_the_browser_before_python_has_started(
    new_cold_page, locale, address, button
):
    page = new_cold_page(locale=locale)
    user.hold_python(page)
    page.goto(address)
    user.press(page, button)
    code = "en" if button == "English" else "zh"
    expect(page.locator("html")).to_have_attribute("lang", code)
    example = zh("Example") if code == "zh" else "Example"
    expect(user.field(page, example)).to_contain_text("鸢尾花" if code == "zh" else "Iris")
    page.reload()
    expect(user.field(page, example)).to_be_visible()


def test_an_input_method_changes_nothing_until_its_word_is_chosen(page):
    table = "x,y,瓜\n1,2,好\n2,1,好\n5,6,坏\n6,5,坏\n7,7,"
    user.paste(user.visit(page), table + "坏")
    box, legend = user.field(page, "Data"), page.get_by_role("list", name="Legend")
    box.press("Control+End")
    keyboard = page.context.new_cdp_session(page)
    for spelled in ("g", "gua"):
        ends = {"selectionStart": len(spelled), "selectionEnd": len(spelled)}
        keyboard.send("Input.imeSetComposition", {"text": spelled, **ends})
        assert page.evaluate("document.body.dataset.state") == "done"
    # A redraw in mid-word leaves the spelling alone.
    page.get_by_role("button", name="Reset").dispatch_event("click")
    expect(user.field(user.wait(page, "ready"), "Data")).to_have_value(table + "坏gua")
    expect(legend).not_to_contain_text("gua")
    keyboard.send("Input.insertText", {"text": "瓜"})
    expect(legend).to_contain_text("坏瓜")
    expect(box).to_have_value(table + "坏瓜")


def test_a_long_list_of_encodings_waits_behind_its_first_two(page):
    table = "密度,好瓜\n" + "".join(f"{row},{'是否'[row % 2]}\n" for row in range(12))
    user.open_file(user.visit(page), "瓜.csv", table.encode("gbk"))
    warning = page.get_by_role("region", name="Plot")
    offers = warning.get_by_role("button", name="Read as")
    expect(offers).to_have_count(2)
    warning.get_by_role("button", name="5 more choices").click()
    expect(offers).to_have_count(7)
