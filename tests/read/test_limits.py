import gzip
import tracemalloc
from contextlib import contextmanager

import pytest

from linclass.core.messages import InputError
from linclass.read import ReadOptions, read_table
from linclass.terms import TermOptions, learn_spec
from tests.reading import dataset_of


@contextmanager
def refused(sentence, within_megabytes):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=sentence) as refusal:
            yield refusal
        assert tracemalloc.get_traced_memory()[1] < within_megabytes * 2**20
    finally:
        tracemalloc.stop()


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(257 * 2**20)
    with refused("limit of 256 MB", 1):
        read_table(tmp_path / "large.csv")


def test_gzip_is_refused_before_it_is_unpacked():
    data = gzip.compress(b"1,2\n" * 2**18) * 300
    with refused("unpacked file is over the limit of 256 MB", 10):
        read_table(data)


def test_too_many_cells_are_refused_and_the_limit_can_be_raised():
    text = "1,2,3,4,5\n" * 120
    with refused("limit of 0.0005 million cells", 1) as refusal:
        read_table(text, ReadOptions(limit_factor=1e-5))
    (fix,) = refusal.value.fixes.values()
    assert read_table(text, ReadOptions(**fix)).row_count == 120


def test_separators_inside_quotes_are_not_cells():
    text = "a,b\n" + f'"{"1," * 50}",6\n' * 100
    assert read_table(text, ReadOptions(limit_factor=1e-5 * 8)).row_count == 100


def test_too_many_columns_are_refused():
    with refused("limit of 25,000 columns", 20):
        read_table("1," * 30_000)


def test_too_many_features_are_refused_before_any_is_made():
    wide = dataset_of("\n".join(",".join([str(row)] * 100 + ["ab"[row % 2]]) for row in range(4)))
    with refused("1,705,904,745 features.*limit of 5,000 features. Lower the degree", 1):
        learn_spec(wide, wide.targets().rows, TermOptions(degree=6))
    codes = dataset_of("v,y\n" + "".join(f"c{n},{n % 2}\n" for n in range(5001)), include=("v",))
    with refused('limit of 5,000 features. Column "v" alone has 5,001 levels', 5):
        learn_spec(codes, codes.targets().rows, TermOptions())
