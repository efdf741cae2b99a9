"""Tracking boxes from frame to frame with BoT-SORT."""

from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray
from ultralytics.engine.results import Boxes
from ultralytics.trackers.bot_sort import BOTSORT

from surehand.geometry.boxes import CONFIDENT, POSSIBLE, Detections

UNTRACKED = -1
MEMORY_S = 1.0

# BoT-SORT's tolerances assume pixels; overlap itself does not depend on the scale of either axis.
_SCALE = 1000


class BotSort:
    """For one unbroken run of frames from a camera that stands still."""

    def __init__(self, frame_rate: float) -> None:
        self._tracker = BOTSORT(
            SimpleNamespace(
                # A faint box cannot start a track, but may find a lost one again.
                track_high_thresh=POSSIBLE,
                track_low_thresh=POSSIBLE,
                new_track_thresh=CONFIDENT,
                track_buffer=max(1, round(MEMORY_S * frame_rate)),
                match_thresh=0.8,
                # Weighing overlap by confidence loses a blurred hand just when it moves fastest.
                fuse_score=False,
                gmc_method=None,
                with_reid=False,
                proximity_thresh=0.5,
                appearance_thresh=0.8,
            )
        )

    def update(self, found: Detections) -> NDArray[np.int64]:
        """The track that each of the next frame's boxes belongs to, or `UNTRACKED`."""
        rows = np.column_stack([found.xyxy * _SCALE, found.confidence, found.class_id])
        tracked = self._tracker.update(Boxes(rows, (_SCALE, _SCALE))).reshape(-1, 8)
        ids = np.full(len(found), UNTRACKED)
        ids[tracked[:, 7].astype(int)] = tracked[:, 4]
        return ids
