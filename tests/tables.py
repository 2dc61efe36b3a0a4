import numpy as np


def as_table(X, y):
    """CSV text with columns x1, x2, ... and y. NaN is a blank."""
    X = np.asarray(X, dtype=float)
    header = ",".join(f"x{at + 1}" for at in range(X.shape[1])) + ",y\n"
    cells = [["" if np.isnan(value) else repr(value) for value in row] for row in X.tolist()]
    return header + "".join(
        f"{','.join(row)},{label}\n" for row, label in zip(cells, y, strict=True)
    )
