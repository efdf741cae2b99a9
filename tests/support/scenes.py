"""A small filmed bench whose every pixel is known, for tests of masks."""

import cv2
import numpy as np

from surehand.tracking.tracks import Tracks
from surehand.video.io.decoding import VideoReader
from surehand.video.io.encoding import frame_of, write_h264

WIDTH, HEIGHT, RATE = 320, 240, 5
BADGE = (0.1, 0.1, 0.3, 0.3)
HAND = (0.6, 0.55, 0.8, 0.85)


def bench(seed=0):
    """Light grey tiles, so that it is sharp everywhere and black nowhere."""
    tiles = np.random.default_rng(seed).integers(70, 230, (HEIGHT // 8, WIDTH // 8, 1), np.uint8)
    return tiles.repeat(8, 0).repeat(8, 1).repeat(3, 2)


def moved(image, *, right=0, zoom=1, degrees=0):
    matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, zoom)
    matrix[0, 2] += right * WIDTH
    return cv2.warpAffine(image, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)


def film(path, images):
    frames = (frame_of(image, index / RATE) for index, image in enumerate(images))
    write_h264(path, frames, size=images[0].shape[1::-1], frame_rate=RATE)
    return VideoReader(path, name=path.name)


def watch(path):
    return [image for _, image in VideoReader(path, name="copy").images(WIDTH)]


def one_hand(frames, box=HAND):
    xyxy = np.full((frames, 2, 4), np.nan, np.float32)
    xyxy[:, 0] = np.multiply(box, (WIDTH, HEIGHT) * 2)
    return Tracks(WIDTH, HEIGHT, np.arange(frames) / RATE, xyxy, xyxy[..., 0] * 0 + 0.9)


def look(image, region):
    """What has become of the tiles in a region: "black", "blurred" or "sharp"."""
    x1, y1, x2, y2 = np.multiply(region, image.shape[1::-1] * 2).astype(int)
    part = image[y1 + 2 : y2 - 2, x1 + 2 : x2 - 2, 1].astype(float)
    if part.max() < 30:
        return "black"
    return "sharp" if np.abs(np.diff(part)).max() > 20 else "blurred"
