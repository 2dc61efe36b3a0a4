"""Working with the server gone, and moving from one version to the next."""

import io
import shutil

import openpyxl
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from linclass.locale import translation
from linclass.site import assemble, build_site
from linclass.site.archives import packed, unpacked
from tests.browser.hosting import steps
from tests.read.formats.files import dta

APP_IS_AT_HAND = "() => fetch(document.querySelector('script[src]').src).then(({ ok }) => ok)"


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    web = tmp_path_factory.mktemp("next") / "web"
    shutil.copytree(assemble.WEB, web, ignore=shutil.ignore_patterns("node_modules"))
    with (web / "src" / "main.js").open("a") as main:
        main.write("\nglobalThis.isNextVersion = true;\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assemble, "WEB", web)
        font = unpacked(assemble.packages.chinese_font()) | {"linclass/next": b""}
        patch.setattr(assemble.packages, "chinese_font", lambda: packed(font))
        return build_site(web.with_name("site"))


def is_saved(page):
    expect(page.get_by_role("contentinfo")).to_contain_text("Works offline")


def is_next_version(page):
    expect(steps.data_box(page)).to_be_visible()
    return page.evaluate("'isNextVersion' in globalThis")


def fonts_sent(host):
    return sum(name.startswith("chinese_font") for name in host.requested)


def figure_as(page, kind):
    with page.expect_download() as download:
        steps.press(page, f"Download {kind}")
    return download.value.path().read_bytes()


def workbook(table):
    book = openpyxl.Workbook()
    for line in table.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_everything_works_with_the_server_gone(host, visit):
    page = visit()
    is_saved(page)
    assert fonts_sent(host) == 0
    assert not [name for name in host.requested if "-zh." in name]
    host.stop()
    page.goto("./?from=bookmark")
    steps.reaches(page, "done")
    is_saved(page)

    steps.open_file(page, "plants.xlsx", workbook(steps.TABLE))
    steps.shows_a_fit_of(page, "moss")
    ferns = pd.read_csv(io.StringIO(steps.TABLE.replace("moss", "bracken")))
    steps.open_file(page, "plants.parquet", ferns.to_parquet())
    steps.shows_a_fit_of(page, "bracken")
    steps.open_file(page, "plants.dta", dta(ferns.replace("bracken", "lichen")))
    steps.shows_a_fit_of(page, "lichen")
    steps.open_file(page, "legacy.csv", steps.TABLE.replace("moss", "café crème").encode("cp1252"))
    steps.shows_a_fit_of(page, "café crème")

    steps.open_figure_tab(page)
    steps.shows_the_figure(page)
    for kind, start in {"SVG": b"<?xml", "PNG": b"\x89PNG", "PDF": b"%PDF"}.items():
        assert figure_as(page, kind).startswith(start)

    # This visitor never had the Chinese font.
    steps.open_file(page, "苔藓.csv", steps.TABLE.replace("moss", "苔藓").encode())
    steps.shows_a_fit_of(page, "苔藓")
    steps.press(page, "Download PDF")
    expect(steps.alert_saying(page, "PNG and SVG work without it")).to_be_visible()
    png = Image.open(io.BytesIO(figure_as(page, "PNG")))
    assert (png.format, png.size) == ("PNG", (1400, 1000))
    assert len(png.getcolors(10**6)) > 100
    page.get_by_role("tab", name="Export").click()
    assert "苔藓" in figure_as(page, "report").decode()

    page.get_by_role("tab", name="Scores").click()
    page.get_by_label("Example", exact=True).select_option("digits")
    expect(page.get_by_text("5,000 rows").first).to_be_visible()

    with page.expect_popup() as manual:
        page.get_by_role("link", name="Help").click()
    expect(manual.value.get_by_role("heading", name="Glossary")).to_be_visible()

    page.goto(page.get_by_role("link", name="Licences").get_attribute("href"))
    expect(page.get_by_role("heading", name="numpy")).to_be_visible()


def test_an_update_is_offered_and_never_forced(host, visit, next_version):
    page = visit()
    is_saved(page)
    steps.enter_own_work(page)
    host.folder = next_version
    host.requested.clear()

    other_tab = page.context.new_page()
    other_tab.goto("./")
    for tab in (other_tab, page):
        expect(tab.get_by_role("button", name="Update")).to_be_visible()
        assert not is_next_version(tab)
    assert not [name for name in host.requested if ".wasm" in name], "It has not changed."
    assert fonts_sent(host) == 0

    host.stop()
    with other_tab.expect_navigation():
        steps.press(other_tab, "Update")
    assert is_next_version(other_tab)
    is_saved(other_tab)

    # The first tab was not reloaded, and still has its own version's files.
    assert not is_next_version(page)
    assert page.evaluate(APP_IS_AT_HAND)
    other_tab.close()
    with page.expect_navigation():
        steps.press(page, "Update")
    assert is_next_version(page)
    steps.shows_own_work_fitted(page)
    page.evaluate("""() => {
        setInterval(() => caches.keys().then((names) => { globalThis.kept = names.length }), 50);
    }""")
    page.wait_for_function("() => globalThis.kept === 1")


def test_the_chinese_font_comes_only_when_needed_and_then_stays(host, visit, next_version):
    page = visit()
    is_saved(page)
    steps.data_box(page).fill(steps.TABLE.replace("moss", "이끼"))
    steps.shows_a_fit_of(page, "이끼")
    steps.open_figure_tab(page)
    made_by_the_browser = Image.open(io.BytesIO(figure_as(page, "PNG")))
    assert (made_by_the_browser.format, made_by_the_browser.size) == ("PNG", (1400, 1000))
    assert made_by_the_browser.info["dpi"] == pytest.approx((200, 200), abs=0.1)
    assert len(made_by_the_browser.getcolors(10**6)) > 100
    steps.press(page, "Download PDF")
    expect(steps.alert_saying(page, "Choose PNG or SVG")).to_be_visible()

    steps.data_box(page).fill(steps.TABLE.replace("moss", "苔藓"))
    steps.shows_a_fit_of(page, "苔藓")
    assert "苔藓".encode() in figure_as(page, "SVG")
    assert fonts_sent(host) == 0
    assert b"Matplotlib" in figure_as(page, "PNG")
    assert fonts_sent(host) == 1

    # The next version has another font, which is fetched since this visitor had the last.
    host.folder = next_version
    page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})")
    expect(page.get_by_role("button", name="Update")).to_be_visible()
    host.stop()
    with page.expect_navigation():
        steps.press(page, "Update")
    steps.shows_a_fit_of(page, "苔藓")
    steps.open_figure_tab(page)
    assert b"+linclass-Chinese" in figure_as(page, "PDF")


def test_chinese_and_its_help_work_offline_for_whoever_uses_them(host, visit):
    page = visit(locale="zh-CN")
    expect(page.get_by_role("contentinfo")).to_contain_text(
        translation("zh").gettext("Works offline")
    )
    host.stop()
    page.reload()
    steps.reaches(page, "done")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="帮助").click()
    expect(opened.value.get_by_role("main")).to_contain_text("交叉熵")

    words = translation("zh").gettext
    page.get_by_role("tab", name=words("Figure")).click()
    with page.expect_download() as download:
        steps.press(page, words("Download {format}").format(format="PDF"))
    assert b"+linclass-Chinese" in download.value.path().read_bytes()


def test_half_an_update_is_thrown_away(host, visit, next_version):
    page = visit()
    is_saved(page)
    host.folder = next_version
    host.faults = {"app.": "corrupt"}
    ending = page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        while (!registration.installing) await registration.update();
        const { installing } = registration;
        await new Promise((changed) => installing.addEventListener("statechange", changed));
        return installing.state;
    }""")
    assert ending == "redundant"
    page.reload()
    is_saved(page)
    assert not is_next_version(page)
    expect(page.get_by_role("button", name="Update")).to_have_count(0)
