"""Mask pictures: `masks/NAME.png` marks the hands of `images/NAME.jpg` on black."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import ImageOps

from surehand.detector.data.examples import Annotation, LabelledImage, polygons_of
from surehand.detector.data.pictures import is_picture, opened, picture_size
from surehand.errors import InputError

_FOLDERS = {"masks", "mask"}
_MOST_HANDS = 12
"""A mask with more shades than this has soft edges or JPEG's noise, not a shade for each hand."""


def read(root: Path, files: Sequence[Path]) -> list[LabelledImage]:
    masks, pictures = {}, []
    for path in filter(is_picture, files):
        parts = path.relative_to(root).with_suffix("").parts
        if _FOLDERS.isdisjoint(parts[:-1]):
            pictures.append((path, tuple(part for part in parts if part != "images")))
        else:
            folders = [part for part in parts[:-1] if part not in _FOLDERS]
            masks[*folders, parts[-1].removesuffix("_mask")] = path
    if not masks:
        return []
    if missing := next((path for path, key in pictures if key not in masks), None):
        raise InputError(
            f"{missing.name} has no mask. Put masks/NAME.png beside each images/NAME.jpg, and "
            "make it black if there are no hands."
        )
    return [LabelledImage(path, _hands(masks[key], path)) for path, key in pictures]


def _hands(path: Path, picture: Path) -> list[Annotation]:
    """Each shade is a hand. If there is only one, each separate piece is."""
    with opened(path) as file:
        upright = ImageOps.exif_transpose(file)
        plain = upright if len(file.getbands()) == 1 else upright.convert("RGB")
        values = np.atleast_3d(np.asarray(plain))
    width, height = picture_size(picture)
    if abs(values.shape[1] / values.shape[0] * height / width - 1) > 0.02:
        raise InputError(f"The mask of {picture.name} has another shape. Make it {width}x{height}.")
    shade = values @ 256 ** np.arange(values.shape[2])
    shades = np.unique(shade[shade > 0])
    if 1 < len(shades) <= _MOST_HANDS:
        hands = [polygons_of(shade == each) for each in shades]
    else:
        brightness = values.max(axis=2)
        hands = [[piece] for piece in polygons_of(brightness > brightness.max() / 2)]
    return [Annotation.outlined(pieces) for pieces in hands if pieces]
