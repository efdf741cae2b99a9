"""A video in; the tracks of the two hands and their motion metrics out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from surehand.detector.boxes import centres, sizes
from surehand.detector.inference import Predictor
from surehand.errors import InputError
from surehand.motion.metric import Metric
from surehand.motion.trajectory import trajectory_metrics
from surehand.progress import Progress, ignore_progress, part_of
from surehand.video.decoding import Video
from surehand.video.following import Followed, follow_hands
from surehand.video.results import HANDS, METRIC_VERSION, HandCoverage, VideoAnalysis, Viewpoint
from surehand.video.tracks import Tracks

LOW_COVERAGE = 0.7
CROWDED_SHARE = 0.2


def analyse_video(
    path: Path,
    *,
    name: str,
    weights: Path,
    left_handed: bool = False,
    viewpoint: Viewpoint | None = None,
    cache_dir: Path | None = None,
    progress: Progress = ignore_progress,
) -> tuple[VideoAnalysis, Tracks]:
    """Without a `viewpoint`, it is judged from the side that the arms come from."""
    video = Video(path, name=name)
    predictor = Predictor.load(weights, cache_dir=cache_dir)
    followed = follow_hands(video, predictor, part_of(progress, 0.02, 0.98))
    viewpoint = viewpoint or followed.viewpoint
    tracks = followed.left_then_right
    if len(tracks.time_s) < 2:
        raise InputError(f"{name} has no frames with usable times. Export it again.")
    if left_handed != (viewpoint == "behind"):
        tracks = replace(tracks, xyxy=tracks.xyxy[:, ::-1], confidence=tracks.confidence[:, ::-1])

    coverage = [
        HandCoverage(hand=hand, share=share)
        for hand, share in zip(HANDS, tracks.seen.mean(axis=0), strict=True)
    ]
    duration_s = float(tracks.time_s[-1] + np.median(np.diff(tracks.time_s)))
    analysis = VideoAnalysis(
        info=video.info.model_copy(update={"duration_s": round(duration_s, 4)}),
        frames=len(tracks.time_s),
        coverage=coverage,
        mean_confidence=float(np.nanmean(tracks.confidence)) if tracks.seen.any() else None,
        metrics=track_metrics(tracks),
        warnings=list(_warnings(video, followed, coverage, viewpoint)),
        complete=not video.damaged,
        metric_version=METRIC_VERSION,
        viewpoint=viewpoint or "facing",
    )
    progress(1)
    return analysis, tracks


def track_metrics(tracks: Tracks) -> list[Metric]:
    """In each hand's own widths, which depend on neither resolution nor distance from the lens."""
    dominant, non_dominant = (_in_hand_widths(tracks, hand) for hand in range(2))
    return trajectory_metrics(tracks.time_s, dominant, non_dominant, unit="hand-widths")


def _in_hand_widths(tracks: Tracks, hand: int) -> NDArray[np.float64]:
    boxes, seen = tracks.xyxy[:, hand], tracks.seen[:, hand]
    width = np.median(sizes(boxes[seen]).min(axis=1)) if seen.any() else 1
    return centres(boxes).astype(np.float64) / float(width)


def _warnings(
    video: Video, followed: Followed, coverage: list[HandCoverage], viewpoint: Viewpoint | None
) -> Iterator[str]:
    if video.damaged:
        yield (
            f"{video.name} is cut off or damaged, and was analysed as far as it goes. "
            "Copy it from the camera again to measure the whole task."
        )
    if not any(hand.share for hand in coverage):
        yield "No hands were found. Check that they are in view, well lit and not too small."
        return
    for hand in coverage:
        if hand.share < LOW_COVERAGE:
            yield (
                f"The {hand.hand.replace('_', '-')} hand was found in only {hand.share:.0%} of the "
                "frames. If it is in view, refine the detector on this camera's videos."
            )
    if followed.crowded_share > CROWDED_SHARE:
        yield (
            f"More than two hands were seen in {followed.crowded_share:.0%} of the frames. "
            "Check in the player that the subject's were followed."
        )
    if viewpoint is None:
        yield (
            "The camera was taken to face the subject, since the arms did not show where it "
            "stands. If it looks over their shoulder, swap the two hands' names."
        )
