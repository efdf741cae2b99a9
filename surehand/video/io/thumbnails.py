"""Small pictures that stand for a video. Made from its playback copy, they carry its masks."""

from typing import NamedTuple

import cv2
import numpy as np

from surehand.geometry.images import fit
from surehand.geometry.jpeg import to_jpeg
from surehand.video.io.decoding import VideoReader
from surehand.video.io.frame_sampling import spread_images

STRIP_FRAMES = 20
STRIP_LONG_SIDE = 160
POSTER_LONG_SIDE = 480


class Thumbnails(NamedTuple):
    """JPEG files."""

    poster: bytes
    strip: bytes


def make_thumbnails(video: VideoReader) -> Thumbnails:
    images = list(spread_images(video, STRIP_FRAMES, POSTER_LONG_SIDE))
    size = fit(video.info.width, video.info.height, STRIP_LONG_SIDE)
    # A video of very few frames gives fewer pictures than the strip has places.
    chosen = np.arange(STRIP_FRAMES) * len(images) // STRIP_FRAMES
    strip = [cv2.resize(images[index], size, interpolation=cv2.INTER_AREA) for index in chosen]
    poster = images[len(images) // 2]
    return Thumbnails(to_jpeg(poster, quality=90), to_jpeg(np.hstack(strip), quality=80))
