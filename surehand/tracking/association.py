"""Joining a detector's boxes into tracks, which optical flow carries where the detector misses.

A detector loses a hand just when it moves fastest, and which frames it loses changes with the
resolution, frame rate and compression. Flow does not depend on the detector, so a track moves with
the picture, and each detection pulls it closer by as much as it is confident. Every rate here is
per second, never per frame.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import lap
import numpy as np
from numpy.typing import NDArray

from surehand.geometry import flow
from surehand.geometry.boxes import (
    POSSIBLE,
    Boxes,
    Detections,
    areas,
    iou,
    share_inside,
    shared_areas,
)
from surehand.geometry.flow import Grey
from surehand.tracking.background import FAMILIAR, BackgroundModel
from surehand.tracking.tracklets import ROW

FAINT = 0.01
"""The confidence from which a box may continue a track. From `POSSIBLE`, it may start one."""
CARRY_S = 1.0
"""How long flow alone carries a track after its last detection, and before its first."""
PULL_RATE = 30.0
"""How fast a certain detection pulls a track to itself: its time constant is the inverse."""
LEAST_OVERLAP = 0.25
MOST_GROWTH = 2.2
"""A box whose area differs this much from a track's is something else."""
LEAST_VISIBLE = 0.25
NESTED = 0.7
"""A weak box that lies this far inside a stronger one is a part of it, such as the fingers."""
STRONG = 0.15
STRENGTH_MEMORY_S = 0.3
VELOCITY_MEMORY_S = 0.1
NOVELTY_INTERVAL_S = 0.2
REPEAT_S = 0.025
REPEAT_GREY = 32
"""A frame this soon after the last, with no pixel this different, repeats it or nearly so."""

_TRACK = np.dtype(
    [
        ("id", "i4"),
        ("xyxy", "f4", 4),
        ("velocity", "f4", 2),
        ("confidence", "f4"),
        ("strength", "f4"),
        ("detected_s", "f8"),
    ]
)
TrackletRows = NDArray[np.void]


class _Frame(NamedTuple):
    number: int
    time_s: float
    grey: Grey


class FlowTracker:
    """For one video, whose frames must come in order."""

    def __init__(self) -> None:
        self._tracks = np.zeros(0, _TRACK)
        self._recent: deque[_Frame] = deque()
        self._background, self._novelty_due_s = BackgroundModel(), -math.inf
        self._frame, self._started = -1, 0

    def update(
        self, time_s: float, grey: Grey, found: Detections
    ) -> tuple[TrackletRows, list[TrackletRows]]:
        """This frame's rows, and the earlier ones of the tracks that start in it."""
        self._frame += 1
        # Recorders repeat frames to fill a higher rate, and a hand would seem to stop at each.
        if self._repeats_last(time_s, grey):
            return self._current_rows(), []
        self._background.update(time_s, grey)
        if len(self._tracks):
            step_s = time_s - self._recent[-1].time_s
            self._carry(grey, step_s)
            found = self._correct(found, time_s, step_s)
            self._drop_lost(time_s)
        self._recent.append(_Frame(self._frame, time_s, grey))
        while self._recent[0].time_s < time_s - CARRY_S and len(self._recent) > 2:
            self._recent.popleft()
        earlier = list(self._start_tracks(found, time_s))
        tracks, rows = self._tracks, self._current_rows()
        if time_s >= self._novelty_due_s:
            self._novelty_due_s = time_s + NOVELTY_INTERVAL_S
            rows["novelty"] = self._background.novelty(grey, rows["xyxy"])
            # A hand that left the picture too fast for flow leaves its box on the background.
            self._tracks = tracks[(rows["novelty"] >= FAMILIAR) | (tracks["strength"] >= FAINT)]
        return rows, earlier

    def _repeats_last(self, time_s: float, grey: Grey) -> bool:
        if not self._recent or time_s - self._recent[-1].time_s > REPEAT_S:
            return False
        return cv2.norm(self._recent[-1].grey, grey, cv2.NORM_INF) < REPEAT_GREY

    def _current_rows(self) -> TrackletRows:
        tracks = self._tracks
        return _rows(self._frame, tracks["id"], tracks["xyxy"], tracks["confidence"])

    def _carry(self, grey: Grey, step_s: float) -> None:
        tracks = self._tracks
        visible = _clipped(tracks["xyxy"])
        points = flow.points_in(visible)
        shifts = flow.point_shifts(self._recent[-1].grey, grey, points)
        expected = tracks["velocity"] * step_s
        # Where two hands overlap, a point could be on either. A hidden hand keeps its velocity.
        rivals = (tracks["strength"] > STRONG) & (shared_areas(visible[:, None], visible) > 0)
        np.fill_diagonal(rivals, False)
        if rivals.any():
            misfit = np.abs(shifts[:, :, None] - expected).sum(axis=-1)
            own_misfit = np.abs(shifts - expected[:, None]).sum(axis=-1, keepdims=True)
            theirs = flow.within(points, visible) | (2 * misfit < own_misfit)
            shifts[(theirs & rivals[:, None]).any(axis=-1)] = np.nan
        shift = flow.median_shifts(shifts, otherwise=expected)
        tracks["xyxy"] += shift[:, [0, 1, 0, 1]]
        change = shift / step_s - tracks["velocity"]
        tracks["velocity"] += change * -math.expm1(-step_s / VELOCITY_MEMORY_S)

    def _correct(self, found: Detections, time_s: float, step_s: float) -> Detections:
        """Pull each track towards its detection, and return the detections that are left."""
        tracks = self._tracks
        tracks["confidence"] = 0
        if len(found):
            of_track, of_box = self._match(found)
            matched, boxes = of_track >= 0, of_track[of_track >= 0]
            tracks["confidence"][matched] = confidence = found.confidence[boxes]
            tracks["detected_s"][matched] = time_s
            pull = -np.expm1(-step_s * PULL_RATE * confidence)[:, None]
            tracks["xyxy"][matched] += pull * (found.xyxy[boxes] - tracks["xyxy"][matched])
            found = found[of_box < 0]
        change = tracks["confidence"] - tracks["strength"]
        tracks["strength"] += change * -math.expm1(-step_s / STRENGTH_MEMORY_S)
        return found

    def _match(self, found: Detections) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Each track's box and each box's track, or -1."""
        visible = _clipped(self._tracks["xyxy"])
        overlap = iou(visible, found.xyxy)
        ratio = areas(visible)[:, None] / areas(found.xyxy)
        allowed = (overlap > LEAST_OVERLAP) & (ratio < MOST_GROWTH) & (ratio > 1 / MOST_GROWTH)
        worth = overlap * np.sqrt(np.outer(self._tracks["strength"] + FAINT, found.confidence))
        _, of_track, of_box = lap.lapjv(
            np.where(allowed, 1.0 - worth, 2.0), extend_cost=True, cost_limit=1.0
        )
        return of_track, of_box

    def _drop_lost(self, time_s: float) -> None:
        tracks = self._tracks
        visible, strength = _clipped(tracks["xyxy"]), tracks["strength"]
        nested = (share_inside(visible[:, None], visible) > NESTED) & (strength > strength[:, None])
        self._tracks = tracks[
            (time_s - tracks["detected_s"] <= CARRY_S)
            & _in_view(tracks["xyxy"])
            & ~(nested.any(axis=1) & (strength < STRONG))
        ]

    def _start_tracks(self, found: Detections, time_s: float) -> Iterator[TrackletRows]:
        for index in np.flatnonzero(found.confidence >= POSSIBLE):
            box, confidence = found.xyxy[index], found.confidence[index]
            strength = confidence / 2
            stronger = self._tracks["xyxy"][self._tracks["strength"] > strength]
            if (share_inside(box, stronger) > NESTED).any():
                continue
            before = np.array(list(self._trace_back(box)), np.float32).reshape(-1, 4)
            velocity = np.zeros(2)
            if len(before):
                velocity = (box - before[0])[:2] / (time_s - self._recent[-2].time_s)
            track = (self._started, box, velocity, confidence, strength, time_s)
            self._tracks = np.append(self._tracks, np.array(track, _TRACK))
            yield _rows(self._frame - 1 - np.arange(len(before)), self._started, before, 0)
            self._started += 1

    def _trace_back(self, box: Boxes) -> Iterator[Boxes]:
        """Where a box was in each recent frame, the latest first."""
        boxes, novelty_due_s = box[None], math.inf
        for (number, time_s, later), (first, _, earlier) in pairwise(reversed(self._recent)):
            if time_s <= novelty_due_s:
                novelty_due_s = time_s - NOVELTY_INTERVAL_S
                if self._background.novelty(later, _clipped(boxes))[0] < FAMILIAR:
                    return
            shifts = flow.point_shifts(later, earlier, flow.points_in(_clipped(boxes)))
            boxes = boxes + np.tile(flow.median_shifts(shifts, np.zeros(2, np.float32)), 2)
            if not _in_view(boxes)[0]:
                return
            yield from [boxes[0]] * (number - first)


def _clipped(boxes: Boxes) -> Boxes:
    return np.minimum(np.maximum(boxes, 0), 1)


def _in_view(boxes: Boxes) -> NDArray[np.bool_]:
    return areas(_clipped(boxes)) > LEAST_VISIBLE * areas(boxes)


def _rows(frame: object, track: object, boxes: Boxes, confidence: object) -> TrackletRows:
    rows = np.empty(len(boxes), ROW)
    rows["frame"], rows["track"], rows["xyxy"] = frame, track, _clipped(boxes)
    rows["confidence"], rows["novelty"] = confidence, np.nan
    return rows
