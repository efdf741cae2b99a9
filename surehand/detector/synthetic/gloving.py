"""Putting gloves on every hand of a picture, or of a dataset. Labels stay as they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from surehand.detector.data.examples import Annotation, ImageDataset, Picture, Shares, mask_of
from surehand.detector.synthetic.hand_model import lifted
from surehand.detector.synthetic.hand_rendering import Colour, Look, render_hand
from surehand.detector.synthetic.painting import Alpha, any_shade, blend, paint, splatter
from surehand.detector.synthetic.style import GloveStyle
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.geometry.jpeg import to_jpeg
from surehand.progress import Progress, ignore_progress, reporting

_LACKING = {
    "auto": "outlines or 21 landmarks",
    "mask": "outlines",
    "3d": "21 landmarks",
}
_FINEST_PIXELS_PER_CM = 12
"""A glove has no finer detail, and drawing time grows with the square."""


def gloved_pictures(
    dataset: ImageDataset, style: GloveStyle, *, seed: int = 0, progress: Progress = ignore_progress
) -> Iterator[Picture]:
    """A gloved copy of each picture. Hands without outline or landmarks stay bare."""
    targets = dataset.targets()
    if not any(can_wear_gloves(hand, style) for example in targets for hand in example.annotations):
        raise InputError(
            f"No hand in {dataset.name} has {_LACKING[style.method]} to put a glove on. Use a "
            "dataset with polygons, masks or keypoints, or name a landmark model."
        )

    def pictures() -> Iterator[Picture]:
        for at, example in enumerate(reporting(dataset.examples, progress)):
            rng = np.random.default_rng([seed, at])
            picture = add_gloves(example.image(), targets[at].annotations, style, rng)
            yield replace(example, path=example.path.with_suffix(".jpg")), to_jpeg(picture)

    return pictures()


def can_wear_gloves(hand: Annotation, style: GloveStyle) -> bool:
    return _is_painted(hand, style) or (hand.landmarks is not None and style.method != "mask")


def _is_painted(hand: Annotation, style: GloveStyle) -> bool:
    return bool(hand.outline) and style.method != "3d"


def add_gloves(
    image: Image, hands: Sequence[Annotation], style: GloveStyle, rng: np.random.Generator
) -> Image:
    picture = image.copy()
    for hand in hands:
        colour = any_shade(style.colours, rng)
        if _is_painted(hand, style):
            glove = mask_of(hand.outline, picture.shape)
            paint(picture, glove, colour, style.opacity)
        elif hand.landmarks is not None and can_wear_gloves(hand, style):
            glove = _model(picture, hand.landmarks, colour)
        else:
            continue
        if rng.random() < style.blood:
            splatter(picture, glove, rng)
    return picture


def _model(picture: Image, landmarks: Shares, colour: Colour) -> Alpha:
    """Draw the hand model over a hand, and return what it covers."""
    points, pixels_per_cm = lifted(landmarks * picture.shape[1::-1])
    if pixels_per_cm < 0.3 or np.ptp(points, axis=0).max() > 60:  # These are no hand's landmarks.
        return np.zeros(picture.shape[:2], np.uint8)
    detail = min(pixels_per_cm, _FINEST_PIXELS_PER_CM)
    sprite = render_hand(points, Look(colour, colour), pixels_per_cm=detail, arm_cm=0)
    zoom = pixels_per_cm / detail
    placing = np.column_stack([zoom * np.eye(2), -zoom * sprite.origin])
    layer = cv2.warpAffine(sprite.rgba, placing, picture.shape[1::-1])
    blend(picture, layer[..., :3], layer[..., 3] / np.float32(255))
    return np.ascontiguousarray(layer[..., 3], np.uint8)
