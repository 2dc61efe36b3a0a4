"""After a wild weight is typed, Train still ends at the optimum."""

import pytest

from tests.bridge.calls import call, fit


@pytest.mark.parametrize("solver", ["auto", "lbfgs"])
@pytest.mark.parametrize("value", [20, -1e6])
def test_typing_over_adelies_bill_length(solver, value):
    call("open", kind="example", example="penguin-bills")
    fit(solver=solver)
    optimum = call("frame", rough=True)["value"]
    typed = [{"output": 0, "term": 1, "value": value}]
    call("advance", detours=[{"iteration": optimum["last"], "typed": typed}])
    losses = call("frame", rough=True)["value"]["curve"]["training"]
    assert max(losses) > 1
    assert losses[-1] == pytest.approx(0.124, abs=5e-4)
