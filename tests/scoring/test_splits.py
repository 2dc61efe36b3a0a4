import numpy as np
import pytest

from linclass.core.messages import InputError
from tests.scoring.rows import folds, holdout_split

Y = np.random.default_rng(0).permutation(np.repeat([0, 1, 2, 3], [50, 23, 2, 1]))


def test_holdout_takes_its_share_of_each_class():
    train, test = holdout_split(Y, 0.2, 0)
    assert np.bincount(Y[test], minlength=4).tolist() == [10, 5, 0, 0]
    assert sorted([*train, *test]) == list(range(len(Y)))
    assert len(holdout_split(Y, 0, 0)[1]) == 0


def test_every_class_keeps_a_training_row():
    assert np.bincount(Y[holdout_split(Y, 0.999, 0)[0]]).tolist() == [1, 1, 1, 1]
    assert all(set(Y[train]) == {0, 1, 2, 3} for train, _ in folds(Y, 2, 0))


def test_every_row_of_a_class_is_as_likely_to_be_held_out():
    y = np.arange(20) % 2
    times = np.bincount(np.concatenate([holdout_split(y, 0.2, seed)[1] for seed in range(1000)]))
    assert np.abs(times - 200).max() < 50


def test_class_names_do_not_matter():
    renamed = np.array([3, 0, 2, 1])[Y]
    assert holdout_split(renamed, 0.3, 4)[1].tolist() == holdout_split(Y, 0.3, 4)[1].tolist()
    for (_, ours), (_, theirs) in zip(folds(Y, 5, 4), folds(renamed, 5, 4), strict=True):
        assert ours.tolist() == theirs.tolist()


def test_appending_a_row_moves_at_most_one_other():
    for rows in range(1, len(Y)):
        before, after = (set(holdout_split(Y[:n], 0.2, 1)[1]) for n in (rows, rows + 1))
        assert len((before ^ after) - {rows}) <= 1


def test_folds_are_level_and_test_each_row_once():
    tests = [test for _, test in folds(Y, 5, 0)]
    assert sorted(np.concatenate(tests)) == np.flatnonzero(Y != 3).tolist()
    assert {len(test) for test in tests} == {15}
    assert np.ptp([np.bincount(Y[test], minlength=4) for test in tests], axis=0).max() == 1


def test_no_fold_is_empty():
    assert [len(test) for _, test in folds(np.array([0, 0, 1, 1, 2]), 10, 0)] == [1, 1, 1, 1]
    assert folds(np.array([0, 1]), 5, 0) == []


def test_impossible_requests_are_refused():
    with pytest.raises(InputError, match="below 1"):
        holdout_split(Y, 1, 0)
    with pytest.raises(InputError, match="at least 2 folds"):
        folds(Y, 1, 0)
