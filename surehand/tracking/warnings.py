"""What someone should check in a video before they trust its metrics."""

from collections.abc import Iterator

import numpy as np

from surehand.motion.trajectory import RATE_HZ, Trajectories
from surehand.tracking.corrections import VideoCorrections
from surehand.tracking.results import Viewpoint
from surehand.tracking.subject import marked_row
from surehand.tracking.tracklets import TrackedVideo
from surehand.tracking.tracks import Tracks

LOW_COVERAGE = 0.7
CROWDED_SHARE = 0.2
LONGEST_TASK_S = 45 * 60
# In hand-widths a second. In one real suturing video, these two were 5.5 and 0.6.
SLOWEST_PEAK = 2.0
FASTEST_MEDIAN = 1.5
ENOUGH_TO_JUDGE_S = 10

_NAMES = "dominant", "non-dominant"


def video_warnings(
    name: str,
    tracked: TrackedVideo,
    tracks: Tracks,
    trajectories: Trajectories,
    corrections: VideoCorrections,
    viewpoint: Viewpoint | None,
) -> Iterator[str]:
    if tracked.footage.damaged:
        yield (
            f"{name} is cut off or damaged, and was analysed as far as it goes. "
            "Copy it from the camera again to measure the whole task."
        )
    if not tracks.seen.any():
        yield "No hands were found. Check that they are in view, well lit and not too small."
        return
    yield from _about_each_hand(tracks, trajectories)
    if corrections.person and marked_row(tracked, corrections.person) is None:
        yield "No hand was found where the person was marked. Mark one that has a box."
    crowded = tracks.seen[np.unique(tracks.others[:, 0]).astype(int)].all(axis=1)
    if not corrections.person and (share := crowded.sum() / len(tracks.time_s)) > CROWDED_SHARE:
        yield (
            f"More than two hands were seen in {share:.0%} of the frames. "
            "Check in the player that the subject's were followed."
        )
    if viewpoint is None:
        yield (
            "The camera was taken to face the subject, since the arms did not show where it "
            "stands. If it looks over their shoulder, swap the two hands' names."
        )
    if oddity := _odd_tempo(trajectories):
        yield f"{oddity} If so, set the video's speed factor."


def _about_each_hand(tracks: Tracks, trajectories: Trajectories) -> Iterator[str]:
    moved = [motion.moving.any() for motion in trajectories.motions]
    for hand, share, has_moved in zip(_NAMES, tracks.seen.mean(axis=0), moved, strict=True):
        if share < LOW_COVERAGE:
            yield (
                f"The {hand} hand was found in only {share:.0%} of the frames. "
                "If it is in view, refine the detector on this camera's videos."
            )
        elif any(moved) and not has_moved:
            yield f"The {hand} hand never moved. Check in the player that it is a real hand."


def _odd_tempo(trajectories: Trajectories) -> str | None:
    task = trajectories.task()
    if task is None:
        return None
    speed = np.fmax(*(motion.speed[task] for motion in trajectories.motions))
    if len(speed) > LONGEST_TASK_S * RATE_HZ:
        return f"The task lasts {len(speed) / RATE_HZ / 60:.0f} minutes. Is this slow motion?"
    if len(speed) < ENOUGH_TO_JUDGE_S * RATE_HZ:
        return None
    median, peak = np.nanpercentile(speed, [50, 99])
    if peak < SLOWEST_PEAK:
        return "The hands move unusually slowly. Is this slow motion?"
    return (
        "The hands move unusually fast. Is this a time-lapse?" if median > FASTEST_MEDIAN else None
    )
