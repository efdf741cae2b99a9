"""One streaming pass over a video that leaves the tracks of the subject's two hands."""

from array import array
from dataclasses import dataclass
from itertools import tee

import numpy as np

from surehand.detector.inference import Predictor
from surehand.detector.tracking import UNTRACKED, Tracker
from surehand.progress import Progress, ignore_progress
from surehand.video.decoding import Video
from surehand.video.identity import UNSEEN, Sightings, two_hands
from surehand.video.results import Viewpoint
from surehand.video.scenery import Scenery
from surehand.video.tracks import Tracks
from surehand.video.viewpoint import ArmWatcher


@dataclass(frozen=True)
class Followed:
    """The hands by their side of the picture, before anyone's handedness is applied."""

    left_then_right: Tracks
    viewpoint: Viewpoint | None
    crowded_share: float
    """Of the frames, those with more than two tracked boxes."""


def follow_hands(
    video: Video, predictor: Predictor, progress: Progress = ignore_progress
) -> Followed:
    """Only a few pictures are held at a time; what accumulates is 32 bytes for each box."""
    info = video.info
    tracker, scenery, arms = Tracker(info.frame_rate), Scenery(), ArmWatcher()
    times, rows = array("d"), array("f")
    frames, ahead = tee(video.images(predictor.input_size))
    detections = predictor.detect(image for _, image in ahead)
    for (time_s, image), found in zip(frames, detections, strict=True):
        ids = tracker.update(found)
        ids, tracked = ids[ids != UNTRACKED], found[ids != UNTRACKED]
        novelty = scenery.novelty(time_s, image, tracked.xyxy)
        columns = [np.full(len(ids), len(times)), ids, novelty, tracked.xyxy, tracked.confidence]
        rows.frombytes(np.column_stack(columns).astype(np.float32).tobytes())
        arms.watch(time_s, image, tracked.xyxy)
        times.append(time_s)
        progress(min(time_s / info.duration_s, 1))

    table = np.array(rows, np.float32).reshape(-1, 8)
    frame, track = table[:, :2].astype(np.int64).T
    sightings = Sightings(frame, track, table[:, 3:7], table[:, 7], novelty=table[:, 2])
    hands = two_hands(sightings, np.array(times))
    chosen = np.full((*hands.shape, 5), np.nan, np.float32)
    chosen[hands != UNSEEN] = table[hands[hands != UNSEEN], 3:]
    xyxy = chosen[..., :4] * np.array([info.width, info.height] * 2, np.float32)
    return Followed(
        Tracks(info.width, info.height, np.array(times), xyxy, chosen[..., 4]),
        arms.viewpoint(),
        crowded_share=float((np.bincount(frame) > 2).sum() / len(times)),
    )
