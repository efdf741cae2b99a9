"""Taking from a restored lab all that was erased or withdrawn after its backup."""

from collections import Counter
from datetime import datetime

from sqlalchemy import delete, select, update

from app.admin.erasure import ledger, service
from app.admin.erasure.withdrawals import SAFE_VALUES
from app.core.database import Db, see_the_bin
from app.core.queries import assign
from app.people.models import Account, Credential, Subject
from app.sessions.models import Session
from app.video.copies import service as copies
from app.video.models import Camera, Video


def replay(db: Db, lines: set[str], *, since: datetime) -> Counter[str]:
    """Counts the subjects that it erased, and the rows that it changed in each column."""
    see_the_bin(db)
    counts = Counter[str]()
    for subject_id in ledger.erased_subjects(lines):
        if subject := db.get(Subject, subject_id):
            # Staff were unlinked before the erasure, and the backup may be older than that.
            staff = (Account.subject_id == subject_id, service.is_or_was_staff())
            db.execute(update(Account).where(*staff).values(subject_id=None))
            service.erase(db, subject, by=None)
            counts["erased"] += 1
    # At the time of the backup, these were still filed under someone else.
    if moved := ledger.withdrawn(lines, "erased_session", since=since):
        service.erase_sessions(db, db.scalars(select(Session).where(Session.id.in_(moved))).all())
    for what, (table, safe) in SAFE_VALUES.items():
        for row_id in ledger.withdrawn(lines, what, since=since):
            change = update(table).where(table.id == row_id).values({what: safe})
            counts[what] += len(db.scalars(change.returning(table.id)).all())
    counts["masks"] = _blur_remasked(db, lines, since=since)
    # Any cookie, link or token may have been revoked since.
    db.execute(delete(Credential))
    return counts


def _blur_remasked(db: Db, lines: set[str], *, since: datetime) -> int:
    """The later masks are lost, and showing only the hands hides whatever they did."""
    ids = ledger.withdrawn(lines, "masks", since=since)
    if ids:  # A video that had left its camera may have been under them.
        ids |= ledger.withdrawn(lines, "video_left", since=since)
    cameras = db.scalars(select(Camera).where(Camera.id.in_(ids))).all()
    for camera in cameras:
        if assign(db, camera, {"masks": camera.masks.model_copy(update={"hands_only": True})}):
            copies.withdraw(db, Video.camera_id == camera.id)
    return len(cameras)
