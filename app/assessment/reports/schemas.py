from uuid import UUID

from pydantic import Field

from app.assessment.progress.schemas import Outcome
from app.assessment.ratings.schemas import RatingOutput
from app.assessment.skill.schemas import SkillModelSummary
from app.core.jobs.schemas import JobOutput
from app.core.schemas import Output
from app.glove.schemas import RecordingOutput
from app.people.models import Handedness
from app.sessions.comments.schemas import CommentOutput
from app.sessions.schemas import SessionOutput
from app.video.schemas import VideoOutput
from surehand.motion import Basis, Part
from surehand.skill import ComparedMetric, Departure, MetricSource, SkillScore


class TimedPart(Part):
    file_id: UUID


class MeasuredAttempt(Output):
    """What one table of figures rests on."""

    basis: Basis
    whole_s: float | None = Field(description="From the start of the work to its end, rests too")
    parts: list[TimedPart] = Field(description="They add up to `whole_s`; none if none is marked")
    incomplete: str | None = Field(description="Why it is compared with nothing")


class Duplicate(Output):
    session_id: UUID
    name: str


class FileReport(Output):
    jobs: list[JobOutput] = Field(description="The work on this file, with the cause of a failure")
    duplicate_of: Duplicate | None = Field(description="An earlier upload with the same content")


class RecordingReport(RecordingOutput, FileReport):
    counted_s: tuple[float, float] | None = Field(
        description="The stretch that the session's figures cover; null if they leave this file out"
    )


class VideoReport(VideoOutput, FileReport):
    counts: bool = Field(description="Whether this is the video that speaks for the session")
    attempt: MeasuredAttempt | None
    metrics: list[ComparedMetric]


class GloveReport(Output):
    job: JobOutput | None = Field(description="The work of measuring all the recordings together")
    attempt: MeasuredAttempt | None
    metrics: list[ComparedMetric]
    departures: list[Departure]


class SkillVerdict(Output):
    model: SkillModelSummary | None
    score: SkillScore | None = Field(description="The best informed that has a number")
    reason: str | None = Field(description="Why there is no number")
    passed_over: SkillScore | None = Field(description="A better informed one that was withheld")


class Moment(Output):
    source: MetricSource
    file_id: UUID = Field(description="A recording or a video")
    time_s: float


class Feedback(Output):
    outcome: Outcome
    standing: str
    improved: str
    practise: str
    moment: Moment | None = Field(description="Where to watch what there is to practise")
    not_measured: str


class Findings(Output):
    session: SessionOutput
    handedness: Handedness
    skill: SkillVerdict
    glove: GloveReport
    recordings: list[RecordingReport]
    videos: list[VideoReport]
    ratings: list[RatingOutput]
    comments: list[CommentOutput]


class SkillReport(Findings):
    feedback: Feedback
