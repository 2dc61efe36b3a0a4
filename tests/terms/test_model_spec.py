import copy
import json

import numpy as np
import pytest

from linclass.core.messages import InputError
from linclass.read import read_table
from linclass.terms import TermOptions, learn_spec
from linclass.terms.notes import imputation_notes
from linclass.terms.saving import spec_from_json, spec_json
from tests.reading import dataset_of, encoded, note_of

PEOPLE = "age,sex,rank,y\n20,f,1,a\n30,m,2,b\n,f,3,a\n70,m,,b\n1000,m,4,a\n"
TRAINING = np.arange(4, dtype=np.intp)


def people(**settings):
    dataset = dataset_of(PEOPLE, categorical=("rank",))
    return dataset, learn_spec(dataset, TRAINING, TermOptions(**settings))


def test_everything_is_learned_from_the_training_rows():
    dataset, spec = people()
    assert spec.names == ("age", "sex=m", "rank=1", "rank=2", "rank=3", "rank=(blank)")
    matrix = spec.encode(spec.values_of(dataset, np.arange(5))).dense()
    filled = np.array([20, 30, 30, 70, 1000])
    np.testing.assert_allclose(matrix[:, 0], (filled - filled[:4].mean()) / filled[:4].std())
    assert matrix[:, 1].tolist() == [0, 1, 0, 1, 1]
    np.testing.assert_array_equal(matrix[:, 2:], [*np.eye(4), [0.25] * 4])
    assert (
        'the median, 30, fills 1 missing value of "age"'
        in imputation_notes(spec, dataset, TRAINING)[0].message
    )


def test_weights_in_own_units_give_the_same_scores():
    (dataset, scaled), (_, plain) = people(), people(standardize=False)
    values = scaled.values_of(dataset, TRAINING)
    coef, intercept = np.arange(12.0).reshape(2, 6) + 1, np.array([1.0, -2.0])
    own_coef, own_intercept = scaled.scaling.to_own_units(coef, intercept)
    np.testing.assert_allclose(
        plain.encode(values).dense() @ own_coef.T + own_intercept,
        scaled.encode(values).dense() @ coef.T + intercept,
    )
    back = scaled.scaling.from_own_units(own_coef, own_intercept)
    np.testing.assert_allclose(np.column_stack(back), np.column_stack([coef, intercept]))


@pytest.mark.parametrize("size", [1e-300, 1e-6, 1e9, 1e300])
def test_scaling_works_at_any_size(size):
    _, matrix = encoded(dataset_of(f"x,y\n{size},a\n{3 * size},b"))
    np.testing.assert_allclose(matrix, [[-1], [1]])


def test_a_column_that_is_constant_in_training_encodes_as_zero():
    dataset = dataset_of("x,y\n0.1,a\n0.1,b\n0.1,a\n5,b")
    spec = learn_spec(dataset, TRAINING[:3], TermOptions())
    assert not spec.encode(spec.values_of(dataset, TRAINING[:3])).dense().any()


def test_polynomial_terms_agree_with_scikit_learn():
    preprocessing = pytest.importorskip("sklearn.preprocessing")
    raw = np.random.default_rng(0).normal(size=(30, 3))
    text = "a,b,c,y\n" + "".join(f"{a},{b},{c},{a > 0}\n" for a, b, c in raw.tolist())
    oracle = preprocessing.PolynomialFeatures(6, include_bias=False)
    spec, matrix = encoded(dataset_of(text), standardize=False, degree=6)
    np.testing.assert_allclose(matrix, oracle.fit_transform(raw))
    names = oracle.get_feature_names_out(["a", "b", "c"])
    assert spec.names == tuple(name.replace(" ", "*") for name in names)
    _, matrix = encoded(dataset_of(text), degree=6)
    np.testing.assert_allclose(matrix, oracle.transform(preprocessing.scale(raw)))


def test_standardised_terms_say_so_and_indicators_are_not_expanded():
    _, spec = people(degree=2)
    assert (spec.names[0], spec.names[6:]) == ("z(age)", ("z(age)^2",))
    assert (spec.scaling.to_own_units(np.ones((1, 7)), np.ones(1))[0] == 1).all()


def test_an_overflowing_term_is_named():
    with pytest.raises(InputError, match=r'"x\^4" are too large'):
        encoded(dataset_of("x,y\n1e100,a\n1,b"), standardize=False, degree=6)


def test_new_rows_are_matched_by_name_and_flagged_by_row():
    _, spec = people()
    text = "id,Rank,sex,age\n1,2.0,M,25\n2, 2,f,\n3,9,f,old\n4,NA,m,900\n"
    values, flags = spec.read(read_table(text))
    np.testing.assert_array_equal(
        values, [[25, 1, 1], [np.nan, 0, 1], [np.nan, 0, -1], [900, 1, 3]]
    )
    assert {flag.kind: flag.rows.tolist() for flag in flags.found} == {
        "filled": [1],
        "stray-word": [2],
        "unseen-level": [2],
        "out-of-range": [3],
    }
    assert list(flags.by_row) == [1, 2, 3]
    assert '"old"' in str(flags.by_row[2][0])
    assert note_of(flags, "unseen-level").rows == (4,)


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match='lack the column "sex"'):
        people()[1].read(read_table("age,rank\n1,2"))
    with pytest.raises(InputError, match="no header"):
        people()[1].read(read_table("20,f,1\n30,f,1"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,7,1,2,3", [1, 2, 3]),
        ("7,1,2,3", [1, 2, 3]),
        ("1,2,3", [1, 2, 3]),
        ("1,,3", [1, np.nan, 3]),
        (",7,1,2,3", [1, 2, 3]),
        ("col5,col4,col3\n3,2,1", [1, 2, 3]),
    ],
)
def test_without_headers_columns_are_matched_by_position(text, expected):
    spec, _ = encoded(dataset_of("a,7,1,2,3\nb,7,4,5,6\na,7,2,3,4\nb,7,5,6,7"))
    np.testing.assert_array_equal(spec.read(read_table(text))[0], [expected])
    with pytest.raises(InputError, match="2 columns, but the model needs 3"):
        spec.read(read_table("1,2"))


def test_ambiguous_new_cells_follow_the_training_table():
    text = "x;day;y\n0,5;1/31/1970;a\n1,5;2/1/1970;b"
    spec, _ = encoded(dataset_of(text, include=("day",)))
    spec = spec_from_json(spec_json(spec))
    assert spec.read(read_table("x\tday\n1,250\t2/3/1970"))[0].tolist() == [[1.25, 33]]
    assert spec.read(read_table("x\tday\n1.25\t13/1/1970"))[0].tolist() == [[1.25, 12]]


def test_new_numbers_in_another_unit_are_not_taken_as_they_are():
    spec, _ = encoded(dataset_of("x,y\n5 kg,a\n7 kg,b"))
    spec = spec_from_json(spec_json(spec))
    assert spec.read(read_table("x\n6 kg\n6"))[0].tolist() == [[6], [6]]
    assert note_of(spec.read(read_table("x\n6 g"))[1], "stray-word").rows == (2,)


def test_a_saved_spec_encodes_the_same():
    dataset, spec = people(degree=3)
    loaded = spec_from_json(json.loads(json.dumps(spec_json(spec), allow_nan=False)))
    np.testing.assert_array_equal(
        loaded.encode(loaded.read(dataset.table)[0]).dense(),
        spec.encode(spec.values_of(dataset, np.arange(5))).dense(),
    )


def places(saved, path=()):
    for key in saved if isinstance(saved, dict) else range(len(saved)):
        yield (*path, key)
        if isinstance(saved[key], dict | list):
            yield from places(saved[key], (*path, key))


@pytest.mark.parametrize("junk", [[[]], {"a": 1}, float("nan"), -(10**400)])
def test_damage_anywhere_in_a_saved_spec_is_refused(junk):
    saved = spec_json(people()[1])
    for *parents, key in places(saved):
        holder = damaged = copy.deepcopy(saved)
        for parent in parents:
            holder = holder[parent]
        holder[key] = junk
        with pytest.raises(InputError, match="damaged"):
            spec_from_json(damaged)
