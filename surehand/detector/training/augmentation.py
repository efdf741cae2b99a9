"""Varying a labelled frame, so that a few hundred of them teach hands and not one scene."""

import cv2
import numpy as np

from surehand.detector.inference.predictor import PADDING
from surehand.detector.training.labels import Label
from surehand.geometry.boxes import Boxes, Detections, sizes
from surehand.geometry.images import Image

MAX_ZOOM = 1.35
MAX_SHIFT = 0.12
MIN_VISIBLE = 0.3


def augment(
    image: Image, label: Label, shape: tuple[int, int], rng: np.random.Generator
) -> tuple[Image, Label]:
    """Mirror, zoom, shift and relight onto a canvas of `shape`; boxes become shares of that."""
    size, canvas = np.array(image.shape[1::-1]), np.array(shape[::-1])
    scale = MAX_ZOOM ** rng.uniform(-1, 1) * np.array([rng.choice([-1, 1]), 1])
    offset = size * (0.5 + rng.uniform(-MAX_SHIFT, MAX_SHIFT, 2) - scale / 2)
    # OpenCV measures from the centre of the first pixel, and boxes from its corner.
    matrix = np.column_stack([np.diag(scale), offset + (scale - 1) / 2])
    warped = cv2.warpAffine(relit(image, rng), matrix, shape[::-1], borderValue=PADDING)

    def moved(boxes: Boxes) -> Boxes:
        corners = (boxes.reshape(-1, 2, 2) * size * scale + offset) / canvas
        return np.asarray(np.sort(corners, axis=1).reshape(-1, 4), np.float32)

    whole = moved(label.hands.xyxy)
    hands = Detections(whole.clip(0, 1), label.hands.confidence, label.hands.class_id)
    visible = sizes(hands.xyxy).prod(axis=1) > MIN_VISIBLE * sizes(whole).prod(axis=1)
    unknown = np.vstack([moved(label.unknown), whole[~visible]])
    return np.asarray(warped), Label(hands[visible], unknown)


def relit(image: Image, rng: np.random.Generator) -> Image:
    gains = rng.uniform(0.7, 1.3) * rng.uniform(0.9, 1.1, 3)
    curve = np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.75, 1.3) * gains
    return np.asarray(cv2.LUT(image, (255 * curve.clip(0, 1)).astype(np.uint8)[None]))
