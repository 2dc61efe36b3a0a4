"""A table whose names have broken other tools' figures, reports, scripts and terminals."""

import csv
import io

import numpy as np

COLUMNS = ["$10%-$20% <b>&", "_[red]x[/]\x1b[31m\u202e'''\"\"\"\\", "long " * 80 + "end"]
CLASSES = ["_hidden", "$\\frac{$", "</title><script>alert(1)</script>", "bell\x07\x9b2J"]
LABEL = "=1+1 {label}"


def table_text(columns=COLUMNS, classes=CLASSES, label=LABEL, rows=80):
    random = np.random.default_rng(0)
    y = np.arange(rows) % len(classes)
    X = random.normal(size=(len(classes), len(columns)))[y] + random.normal(
        size=(rows, len(columns))
    )
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*columns, label])
    writer.writerows([*row, classes[k]] for row, k in zip(X.round(3).tolist(), y, strict=True))
    return text.getvalue()


def picture_table():
    """Noisy 6 x 6 pictures of a bar on the left or on the right, a few of them mislabelled."""
    random = np.random.default_rng(0)
    lines = [",".join([*(f"p{at}" for at in range(36)), "side"])]
    for row in range(100):
        image = 0.2 * random.random((6, 6))
        image[:, 4 if row % 2 else 1] += 0.8
        side = ["left", "right"][(row + (row % 7 == 0)) % 2]
        lines.append(",".join([*(f"{it:.2f}" for it in image.ravel()), side]))
    return "\n".join(lines)
