"""From what was tracked in a video to its metrics. This takes no decoding and no detector."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from surehand.geometry.boxes import centres, sizes
from surehand.motion.attempts import Span
from surehand.motion.metric import Metric
from surehand.motion.trajectory import HAND_WIDTHS, RATE_HZ, Lengths, Trajectories
from surehand.tracking import stabilisation
from surehand.tracking.corrections import UNCORRECTED, VideoCorrections
from surehand.tracking.results import (
    HANDS,
    METRIC_VERSION,
    HandCoverage,
    Stitch,
    VideoAnalysis,
    VideoTimeline,
    Viewpoint,
)
from surehand.tracking.subject import subject_tracks
from surehand.tracking.timeline import timeline_of
from surehand.tracking.tracklets import TrackedVideo
from surehand.tracking.tracks import Tracks
from surehand.tracking.warnings import video_warnings

EDGE = 0.005


@dataclass(frozen=True)
class MeasuredVideo:
    analysis: VideoAnalysis
    tracks: Tracks
    timeline: VideoTimeline
    in_hand_widths: list[Metric]


def measure_tracked(
    tracked: TrackedVideo,
    *,
    name: str,
    left_handed: bool = False,
    viewpoint: Viewpoint | None = None,
    corrections: VideoCorrections = UNCORRECTED,
    mm_per_pixel: float | None = None,
) -> MeasuredVideo:
    """Without a `viewpoint`, it is judged from the side that the arms come from."""
    footage, factor = tracked.footage, corrections.speed_factor
    viewpoint = viewpoint or footage.viewpoint
    on_left = left_handed == (viewpoint == "behind")
    tracks = subject_tracks(tracked, dominant_on_left=on_left, mark=corrections.person)
    widths = hand_widths(tracks)
    places = (centres(tracks.xyxy) - stabilisation.picture_shift(tracked)[:, None]) / widths[
        :, None
    ]
    trajectories = Trajectories(tracks.time_s * factor, places[:, 0], places[:, 1])
    camera_moves_s = stabilisation.camera_moves(tracked)
    # A scale was drawn for one view, which a camera that moved has left.
    mm_per_pixel = None if camera_moves_s else mm_per_pixel
    lengths = Lengths("mm", tuple(widths * mm_per_pixel)) if mm_per_pixel else HAND_WIDTHS

    def rows_of(start_s: float | None, end_s: float | None) -> slice | None:
        return trajectories.task(*(None if at is None else at * factor for at in (start_s, end_s)))

    def span_of(rows: slice) -> Span:
        return rows.start / RATE_HZ / factor, (rows.stop - 1) / RATE_HZ / factor

    def metrics_of(rows: slice | None, lengths: Lengths) -> list[Metric]:
        span_s = span_of(rows) if rows else (0, footage.info.duration_s)
        unsteady = stabilisation.too_unsteady(camera_moves_s, span_s)
        return trajectories.metrics(rows, lengths, only_time=unsteady)

    def part(span_s: Span) -> Stitch | None:
        rows = rows_of(*span_s)
        return Stitch(span_s=span_of(rows), metrics=metrics_of(rows, lengths)) if rows else None

    task = rows_of(corrections.start_s, corrections.end_s)
    task_s = span_of(task) if task else None
    stitches = _stitch_spans(task_s, corrections.stitches_s)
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
        warnings=list(video_warnings(name, tracked, tracks, trajectories, corrections, viewpoint)),
        complete=not footage.damaged,
        metric_version=METRIC_VERSION,
        viewpoint=viewpoint or "facing",
        unit="mm" if mm_per_pixel else "hand-widths",
        task_s=task_s,
        stitches=tuple(filter(None, map(part, stitches))),
        remainder=part((stitches[-1][1], task_s[1])) if stitches and task_s else None,
        camera_moves_s=tuple(camera_moves_s),
    )
    timeline = timeline_of(tracks, trajectories, lengths, task_s=task_s, speed_factor=factor)
    in_widths = metrics_of(task, HAND_WIDTHS) if mm_per_pixel else metrics
    return MeasuredVideo(analysis, tracks, timeline, in_widths)


def hand_widths(tracks: Tracks) -> NDArray[np.float64]:
    """In pixels: the geometric mean of the shorter side of each hand's box."""
    size = np.array([tracks.width, tracks.height])
    uncut = (tracks.xyxy[..., :2] > EDGE * size) & (tracks.xyxy[..., 2:] < (1 - EDGE) * size)
    detected, widths = tracks.confidence > 0, np.ones(2)
    for hand in np.flatnonzero(tracks.seen.any(axis=0)):
        # A box that the picture's edge cuts is too small, but some hands are never seen whole.
        whole = detected[:, hand] & uncut[:, hand].all(axis=1)
        frames = whole if whole.sum() > 0.1 * detected[:, hand].sum() else tracks.seen[:, hand]
        sides = sizes(tracks.xyxy[frames, hand]).min(axis=1)
        widths[hand] = np.exp(np.log(np.maximum(sides, 1)).mean())
    return widths


def _stitch_spans(task_s: Span | None, ends_s: list[float]) -> list[Span]:
    """Each stitch runs from the end of the one before it, and the first from the task's start."""
    if task_s is None:
        return []
    ends = {min(end_s, task_s[1]) for end_s in ends_s if end_s > task_s[0]}
    return list(pairwise([task_s[0], *sorted(ends)]))
