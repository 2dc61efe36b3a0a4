"""Short tables in legacy encodings, in which only a few words tell one from another."""

import random

import pytest

import linclass
from linclass.core.messages import InputError
from linclass.read import ReadOptions, read_table
from tests.read.test_cases import CASES
from tests.reading import dataset_of, note_of

WORDS = {
    "de-DE,de,en-US,en": ("cp1252", "Größe Höhe Länge Stärke Übung Käufer Maß Gebühr Fläche Öl"),
    "pt_BR.UTF-8": ("cp1252", "Região Situação Preço Salário Duração Não Média Saúde Ações Mês"),
    "ja": ("cp932", "年齢 性別 身長 体重 結果 合格 はい いいえ 価格 スコア"),
    "zh-Hant-TW": ("cp950", "年齡 性別 身高 體重 結果 合格 價格 地區 分數 購買"),
    "ko-KR": ("cp949", "나이 성별 몸무게 결과 합격 아니오 가격 지역 점수 소득"),
    "en-US,en,ru": ("cp1251", "Возраст Пол Рост Вес Итог Цена да нет Балл Доход"),
    "pl": ("cp1250", "Płeć Wysokość Długość Ilość Dochód Wartość Miesiąc Łódź Średnia Część"),
    "el": ("cp1253", "Ηλικία Φύλο Ύψος Βάρος Τιμή"),
    "tr": ("cp1254", "Yaş Ağırlık Sonuç Bölge Sınıf"),
    "zh-CN": ("gbk", "年龄 性别 身高 体重 结果 合格 价格 地区 分数 购买"),
    "en-US,en": ("gbk", "年龄 性别 身高 体重 结果 合格 价格 地区 分数 购买"),
}


@pytest.mark.parametrize("locale", WORDS)
def test_the_users_languages_choose_the_encoding(locale):
    (encoding, words), generator = WORDS[locale], random.Random(0)
    for at in range(12):
        names = (*generator.sample(words.split(), 1 + at % 3), "x", "y", "z")[:4]
        text = ";".join(names) + "\r\n" + "1,5;20;3;0\r\n2,5;31;4;1\r\n" * 10
        assert read_table(text.encode(encoding), ReadOptions(locale=locale)).names == names
        assert read_table(text.encode(), ReadOptions(locale=locale)).names == names


def test_the_system_names_the_language_unless_the_setting_does(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert read_table(CASES / "western-or-chinese.csv").names[0] == "Größe"
    data = "年齢,結果\n1,はい\n".encode("cp932")
    assert read_table(data, ReadOptions(locale="ja")).names == ("年齢", "結果")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "gbk"])
@pytest.mark.parametrize("times", [1, 30_000])
def test_a_long_text_is_judged_by_words_from_anywhere(encoding, times):
    word = "Größe für Käufer" if encoding == "cp1252" else "价格很高的地区"
    text = "x,word\n" + "1.5,plain\n" * 110_000 + f"2.5,{word}\n" * times
    table = read_table(text.encode(encoding), ReadOptions(locale="en"))
    assert table.cells(1).words == ["plain", word]


def test_a_file_in_two_encodings_is_refused():
    data = ("x,word\n" + "1.5,café\n" * 100_000).encode() + "2.5,café\n".encode("cp1252")
    with pytest.raises(InputError, match='not text in the encoding "utf-8"') as refusal:
        read_table(data, ReadOptions(locale="fr"))
    assert {"encoding": "cp1252"} in refusal.value.fixes.values()


@pytest.mark.parametrize("locale", ["zh", "zh-CN,zh,en-US,en"])
def test_two_chinese_words_among_digits_keep_their_signs(locale):
    found = linclass.stats(CASES / "gbk-classes.csv", locale=locale).to_json()
    assert found["log_likelihood"] == pytest.approx(-10.545788, abs=1e-5)
    assert dataset_of(CASES / "gbk-classes.csv", locale=locale).targets().classes[1] == "阳性"


@pytest.mark.parametrize(
    ("name", "word", "encoding"),
    [("gbk-classes.csv", "阴性", "gb18030"), ("western-or-chinese.csv", "Größe", "cp1252")],
)
def test_in_english_a_doubtful_word_is_shown_in_both_readings(name, word, encoding):
    asked = note_of(read_table(CASES / name, ReadOptions(locale="en")), "encoding")
    assert (asked.asks, word in asked.message, len(asked.offers)) == (True, True, 2)
    (answer,) = (settings for label, settings in asked.fixes.items() if word in label)
    assert answer == {"encoding": encoding}
    assert not read_table(CASES / name, ReadOptions(locale="en", **answer)).notes


@pytest.mark.parametrize("name", ["Temp °C", "Müller", "café", "Price £", "µg"])
def test_in_english_a_lone_accent_is_western(name):
    table = read_table(f"{name},y\n1,a\n2,b\n".encode("cp1252"), ReadOptions(locale="en"))
    assert (table.names[0], note_of(table, "encoding").asks) == (name, False)
