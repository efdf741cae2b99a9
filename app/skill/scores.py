"""Scores are stored, each with its model and analyses, so that none changes silently."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Select, case, null, or_, select

from app.database import Db, lock
from app.recordings.models import Assessment
from app.sessions.models import Session
from app.skill import footage
from app.skill.models import Score, SkillModel
from app.tasks.models import Task
from app.videos.models import Tracking, Video
from surehand.skill.inputs import BEST_INFORMED_FIRST, combine
from surehand.skill.model import SkillScore
from surehand.skill.scoring import score

_RANK = case(
    {kind: rank for rank, kind in enumerate(BEST_INFORMED_FIRST)}, value=SkillModel.input_kind
)


def active_models(db: Db, task_id: UUID) -> Sequence[SkillModel]:
    """At most one for each kind of input, the best informed first."""
    query = select(SkillModel).where(SkillModel.task_id == task_id, SkillModel.active)
    return db.scalars(query.order_by(_RANK)).all()


def in_force(*which: ColumnElement[bool]) -> Select[Score]:
    """What the active models make of the matching sessions' present analyses.

    A session's first is the one that counts: the best informed that has a number.
    """
    return (
        select(Score)
        .select_from(Session)
        .join(Score, Score.session_id == Session.id)
        .join(SkillModel, SkillModel.id == Score.model_id)
        .outerjoin(Assessment, Assessment.id == Score.assessment_id)
        .where(*which, SkillModel.active, SkillModel.task_id == Session.task_id)
        .where(or_(Score.assessment_id.is_(None), Assessment.current))
        .where(or_(Score.tracking_id.is_(None), Score.tracking_id == footage.telling_tracking_id()))
        .order_by(Score.value.is_(None), _RANK)
    )


def active_scores(db: Db, session_ids: Sequence[UUID]) -> dict[UUID, SkillScore]:
    query = in_force(Session.id.in_(session_ids)).with_only_columns(Session.id, Score.result)
    return dict(reversed(db.execute(query).all()))


def active_values(db: Db, *which: ColumnElement[bool]) -> dict[UUID, tuple[float, UUID]]:
    """By session: the number that its report shows, and the model that gave it."""
    rows = db.execute(in_force(*which).with_only_columns(Session.id, Score.value, Score.model_id))
    return {
        session_id: (value, model_id)
        for session_id, value, model_id in reversed(rows.all())
        if value is not None
    }


def score_missing(db: Db, task: Task, *, session_id: UUID | None = None, most: int = 100) -> int:
    """Give up to `most` of the scores that each active model owes, and return how many."""
    # With the lock, an analysis saved during an activation is seen by one side or the other.
    lock(db, task)
    count = 0
    for model in active_models(db, task.id):
        query = _unscored(model)
        if session_id:
            query = query.where(Session.id == session_id)
        for row in db.execute(query.limit(most)).all():
            owner_id, subject_id, assessment_id, glove, tracking, camera_id = row
            assert model.fitted, "Only a trained model is activated."
            video = footage.summary_of(tracking, camera_id) if tracking else None
            result = score(model.fitted, combine(glove, video), subject=str(subject_id))
            db.add(
                Score(
                    session_id=owner_id,
                    assessment_id=assessment_id,
                    tracking_id=tracking.id if tracking else None,
                    model_id=model.id,
                    result=result,
                    value=result.value,
                )
            )
            count += 1
    return count


def _unscored(model: SkillModel) -> Select[*tuple[Any, ...]]:
    """Every video counts, under each detector that tracked it. So the score is already there when
    a camera changes its detector, or when a session's first video goes to the bin."""
    query: Select[*tuple[Any, ...]] = select(Session.id, Session.subject_id).select_from(Session)
    scored = select(Score).where(Score.session_id == Session.id, Score.model_id == model.id)
    if model.input_kind == "video":
        query = query.add_columns(null(), null())
    else:
        query = query.add_columns(Assessment.id, Assessment.summary)
        query = query.join(Assessment, (Assessment.session_id == Session.id) & Assessment.current)
        scored = scored.where(Score.assessment_id == Assessment.id)
    if model.input_kind == "glove":
        query = query.add_columns(null(), null())
    else:
        query = query.add_columns(Tracking, Video.camera_id)
        query = query.join(Video, Video.session_id == Session.id)
        query = query.join(Tracking, (Tracking.video_id == Video.id) & Tracking.current)
        scored = scored.where(Score.tracking_id == Tracking.id)
    return query.where(Session.task_id == model.task_id, ~scored.exists())
