from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from sqlalchemy import select

from app.core.audit import service as audit
from app.core.columns import now
from app.core.database import Db, hold, see_the_bin
from app.core.errors import ConflictError, NotFoundError
from app.core.files import store
from app.core.jobs import service as jobs
from app.glove import needs as glove
from app.glove.models import Recording
from app.people.models import Account
from app.sessions import attachments
from app.sessions.attachments import Attachment
from app.sessions.models import Session
from app.video import needs as video
from app.video.models import Video

KEPT_FOR = timedelta(days=30)
Item = Session | Attachment
TABLES = (Session, Recording, Video)


def put(db: Db, item: Item, *, by: Account) -> None:
    """A session takes its files along. They share its time, by which they come back with it."""
    _hold_session(db, item)
    moment = now()
    for each in (item, *_files_of(db, item)):
        each.binned_at = moment
        jobs.forget(db, each.id)
    if isinstance(item, Session):
        item.assessment_need = "met"  # Its recordings ask again when they come back.
    elif isinstance(item, Recording):
        glove.need_assessment(db, item.session_id)
    audit.record(db, by, "deleted", item)


def find_binned(db: Db, item_id: UUID) -> Item:
    see_the_bin(db)
    for table in TABLES:
        item: Item | None = db.get(table, item_id)  # type: ignore[assignment]
        if item and item.binned_at:
            return item
    raise NotFoundError("There is no such thing in the bin.")


def restore(db: Db, item: Item, *, by: Account) -> None:
    if not isinstance(item, Session) and item.session.binned_at:
        raise ConflictError("This file's session is in the bin. Restore the session first.")
    _hold_session(db, item)
    companions = [file for file in _files_of(db, item) if file.binned_at == item.binned_at]
    for each in (item, *companions):
        if isinstance(each, Video):
            video.lock_video(db, each)
        each.binned_at = None
        # The subject's handedness, the task's model or the detector may have changed meanwhile.
        if isinstance(each, Recording):
            glove.resume(db, each)
        elif isinstance(each, Video):
            video.resume(db, each)
    audit.record(db, by, "restored", item)


def destroy(db: Db, item: Item) -> None:
    """Remove rows and files for good. The caller must be seeing the bin."""
    for file in _files_of(db, item):
        destroy(db, file)
    jobs.forget(db, item.id)
    db.delete(item)
    db.flush()
    store.discard(db, item.id)


def empty_overdue(db: Db) -> None:
    see_the_bin(db)
    for table in TABLES:
        overdue: Sequence[Item] = db.scalars(  # type: ignore[assignment]
            select(table).where(table.binned_at < now() - KEPT_FOR)
        ).all()
        for item in overdue:
            destroy(db, item)


def _hold_session(db: Db, item: Item) -> None:
    hold(db, Session, item.id if isinstance(item, Session) else item.session_id)


def _files_of(db: Db, item: Item) -> list[Attachment]:
    return attachments.of_session(db, item.id) if isinstance(item, Session) else []
