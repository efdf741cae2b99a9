"""Train and validate one version of a task's skill model."""

import time

from sqlalchemy import func, select

from app.assessment.skill import candidates, service, training_set
from app.assessment.skill.models import SkillModel
from app.core.database import transaction
from app.core.jobs.leases import Lease
from app.glove.models import Recording
from app.sessions.models import Session
from app.video.models import Camera, Video
from surehand.progress import Progress, part_of
from surehand.skill import train_model


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        model = db.get_one(SkillModel, lease.target_id)
    _wait_for_analyses(model, part_of(progress, 0, 0.1))
    with transaction() as db:
        chosen = training_set.choose(
            db, model.task_id, input_kind=model.input_kind, target=model.target, layout=model.layout
        )
        examples = candidates.as_examples(db, chosen.members)
    fitted, card = train_model(
        examples, recipe=model.recipe, target=model.target, progress=part_of(progress, 0.1, 1)
    )
    with lease.finishing() as db:
        model = db.get_one(SkillModel, model.id)
        model.fitted, model.card, model.layout = fitted, card, fitted.layout
        left_out = {count.level for count in card.left_out}
        members = [each for each in chosen.members if each.level not in left_out]
        model.assessment_ids = [each.glove.id for each in members if each.glove]
        model.tracking_ids = [each.video.id for each in members if each.video]
        if model.target == "level":
            model.learnt_levels = {each.session_id: each.level for each in members if each.level}
        service.activate_if_first(db, model)


def _wait_for_analyses(model: SkillModel, progress: Progress) -> None:
    """Someone who uploads a batch, or activates a detector, and then asks for a model means it to
    learn from the result."""
    sessions = select(func.count(Session.id)).where(Session.task_id == model.task_id)
    unfinished = []
    if model.input_kind != "video":
        unfinished += [
            sessions.where(Session.assessment_need == "now"),
            sessions.join(Recording).where(Recording.reading_need == "now"),
        ]
    if model.input_kind != "glove":
        changing = (Video.tracking_need == "now") | Camera.next_detector_id.is_not(None)
        unfinished.append(sessions.join(Video).join(Camera).where(changing))
    most = 1
    while True:
        with transaction() as db:
            # One statement, since finishing one kind of work may start another.
            left = sum(db.execute(select(*(each.scalar_subquery() for each in unfinished))).one())
        if not left:
            return
        most = max(most, left)
        progress(1 - left / most)
        time.sleep(0.5)
