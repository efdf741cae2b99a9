"""Scores are stored, each with its model and assessment, so that none changes silently."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from app.database import Db, lock
from app.recordings.models import Assessment
from app.sessions.models import Session
from app.skill.models import Score, SkillModel
from app.tasks.models import Task
from surehand.skill.model import SkillScore
from surehand.skill.scoring import score


def active_model(db: Db, task_id: UUID) -> SkillModel | None:
    return db.scalar(select(SkillModel).where(SkillModel.task_id == task_id, SkillModel.active))


def active_scores(db: Db, session_ids: Sequence[UUID]) -> dict[UUID, SkillScore]:
    query = (
        select(Assessment.session_id, Score.result)
        .join(Score)
        .join(SkillModel)
        .where(Assessment.session_id.in_(session_ids), Assessment.current, SkillModel.active)
    )
    return dict(db.execute(query).all())


def score_missing(db: Db, task: Task, *, session_id: UUID | None = None, most: int = 100) -> int:
    """Score sessions that the task's active model has not, and return how many there were."""
    # With the lock, an assessment saved during an activation is seen by one side or the other.
    lock(db, task)
    model = active_model(db, task.id)
    if model is None or model.fitted is None:
        return 0
    scored = select(Score).where(Score.assessment_id == Assessment.id, Score.model_id == model.id)
    query = (
        select(Assessment.id, Assessment.summary, Session.subject_id)
        .join(Session)
        .where(Session.task_id == task.id, Assessment.current, ~scored.exists())
    )
    if session_id:
        query = query.where(Session.id == session_id)
    rows = db.execute(query.limit(most)).all()
    for assessment_id, summary, subject_id in rows:
        result = score(model.fitted, summary, subject=str(subject_id))
        db.add(
            Score(assessment_id=assessment_id, model_id=model.id, result=result, value=result.value)
        )
    return len(rows)
