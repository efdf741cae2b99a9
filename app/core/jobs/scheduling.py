"""The order in which analyses start, where it is not the order in which they were asked for."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import aliased

from app.core.database import transaction
from app.core.jobs.leases import Lease, claim
from app.core.jobs.models import COPY_KINDS, TRAINING_KINDS, Job

_other = aliased(Job)
_WAITING_ANALYSES = select(_other.id).where(
    _other.state == "queued", _other.kind.in_(("read_recording", "assess_session", "track_video"))
)


def claim_unless_deferred(job_id: UUID) -> Lease | None:
    """A copy stays queued while other files wait for metrics, and follows the last of them."""
    # A video's own tracking does not count, so that a lone upload is copied and tracked at once.
    others_wait = _WAITING_ANALYSES.where(_other.target_id != Job.target_id).exists()
    giving_way = select(Job.id).where(Job.id == job_id, Job.kind.in_(COPY_KINDS), others_wait)
    with transaction() as db:
        gives_way = db.scalar(giving_way)
    return None if gives_way else claim(job_id)


def claim_follow_up(lease: Lease) -> Lease | None:
    """Take what should follow an analysis without waiting for a message."""
    if lease.kind in TRAINING_KINDS:
        return None
    return _claim_assessment(lease) or _claim_oldest_copy()


def _claim_assessment(lease: Lease) -> Lease | None:
    """That which follows a reading would otherwise wait behind the whole batch."""
    if lease.kind != "read_recording":
        return None
    session_id = select(Job.session_id).where(Job.id == lease.job_id).scalar_subquery()
    with transaction() as db:
        sequel = db.scalar(select(Job.id).filter_by(kind="assess_session", target_id=session_id))
    return claim(sequel) if sequel else None


def _claim_oldest_copy() -> Lease | None:
    copies = select(Job.id).where(Job.state == "queued", Job.kind.in_(COPY_KINDS))
    in_turn = copies.where(~_WAITING_ANALYSES.exists()).order_by(Job.queued_at)
    with transaction() as db:
        oldest = db.scalar(in_turn.limit(1))
    return claim(oldest) if oldest else None
