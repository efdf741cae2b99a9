"""From what was followed in a video to its metrics. This takes no decoding and no detector."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from surehand.detector.boxes import CONFIDENT, centres, sizes
from surehand.motion.metric import Metric
from surehand.motion.trajectory import HAND_WIDTHS, RATE_HZ, Lengths, Trajectories
from surehand.video.cautions import cautions
from surehand.video.corrections import UNCORRECTED, VideoCorrections
from surehand.video.results import (
    HANDS,
    METRIC_VERSION,
    HandCoverage,
    Span,
    Stitch,
    VideoAnalysis,
    VideoTimeline,
    Viewpoint,
)
from surehand.video.sightings import Followed
from surehand.video.subject import subject_tracks
from surehand.video.timeline import timeline_of
from surehand.video.tracks import Tracks

MOST_CAMERA_MOVEMENT = 0.1
"""Of the task's time. Less is a bump, whose shift is taken out of the hands' paths."""
CAMERA_PAUSE_S = 1.0


@dataclass(frozen=True)
class Measured:
    analysis: VideoAnalysis
    tracks: Tracks
    timeline: VideoTimeline
    in_hand_widths: list[Metric]


def measure(
    followed: Followed,
    *,
    name: str,
    left_handed: bool = False,
    viewpoint: Viewpoint | None = None,
    corrections: VideoCorrections = UNCORRECTED,
    mm_per_pixel: float | None = None,
) -> Measured:
    """Without a `viewpoint`, it is judged from the side that the arms come from."""
    footage, factor = followed.footage, corrections.speed_factor
    viewpoint = viewpoint or footage.viewpoint
    on_left = left_handed == (viewpoint == "behind")
    tracks = subject_tracks(followed, dominant_on_left=on_left, mark=corrections.person)
    widths = _hand_widths(tracks)
    places = (centres(tracks.xyxy) - _camera_shift(followed)[:, None]) / widths[:, None]
    trajectories = Trajectories(tracks.time_s * factor, places[:, 0], places[:, 1])
    lengths = Lengths("mm", tuple(widths * mm_per_pixel)) if mm_per_pixel else HAND_WIDTHS
    camera_moves_s = _joined(followed.camera_steps[:, :2])

    def rows_of(start_s: float | None, end_s: float | None) -> slice | None:
        return trajectories.task(*(None if at is None else at * factor for at in (start_s, end_s)))

    def span_of(rows: slice) -> Span:
        return rows.start / RATE_HZ / factor, (rows.stop - 1) / RATE_HZ / factor

    def metrics_of(rows: slice | None, lengths: Lengths) -> list[Metric]:
        span_s = span_of(rows) if rows else (0, footage.info.duration_s)
        return trajectories.metrics(rows, lengths, only_time=_unsteady(camera_moves_s, span_s))

    task = rows_of(corrections.start_s, corrections.end_s)
    task_s = span_of(task) if task else None
    stitches = [rows_of(*span_s) for span_s in _stitch_spans(task_s, corrections.stitches_s)]
    metrics = metrics_of(task, lengths)
    analysis = VideoAnalysis(
        info=footage.info,
        frames=len(tracks.time_s),
        coverage=[
            HandCoverage(hand=hand, share=share)
            for hand, share in zip(HANDS, tracks.seen.mean(axis=0), strict=True)
        ],
        mean_confidence=float(np.nanmean(tracks.confidence)) if tracks.seen.any() else None,
        metrics=metrics,
        warnings=list(cautions(name, followed, tracks, trajectories, corrections, viewpoint)),
        complete=not footage.damaged,
        metric_version=METRIC_VERSION,
        viewpoint=viewpoint or "facing",
        unit="mm" if mm_per_pixel else "hand-widths",
        task_s=task_s,
        stitches=tuple(
            Stitch(span_s=span_of(rows), metrics=metrics_of(rows, lengths))
            for rows in filter(None, stitches)
        ),
        camera_moves_s=tuple(camera_moves_s),
    )
    timeline = timeline_of(tracks, trajectories, lengths, task_s=task_s, speed_factor=factor)
    in_widths = metrics_of(task, HAND_WIDTHS) if mm_per_pixel else metrics
    return Measured(analysis, tracks, timeline, in_widths)


def _hand_widths(tracks: Tracks) -> NDArray[np.float64]:
    """In pixels: the median shorter side of each hand's box, where it was clearly seen."""
    widths = np.ones(2)
    for hand in np.flatnonzero(tracks.seen.any(axis=0)):
        confidence = tracks.confidence[:, hand]
        clear = confidence >= np.minimum(CONFIDENT, np.nanmax(confidence))
        widths[hand] = max(1, np.median(sizes(tracks.xyxy[clear, hand]).min(axis=1)))
    return widths


def _camera_shift(followed: Followed) -> NDArray[np.float64]:
    """(frames, 2): how far the camera has moved the picture since the first frame, in pixels."""
    info, steps, time_s = followed.footage.info, followed.camera_steps, followed.sightings.time_s
    if not len(steps):
        return np.zeros((len(time_s), 2))
    after = np.cumsum(steps[:, 2:], axis=0)
    shifts = np.hstack([after - steps[:, 2:], after]).reshape(-1, 2) * (info.width, info.height)
    return np.column_stack([np.interp(time_s, steps[:, :2].ravel(), axis) for axis in shifts.T])


def _joined(steps_s: NDArray[np.float64]) -> list[Span]:
    spans: list[Span] = []
    for start_s, end_s in steps_s.tolist():
        goes_on = spans and start_s - spans[-1][1] < CAMERA_PAUSE_S
        spans.append((spans.pop()[0] if goes_on else start_s, end_s))
    return spans


def _unsteady(camera_moves_s: list[Span], span_s: Span) -> str:
    moving_s = np.diff(np.clip(np.reshape(camera_moves_s, (-1, 2)), *span_s)).sum()
    share = moving_s / (span_s[1] - span_s[0])
    if share <= MOST_CAMERA_MOVEMENT:
        return ""
    return f"The camera moved during {share:.0%} of the task. Fix it on a stand."


def _stitch_spans(task_s: Span | None, ends_s: list[float]) -> list[Span]:
    """Each stitch runs from the end of the one before it, and the first from the task's start."""
    if task_s is None:
        return []
    ends = {min(end_s, task_s[1]) for end_s in ends_s if end_s > task_s[0]}
    return list(pairwise([task_s[0], *sorted(ends)]))
