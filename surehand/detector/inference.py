"""Pictures in, boxes out: the one path that tracking, labelling and evaluation share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Self

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from surehand.detector.boxes import POSSIBLE, Detections, sizes
from surehand.detector.engines import Engine, Logits, OpenVinoEngine, TorchEngine, fused
from surehand.detector.network import Detector, load_detector
from surehand.video.decoding import Image, fit

PADDING = (114, 114, 114)
MAX_OVERLAP = 0.6
MAX_BOXES = 30


@dataclass(frozen=True)
class Predictor:
    engine: Engine
    input_size: int
    strides: tuple[int, ...]
    classes: Sequence[int]

    @classmethod
    def load(cls, weights: Path, *, cache_dir: Path | None = None) -> Self:
        """A predictor of hands, for many frames."""
        detector = load_detector(weights)
        return cls.of(detector, fastest_engine(detector, cache_dir))

    @classmethod
    def of(
        cls, detector: Detector, engine: Engine | None = None, *, every_class: bool = False
    ) -> Self:
        """By default on torch, where a few hundred frames take less time than a conversion."""
        spec = detector.spec
        engine = engine or TorchEngine(fused(detector))
        classes = list(range(len(spec.classes))) if every_class else spec.hand_classes()
        return cls(engine, spec.input_size, tuple(spec.strides), classes)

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
        distances, scores = logits[0], logits[1][self.classes]
        best = scores.max(axis=0)
        chosen = np.flatnonzero(best >= np.log(min_confidence / (1 - min_confidence)))
        if not len(chosen):
            return Detections.of([])
        points, strides = anchors(shape, self.strides)
        reach = _expected(distances[:, chosen].T.reshape(len(chosen), 4, -1)) * strides[chosen]
        corners = np.hstack([points[chosen] - reach[:, :2], points[chosen] + reach[:, 2:]])
        found = Detections.of(
            (corners / (*size, *size)).clip(0, 1),
            1 / (1 + np.exp(-best[chosen])),
            np.take(self.classes, scores[:, chosen].argmax(axis=0)),
        )
        return _without_duplicates(found[sizes(found.xyxy).prod(axis=1) > 0])


def fastest_engine(detector: Detector, cache_dir: Path | None) -> Engine:
    """Over many frames: CUDA if there is a GPU, or else OpenVINO."""
    if torch.cuda.is_available():
        return TorchEngine(fused(detector))
    return OpenVinoEngine(detector, cache_dir)


def scale_to(image: Image, long_side: int) -> Image:
    height, width = image.shape[:2]
    if max(height, width) == long_side:
        return image
    method = cv2.INTER_AREA if max(height, width) > long_side else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, fit(width, height, long_side), interpolation=method))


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


def _without_duplicates(found: Detections) -> Detections:
    corner_and_size = np.hstack([found.xyxy[:, :2], sizes(found.xyxy)])
    kept = cv2.dnn.NMSBoxes(corner_and_size.tolist(), found.confidence.tolist(), 0, MAX_OVERLAP)
    return found[np.asarray(kept, int)[:MAX_BOXES]]
