"""Random tables in random dialects, written by the csv module, and random damage to them."""

import contextlib
import csv
import gzip
import io
import json
import random

import pytest

from linclass.core.messages import InputError
from linclass.read import read_table
from linclass.terms.saving import spec_from_json, spec_json
from tests.read.test_writing import FORMS
from tests.reading import contents, dataset_of, encoded, warnings_of

WORDS = ["red", "dark blue", "a,b", "c;d", 'say "hi"', "x|y", "größer", "是", "two\tparts", "it's"]
NAMES = ["age", "net sales", "dose, mg", "größe", "密度", "a;b", 'the "x"', "p|q"]


def random_columns(rng):
    height = rng.randint(6, 60)
    columns = {}
    for name in rng.sample(NAMES, rng.randint(1, 5)):
        kind = rng.choice(["whole", "decimal", "decimal", "word"])
        if kind == "word":
            values = rng.choices(rng.sample(WORDS, 2), k=height)
        else:
            size, digits = 10 ** rng.randint(0, 7), 0 if kind == "whole" else rng.randint(1, 9)
            values = [round(rng.uniform(-size, size), digits) for _ in range(height)]
        if rng.random() < 0.3:
            values[rng.randrange(height)] = None
        columns[name] = values
    return columns | {
        "label": ["no", "yes", *rng.choices(["no", "yes"], k=height - 4), "no", "yes"]
    }


def written(columns, rng):
    separator, decimal = rng.choice(",;\t| "), rng.choice("..,")
    thousands = rng.choice(["", "", "," if decimal == "." else ".", "\xa0"])
    if separator == "," and thousands == ".":
        thousands = ""  # Between commas, 1.500 is always one and a half.
    blank = rng.choice(["NA", "?", "#N/A"] + [""] * 3 * (separator != " "))
    marks = str.maketrans({".": decimal, ",": thousands, "-": rng.choice("--−")})

    def cell(value):
        if isinstance(value, float):
            return f"{value:,}".removesuffix(".0").translate(marks)
        return blank if value is None else value

    has_header = rng.random() < 0.7 or all(isinstance(it[1], str) for it in columns.values())
    rows = [[cell(value) for value in row] for row in zip(*columns.values(), strict=True)]
    if rng.random() < 0.3:
        rows.insert(rng.randrange(len(rows)), [])
    if has_header:
        rows = [["Our results"], []] * (rng.random() < 0.3) + [list(columns), *rows]
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    if separator == " " and any("\t" in cell for row in rows for cell in row):
        quoting = csv.QUOTE_ALL
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    source = text.getvalue()
    if encoding := rng.choice([None, "utf-8", "utf-8-sig", "utf-16"]):
        source = rng.choice([bytes, gzip.compress])(source.encode(encoding))
    return source, has_header, decimal


def check_round_trip(seed):
    rng = random.Random(seed)
    columns = random_columns(rng)
    source, has_header, decimal = written(columns, rng)
    dataset = dataset_of(source)
    answers = {"decimal": decimal} if "ambiguous-number" in warnings_of(dataset) else {}
    answers["literal"] = [it.column for it in dataset.questions if it.kind == "missing-code"]
    dataset = dataset_of(source, **answers)
    names = list(columns) if has_header else [f"col{n + 1}" for n in range(len(columns))]
    expected = [
        [it.replace("\t", " ") if isinstance(it, str) else it for it in values]
        for values in columns.values()
    ]
    assert contents(dataset) == dict(zip(names, expected, strict=True)), (seed, source)


def test_random_tables_in_random_dialects_read_back_equal():
    for seed in range(300):
        check_round_trip(seed)


def damaged(rng):
    if rng.random() < 0.1:
        opening = rng.choice([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"])
        return opening + rng.randbytes(rng.randrange(200))
    text = rng.choice(list(FORMS.values()))
    pieces = [
        *"\n\r\t ,;|\"'[]().-+e%$#:0\\\0\x1f\xa0\ud800²٣",
        "1e308",
        "NA",
        "1,500",
        "1/2/24",
        "",
    ]
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 3, 40]) :]
    return text if rng.random() < 0.8 else text.encode(errors="replace")


def check_only_input_errors(seed):
    """Returns whether the source could still be trained on."""
    source = damaged(random.Random(seed))
    with contextlib.suppress(InputError):
        dataset = dataset_of(source)
        json.dumps(dataset.to_json(), allow_nan=False)
        assert len(list(dataset.table)) == dataset.table.row_count
        encoder, matrix = encoded(dataset)
        loaded = spec_from_json(spec_json(encoder))
        again = loaded.encode(loaded.read(read_table(source))[0]).dense()
        assert (again[dataset.targets().rows] == matrix).all(), (seed, source)
        return True
    return False


@pytest.mark.filterwarnings("error")
def test_arbitrary_input_raises_only_input_errors():
    assert 50 < sum(map(check_only_input_errors, range(1500))) < 1400
