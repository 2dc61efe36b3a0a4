"""The .mat, .npy and .npz files that courses hand out."""

import numpy as np
import pytest
import scipy.sparse

from linclass import InputError
from tests.read.formats.files import cells, mat, npz, saved, table_of
from tests.reading import dataset_of, note_of

X = np.array([[1.5, 2], [0, 4], [5, 0], [7, 8], [9, 1]])
Y = np.array([1, 0, 1, 1, 0])
TABLE = {"X1": ["1.5", "0", "5", "7", "9"], "X2": [*"24081"], "y": [*"10110"]}
each_writer = pytest.mark.parametrize("write", [mat, lambda **it: mat(False, **it), npz])


@each_writer
@pytest.mark.parametrize(
    "arrays",
    [
        {"y": Y[:, None], "X": X},
        {"X": np.asfortranarray(X), "y": Y.astype(bool), "rate": 0.1, "order": Y + 3},
        {"X": X.T, "Y": Y[None]},
        {"X": X.reshape(5, 1, 2), "y": np.eye(2)[Y]},
        {"x_test": X + 1, "y_test": 1 - Y, "x_train": X, "y_train": Y},
        {"Xval": np.eye(9), "yval": np.ones(9), "X": X, "y": Y},
        {"Xtest": X, "ytest": Y},
    ],
    ids=["column", "extras", "transposed", "pictures", "split", "validation", "test"],
)
def test_x_and_y_become_columns(write, arrays):
    assert cells(write(**arrays)) == TABLE
    table = table_of(write(**arrays))
    assert (table.declared.label, [it for it in table.notes if it.asks]) == (2, [])


@each_writer
def test_another_matrix_can_be_chosen_with_its_own_labels(write):
    data = write(X=X + 1, y=1 - Y, Xval=X, yval=Y)
    assert '"Xval"' in str(note_of(table_of(data), "arrays").text)
    assert cells(data, sheet="Xval") == TABLE
    with pytest.raises(InputError, match='no array "Z"'):
        table_of(data, sheet="Z")


@each_writer
def test_two_matrices_are_a_question(write):
    data = write(first=X, second=X[:3] + 1)
    asked = note_of(table_of(data), "matrix")
    assert asked.asks
    answered = [table_of(data, **it.settings) for it in asked.offers]
    assert [it.row_count for it in answered] == [5, 3]
    assert not any(note.asks for it in answered for note in it.notes)


@each_writer
def test_vectors_are_columns_under_their_names(write):
    assert list(cells(write(age=X[:, 0], dose=X[:, 1], ill=Y))) == ["age", "dose", "ill"]


@each_writer
def test_labels_that_do_not_fit_are_refused(write):
    with pytest.raises(InputError, match=r"5 rows, but .* 4 labels"):
        table_of(write(X=X, y=Y[:4]))
    with pytest.raises(InputError, match="one label for each row"):
        table_of(write(X=X, y=X))


def test_a_plain_matrix_has_no_header():
    whole = np.column_stack([X, Y])
    for data in saved(np.save, whole), saved(np.savez, whole), mat(data=whole):
        assert list(cells(data).values()) == list(TABLE.values())
        assert not table_of(data).form.header


def test_the_label_is_declared_wherever_it_stands():
    assert dataset_of(npz(y=Y, X=X)).label.name == "y"
    assert cells(saved(np.savez, X, Y)) == TABLE


def test_a_structured_array_is_a_table():
    rows = np.array([(1.5, "é", "2020-01-02")], dtype=[("x", ">f8"), ("s", "U2"), ("d", "M8[D]")])
    assert cells(saved(np.save, rows)) == {"x": ["1.5"], "s": ["é"], "d": ["2020-01-02"]}


@pytest.mark.parametrize("kind", [object, str])
def test_matlab_s_texts_and_sparse_matrices(kind):
    names = np.array(["yes", "否", "yes", "yes", "否"], dtype=kind)
    found = cells(mat(meas=scipy.sparse.csc_array(X), species=names))
    assert found == {"meas1": TABLE["X1"], "meas2": TABLE["X2"], "species": names.tolist()}
    assert cells(mat(X=scipy.sparse.csc_array(X > 1)))["X1"] == [*"10111"]


def test_a_struct_is_refused_with_the_way_out():
    with pytest.raises(InputError, match=r'"study" cannot be read.*writetable'):
        table_of(mat(study={"X": X}))


def test_a_pickle_is_never_loaded(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    objects = np.array([Trap()] * 5)
    for data in saved(np.save, objects), npz(X=X, y=objects):
        with pytest.raises(InputError, match="Python objects are never loaded"):
            table_of(data)
    assert cells(npz(X=X, y=Y, notes=objects)) == TABLE
    assert not (tmp_path / "ran").exists()
