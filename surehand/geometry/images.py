"""Pictures as arrays."""

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""(height, width, 3), RGB."""


def fit(width: int, height: int, long_side: int) -> tuple[int, int]:
    """The size of the same shape whose longer side is `long_side`."""
    scale = long_side / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))
