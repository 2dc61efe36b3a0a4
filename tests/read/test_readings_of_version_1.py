"""A lesson of version 1 keeps its reading. The weights were recorded with release 0.1.0."""

import json

import numpy as np
import pytest

import linclass
from linclass.experiment.settings import Settings
from linclass.migrations.lessons import migrated
from tests.read.test_cases import CASES

RECORDED = json.loads((CASES.parent / "version-1" / "readings.json").read_text("utf-8"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("recorded", RECORDED, ids=lambda it: it["name"])
def test_a_table_that_is_now_read_otherwise_keeps_its_weights(recorded, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    source = recorded.get("text") or (CASES / recorded["name"]).read_bytes()
    source, settings = migrated(source, Settings(holdout=0, tol=1e-9), 1)
    model = linclass.train(source, **settings.changes()).model
    assert (list(model.classes), list(model.terms)) == (recorded["classes"], recorded["terms"])
    assert model.coef == pytest.approx(np.array(recorded["coef"]), abs=1e-5)
