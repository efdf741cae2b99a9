"""What runs a network: pictures of one shape in, logits out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from surehand.geometry.images import Image


class Logits(NamedTuple):
    """One picture's share of what a head gives."""

    distances: NDArray[np.float32]
    scores: NDArray[np.float32]
    anchors: NDArray[np.int64] | None = None
    """Which anchors the columns are for, if not for all."""


class Engine(Protocol):
    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]: ...
