from uuid import UUID

from pydantic import Field

from app.comments.schemas import CommentOutput
from app.jobs.schemas import JobOutput
from app.progress.schemas import Outcome
from app.ratings.schemas import RatingOutput
from app.recordings.schemas import RecordingOutput
from app.schemas import Output
from app.sessions.schemas import SessionOutput
from app.skill.schemas import SkillModelSummary
from app.subjects.models import Handedness
from app.videos.schemas import VideoOutput
from surehand.motion.metric import Metric
from surehand.skill.feedback import Source
from surehand.skill.figures import Departure
from surehand.skill.model import SkillScore
from surehand.skill.ranges import ExpertRange


class ComparedMetric(Metric):
    experts: ExpertRange | None = Field(description="Null with fewer than three experts")


class Duplicate(Output):
    session_id: UUID
    name: str


class FileReport(Output):
    jobs: list[JobOutput] = Field(description="The work on this file, with the cause of a failure")
    duplicate_of: Duplicate | None = Field(description="An earlier upload with the same content")


class RecordingReport(RecordingOutput, FileReport):
    pass


class VideoReport(VideoOutput, FileReport):
    metrics: list[ComparedMetric]


class GloveReport(Output):
    job: JobOutput | None = Field(description="The work of measuring all the recordings together")
    metrics: list[ComparedMetric]
    departures: list[Departure]


class SkillVerdict(Output):
    model: SkillModelSummary | None
    score: SkillScore | None = Field(description="The best informed that has a number")
    reason: str | None = Field(description="Why there is no number")
    passed_over: SkillScore | None = Field(description="A better informed one that was withheld")


class Moment(Output):
    source: Source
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
