from typing import Any

from sqlalchemy import select

from app.accounts.models import Account
from app.comments.models import Comment
from app.comments.schemas import CommentOutput
from app.database import Db
from app.files.models import StoredFile
from app.jobs.schemas import JobOutput
from app.ratings.models import Rating
from app.ratings.schemas import RatingOutput
from app.recordings import service as recordings
from app.recordings.models import Assessment
from app.recordings.schemas import RecordingOutput
from app.reports import experts, feedback, verdict
from app.reports.schemas import (
    Duplicate,
    Findings,
    GloveReport,
    RecordingReport,
    SkillReport,
    VideoReport,
)
from app.sessions.access import visible_session_ids
from app.sessions.attachment import Attachment
from app.sessions.models import Session
from app.sessions.schemas import SessionOutput
from app.skill import footage
from app.videos import service as videos
from app.videos.schemas import VideoOutput


def build(db: Db, session: Session, *, caller: Account) -> SkillReport:
    # The jobs are read first, so that a report which says "ready" has all that they made.
    heading = SessionOutput.model_validate(session)
    assessment = db.scalar(
        select(Assessment).where(Assessment.session_id == session.id, Assessment.current)
    )
    tracking = footage.telling_tracking(db, session)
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
        skill=verdict.of_session(db, session, assessment, tracking),
        glove=_glove(db, session, assessment),
        recordings=[
            RecordingReport(**dict(RecordingOutput.model_validate(each)), **_file(db, each, caller))
            for each in recordings.of_session(db, session)
        ],
        videos=[
            VideoReport(
                **dict(VideoOutput.model_validate(each)),
                **_file(db, each, caller),
                metrics=experts.compare_video(db, session, each),
            )
            for each in videos.of_session(db, session)
        ],
        ratings=[RatingOutput.model_validate(rating) for rating in ratings],
        comments=[CommentOutput.model_validate(comment) for comment in comments],
    )
    return SkillReport(**dict(findings), feedback=feedback.write(db, session, findings, tracking))


def _glove(db: Db, session: Session, assessment: Assessment | None) -> GloveReport:
    job = next((job for job in session.jobs if job.kind == "assess_session"), None)
    metrics, departures = experts.compare_glove(db, session, assessment) if assessment else ([], [])
    return GloveReport(
        job=JobOutput.model_validate(job) if job else None, metrics=metrics, departures=departures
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
