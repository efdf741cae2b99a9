"""A refinement as rows: one for each cycle, with the job that runs it."""

import shutil
from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from app.accounts.models import Account
from app.audit import service as audit
from app.database import Db
from app.detectors.models import Cycle, Detector, Refinement
from app.detectors.schemas import RefinementInput
from app.files.models import StoredFile
from app.jobs import service as jobs
from app.jobs.models import LIVE
from app.queries import add
from app.refusals import ConflictError, NotFoundError
from app.settings import settings
from app.videos.models import Video
from surehand.detector.results import DEFAULT_CYCLES, CycleOutcome
from surehand.errors import InputError


def start(db: Db, form: RefinementInput, *, by: Account) -> Refinement:
    footage = consented_videos(db, form.video_ids)
    camera = footage[0].camera
    if any(video.camera is not camera for video in footage):
        raise InputError("Choose videos of one camera set-up, since each has its own detector.")
    refinement = Refinement(
        camera=camera,
        base_detector=camera.next_detector or camera.detector,
        recipe=form.recipe,
        planned_cycles=form.cycles or DEFAULT_CYCLES[form.recipe],
        video_ids=[video.id for video in footage],
    )
    _queue_next_cycle(db, add(db, refinement))
    audit.record(db, by, "started", refinement)
    return refinement


def consented_videos(db: Db, ids: list[UUID]) -> Sequence[Video]:
    """Asked again before every cycle, since consent can be withdrawn."""
    query = select(Video).where(Video.id.in_(ids)).order_by(Video.created_at, Video.id)
    footage = db.scalars(query).all()
    if len(footage) < len(set(ids)):
        raise NotFoundError("One of the videos does not exist any more. Start without it.")
    if refusing := sorted({v.session.subject.code for v in footage if not v.may_train}):
        raise ConflictError(
            f"Models may not learn from the videos of {', '.join(refusing)}: "
            "record their consent, or leave those videos out."
        )
    return footage


def finish_cycle(db: Db, cycle: Cycle, outcome: CycleOutcome, weights: StoredFile) -> None:
    refinement = cycle.refinement
    started = f"{refinement.created_at:%Y-%m-%d %H:%M} UTC"
    name = f"{refinement.camera.name}, refined {started}, cycle {cycle.number}"
    cycle.detector = add(db, Detector(id=weights.owner_id, name=name, weights=weights))
    cycle.stage, cycle.outcome = "done", outcome
    if cycle.number < refinement.planned_cycles:
        _queue_next_cycle(db, refinement)


def _queue_next_cycle(db: Db, refinement: Refinement) -> None:
    cycle = add(db, Cycle(number=len(refinement.cycles) + 1, refinement=refinement))
    jobs.enqueue(db, "refine_cycle", cycle.id)


def clear_idle_work(db: Db) -> None:
    """Frames of people's videos stay on disk no longer than a cycle needs them."""
    for folder in settings().folder("refinements").iterdir():
        refinement = db.get(Refinement, UUID(folder.name))
        if refinement is None or refinement.state not in LIVE:
            shutil.rmtree(folder, ignore_errors=True)
