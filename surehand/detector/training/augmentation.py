"""Varying a labelled frame, so that a few hundred of them teach hands and not one scene."""

from dataclasses import replace

import cv2
import numpy as np

from surehand.detector.training.labels import Label
from surehand.geometry.images import Image
from surehand.geometry.warping import Warp, is_visible

MAX_ZOOM = 1.35
MAX_SHIFT = 0.12


def augment(
    image: Image, label: Label, shape: tuple[int, int], rng: np.random.Generator
) -> tuple[Image, Label]:
    """Mirror, zoom, shift and relight onto a canvas of `shape`; boxes become shares of that."""
    height, width = image.shape[:2]
    scale = MAX_ZOOM ** rng.uniform(-1, 1) * np.array([rng.choice([-1, 1]), 1])
    offset = (0.5 + rng.uniform(-MAX_SHIFT, MAX_SHIFT, 2) - scale / 2) * (width, height)
    warp = Warp(np.diag(scale), offset, (width, height), shape[::-1])

    whole = warp.boxes(label.hands.xyxy)
    hands, visible = replace(label.hands, xyxy=whole.clip(0, 1)), is_visible(whole)
    unknown = np.vstack([warp.boxes(label.unknown), whole[~visible]])
    return warp.image(relight(image, rng)), Label(hands[visible], unknown)


def relight(image: Image, rng: np.random.Generator) -> Image:
    gains = rng.uniform(0.7, 1.3) * rng.uniform(0.9, 1.1, 3)
    curve = np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.75, 1.3) * gains
    return np.asarray(cv2.LUT(image, (255 * curve.clip(0, 1)).astype(np.uint8)[None]))
