"""Running a network on torch over a stream of pictures of one size, keeping their order."""

import copy
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import islice

import numpy as np
import torch
from torch import nn

from surehand.detector.hardware import device, fast_precision, lane_count, lanes
from surehand.detector.inference.engine import Logits
from surehand.detector.network import LoadedDetector, RawHead
from surehand.geometry.images import Image


def to_input(canvases: list[Image]) -> torch.Tensor:
    """A batch as networks take it. Its memory stays channels-last, which is their fast layout."""
    return torch.from_numpy(np.stack(canvases)).to(device()).permute(0, 3, 1, 2) / 255


def fused(detector: LoadedDetector) -> nn.Module:
    """A copy with BatchNorm folded into the convolutions: faster, and no longer trainable."""
    network: nn.Module = copy.deepcopy(detector.network).cpu().eval().fuse(verbose=False)
    return network


class TorchEngine:
    """Batches on the GPU if there is one. On a CPU it is the slower engine, but starts at once."""

    def __init__(self, network: nn.Module) -> None:
        self._network = RawHead(network).to(device())
        self._batch_size = 32 if device().type == "cuda" else 4

    def run(self, canvases: Iterable[Image], shape: tuple[int, int]) -> Iterator[Logits]:
        canvases = iter(canvases)
        running: deque[Future[list[Logits]]] = deque()
        with lanes() as pool:
            while batch := list(islice(canvases, self._batch_size)):
                running.append(pool.submit(self._infer, batch))
                if len(running) > lane_count():
                    yield from running.popleft().result()
            for future in running:
                yield from future.result()

    def _infer(self, batch: list[Image]) -> list[Logits]:
        with torch.no_grad(), fast_precision():
            boxes, scores = self._network(to_input(batch))
        return list(map(Logits, boxes.float().cpu().numpy(), scores.float().cpu().numpy()))
