"""A video in; the tracks of the two hands and their motion metrics out."""

from pathlib import Path

from surehand.detector.inference.loading import load_predictor
from surehand.progress import Progress, ignore_progress, part_of
from surehand.tracking.corrections import UNCORRECTED, VideoCorrections
from surehand.tracking.metrics import measure_tracked
from surehand.tracking.results import VideoAnalysis, Viewpoint
from surehand.tracking.tracker import track_hands
from surehand.tracking.tracks import Tracks
from surehand.video.io.decoding import VideoReader


def analyse_video(
    path: Path,
    *,
    name: str,
    weights: Path,
    left_handed: bool = False,
    viewpoint: Viewpoint | None = None,
    corrections: VideoCorrections = UNCORRECTED,
    mm_per_pixel: float | None = None,
    cache_dir: Path | None = None,
    progress: Progress = ignore_progress,
) -> tuple[VideoAnalysis, Tracks]:
    video = VideoReader(path, name=name)
    corrections.check_against(video.info, name=name)
    predictor = load_predictor(weights, cache_dir=cache_dir)
    measured = measure_tracked(
        track_hands(video, predictor, part_of(progress, 0.02, 0.98)),
        name=name,
        left_handed=left_handed,
        viewpoint=viewpoint,
        corrections=corrections,
        mm_per_pixel=mm_per_pixel,
    )
    progress(1)
    return measured.analysis, measured.tracks
