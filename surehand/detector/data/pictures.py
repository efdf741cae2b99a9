"""Picture files, always upright."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ExifTags, ImageOps

from surehand.errors import InputError
from surehand.geometry.images import Image

SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"}
MAX_MEGAPIXELS = 64

_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF")
_ON_ITS_SIDE = (5, 6, 7, 8)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


@contextmanager
def opened(path: Path) -> Iterator[PIL.Image.Image]:
    try:
        with PIL.Image.open(path, "r", _FORMATS) as file:
            if file.width * file.height > MAX_MEGAPIXELS * 1e6:
                raise PIL.Image.DecompressionBombError
            yield file
    except PIL.Image.DecompressionBombError as error:
        raise InputError(f"{path.name} is over {MAX_MEGAPIXELS} megapixels. Shrink it.") from error
    # ultralytics patches Pillow to try an optional HEIF reader on whatever it cannot open.
    except (OSError, SyntaxError, ValueError, ImportError) as error:
        raise InputError(f"{path.name} is not a readable picture. Replace or remove it.") from error


def read_picture(path: Path) -> Image:
    with opened(path) as file:
        if file.mode.startswith("I"):  # Converting would clip 16 bits, not scale them.
            file = PIL.Image.fromarray((np.asarray(file) >> 8).astype(np.uint8))
        return np.array(ImageOps.exif_transpose(file).convert("RGB"))


def picture_size(path: Path) -> tuple[int, int]:
    """Width and height."""
    with opened(path) as file:
        turned = file.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
        return (file.height, file.width) if turned else file.size
