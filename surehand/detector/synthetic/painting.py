"""RoHan's mask gloves and blood. Each function changes an RGB picture in place."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.detector.synthetic.hand_rendering import Colour
from surehand.detector.synthetic.style import RGB, GloveColour
from surehand.geometry.images import Image

Alpha = NDArray[np.uint8]
"""255 where a region is, and less along its edge."""


def any_shade(colours: Sequence[GloveColour], rng: np.random.Generator) -> Colour:
    base = RGB[colours[rng.choice(len(colours))]]
    red, green, blue = (base + rng.normal(0, 6, 3)).clip(0, 255).astype(int).tolist()
    return red, green, blue


def paint(picture: Image, mask: Alpha, colour: Colour, opacity: float) -> None:
    """Tint a region. The tint follows the picture's own shading, so that fingers stay apart."""
    if not mask.any():
        return
    window = _window(mask)
    under, cover = picture[window], mask[window] / np.float32(255)
    light = cv2.blur(cv2.cvtColor(under, cv2.COLOR_RGB2GRAY), (3, 3)) + np.float32(8)
    shading = (light / np.average(light, weights=cover)) ** 0.7
    blend(under, 0.9 * shading[..., None] * np.array(colour, np.float32), cover * opacity)


def splatter(picture: Image, mask: Alpha, rng: np.random.Generator) -> None:
    """Blood within a region: noise, blurred into blots, then opened and closed into splashes."""
    if not mask.any():
        return
    window, side = _window(mask), 64
    under = picture[window]
    noise = rng.standard_normal((side, side), np.float32)
    field = np.sum([sigma * cv2.GaussianBlur(noise, (0, 0), sigma) for sigma in (1.2, 4.5)], axis=0)
    blots = (field > np.quantile(field, rng.uniform(0.65, 0.9))).astype(np.float32)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))
    blots = cv2.morphologyEx(cv2.morphologyEx(blots, cv2.MORPH_OPEN, disc), cv2.MORPH_CLOSE, disc)
    stain = cv2.resize(cv2.GaussianBlur(blots, (0, 0), 0.6), under.shape[1::-1])
    red = np.array([rng.uniform(100, 190), *np.full(2, rng.uniform(8, 35))])
    wet = red * (0.55 + under.mean(axis=2, keepdims=True) / 400)
    blend(under, wet, stain * (mask[window] / 255) * rng.uniform(0.6, 0.95))


def _window(mask: Alpha) -> tuple[slice, slice]:
    x, y, width, height = cv2.boundingRect(mask)
    return slice(y, y + height), slice(x, x + width)


def blend(under: Image, over: NDArray[Any], alpha: NDArray[np.floating]) -> None:
    under[:] = under + (over.clip(0, 255).astype(np.float32) - under) * alpha[..., None] + 0.5
