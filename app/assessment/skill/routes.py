from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from sqlalchemy import select

from app.assessment.ratings.schemas import RaterAgreement
from app.assessment.skill import agreement, figures, service, training_set
from app.assessment.skill.models import SkillModel
from app.assessment.skill.schemas import (
    SkillModelInput,
    SkillModelOutput,
    TaskFigures,
    TraineeFigures,
    TrainingData,
)
from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.people.idempotency import Once
from app.people.subjects.dependencies import VisibleSubject
from app.sessions.tasks.dependencies import VisibleTask
from surehand.skill import InputKind, Target

router = APIRouter(tags=["skill models"], dependencies=staff_only)


@router.get("/tasks/{task_id}/training-data")
def read_training_data(
    db: RequestDb,
    task: VisibleTask,
    input_kind: InputKind = "glove",
    target: Target = "level",
    layout: str | None = None,
) -> TrainingData:
    return training_set.choose(
        db, task.id, input_kind=input_kind, target=target, layout=layout
    ).description


@router.get("/tasks/{task_id}/figures")
def read_figures(
    db: RequestDb,
    task: VisibleTask,
    cohort: Annotated[list[str] | None, Query()] = None,
    layout: str | None = None,
) -> TaskFigures:
    return figures.of_task(db, task, cohorts=cohort or [], layout=layout)


@router.get("/tasks/{task_id}/figures/{subject_id}")
def read_trainee_figures(
    db: RequestDb, task: VisibleTask, subject: VisibleSubject, session_id: UUID | None = None
) -> TraineeFigures:
    """One session over the experts of every cohort, by sensor and phase.

    It is the latest, unless `session_id` is among the reply's `sessions`.
    """
    return figures.of_trainee(db, task, subject, session_id=session_id)


@router.get("/skill-models")
def list_skill_models(
    db: RequestDb, pager: Pager, task_id: UUID | None = None
) -> Page[SkillModelOutput]:
    query = select(SkillModel).order_by(SkillModel.created_at.desc())
    if task_id:
        query = query.where(SkillModel.task_id == task_id)
    return pager.page_with(query, lambda models: [service.describe(db, each) for each in models])


@router.post("/skill-models", status_code=201)
def train_skill_model(db: RequestDb, once: Once, form: SkillModelInput) -> SkillModelOutput:
    """If it beats chance, and would replace no other model's scores, it becomes active."""
    return service.describe(
        db, once.create(SkillModel, form, lambda: service.request_training(db, form))
    )


@router.get("/skill-models/{model_id}")
def read_skill_model(db: RequestDb, model_id: UUID) -> SkillModelOutput:
    return service.describe(db, find(db, select(SkillModel), model_id))


@router.post("/skill-models/{model_id}/activate")
def activate_skill_model(db: RequestDb, caller: Staff, model_id: UUID) -> SkillModelOutput:
    model = find(db, select(SkillModel), model_id)
    service.activate(db, model, by=caller)
    return service.describe(db, model)


@router.post("/skill-models/{model_id}/deactivate")
def deactivate_skill_model(db: RequestDb, caller: Staff, model_id: UUID) -> SkillModelOutput:
    model = find(db, select(SkillModel), model_id)
    service.deactivate(db, model, by=caller)
    return service.describe(db, model)


@router.get("/tasks/{task_id}/agreement", tags=["ratings"])
def read_agreement(db: RequestDb, task: VisibleTask) -> RaterAgreement:
    return agreement.of_task(db, task)
