"""How videos were filmed and tracked, which moves their metrics as skill does."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from surehand.errors import InputError
from surehand.motion.definitions import DURATION, PATH_LENGTH
from surehand.skill.examples import Example
from surehand.skill.inputs import Summary, VideoSummary, video_of
from surehand.skill.model import VideoSignature
from surehand.skill.signature import is_within_reach

_UNITS = {DURATION: "s", PATH_LENGTH: "hand-widths"}


def check_alike(videos: Sequence[VideoSummary]) -> None:
    if len({video.metric_version for video in videos}) > 1:
        raise InputError(
            "These videos were measured by different versions of the metrics. Track them again."
        )
    pairs = {(video.camera, video.detector) for video in videos}
    if len(pairs) > len({camera for camera, _ in pairs}):
        raise InputError(
            "One camera's videos were tracked by different detectors. Track them with one."
        )


def camera_groups(examples: Sequence[Example[Summary]]) -> list[int]:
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
    amounts = {each.key: [video.values[each.key] for video in videos] for each in _UNITS}
    return VideoSignature(
        metric_version=videos[0].metric_version,
        detector_of_camera={video.camera: video.detector for video in videos},
        ranges={key: (min(values), max(values)) for key, values in amounts.items()},
    )


def video_unfamiliarity(signature: VideoSignature, video: VideoSummary) -> str | None:
    """Why a model with this signature cannot score the video, or None if it can."""
    if video.metric_version != signature.metric_version:
        return (
            "The video was measured by another version of the metrics than those that the model "
            "learnt from. Track the older videos again, and train a new model if it needs them."
        )
    if not signature.knows(video.camera, video.detector):
        return (
            "The video was tracked by another detector than those that the model learnt from, "
            "which changes the metrics. Train a new model, or go back to the earlier detector."
        )
    for metric, unit in _UNITS.items():
        value, (least, most) = video.values[metric.key], signature.ranges[metric.key]
        if not is_within_reach(value, least, most):
            return (
                f"{metric.label} was {value:.1f} {unit} in the video, and the model learnt from "
                f"{least:.1f} to {most:.1f} {unit}. Check the task, and the video's speed and trim."
            )
    return None
