"""A session beside the experts who did the same task and were measured the same way."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from sqlalchemy import ColumnElement, func, select

from app.database import Db
from app.recordings.models import Assessment
from app.reports.schemas import ComparedMetric
from app.sessions.models import Session
from app.videos.models import Tracking, Video
from surehand.motion.metric import Metric
from surehand.skill.examples import Example
from surehand.skill.figures import Departure, departures
from surehand.skill.ranges import expert_ranges

# The latest sessions stand for the rest, so that a report takes no longer as the lab grows.
_SESSIONS_EACH, _MOST_SESSIONS, _MOST_OUTLINES = 5, 150, 15


def compare_glove(
    db: Db, session: Session, assessment: Assessment
) -> tuple[list[ComparedMetric], list[Departure]]:
    turns = _latest_assessments(db, session, assessment)
    latest_of_each = [each for each, turn in turns.items() if turn == 1][:_MOST_OUTLINES]
    query = select(Session.subject_id, Assessment.values).join(Assessment)
    metrics = _compare(assessment.metrics, db.execute(query.where(Assessment.id.in_(turns))))
    return metrics, _departures(db, session, assessment, latest_of_each)


def _departures(
    db: Db, session: Session, assessment: Assessment, ids: list[UUID]
) -> list[Departure]:
    query = select(Session.id, Session.subject_id, Assessment.summary).join(Assessment)
    experts = [
        Example(str(session_id), str(subject_id), "expert", None, summary)
        for session_id, subject_id, summary in db.execute(query.where(Assessment.id.in_(ids)))
        if subject_id != session.subject_id
    ]
    return departures(assessment.summary, sorted(experts, key=lambda each: each.id))


def compare_video(db: Db, session: Session, video: Video) -> list[ComparedMetric]:
    if video.tracking is None:
        return []
    # Every video has its lengths in hand-widths, and only some have them in millimetres.
    in_mm = video.tracking.unit == "mm"
    rows = db.execute(
        select(Session.subject_id, Tracking.values if in_mm else Tracking.width_values)
        .join(Video, Video.session_id == Session.id)
        .join(Tracking)
        .where(
            _by_an_expert(session),
            Tracking.current,
            Tracking.detector_id == video.tracking.detector_id,
            Tracking.metric_version == video.tracking.metric_version,
            *([Tracking.unit == "mm"] if in_mm else []),
        )
        .order_by(Session.performed_on.desc(), Tracking.id)
        .limit(_MOST_SESSIONS)
    )
    return _compare(video.tracking.result.metrics, rows)


def _by_an_expert(session: Session) -> ColumnElement[bool]:
    return (Session.task_id == session.task_id) & (Session.level == "expert")


def _latest_assessments(db: Db, session: Session, like: Assessment) -> dict[UUID, int]:
    """With each one's turn, which is 1 for its expert's latest. The lowest turns come first."""
    latest_first = (Session.performed_on.desc(), Session.created_at.desc())
    turn = func.row_number().over(partition_by=Session.subject_id, order_by=latest_first)
    ranked = (
        select(Assessment.id, Session.performed_on, turn.label("turn"))
        .join(Session)
        .where(_by_an_expert(session), Assessment.current, Assessment.layout == like.layout)
        .where(Assessment.unscorable.is_(None))
        .subquery()
    )
    query = select(ranked.c.id, ranked.c.turn).where(ranked.c.turn <= _SESSIONS_EACH)
    order = (ranked.c.turn, ranked.c.performed_on.desc(), ranked.c.id)
    return dict(db.execute(query.order_by(*order).limit(_MOST_SESSIONS)).all())


def _compare(
    own: list[Metric], experts: Iterable[tuple[UUID, dict[str, float]]]
) -> list[ComparedMetric]:
    by_person = defaultdict(list)
    # A sum's last digits depend on its order, which must not be left to the database.
    for subject_id, values in sorted(experts, key=lambda row: (row[0], sorted(row[1].items()))):
        by_person[str(subject_id)].append(values)
    ranges = expert_ranges(by_person)
    return [ComparedMetric(**dict(metric), experts=ranges.get(metric.key)) for metric in own]
