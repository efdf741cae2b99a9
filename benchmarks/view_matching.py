"""How often a video's frames match its own reference frames, as they are and with the view changed.

python benchmarks/view_matching.py VIDEO
"""

import argparse
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from surehand.geometry.images import Image
from surehand.video.io.decoding import VideoReader
from surehand.video.privacy.view_matching import SIDE, view_at

REFERENCES = 5

Change = Callable[[Image], Image]


def moved(*, right: float = 0, down: float = 0, zoom: float = 1, degrees: float = 0) -> Change:
    """Shifts are shares of the width."""

    def change(image: Image) -> Image:
        height, width = image.shape[:2]
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
        matrix[:, 2] += (right * width, down * width)
        size = width, height
        return np.asarray(cv2.warpAffine(image, matrix, size, borderMode=cv2.BORDER_REPLICATE))

    return change


def exposed(gain: float) -> Change:
    return lambda image: np.asarray(cv2.convertScaleAbs(image, alpha=gain))


SAME_VIEW: dict[str, Change] = {
    "as filmed": np.asarray,
    "half as bright": exposed(0.5),
    "30% brighter": exposed(1.3),
    "a third of the resolution": lambda image: np.asarray(
        cv2.resize(image, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    ),
}
OTHER_VIEW: dict[str, Change] = {
    "shifted 2% sideways": moved(right=0.02),
    "shifted 2% down": moved(down=0.02),
    "shifted 10%": moved(right=-0.1),
    "zoomed in 4%": moved(zoom=1.04),
    "zoomed out 4%": moved(zoom=0.96),
    "turned 2 degrees": moved(degrees=2),
    "upside down": moved(degrees=180),
    "mirrored": lambda image: np.ascontiguousarray(image[:, ::-1]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--every", type=int, default=15, help="Use one frame in this many")
    arguments = parser.parse_args()
    video = VideoReader(arguments.video, name=arguments.video.name)
    images = [image for _, image in islice(video.images(2 * SIDE), 0, None, arguments.every)]
    views = [view_at(video, at) for at in np.linspace(0, video.info.duration_s - 0.5, REFERENCES)]
    print(f"{len(images)} frames; the share that match each of {REFERENCES} references, then all")
    for name, change in (SAME_VIEW | OTHER_VIEW).items():
        found = np.array([[view.matches(each) for view in views] for each in map(change, images)])
        print(f"{name:28}", *(f"{share:6.1%}" for share in (*found.mean(axis=0), found.mean())))
    started = time.process_time()
    for image in images:
        views[0].matches(image)
    print(f"{1000 * (time.process_time() - started) / len(images):.1f} ms of processor a frame")
    for view in views:
        started = time.perf_counter()
        holds = view.holds_throughout(video)
        print(f"Holds throughout: {holds}, found in {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
