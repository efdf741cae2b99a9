"""A video in; the tracks of the two hands and their motion metrics out."""

from pathlib import Path

from surehand.detector.loading import load_predictor
from surehand.progress import Progress, ignore_progress, part_of
from surehand.video.corrections import UNCORRECTED, VideoCorrections
from surehand.video.decoding import Video
from surehand.video.following import follow_hands
from surehand.video.measuring import measure
from surehand.video.results import VideoAnalysis, Viewpoint
from surehand.video.tracks import Tracks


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
    video = Video(path, name=name)
    corrections.check_against(video.info, name=name)
    predictor = load_predictor(weights, cache_dir=cache_dir)
    measured = measure(
        follow_hands(video, predictor, part_of(progress, 0.02, 0.98)),
        name=name,
        left_handed=left_handed,
        viewpoint=viewpoint,
        corrections=corrections,
        mm_per_pixel=mm_per_pixel,
    )
    progress(1)
    return measured.analysis, measured.tracks
