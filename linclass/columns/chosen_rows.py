"""Some rows of a dataset, such as those to train on."""

from typing import NamedTuple

from linclass.arrays import Indices
from linclass.columns.dataset import Dataset


class ChosenRows(NamedTuple):
    dataset: Dataset
    rows: Indices
