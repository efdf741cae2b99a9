"""A picture as the content of a JPEG file."""

import cv2
import numpy as np

from surehand.geometry.images import Image


def to_jpeg(image: Image, *, quality: int = 95) -> bytes:
    """The default is fine enough for a detector to learn from."""
    bgr = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def from_jpeg(content: bytes) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB))
