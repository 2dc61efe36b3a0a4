"""The weights in the fixture were recorded with release 0.1.0, under the settings beside them."""

import json
from pathlib import Path

import numpy as np
import pytest

import linclass
from linclass.experiment.settings import Settings
from linclass.migrations.lessons import migrated

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDED = json.loads((FIXTURES / "version-1" / "weights.json").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("ignore::UserWarning")  # The faults of version 1 come back too.
@pytest.mark.parametrize("name", RECORDED)
def test_a_lesson_of_version_1_gives_the_weights_that_it_gave(name):
    then = RECORDED[name]
    source = then.get("table") or FIXTURES / "cases" / name
    source, settings = migrated(source, Settings(**then.get("settings", {})), 1)
    # As a lesson would be stored again.
    model = linclass.train(source, **json.loads(json.dumps(settings.changes()))).model
    assert [model.label, list(model.classes)] == [then["label"], then["classes"]]
    assert list(model.terms) == then["terms"]
    weights = [*model.intercept, *model.coef.ravel()]
    np.testing.assert_allclose(weights, then["weights"], rtol=1e-4, atol=1e-5)


def test_a_table_that_cannot_be_read_keeps_its_settings():
    assert migrated("", Settings(label="y"), 1)[1].label == "y"
