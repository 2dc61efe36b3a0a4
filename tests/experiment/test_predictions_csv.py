"""The CSV of predictions, over many blocks of rows."""

import csv
import io

import numpy as np

import linclass
from linclass.core.messages import sentences

TRAINING = "x,site,y\n" + "".join(
    f"{at % 9 + at % 2},{['east', 'west', 'north'][at % 3]},{['=a', 'b; c'][at % 2]}\n"
    for at in range(60)
)


def test_each_row_has_its_own_cells_answers_and_flags():
    model = linclass.train(TRAINING, label="y").model
    xs, sites = ["1", "", "900", "-2.5", "NA", "3", "old"], ["east", "west", "", "é" * 70, "@x"]
    given = [[xs[at % 7], sites[at % 5], str(at)] for at in range(12_000)]
    found = model.predictions("x,site,n\n" + "\n".join(map(",".join, given)))
    written = []
    fractions = [step.fraction for step in found.writing_csv(written.append)]
    assert len(fractions) > 1
    assert fractions == sorted(set(fractions))

    header, *rows = csv.reader(io.StringIO(b"".join(written).decode()))
    assert header == found.names
    assert [row[:3] for row in rows] == [[x, site.replace("@", "'@"), n] for x, site, n in given]
    assert [row[3] for row in rows] == [name.replace("=", "'=") for name in found.predicted]
    numbers = np.array([row[4:6] for row in rows], float)
    np.testing.assert_allclose(numbers, found.probabilities, rtol=1e-12, atol=0)
    flags = found.flags.by_row
    assert 0 < len(flags) < len(rows)
    assert [row[6] for row in rows] == [str(sentences(*flags.get(at, ()))) for at in range(12_000)]
