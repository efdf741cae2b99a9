"""What a model is given of one session: its glove recordings, a video, or both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from surehand.glove.analysis.summary import GloveSummary
from surehand.motion.basis import Basis
from surehand.motion.definitions import DEFINITIONS, DURATION, MOVEMENTS, PATH_LENGTH
from surehand.motion.skill_features import default_features
from surehand.skill.step_features import measure_of, step_labels
from surehand.tracking.attempts import CUT_OFF
from surehand.tracking.results import VideoAnalysis, video_basis

InputKind = Literal["glove", "video", "both"]
BEST_INFORMED_FIRST: tuple[InputKind, ...] = ("both", "glove", "video")
INPUT_NAMES: dict[InputKind, str] = {
    "glove": "a glove recording",
    "video": "a video",
    "both": "a glove recording and a video",
}

LEAST_COVERAGE = 0.7
"""Nothing is counted while a hand is unseen, so a hand that is often lost looks economical."""
_FROM_VIDEO = "video."
_NEEDED = (DURATION, MOVEMENTS, PATH_LENGTH)


@dataclass(frozen=True)
class VideoSummary:
    """`camera`, which names the view, and `detector` are opaque: they are compared, never read."""

    camera: str
    detector: str
    metric_version: int
    values: Mapping[str, float]
    """The metrics, with lengths in hand-widths."""
    unscorable: str | None
    step_features: Mapping[str, float] = field(default_factory=dict)

    @property
    def basis(self) -> Basis:
        return video_basis(self.detector, self.camera, self.metric_version)

    @property
    def default_features(self) -> dict[str, float]:
        return {**default_features(self.values), **self.step_features}


@dataclass(frozen=True)
class JointSummary:
    glove: GloveSummary
    video: VideoSummary

    @property
    def unscorable(self) -> str | None:
        return self.glove.unscorable or self.video.unscorable

    @property
    def default_features(self) -> dict[str, float]:
        seen = {_beside_glove(key): value for key, value in self.video.default_features.items()}
        return self.glove.default_features | seen


SessionSummary = GloveSummary | VideoSummary | JointSummary


def summarise_video(
    analysis: VideoAnalysis, width_values: Mapping[str, float], *, camera: str, detector: str
) -> VideoSummary:
    """`width_values` are the analysis' metrics in hand-widths, whatever its own unit."""
    return VideoSummary(
        camera, detector, analysis.metric_version, width_values, _fault(analysis, width_values)
    )


def _fault(analysis: VideoAnalysis, values: Mapping[str, float]) -> str | None:
    if not analysis.complete:
        return CUT_OFF
    reasons = {metric.key: metric.withheld for metric in analysis.metrics}
    for needed in _NEEDED:
        if needed.key not in values:
            lack = f"A score needs the video's {needed.label.lower()}, which was not measured."
            return f"{lack} {reasons.get(needed.key) or ''}".strip()
    start_s, end_s = analysis.task_s or (0, values[DURATION.key])
    for hand in analysis.coverage:
        # Hands may be out of view before and after the task, which does no harm.
        most = hand.share * analysis.info.duration_s / (end_s - start_s)
        if most < LEAST_COVERAGE:
            return (
                f"The {hand.hand.replace('_', '-')} hand was found in at most {int(100 * most)}% "
                f"of the task, and a score from video needs {LEAST_COVERAGE:.0%}."
            )
    return None


def possible_input_kinds(*, glove: bool, video: bool) -> list[InputKind]:
    """The kinds of model that a session with these inputs can feed, the best informed first."""
    fed = {"glove": glove, "video": video, "both": glove and video}
    return [kind for kind in BEST_INFORMED_FIRST if fed[kind]]


def combine_summaries(glove: GloveSummary | None, video: VideoSummary | None) -> SessionSummary:
    if glove and video:
        return JointSummary(glove, video)
    if only := glove or video:
        return only
    raise ValueError("A summary needs a glove or a video.")


def glove_of(summary: SessionSummary) -> GloveSummary | None:
    if isinstance(summary, JointSummary):
        return summary.glove
    return summary if isinstance(summary, GloveSummary) else None


def video_of(summary: SessionSummary) -> VideoSummary | None:
    if isinstance(summary, JointSummary):
        return summary.video
    return summary if isinstance(summary, VideoSummary) else None


def kind_of(summary: SessionSummary) -> InputKind:
    return possible_input_kinds(glove=bool(glove_of(summary)), video=bool(video_of(summary)))[0]


def feature_labels(summary: SessionSummary) -> dict[str, str]:
    """For the keys of `default_features`."""
    if isinstance(summary, GloveSummary):
        metrics = {metric.key: metric.label for metric in summary.metrics}
        return metrics | step_labels([*summary.default_features])
    if isinstance(summary, VideoSummary):
        return {each.key: each.label for each in DEFINITIONS} | step_labels(
            [*summary.step_features]
        )
    worn, seen = feature_labels(summary.glove), feature_labels(summary.video)
    return {key: f"{label} (glove)" for key, label in worn.items()} | {
        _beside_glove(key): f"{label} (video)" for key, label in seen.items()
    }


def source_of(summary: SessionSummary, feature: str) -> tuple[str, Basis]:
    """The measure that a feature is made from, and its basis."""
    if not isinstance(summary, JointSummary):
        return measure_of(feature), summary.basis
    measure = feature.removeprefix(_FROM_VIDEO)
    return measure_of(measure), (summary.glove if measure == feature else summary.video).basis


def _beside_glove(key: str) -> str:
    return _FROM_VIDEO + key
