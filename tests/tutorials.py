"""The weights that Luan Peng's tutorial prints: rows intercept, x1, x2; a column per output."""

import numpy as np

PRINTED = {
    "softmax-batch": [
        [-0.76478209, 12.94845658, -9.18367448],
        [-10.22934766, -1.38818119, 14.61752885],
        [5.38500348, 5.07899946, -7.46400295],
    ],
    "softmax-stochastic": [
        [-0.86015701, 4.56667081, -4.7265138],
        [-0.4547426, 3.74717339, 10.49808187],
        [3.26510843, 1.9243891, -3.50245892],
    ],
    "sigmoid-batch": [
        [-25.38603398, 25.43723638],
        [-3.98349475, 3.99351765],
        [3.60847635, -3.61579463],
    ],
    "sigmoid-stochastic": [
        [-23.98429667, 27.70302552],
        [-3.8623706, 4.56685091],
        [3.36581925, -3.90760748],
    ],
    "boundary-line": [[-23.98429667], [-3.8623706], [3.36581925]],
}


def assert_as_printed(example, weights):
    weights, printed = np.array(weights), np.array(PRINTED[example])
    if example == "softmax-stochastic":
        # A constant added to a row of softmax weights changes no probability.
        weights, printed = (it - it.mean(axis=1, keepdims=True) for it in (weights, printed))
    # The batch sigmoid run is chaotic, so only its rough position can be repeated.
    tolerance = {"rtol": 0.03} if example == "sigmoid-batch" else {"rtol": 0, "atol": 2e-8}
    np.testing.assert_allclose(weights, printed, **tolerance)
