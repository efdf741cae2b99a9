"""Simulated hand paths, measured as a video's tracks are. Nothing is rendered."""

import numpy as np

from surehand.motion.trajectory import Trajectories
from surehand.tracking.results import HANDS, METRIC_VERSION, HandCoverage, VideoAnalysis
from surehand.video.info import VideoInfo

RATE_HZ = 20


def analysis_of(level, seed, *, slowed=1, lost=0):
    """Novices make more and slower reaches. The other hand is unseen in the share `lost` of every
    eight seconds."""
    random = np.random.default_rng(seed)
    reaches = round(random.normal({"novice": 20, "expert": 12}[level], 1.5))
    each_s = slowed * random.normal({"novice": 1.3, "expert": 1.0}[level], 0.05)
    time_s = np.arange(0, reaches * each_s, 1 / RATE_HZ)
    elapsed, reach = np.modf(time_s / each_s)
    covered = (10 * elapsed**3 - 15 * elapsed**4 + 6 * elapsed**5)[:, None]
    stops = random.uniform(-2, 2, (2, reaches + 2, 2))
    start, end = stops[:, reach.astype(int)], stops[:, reach.astype(int) + 1]
    paths = start + covered * (end - start)
    paths[1, time_s % 8 >= 8 * (1 - lost)] = np.nan
    seen = np.isfinite(paths[..., 0]).mean(axis=1)
    return VideoAnalysis(
        info=VideoInfo(
            width=640, height=360, duration_s=time_s[-1], frame_rate=RATE_HZ, codec="h264"
        ),
        frames=len(time_s),
        coverage=[HandCoverage(hand=h, share=s) for h, s in zip(HANDS, seen, strict=True)],
        metrics=trajectory_metrics(time_s, *paths),
        warnings=[],
        complete=True,
        metric_version=METRIC_VERSION,
    )


def trajectory_metrics(time_s, dominant_xy, other_xy):
    """In hand-widths, from the first movement of either hand to the last."""
    trajectories = Trajectories(time_s, dominant_xy, other_xy)
    return trajectories.metrics(trajectories.task())
