"""A measured video in one file: its tracks, its timeline, and what measuring it again needs."""

from pathlib import Path

import numpy as np

from surehand.tracking.results import VideoTimeline
from surehand.tracking.tracklets import Footage, TrackedVideo, Tracklets
from surehand.tracking.tracks import Tracks


def save_measured(
    path: Path, tracks: Tracks, timeline: VideoTimeline, tracked: TrackedVideo
) -> None:
    """Stored files hold the tracklets under the key `sightings`."""
    tracks.save(
        path,
        timeline=timeline.model_dump_json().encode(),
        footage=tracked.footage.model_dump_json().encode(),
        sightings=tracked.tracklets.rows,
        camera_steps=tracked.camera_steps,
    )


def load_timeline(path: Path) -> VideoTimeline:
    with np.load(path, allow_pickle=False) as stored:
        return VideoTimeline.model_validate_json(stored["timeline"].item())


def load_tracked(path: Path) -> TrackedVideo:
    with np.load(path, allow_pickle=False) as stored:
        footage = Footage.model_validate_json(stored["footage"].item())
        aspect = footage.info.width / footage.info.height
        tracklets = Tracklets(stored["time_s"], stored["sightings"], aspect)
        return TrackedVideo(footage, tracklets, stored["camera_steps"])
