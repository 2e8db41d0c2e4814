"""The distinct numbers of an array."""

import numpy as np
from numpy.typing import NDArray


def distinct(numbers: NDArray[np.intp]) -> NDArray[np.intp]:
    """In rising order. Unless it is asked for counts, `np.unique` imports `numpy.ma`, which is slow."""
    values, _ = np.unique(numbers, return_counts=True)
    return values
