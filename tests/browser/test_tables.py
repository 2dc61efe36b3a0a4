"""Opening people's files in the page, and overruling what was guessed."""

import base64
import gzip
import io
import zlib

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.outside import TABLES, outside_table
from tests.read.test_shown_cells import as_xls, as_xlsx

BASE = [[x, x * x % 7, ["no", "yes"][int(y)]] for x, y in enumerate("0010101100101111", 1)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def preferring(language, page):
    page.add_init_script(
        f"Object.defineProperty(navigator, 'languages', {{value: ['{language}']}})"
    )
    return page


def columns(page):
    return page.get_by_role("list", name="Columns")


@pytest.mark.filterwarnings("ignore:.*Guessed", "ignore:The file does not name its encoding")
def test_every_outside_table_trains_as_it_does_in_python(page):
    outside_table("binary.csv")
    user.visit(page)
    for path in sorted(set(TABLES.iterdir()) - {TABLES / "README.md"}):
        user.open_file(page, path)
        expected = user.weights_of(linclass.train(path, guess=True))
        np.testing.assert_allclose(
            user.weights(page), expected, rtol=1e-4, atol=1e-5, err_msg=path.name
        )


def test_a_dropped_gzip_file_opens(page):
    user.visit(page)
    user.drop(user.plot(page), {"three.csv.gz": gzip.compress(user.THREE_CLASS.encode())})
    expect(page.get_by_text("60 rows, 3 columns")).to_be_visible()
    assert user.table_cells(page, "Preview")[0] == ["-2.68420713", "0.32660731", "0"]


def test_a_real_paste_replaces_the_example_and_a_huge_one_is_held_whole(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.visit(page)
    huge = user.THREE_CLASS + user.THREE_CLASS.split("\n", 1)[1] * 199
    for text, rows in [(user.THREE_CLASS, "60"), (huge, "12,000")]:
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        user.field(page, "Data").click()
        if text is huge:
            page.keyboard.press("ControlOrMeta+a")
        page.keyboard.press("ControlOrMeta+v")
        expect(page.get_by_text(f"{rows} rows, 3 columns")).to_be_visible()
    expect(page.get_by_text("Only the start is shown")).to_be_visible()


def test_workbooks_offer_their_sheets_and_pair_features_with_labels(page):
    user.visit(page)
    header = ["dose", "age", "cured"]
    user.open_file(page, "two.xlsx", workbook(first=[header, *BASE], second=[header, *BASE[:10]]))
    expect(page.get_by_text("16 rows, 3 columns")).to_be_visible()
    expect(page.get_by_text("The workbook also has")).to_have_count(0)
    expected = user.weights(page)
    user.choose(page, "Sheet", "second")
    expect(page.get_by_text("10 rows, 3 columns")).to_be_visible()

    pair = workbook(X=[row[:2] for row in BASE], y=[row[2:] for row in BASE])
    user.open_file(page, "pair.xlsx", pair)
    expect(page.get_by_text('The features come from sheet "X"')).to_be_visible()
    assert user.weights(page).tolist() == expected.tolist()

    user.offer_file(page, "broken.xlsx", pair[:900])
    expect(page.get_by_role("alert")).to_contain_text("workbook")
    user.offer_file(page, "photo.png", page.screenshot())
    expect(page.get_by_role("alert")).to_contain_text("picture")


def test_sharing_a_workbook_sends_no_other_sheet(page, new_page):
    user.visit(page)
    rows = [[x / 3, y, label] for x, y, label in BASE]
    book = workbook(X=[row[:2] for row in rows], y=[row[2:] for row in rows], pay=[["secret", 1]])
    user.open_file(page, "staff.xlsx", book)
    sent = user.weights(page)
    user.press(page, "Share")
    fragment = user.field(page, "Link").input_value().split("#")[1]
    lesson = zlib.decompress(base64.urlsafe_b64decode(fragment.removeprefix("lesson=") + "=="))
    assert b'"kind":"text"' in lesson
    assert b"secret" not in lesson
    assert user.weights(user.visit(new_page(), fragment)).tolist() == sent.tolist()


def test_a_guessed_encoding_is_named_and_can_be_changed(page):
    text = "Größe;Höhe;Güte\n" + "".join(f"{x},5;{y};{label}\n" for x, y, label in BASE)
    user.visit(page)
    user.open_file(page, "old.csv", text.encode("cp1250"))
    expect(page.locator("main")).to_contain_text("Windows-1252")
    page.get_by_text("How it is read").click()
    user.enter(page, "Encoding", "cp1251")
    expect(columns(page)).to_contain_text("GrцЯe")
    user.enter(page, "Encoding", "cp1250")
    expect(columns(page)).to_contain_text("Größe")
    expect(columns(page)).to_contain_text("1.5 to 16.5")


def test_ambiguous_numbers_are_put_to_the_user(page):
    text = "price\tage\tsold\n" + "".join(f"{x},500\t{y}\t{label}\n" for x, y, label in BASE)
    user.visit(page)
    user.field(page, "Data").fill(text)
    question = page.get_by_role("region", name="Plot").get_by_role("group", name='"price"')
    expect(question).to_be_visible()
    page.get_by_text("How it is read").click()
    for mark, span in [("Comma: 1,5", "1.5 to 16.5"), ("Point: 1.5", "1500 to 16500")]:
        user.choose(page, "Decimal mark", mark)
        expect(columns(page)).to_contain_text(span)
        expect(question).to_have_count(0)

    user.choose(page, "Separator", "Semicolon", "error")
    user.choose(page, "Separator", "Tab")
    user.field(page, "Header").select_option("No names")
    expect(page.get_by_text("17 rows, 3 columns")).to_be_visible()


@pytest.mark.filterwarnings("ignore:A row is held out")
def test_labels_kinds_and_roles_can_be_changed(page):
    regions = ["EU", "NA", "Asia", "NA"] * 4
    text = "id,dose,site,region,visit,count,cured\n" + "".join(
        f"{x},{x},{y % 3},{region},2026-03-{x * 5 % 28 + 1:02},{1 + x % 3},{label}\n"
        for (x, y, label), region in zip(BASE, regions, strict=True)
    )
    user.visit(page)
    user.paste(page, text)
    expect(user.field(page, "Role of id")).to_have_value("ignored")
    expect(user.field(page, "Kind of visit")).to_have_value("date")
    user.choose(page, "Kind of site", "category")
    user.choose(page, "Role of visit", "feature")
    user.choose(page, "Role of dose", "ignored")
    user.choose(page, "Role of count", "weight")
    user.field(page, "NA and the like are levels").check()
    user.choose(page, "Positive class", "no")
    expected = linclass.train(
        text,
        categorical="site",
        include="visit",
        ignore="dose",
        weight_column="count",
        literal="region",
        positive="no",
    )
    np.testing.assert_allclose(user.weights(page), user.weights_of(expected), atol=1e-5)
    assert "region=NA" in [row[0] for row in user.table_cells(page, "Weights")]

    user.choose(page, "Label", "region")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Asia")
    user.choose(page, "Label", "visit", "error")
    expect(page.get_by_role("alert")).to_contain_text("holds dates")


def test_a_guessed_group_count_or_label_can_be_overruled(page):
    visits = [f"{n // 4},{n * 7 % 11},{n % 2},{n // 3 % 2},{n * n % 13}.5" for n in range(48)]
    user.visit(page)
    user.paste(page, "\n".join(["patient,dose,died,relapse,marker", *visits]))
    expect(user.field(page, "Role of patient")).to_have_value("group")
    user.press(page, 'Predict "died"', "done")
    expect(user.field(page, "Role of died")).to_have_value("label")
    user.choose(page, "Role of patient", "feature")
    user.open_tab(page, "Weights")
    assert "patient" in [row[0] for row in user.table_cells(page, "Weights")]

    user.paste(page, "sex,survived,Freq\nF,no,12\nF,yes,40\nM,no,35\nM,yes,9\n")
    expect(user.field(page, "Role of Freq")).to_have_value("weight")
    user.choose(page, "Role of Freq", "feature")
    user.open_tab(page, "Weights")
    assert "Freq" in [row[0] for row in user.table_cells(page, "Weights")]


def test_a_users_text_stays_text(page):
    names = ["<img src=x onerror=alert(1)>", "__proto__", "$a_b$"]
    text = "\t".join(names) + "\n" + "".join(f"{x}\t{y}\t<i>{label}\n" for x, y, label in BASE)
    user.visit(page)
    user.paste(page, text)
    expect(user.plot(page)).to_contain_text(names[0])
    for tab in ("Scores", "Weights", "Arithmetic", "Statistics", "Predict"):
        expect(user.open_tab(page, tab)).to_contain_text("<i>yes")
        expect(page.locator("#app img, #app i")).to_have_count(0)


def test_the_browsers_language_reads_a_file_and_travels_with_its_lesson(page, new_page):
    user.visit(preferring("ja-JP", page))
    user.open_file(page, "rates.xls", as_xls("0%"))
    expect(page.get_by_text("12% is 12, not 0.12")).to_be_visible()
    user.open_file(page, "rates.xlsx", as_xlsx("0%"))
    expect(page.get_by_text("12% is 12, not 0.12")).to_be_visible()

    text = "年齢,身長,結果\n" + "".join(f"{x},{y},{label}\n" for x, y, label in BASE)
    user.open_file(page, "trial.csv", text.encode("cp932"))
    expect(page.get_by_text('which gives "年齢"')).to_be_visible()
    assert "locale" not in page.url
    user.press(page, "Share")
    fragment = user.field(page, "Link").input_value().split("#")[1]
    other = user.visit(preferring("de-DE", new_page()), fragment)
    expect(other.get_by_text('which gives "年齢"')).to_be_visible()
