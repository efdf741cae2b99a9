"""A measured video in one file: its tracks, its timeline, and what measuring it again needs."""

from pathlib import Path

import numpy as np

from surehand.video.results import VideoTimeline
from surehand.video.sightings import Followed, Footage, Sightings
from surehand.video.tracks import Tracks


def save(path: Path, tracks: Tracks, timeline: VideoTimeline, followed: Followed) -> None:
    tracks.save(
        path,
        timeline=timeline.model_dump_json().encode(),
        footage=followed.footage.model_dump_json().encode(),
        sightings=followed.sightings.rows,
        camera_steps=followed.camera_steps,
    )


def load_timeline(path: Path) -> VideoTimeline:
    with np.load(path, allow_pickle=False) as stored:
        return VideoTimeline.model_validate_json(stored["timeline"].item())


def load_followed(path: Path) -> Followed:
    with np.load(path, allow_pickle=False) as stored:
        footage = Footage.model_validate_json(stored["footage"].item())
        aspect = footage.info.width / footage.info.height
        sightings = Sightings(stored["time_s"], stored["sightings"], aspect)
        return Followed(footage, sightings, stored["camera_steps"])
