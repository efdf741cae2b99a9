"""A video in; the tracks of the two hands and their motion metrics out.

There are two steps. `track_video` is slow and needs the detector. `measure_tracked` is quick and
needs only what the first step gave, so a correction repeats it alone.
"""

from pathlib import Path

from surehand.detector.weights import STARTER
from surehand.progress import Progress, ignore_progress, part_of
from surehand.tracking.corrections import UNCORRECTED, VideoCorrections
from surehand.tracking.metrics import measure_tracked
from surehand.tracking.results import VideoAnalysis, Viewpoint
from surehand.tracking.tracker import track_hands
from surehand.tracking.tracklets import TrackedVideo
from surehand.tracking.tracks import Tracks
from surehand.video.io.decoding import VideoReader


def track_video(
    video: VideoReader,
    weights: Path = STARTER,
    *,
    cache_dir: Path | None = None,
    progress: Progress = ignore_progress,
) -> TrackedVideo:
    """Every hand that the detector in `weights` finds, whoever's it is."""
    # Importing the detector's engine takes longer than measuring, which does not need it.
    from surehand.detector.inference.loading import load_predictor

    return track_hands(video, load_predictor(weights, cache_dir=cache_dir), progress)


def analyse_video(
    path: Path,
    *,
    name: str | None = None,
    weights: Path = STARTER,
    left_handed: bool = False,
    viewpoint: Viewpoint | None = None,
    corrections: VideoCorrections = UNCORRECTED,
    mm_per_pixel: float | None = None,
    cache_dir: Path | None = None,
    progress: Progress = ignore_progress,
) -> tuple[VideoAnalysis, Tracks]:
    """Both steps. Messages call the video by `name`, or else by its file's name."""
    video = VideoReader(path, name=name)
    corrections.check_against(video.info, name=video.name)
    measured = measure_tracked(
        track_video(video, weights, cache_dir=cache_dir, progress=part_of(progress, 0.02, 0.98)),
        name=video.name,
        left_handed=left_handed,
        viewpoint=viewpoint,
        corrections=corrections,
        mm_per_pixel=mm_per_pixel,
    )
    progress(1)
    return measured.analysis, measured.tracks
