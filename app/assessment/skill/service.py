"""A task's model versions, and which are active: one for each kind of input."""

from sqlalchemy import func, select, update

from app.assessment.skill import scores
from app.assessment.skill.models import SkillModel
from app.assessment.skill.schemas import SkillModelInput, SkillModelOutput
from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.errors import ConflictError
from app.core.jobs import service as jobs
from app.core.queries import add, assign, find
from app.people.models import Account
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import Camera
from surehand.motion import MOVEMENTS
from surehand.skill import BEST_INFORMED_FIRST, check_recipe
from surehand.tracking import METRIC_VERSION, video_basis


def request_training(db: Db, form: SkillModelInput) -> SkillModel:
    task = find(db, select(Task), form.task_id)
    check_recipe(form.recipe, form.input_kind)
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


def deactivate(db: Db, model: SkillModel, *, by: Account) -> None:
    """Its sessions go back to the models of other inputs, which have kept scoring them."""
    lock(db, model.task)
    db.refresh(model)
    if assign(db, model, {"active": False}):
        audit.record(db, by, "deactivated", model)


def activate_if_first(db: Db, model: SkillModel) -> None:
    """A sound model is put in use if that changes nobody's score. To replace a model, or to
    outrank one with a better informed, is an educator's decision."""
    lock(db, model.task)
    displaced = BEST_INFORMED_FIRST[BEST_INFORMED_FIRST.index(model.input_kind) :]
    in_use = {each.input_kind for each in scores.active_models(db, model.task_id)}
    if model.card and model.card.beats_chance and in_use.isdisjoint(displaced):
        _put_in_use(db, model)


def describe(db: Db, model: SkillModel) -> SkillModelOutput:
    output = SkillModelOutput.model_validate(model)
    flags = {"outdated": _is_outdated(db, model), "relabelled_sessions": _relabelled(db, model)}
    return output.model_copy(update=flags)


def _relabelled(db: Db, model: SkillModel) -> int:
    """However a level came to change, and only for as long as it differs."""
    learnt = model.learnt_levels or {}
    present = db.execute(select(Session.id, Session.level).where(Session.id.in_(learnt)))
    return sum(level != learnt[session_id] for session_id, level in present)


def _is_outdated(db: Db, model: SkillModel) -> bool:
    """Whether a camera that it learnt from now gives figures that it cannot use."""
    fitted = model.fitted if model.input_kind != "glove" else None
    if fitted is None or fitted.video_signature is None or fitted.predictor.time_only:
        return False
    cameras = fitted.video_signature.detector_of_camera
    return fitted.video_signature.metric_version != METRIC_VERSION or any(
        fitted.why_unlike(MOVEMENTS.key, video_basis(str(detector_id), str(camera_id)))
        for camera_id, detector_id in db.execute(select(Camera.id, Camera.detector_id))
        if str(camera_id) in cameras
    )


def _put_in_use(db: Db, model: SkillModel) -> None:
    versions = update(SkillModel).filter_by(task_id=model.task_id, input_kind=model.input_kind)
    db.execute(versions.values(active=SkillModel.id == model.id))
    db.refresh(model)
    jobs.enqueue(db, "score_task", model.task_id)
