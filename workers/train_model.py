"""Train and validate one version of a task's skill model."""

import time
from uuid import UUID

from sqlalchemy import func, select

from app.database import transaction
from app.jobs.leases import Lease
from app.jobs.models import LIVE, Job
from app.sessions.models import Session
from app.skill import candidates, service, training_set
from app.skill.models import SkillModel
from surehand.progress import Progress, part_of
from surehand.skill.training import train


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        model = db.get_one(SkillModel, lease.target_id)
    _wait_for_recordings(model.task_id, part_of(progress, 0, 0.1))
    with transaction() as db:
        chosen = training_set.choose(db, model.task_id, target=model.target, layout=model.layout)
        examples = candidates.as_examples(db, chosen.members)
    fitted, card = train(
        examples, recipe=model.recipe, target=model.target, progress=part_of(progress, 0.1, 1)
    )
    with lease.finishing() as db:
        model = db.get_one(SkillModel, model.id)
        model.fitted, model.card, model.layout = fitted, card, fitted.layout
        model.assessment_ids = [member.assessment_id for member in chosen.members]
        service.activate_if_first(db, model)


def _wait_for_recordings(task_id: UUID, progress: Progress) -> None:
    """Someone who uploads a batch and then asks for a model means it to learn from that batch."""
    unfinished = (
        select(func.count(Job.id))
        .join(Session)
        .where(Session.task_id == task_id, Job.state.in_(LIVE))
        .where(Job.kind.in_(("read_recording", "assess_session")))
    )
    most = 1
    while True:
        with transaction() as db:
            left = db.scalars(unfinished).one()
        if not left:
            return
        most = max(most, left)
        progress(1 - left / most)
        time.sleep(0.5)
