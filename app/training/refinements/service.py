"""A refinement as rows: one for each cycle, with the job that runs it."""

import shutil
from collections.abc import Iterable, Sequence
from uuid import UUID

from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.errors import ConflictError, NotFoundError
from app.core.files import disk
from app.core.files.models import StoredFile
from app.core.jobs import service as jobs
from app.core.jobs.needs import JobChange
from app.core.queries import add, find
from app.core.settings import settings
from app.people.models import Account
from app.training.refinements.models import Cycle, CycleStill, Refinement
from app.training.refinements.schemas import RefinementInput
from app.training.review import service as review
from app.training.review.models import ReviewFrame
from app.video.detectors.models import Detector
from app.video.frames import keep_picture
from app.video.models import Video
from surehand.detector import (
    CycleOutcome,
    Still,
    StillKind,
    plan_cycles,
)
from surehand.errors import InputError

_REMASKED = "The masks on its videos have changed since it started. Start a new refinement."


def start(db: Db, form: RefinementInput, *, by: Account) -> Refinement:
    footage = consented_videos(db, form.video_ids)
    camera = footage[0].camera
    if any(video.camera is not camera for video in footage):
        raise InputError("Choose videos of one camera set-up, since each has its own detector.")
    lock(db, camera)  # So that it starts before a change of masks, or after it.
    base = find(db, select(Detector), form.detector_id or camera.chosen_detector.id)
    plan = plan_cycles(form.recipe, form.cycles)
    refinement = Refinement(
        camera=camera,
        base_detector=base,
        recipe=form.recipe,
        filters=form.filters,
        planned_cycles=plan.cycles,
        stops_early=plan.stops_early,
        video_ids=[video.id for video in footage],
        review_frame_ids=review.corrected_ids(db, camera) if base.finds_hands else [],
    )
    _queue_next_cycle(db, add(db, refinement))
    audit.record(db, by, "started", refinement)
    return refinement


def pause(db: Db, refinement: Refinement) -> None:
    """The cycle under way is finished first, so that no work is lost."""
    lock(db, refinement)
    if refinement.phase != "working":
        raise ConflictError("This refinement is not running, so it cannot be paused.")
    refinement.pausing = True


def resume(db: Db, refinement: Refinement) -> None:
    lock(db, refinement)
    if refinement.phase == "paused":
        _queue_next_cycle(db, refinement)
    elif refinement.phase != "working":
        jobs.retry(db, refinement.cycles[-1].job)
    refinement.pausing = False


def cancel(db: Db, refinement: Refinement, *, by: Account) -> None:
    """The cycles that are done stay, and can be activated."""
    lock(db, refinement)
    if refinement.phase == "paused":
        refinement.planned_cycles, refinement.phase = len(refinement.cycles), "done"
    else:
        jobs.cancel(db, refinement.cycles[-1].job)
    refinement.pausing = False
    audit.record(db, by, "cancelled", refinement)


def extend(db: Db, refinement: Refinement, cycles: int, *, by: Account) -> None:
    lock(db, refinement)
    if refinement.phase != "done":
        raise ConflictError("Only a refinement that has finished can be given more cycles.")
    material(db, refinement)
    refinement.planned_cycles, refinement.stops_early = len(refinement.cycles) + cycles, False
    _queue_next_cycle(db, refinement)
    audit.record(db, by, "continued", refinement)


def material(db: Db, refinement: Refinement) -> tuple[Sequence[Video], Sequence[ReviewFrame]]:
    """Asked again around every cycle, since consent can be withdrawn and masks redrawn."""
    footage = consented_videos(db, refinement.video_ids)
    if _remasked_since_start(db, refinement):
        raise ConflictError(_REMASKED)
    return footage, review.unchanged_since(db, refinement.review_frame_ids, refinement.created_at)


def stop_remasked(db: Db) -> None:
    """End the cycles that are training on frames whose masks have changed."""
    for refinement in db.scalars(select(Refinement).filter_by(phase="working")).all():
        if _remasked_since_start(db, refinement):
            abort(db, refinement, _REMASKED)


def abort(db: Db, refinement: Refinement, cause: str) -> None:
    """The cause also replaces that of an earlier failure."""
    lock(db, refinement)
    if refinement.phase in ("working", "failed"):
        refinement.phase = "failed"
        jobs.abort(db, refinement.cycles[-1].id, cause)


def follow_job(db: Db, change: JobChange) -> None:
    if cycle := db.get(Cycle, change.target_id):
        lock(db, cycle.refinement)
        cycle.refinement.phase = "working" if change.state == "queued" else change.state


def _remasked_since_start(db: Db, refinement: Refinement) -> bool:
    reviewed = select(ReviewFrame.video_id).where(ReviewFrame.id.in_(refinement.review_frame_ids))
    used = Video.id.in_(refinement.video_ids) | Video.id.in_(reviewed)
    remasked = select(Video.id).where(used, Video.masks_changed_at > refinement.created_at)
    return db.scalar(remasked.limit(1)) is not None


def consented_videos(db: Db, ids: list[UUID]) -> Sequence[Video]:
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
    lock(db, refinement)
    started = f"{refinement.created_at:%Y-%m-%d %H:%M} UTC"
    origin = refinement.camera if refinement.finds_hands else refinement.base_detector
    cycle.detector = add(
        db,
        Detector(
            id=weights.owner_id,
            name=f"{origin.name}, refined {started}, cycle {cycle.number}",
            weights=weights,
            learnt_from_erased=refinement.base_detector.learnt_from_erased,
        ),
    )
    cycle.stage, cycle.outcome = "done", outcome
    if refinement.upcoming is None:
        refinement.phase, refinement.pausing = "done", False
    elif refinement.pausing:
        refinement.phase = "paused"
    else:
        _queue_next_cycle(db, refinement)


def keep_stills(
    db: Db, cycle: Cycle, videos: Sequence[Video], stills: Iterable[tuple[StillKind, Still]]
) -> None:
    for kind, still in stills:
        video = videos[still.video]
        picture = keep_picture(video, still.jpeg)
        db.add(
            CycleStill(
                cycle_id=cycle.id,
                kind=kind,
                video_id=video.id,
                time_s=still.time_s,
                picture=picture,
                boxes=still.boxes,
            )
        )


def _queue_next_cycle(db: Db, refinement: Refinement) -> None:
    cycle = add(db, Cycle(number=len(refinement.cycles) + 1, refinement=refinement))
    refinement.phase = "working"
    jobs.enqueue(db, "refine_cycle", cycle.id)


def clear_idle_work(db: Db) -> None:
    """Frames of people's videos stay on disk no longer than a cycle needs them."""
    for folder in settings().folder("refinements").iterdir():
        refinement = db.get(Refinement, UUID(folder.name))
        if refinement is None or not _needs_its_frames(db, refinement):
            shutil.rmtree(folder, ignore_errors=True)


def _needs_its_frames(db: Db, refinement: Refinement) -> bool:
    if refinement.phase != "working":
        return False
    # They may be what filled the disk, and no job starts until there is room.
    return not disk.is_full() or jobs.is_running(db, refinement.cycles[-1].id)
