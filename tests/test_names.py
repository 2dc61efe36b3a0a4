from hypothesis import given
from hypothesis import strategies as st

from linclass.core.names import told_apart

QUESTIONS = [
    f"How satisfied are you with the {what} of our service" for what in ("price", "speed", "staff")
]


def test_a_long_name_keeps_the_word_that_tells_it_apart():
    assert told_apart([*QUESTIONS, "age"], 22) == [
        "How…the price of our…",
        "How…the speed of our…",
        "How…the staff of our…",
        "age",
    ]
    assert told_apart(QUESTIONS, 7) == ["…price…", "…speed…", "…staff…"]


def test_both_the_column_and_the_level_of_a_term_are_kept():
    terms = [f"{question}={level}" for question in QUESTIONS for level in ("Very happy", "Not")]
    for term, short in zip(terms, told_apart(terms, 24), strict=True):
        assert term.split()[6] in short
        assert term.split("=")[1].split()[0] in short


def test_names_without_spaces_are_told_apart_and_numbers_stay_whole():
    for spelling in ("您对我们公司提供的{}服务是否感到满意", "meanOfTheSensor{}OverLastWeek"):
        names = [spelling.format(it) for it in ("1024", "1025")]
        first, second = told_apart(names, 12)
        assert "1024" in first
        assert "1025" in second


def test_a_chinese_letter_takes_the_room_of_two():
    names = [f"您对我们公司提供的{it}是否感到满意" for it in ("价格", "速度")]
    assert told_apart(names, 34) == names
    first, second = told_apart(names, 22)
    assert "价格" in first
    assert "速度" in second
    assert len(first.replace("…", "").encode("gbk")) + first.count("…") <= 22


@given(st.lists(st.text(max_size=80), max_size=6), st.integers(2, 40))
def test_every_name_fits_its_room(names, room):
    assert all(len(short) <= room for short in told_apart(names, room))
