"""How videos were filmed and tracked, which moves their metrics as skill does."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from surehand.motion.definitions import DURATION
from surehand.skill.examples import Example
from surehand.skill.inputs import SessionSummary, VideoSummary, video_of
from surehand.skill.models.model import VideoSignature
from surehand.skill.models.signature import is_within_reach


def camera_groups(examples: Sequence[Example[SessionSummary]]) -> list[int]:
    """For each example, a number that people share if they were mostly filmed alike.

    A camera that only one person used is a part of that person, like their style, and says nothing
    of anybody else. Such people are grouped by their detector alone.
    """
    used: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in examples:
        video = video_of(example.summary)
        used[example.subject][(video.camera, video.detector) if video else ("", "")] += 1
    usual = {person: counts.most_common(1)[0][0] for person, counts in used.items()}
    users = Counter(usual.values())
    keys = {person: pair if users[pair] > 1 else pair[1:] for person, pair in usual.items()}
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys.values()))}
    return [numbers[keys[example.subject]] for example in examples]


def learn_video_signature(videos: Sequence[VideoSummary]) -> VideoSignature:
    durations_s = [video.values[DURATION.key] for video in videos]
    return VideoSignature(
        metric_version=videos[0].metric_version,
        detector_of_camera={video.camera: video.detector for video in videos},
        ranges={DURATION.key: (min(durations_s), max(durations_s))},
    )


def video_unfamiliarity(signature: VideoSignature, video: VideoSummary) -> str | None:
    """Why the video cannot be of the task that a model learnt, or None if it can."""
    seconds, (least, most) = video.values[DURATION.key], signature.ranges[DURATION.key]
    if is_within_reach(seconds, least, most):
        return None
    return (
        f"The attempt took {seconds:.1f} s in the video, and the model learnt from {least:.1f} to "
        f"{most:.1f} s. Check the task, and the video's speed and trim."
    )
