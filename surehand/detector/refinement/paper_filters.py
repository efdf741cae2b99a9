"""RoHan's two filters of pseudo-labels. Both drop boxes, never whole frames.

Each takes the boxes of one unbroken run of frames, and says which boxes of each frame to keep.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from surehand.detector.refinement.bot_sort import UNTRACKED, BotSort
from surehand.geometry.boxes import Detections, centres

Keep = list[NDArray[np.bool_]]


def spatial_filter(run: Sequence[Detections], *, window: int = 10, radius: float = 0.3) -> Keep:
    """Keep the boxes within `radius` (of the frame) of the mean centre of each `window` frames."""
    keep: Keep = []
    for start in range(0, len(run), window):
        points = [centres(found.xyxy) for found in run[start : start + window]]
        everything = np.vstack(points)
        middle = everything.mean(axis=0) if len(everything) else 0
        keep += [np.linalg.norm(each - middle, axis=1) <= radius for each in points]
    return keep


def tracking_filter(run: Sequence[Detections], *, frame_rate: float, min_count: int = 5) -> Keep:
    """Keep the boxes of the BoT-SORT tracks that were seen at least `min_count` times."""
    tracker = BotSort(frame_rate)
    ids = [tracker.update(found) for found in run]
    counts = Counter(track for frame in ids for track in frame if track != UNTRACKED)
    return [np.array([counts[track] >= min_count for track in frame], bool) for frame in ids]


def apply_filter(
    keep: Callable[[Sequence[Detections]], Keep],
    boxes: Sequence[Detections],
    run: NDArray[np.int64],
) -> list[Detections]:
    """Filter each unbroken run of frames by itself."""
    runs = np.split(np.arange(len(boxes)), np.flatnonzero(np.diff(run)) + 1)
    masks = [mask for indices in runs for mask in keep([boxes[index] for index in indices])]
    return [found[mask] for found, mask in zip(boxes, masks, strict=True)]
