"""What erasing sessions means for refinements, and for the detectors that came of them."""

import shutil
from collections.abc import Sequence
from functools import partial

from sqlalchemy import select

from app.core.database import Db, after_commit
from app.sessions.models import Session
from app.training.pretraining.models import Pretraining
from app.training.refinements import service
from app.training.refinements.models import Refinement
from app.training.review.models import ReviewFrame
from app.video.models import Video


def flag_detectors(db: Db, sessions: Sequence[Session]) -> None:
    """Call it while the sessions still exist, and seeing the bin."""
    video_ids = set(
        db.scalars(select(Video.id).where(Video.session_id.in_([each.id for each in sessions])))
    )
    frame_ids = set(db.scalars(select(ReviewFrame.id).where(ReviewFrame.video_id.in_(video_ids))))
    for refinement in db.scalars(select(Refinement)).all():
        sources = {*refinement.video_ids, *refinement.review_frame_ids}
        if not sources.isdisjoint(video_ids | frame_ids):
            _flag(db, refinement)
    _flag_descendants(db)


def _flag(db: Db, refinement: Refinement) -> None:
    service.abort(db, refinement, "Someone in its videos was erased. Start a new refinement.")
    for cycle in refinement.cycles:
        if cycle.detector:
            cycle.detector.learnt_from_erased = True
        if cycle.outcome:
            # Notes and errors may name a video or its subject.
            cycle.outcome = cycle.outcome.model_copy(update={"notes": []})
    after_commit(db, partial(shutil.rmtree, refinement.work_dir, ignore_errors=True))


def _flag_descendants(db: Db) -> None:
    """Oldest first, so that a detector passes the flag on to all that were trained from it."""
    cycles = [cycle for each in db.scalars(select(Refinement)).all() for cycle in each.cycles]
    steps = [
        *((cycle.refinement.base_detector, cycle.detector) for cycle in cycles),
        *((each.base_detector, each.detector) for each in db.scalars(select(Pretraining))),
    ]
    finished = [(parent, child) for parent, child in steps if parent and child]
    for parent, child in sorted(finished, key=lambda step: step[1].created_at):
        child.learnt_from_erased |= parent.learnt_from_erased
