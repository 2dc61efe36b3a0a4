"""The catalogues are whole, and the check that says so can fail."""

import gettext
import re
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

import linclass
from linclass.core.messages import speaking
from linclass.locale import languages
from linclass.locale.catalogues import HELP, as_forms, compiled, read_catalogue
from scripts.translations import faults, in_javascript, in_python, template

ROWS = ("A row is blank.", "{count:,} rows are blank.")


@pytest.fixture(scope="module")
def wanted():
    return template()


@pytest.mark.parametrize("code", languages()[1:])
def test_every_text_is_translated_with_its_placeholders(code, wanted):
    found = list(faults(read_catalogue(code), wanted))
    assert not found, "\n".join([*found[:30], "Run: python3 build.py translate"])


def catalogue_of(text, translation=None, code="zh", **more):
    catalogue = Catalog(code)
    catalogue.add(text, translation, **more)
    return catalogue


@pytest.mark.parametrize(
    ("text", "translation", "more", "fault"),
    [
        ("Row {row}.", "", {}, "Not translated"),
        ("Row {row}.", "第 {row} 行。", {"flags": ["fuzzy"]}, "Not translated"),
        ("Row {row}.", "第 {行} 行。", {}, "{row}"),
        ("Row {row:,}.", "第 {row} 行。", {}, "{row:,}"),
        ("Row {row}.", "第 {row} 行。}", {}, "'}'"),
        ("Give --label.", "请指定 --标签。", {}, "--label"),
        (ROWS, ("有一行是空的。",), {}, "{count:,}"),
        ("See [data](data.md).", "见[数据](数据.md)。", {"context": HELP}, "data.md"),
        ("Call `fit`.", "调用`拟合`。", {"context": HELP}, "`fit`"),
    ],
)
def test_the_check_finds_each_kind_of_fault(text, translation, more, fault):
    english = catalogue_of(text, context=more.get("context"))
    (found,) = faults(catalogue_of(text, translation, **more), english)
    assert fault in found


def test_a_new_text_and_one_that_has_gone_are_both_faults():
    found = faults(catalogue_of("Old", "旧"), catalogue_of("New"))
    assert list(found) == ["Not translated: 'New'", "No longer used: 'Old'"]


def test_texts_are_found_wherever_they_stand():
    python = """f"{Message('A')}"; Message("B" "C", x=Plural("D", "E", n))"""
    assert sorted(in_python(python)) == [("A",), ("BC",), ("D", "E")]
    script = """say("A", {b: `${say('"B"')}`}); plural(\n"C",\n"D\\n", n); <p>{sayAround("E")}"""
    assert list(in_javascript(script)) == [("A",), ('"B"',), ("C", "D\n"), ("E",)]


@pytest.mark.parametrize("code", ["zh", "fr", "ru", "ar"])
def test_plural_forms_are_those_that_gettext_chooses(code):
    forms = tuple(map(str, range(Catalog(code).num_plurals)))
    catalogue = catalogue_of(ROWS, forms, code)
    write_mo(binary := BytesIO(), catalogue)
    oracle, ours = gettext.GNUTranslations(BytesIO(binary.getvalue())), compiled(code, catalogue)
    for count in [*range(330), 1000, 1001, 100_011]:
        assert ours.ngettext(*ROWS, count) == oracle.ngettext(*ROWS, count)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("logistic regression", "逻辑回归"),
        ("cross-entropy", "交叉熵"),
        ("gradient descent", "梯度下降"),
        ("learning rate", "学习率"),
        ("odds ratio", "优势比"),
        ("cross-validation", "交叉验证"),
        ("intercept", "截距"),
    ],
)
def test_chinese_keeps_to_one_word_for_a_term(english, chinese, chinese_texts):
    using = {key: it for key, it in chinese_texts.items() if re.search(rf"\b{english}", key)}
    assert using
    assert [it for it in using.values() if chinese not in it] == []


@pytest.fixture(scope="module")
def chinese_texts():
    """By the English, without its placeholders, flags and code."""
    return {
        re.sub(r"\{.*?\}|`.*?`|--\S+|\]\(.*?\)", "", as_forms(it.id)[-1]).lower(): as_forms(
            it.string
        )[0]
        for it in read_catalogue("zh")
    }


def test_python_speaks_english_until_told_otherwise():
    with speaking(None):
        with pytest.raises(
            linclass.InputError, match=r"no language called 'xx'.*en, zh"
        ) as refused:
            linclass.use_language("xx")
        linclass.use_language("zh")
        assert "语言" in str(refused.value)
        linclass.use_language("en")
        assert "no language" in str(refused.value)
