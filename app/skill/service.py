"""A task's model versions, and which one is active."""

from sqlalchemy import func, select, update

from app.accounts.models import Account
from app.audit import service as audit
from app.database import Db, lock
from app.jobs import service as jobs
from app.queries import add, find
from app.refusals import ConflictError
from app.skill import scores
from app.skill.models import SkillModel
from app.skill.schemas import SkillModelInput
from app.tasks.models import Task


def request_training(db: Db, form: SkillModelInput) -> SkillModel:
    task = find(db, select(Task), form.task_id)
    lock(db, task)
    latest = db.scalar(select(func.max(SkillModel.version)).where(SkillModel.task == task))
    model = add(db, SkillModel(**form.model_dump(), version=(latest or 0) + 1))
    jobs.enqueue(db, "train_model", model.id)
    return model


def activate(db: Db, model: SkillModel, *, by: Account) -> None:
    if model.card is None:
        raise ConflictError("This model has not been trained yet.")
    if not model.card.beats_chance:
        raise ConflictError(f"This model does no better than chance. {model.card.advice or ''}")
    lock(db, model.task)
    _put_in_use(db, model)
    audit.record(db, by, "activated", model)


def activate_if_first(db: Db, model: SkillModel) -> None:
    """A first sound model changes nobody's score. Replacing one is an educator's decision."""
    lock(db, model.task)
    if model.card and model.card.beats_chance and not scores.active_model(db, model.task_id):
        _put_in_use(db, model)


def _put_in_use(db: Db, model: SkillModel) -> None:
    versions = update(SkillModel).where(SkillModel.task_id == model.task_id)
    db.execute(versions.values(active=SkillModel.id == model.id))
    db.refresh(model)
    jobs.enqueue(db, "score_task", model.task_id)
