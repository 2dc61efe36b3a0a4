"""Names for the array types used throughout."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# NumPy's default integer has 32 bits in the browser, so indices are always spelled intp.
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
