"""The subject's dominant and non-dominant hand, from everything that was tracked."""

import numpy as np

from surehand.geometry.boxes import CONFIDENT, centres, share_inside
from surehand.tracking.corrections import HandMark
from surehand.tracking.identity import UNSEEN, two_hands
from surehand.tracking.tracklets import TrackedVideo
from surehand.tracking.tracks import Tracks

MARK_SLACK_S = 0.3


def subject_tracks(
    tracked: TrackedVideo, *, dominant_on_left: bool, mark: HandMark | None
) -> Tracks:
    info, tracklets = tracked.footage.info, tracked.tracklets
    rows, pixels = tracklets.rows, np.array([info.width, info.height] * 2, np.float32)
    hands = two_hands(tracklets, marked_row=marked_row(tracked, mark) if mark else None)
    hands = hands if dominant_on_left else hands[:, ::-1]
    seen = hands != UNSEEN
    xyxy = np.full((*hands.shape, 4), np.nan, np.float32)
    confidence = np.full(hands.shape, np.nan, np.float32)
    xyxy[seen] = rows["xyxy"][hands[seen]] * pixels
    confidence[seen] = rows["confidence"][hands[seen]]

    spare = rows["confidence"] >= CONFIDENT
    spare[hands[seen]] = False
    frames, boxes = rows["frame"][spare], rows["xyxy"][spare] * pixels
    apart = ~(share_inside(boxes[:, None], xyxy[frames]) > 0.5).any(axis=1)
    others = np.column_stack([frames, boxes])[apart].astype(np.float32)
    return Tracks(info.width, info.height, tracklets.time_s, xyxy, confidence, others)


def marked_row(tracked: TrackedVideo, mark: HandMark) -> int | None:
    """The detection that the mark is most likely on, if it is on any."""
    info, tracklets = tracked.footage.info, tracked.tracklets
    around_s = [mark.time_s - MARK_SLACK_S, mark.time_s + MARK_SLACK_S]
    start, stop = np.searchsorted(tracklets.rows["frame"], tracklets.time_s.searchsorted(around_s))
    near, point = tracklets.rows[start:stop], np.array([mark.x / info.width, mark.y / info.height])
    inside = ((near["xyxy"][:, :2] <= point) & (point <= near["xyxy"][:, 2:])).all(axis=1)
    if not inside.any():
        return None
    distance = np.linalg.norm(centres(near["xyxy"]) - point, axis=1)
    return int(start + np.where(inside, near["confidence"] / (distance + 0.05), -1).argmax())
