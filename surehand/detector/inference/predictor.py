"""Pictures in, boxes out: what tracking, labelling and evaluation share, on any engine."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.detector.inference.engine import Engine, Logits
from surehand.detector.weights import DetectorSpec
from surehand.geometry.boxes import POSSIBLE, Boxes, Detections, areas, sizes
from surehand.geometry.images import Image
from surehand.geometry.warping import PADDING, scale_to

if TYPE_CHECKING:
    from surehand.detector.network import LoadedDetector

MAX_OVERLAP = 0.6
MAX_BOXES = 30


@dataclass(frozen=True)
class Predictor:
    engine: Engine
    input_size: int
    strides: tuple[int, ...]
    classes: Sequence[int]

    @classmethod
    def on(cls, engine: Engine, spec: DetectorSpec, *, every_class: bool = False) -> Self:
        classes = list(range(len(spec.classes))) if every_class else spec.hand_classes()
        return cls(engine, spec.input_size, tuple(spec.strides), classes)

    @classmethod
    def of(cls, detector: "LoadedDetector", *, every_class: bool = False) -> Self:
        """On torch, for a detector that is in memory, such as one just trained."""
        # Tracking with a converted detector must not wait for torch to be imported.
        from surehand.detector.inference.torch_engine import TorchEngine, fused

        return cls.on(TorchEngine(fused(detector)), detector.spec, every_class=every_class)

    def detect(
        self, images: Iterable[Image], *, min_confidence: float = POSSIBLE
    ) -> Iterator[Detections]:
        """Each picture's boxes, most confident first. Reads a few pictures ahead."""
        scaled = (scale_to(image, self.input_size) for image in images)
        for (height, width, _), alike in groupby(scaled, key=lambda image: image.shape):
            shape = canvas_shape(height, width, self.strides)
            for logits in self.engine.run((_pad(image, shape) for image in alike), shape):
                yield self._decode(logits, shape, (width, height), min_confidence)

    def _decode(
        self, logits: Logits, shape: tuple[int, int], size: tuple[int, int], min_confidence: float
    ) -> Detections:
        distances, scores = logits.distances, logits.scores[self.classes]
        best = scores.max(axis=0)
        chosen = np.flatnonzero(best >= np.log(min_confidence / (1 - min_confidence)))
        if not len(chosen):
            return Detections.of([])
        at = chosen if logits.anchors is None else logits.anchors[chosen]
        points, strides = (column[at] for column in anchors(shape, self.strides))
        reach = _expected(distances[:, chosen].T.reshape(len(chosen), 4, -1)) * strides
        corners = np.hstack([points - reach[:, :2], points + reach[:, 2:]])
        xyxy = np.minimum(np.maximum(corners / np.array(size * 2, np.float32), 0), 1)
        confidence = 1 / (1 + np.exp(-best[chosen]))
        kept = _distinct(xyxy, confidence)
        classes = np.take(self.classes, scores[:, chosen[kept]].argmax(axis=0))
        return Detections(xyxy[kept], confidence[kept], classes)


def canvas_shape(height: int, width: int, strides: Sequence[int]) -> tuple[int, int]:
    """The smallest shape that holds a picture and that the network can halve all the way down."""
    return height + -height % max(strides), width + -width % max(strides)


@cache
def anchors(
    shape: tuple[int, int], strides: tuple[int, ...]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The x and y in pixels, (n, 2), and the stride, (n, 1), of each of the head's outputs."""
    rows = [
        (x + stride / 2, y + stride / 2, stride)
        for stride in strides
        for y in range(0, shape[0], stride)
        for x in range(0, shape[1], stride)
    ]
    table = np.array(rows, np.float32)
    return table[:, :2], table[:, 2:]


def _pad(image: Image, shape: tuple[int, int]) -> Image:
    below, right = shape[0] - image.shape[0], shape[1] - image.shape[1]
    padded = cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_CONSTANT, value=PADDING)
    return np.asarray(padded)


def _expected(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """YOLOv8 gives a distance as a distribution over bins; a head with one bin gives it as is."""
    if logits.shape[-1] == 1:
        return logits[..., 0]
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    bins = np.arange(logits.shape[-1], dtype=np.float32)
    return np.asarray(weights @ bins / weights.sum(axis=-1))


def _distinct(xyxy: Boxes, confidence: NDArray[np.float32]) -> NDArray[np.intp]:
    """The boxes that have an area and repeat no more confident one, the most confident first."""
    corner_and_size = np.hstack([xyxy[:, :2], sizes(xyxy)]).tolist()
    scores = (confidence * (areas(xyxy) > 0)).tolist()
    kept = cv2.dnn.NMSBoxes(corner_and_size, scores, 0, MAX_OVERLAP)
    return np.asarray(kept, np.intp)[:MAX_BOXES]
