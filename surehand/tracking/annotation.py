"""A silent copy of a video with each hand's box, name and trail drawn on."""

from pathlib import Path

import cv2
import numpy as np

from surehand.geometry.boxes import centres
from surehand.geometry.images import Image
from surehand.progress import Progress, ignore_progress
from surehand.tracking.results import HANDS, Hand
from surehand.tracking.tracks import Tracks
from surehand.video.io.decoding import VideoReader
from surehand.video.privacy.masking import Masker
from surehand.video.privacy.playback import encode_copy

TRAIL_S = 1.5

_STYLES: dict[Hand, tuple[str, tuple[int, int, int]]] = {
    "dominant": ("Dominant", (255, 212, 59)),
    "non_dominant": ("Non-dominant", (102, 227, 255)),
}
_BLACK = (0, 0, 0)


def write_annotated(
    video: VideoReader,
    tracks: Tracks,
    destination: Path,
    *,
    masker: Masker | None = None,
    progress: Progress = ignore_progress,
) -> None:
    """Write an upright H.264 MP4 with no metadata. Boxes are drawn over any masks."""

    def annotate(time_s: float, image: Image) -> Image:
        image = (masker.mask(time_s, image) if masker else image).copy()
        draw_hands(image, tracks, time_s)
        return image

    encode_copy(video, destination, alter=annotate, progress=progress)
    progress(1)


def draw_hands(image: Image, tracks: Tracks, time_s: float) -> None:
    first, end = np.searchsorted(tracks.time_s, [time_s - TRAIL_S, time_s + 1e-3])
    height, width = image.shape[:2]
    recent = tracks.xyxy[first:end] * ((width / tracks.width, height / tracks.height) * 2)
    line = max(1, round(max(width, height) / 400))
    for hand, boxes in zip(HANDS, recent.swapaxes(0, 1), strict=True):
        # A trail reaches back only to where the hand was last lost, so that it invents no path.
        boxes_since = boxes[np.flatnonzero(np.isnan(boxes[:, 0])).max(initial=-1) + 1 :]
        if not len(boxes_since):
            continue
        name, colour = _STYLES[hand]
        trail = centres(boxes_since).round().astype(np.int32)
        x1, y1, x2, y2 = boxes_since[-1].round().astype(int).tolist()
        for ink, thickness in ((_BLACK, line + 2), (colour, line)):
            cv2.polylines(image, [trail], False, ink, thickness, cv2.LINE_AA)
            cv2.rectangle(image, (x1, y1), (x2, y2), ink, thickness)
        _label(image, name, (x1, y1), colour)


def _label(image: Image, text: str, corner: tuple[int, int], colour: tuple[int, int, int]) -> None:
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, max(max(image.shape) / 1400, 0.35)
    (width, height), below = cv2.getTextSize(text, font, scale, 1)
    x = max(min(corner[0], image.shape[1] - width - 6), 0)
    y = max(corner[1] - height - below - 4, 0)
    cv2.rectangle(image, (x, y), (x + width + 6, y + height + below + 4), colour, cv2.FILLED)
    cv2.putText(image, text, (x + 3, y + height + 2), font, scale, _BLACK, 1, cv2.LINE_AA)
