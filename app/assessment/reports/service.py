from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import select

from app.assessment.measurements.values import Measurement, Measurements
from app.assessment.progress import attempts
from app.assessment.ratings.models import Rating
from app.assessment.ratings.schemas import RatingOutput
from app.assessment.reports import experts, feedback, verdict
from app.assessment.reports.comparison import compare
from app.assessment.reports.experts import Experts
from app.assessment.reports.schemas import (
    Duplicate,
    Findings,
    GloveReport,
    MeasuredAttempt,
    RecordingReport,
    SkillReport,
    TimedPart,
    VideoReport,
)
from app.core.database import Db
from app.core.files.models import StoredFile
from app.core.jobs.schemas import JobOutput
from app.glove import service as recordings
from app.glove.models import Assessment
from app.glove.schemas import RecordingOutput
from app.people.models import Account
from app.sessions.access import visible_session_ids
from app.sessions.attachments import Attachment
from app.sessions.comments.models import Comment
from app.sessions.comments.schemas import CommentOutput
from app.sessions.models import Session
from app.sessions.schemas import SessionOutput
from app.video import service as videos
from app.video.models import Video
from app.video.schemas import VideoOutput
from surehand.motion import Metric, Part
from surehand.skill import ComparedMetric
from surehand.tracking import attempt_parts

Rows = Callable[[Sequence[Metric], Measurement], list[ComparedMetric]]


def build(db: Db, session: Session, *, caller: Account) -> SkillReport:
    # The status is read first, so that a report which says "ready" has all that was made.
    heading = SessionOutput.model_validate(session)
    history = attempts.load(
        db, Session.subject_id == session.subject_id, Session.task_id == session.task_id
    )
    place = [each.session_id for each in history].index(session.id)
    attempt = history[place]
    measured = attempt.measured
    panel = experts.of_task(db, session.task_id) if any(measured.counted()) else Experts({})
    rows = partial(compare, experts=panel, before=history[:place])
    assessment = db.get_one(Assessment, measured.glove.id) if measured.glove else None
    counted_s = (
        {each.recording_id: each.span_s for each in assessment.counted} if assessment else {}
    )
    ratings = db.scalars(
        select(Rating).filter_by(session_id=session.id).order_by(Rating.created_at)
    )
    comments = db.scalars(
        select(Comment)
        .filter_by(session_id=session.id)
        .order_by(Comment.time_s.nulls_last(), Comment.created_at)
    )
    findings = Findings(
        session=heading,
        handedness=session.subject.handedness,
        skill=verdict.of_session(db, session, measured),
        glove=_glove(db, session, assessment, measured, panel, rows),
        recordings=[
            RecordingReport(
                **dict(RecordingOutput.model_validate(each)),
                **_file(db, each, caller),
                counted_s=counted_s.get(each.id),
            )
            for each in recordings.of_session(db, session)
        ],
        videos=[
            VideoReport(
                **dict(VideoOutput.model_validate(each)),
                **_file(db, each, caller),
                **_video(each, measured, rows),
            )
            for each in videos.of_session(db, session)
        ],
        ratings=[RatingOutput.model_validate(rating) for rating in ratings],
        comments=[CommentOutput.model_validate(comment) for comment in comments],
    )
    return SkillReport(**dict(findings), feedback=feedback.write(db, attempt, findings))


def _glove(
    db: Db,
    session: Session,
    assessment: Assessment | None,
    measured: Measurements,
    panel: Experts,
    rows: Rows,
) -> GloveReport:
    job = next(
        (JobOutput.model_validate(j) for j in session.jobs if j.kind == "assess_session"), None
    )
    own = measured.glove
    if assessment is None or own is None:
        return GloveReport(job=job, attempt=None, metrics=[], departures=[])
    parts = [(file.recording_id, part) for file in assessment.counted for part in file.parts]
    return GloveReport(
        job=job,
        attempt=_attempt(own, parts),
        metrics=rows(assessment.metrics, own),
        departures=experts.departures_of(db, session, assessment, own, panel),
    )


def _video(video: Video, measured: Measurements, rows: Rows) -> dict[str, Any]:
    tracking = video.tracking
    own = next((each for each in measured.videos if tracking and each.id == tracking.id), None)
    if tracking is None or own is None:
        return {"counts": False, "attempt": None, "metrics": []}
    parts = [(video.id, part) for part in attempt_parts(tracking.result, tracking.corrections)]
    return {
        "counts": own is measured.video,
        "attempt": _attempt(own, parts),
        "metrics": rows(tracking.result.metrics, own),
    }


def _attempt(own: Measurement, parts: list[tuple[UUID, Part]]) -> MeasuredAttempt:
    return MeasuredAttempt(
        basis=own.basis,
        whole_s=own.showing.whole_s,
        parts=[TimedPart(**dict(part), file_id=file_id) for file_id, part in parts],
        incomplete=own.incomplete,
    )


def _file(db: Db, file: Attachment, caller: Account) -> dict[str, Any]:
    table = type(file)
    earlier = db.scalar(
        select(table)
        .join(StoredFile, StoredFile.id == table.original_id)
        .where(StoredFile.sha256 == file.sha256, table.created_at < file.created_at)
        .where(table.session_id.in_(visible_session_ids(caller)))
        .order_by(table.created_at)
        .limit(1)
    )
    return {
        "jobs": [job for job in file.session.jobs if job.target_id == file.id],
        "duplicate_of": Duplicate.model_validate(earlier) if earlier else None,
    }
