"""A live formula must be true as it is printed, so these tests do its sums from the print."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from linclass import Settings
from linclass.bridge.dragging import drag_point
from linclass.bridge.lessons import formula
from linclass.bridge.plot import frame
from linclass.bridge.session import Session
from linclass.core.jobs import complete
from linclass.examples import TABLES
from linclass.present.formulas import FORMULAS

EXAM = np.genfromtxt(TABLES / "exam.csv", delimiter=",", skip_header=1, dtype=str)
TEXTBOOK = {"C": "inf", "holdout": 0}


def shown(table, iteration=None, **changes):
    session = Session()
    if "\n" in table:
        session.open("text", data=table.encode())
    else:
        session.open("example", table)
    assert not complete(session.configure(Settings().to_json() | changes)).error
    complete(session.advance())
    complete(frame(session, iteration, rough=True))
    return session


def spelled(node):
    """As Python would write it."""
    if not node.parts:
        return str(node.text).translate(str.maketrans("−×", "-*", ",")).replace("%", "/100")
    between = {"mfrac": "/", "msup": "**", "msub": "_"}.get(node.tag, " ")
    inner = between.join(map(spelled, node.parts))
    return inner if inner.startswith("=") else f"({inner})"


def sides(line):
    """The values of those sides of an equation that have only numbers."""
    text = " ".join(spelled(part) for piece in line for part in piece.parts)
    text = re.sub(r"log ([\d.e-]+|\(.*\))", r"log(\1)", text)
    known = {"e": math.e, "log": math.log}
    numeric = (it for it in text.split("=") if re.fullmatch(r"([\d\s.e()*/+-]|log)+", it))
    return [eval(it, known) for it in numeric if "undefined" not in text]


def result(session, name, row=None, line=-1):
    return sides(formula(session, name, row).lines[line])[-1]


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        ("exam", TEXTBOOK),
        ("exam", {"solver": "gd", "learning_rate": 1, "ignore": ["hours of sleep"]}),
        ("exam", {"solver": "adam", "max_iter": 9, "class_weight": {"pass": 3}, "threshold": 0.2}),
        ("exam", {"solver": "sgd", "max_iter": 9, "gradient": "sum", "standardize": False}),
        ("exam", {"model": "hinge"}),
        ("exam", {"model": "perceptron", "max_iter": 9}),
        ("moons", {"degree": 3, "l1_ratio": 0.5}),
        ("blobs", {"model": "ovr", "solver": "momentum", "max_iter": 9}),
        ("blobs", {"model": "least-squares"}),
        ("penguins", {"l1_ratio": 1}),
    ],
)
def test_every_formula_adds_up_or_says_why_it_does_not_apply(table, settings):
    equalities = 0
    for iteration in (0, 2, None):
        session = shown(table, iteration, **settings)
        for name in FORMULAS:
            worked = formula(session, name, 7)
            assert str(worked.caption)
            for left, right in (it for line in worked.lines for it in pairwise(sides(line))):
                assert left == pytest.approx(right, rel=0.01, abs=0.012), (name, iteration)
                equalities += 1
    assert equalities > 15


def test_the_numbers_are_scikit_learns_and_follow_a_held_point():
    X, y = EXAM[:, :2].astype(float), EXAM[:, 2]
    session = shown("exam", **TEXTBOOK)
    for place in (None, (9, 9)):
        if place:
            X[20] = place
            complete(drag_point(session, 20, *place))
        theirs = LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
        z, (p_fail, p_pass) = theirs.decision_function(X)[20], theirs.predict_proba(X)[20]
        ours = [result(session, name, 20) for name in ("score", "probability", "cost")]
        assert ours == pytest.approx([z, p_pass, -math.log(p_fail)], abs=1e-3)
    complete(frame(session))
    assert result(session, "cost", 20) == 2.284


def test_the_update_leads_to_the_next_iterations_weights():
    settings = {"solver": "momentum", "standardize": False, "max_iter": 5}
    now, then = (shown("exam", iteration, **settings) for iteration in (3, 4))
    promised = [result(now, "update", line=line) for line in (0, 1)]
    assert promised == pytest.approx([then.run.intercept[0], then.run.coef[0, 0]], abs=5e-4)


def test_a_tiny_weight_on_a_large_column_keeps_its_digits():
    table = "pay,left\n" + "".join(f"{40000 + 937 * n},{int(n % 7 < n / 6)}\n" for n in range(40))
    filled, z = sides(formula(shown(table), "score", 30).lines[-1])
    assert filled == pytest.approx(z, abs=0.02)


def test_a_row_that_is_not_drawn_gives_way_to_one_that_is():
    assert formula(shown("exam"), "score", 10**6).row == 0
