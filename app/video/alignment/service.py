from uuid import UUID

from sqlalchemy import ColumnElement, delete, select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import NotFoundError
from app.core.files.models import StoredFile
from app.core.queries import upsert
from app.glove import service as recordings
from app.glove.models import Recording
from app.people.models import Account
from app.sessions.models import Session
from app.video import service as videos
from app.video.alignment.models import Alignment
from app.video.alignment.schemas import FileOffset, OffsetInput, SessionAlignment
from app.video.models import Video
from surehand.glove import load_recording
from surehand.tracking import Speeds, Tracks, find_offset, glove_speeds, hand_speeds

File = Video | Recording


def of_session(db: Db, session: Session) -> SessionAlignment:
    """Offsets are searched for when first asked for, and kept until the files' analyses change."""
    reference, others = _files(db, session)
    if reference is None:
        return SessionAlignment(reference_id=None, files=[])
    stored = _stored(db, reference)
    # All searching comes before the first write, which on SQLite holds up every other writer.
    found = [(file, _search(reference, file, stored.get(file.id))) for file in others]
    for file, values in found:
        if values:
            _save(db, reference, file, values, over=Alignment.searched.is_not(None))
    stored = _stored(db, reference)
    return SessionAlignment(
        reference_id=reference.id, files=[_describe(file, stored.get(file.id)) for file in others]
    )


def set_offset(db: Db, session: Session, form: OffsetInput, *, by: Account) -> None:
    reference, others = _files(db, session)
    file = next((each for each in others if each.id == form.file_id), None)
    if reference is None or file is None:
        raise NotFoundError("This session has no such file to align with its first video.")
    if form.offset_s is None:
        db.execute(delete(Alignment).filter_by(**_key(reference, file)))
    else:
        _save(db, reference, file, {"offset_s": form.offset_s, "reason": None, "searched": None})
    audit.record(db, by, "offset_changed", session)


def _files(db: Db, session: Session) -> tuple[Video | None, list[File]]:
    # A video whose copy is being made again must stay the reference, and a broken one must not be.
    usable = [
        video
        for video in videos.of_session(db, session)
        if video.playable or video.tracking or "now" in (video.tracking_need, video.copy_need)
    ]
    return next(iter(usable), None), [*usable[1:], *recordings.of_session(db, session)]


def _key(reference: Video, file: File) -> dict[str, UUID]:
    return {"reference_id": reference.id, f"{file.__tablename__}_id": file.id}


def _stored(db: Db, reference: Video) -> dict[UUID | None, Alignment]:
    query = select(Alignment).filter_by(reference_id=reference.id)
    rows = db.scalars(query.execution_options(populate_existing=True))
    return {row.file_id: row for row in rows}


def _save(
    db: Db,
    reference: Video,
    file: File,
    values: dict[str, object],
    *,
    over: ColumnElement[bool] | None = None,
) -> None:
    key = _key(reference, file)
    insert = upsert(db, Alignment).values(**key, **values)
    db.execute(insert.on_conflict_do_update(index_elements=list(key), set_=values, where=over))


def _search(reference: Video, file: File, stored: Alignment | None) -> dict[str, object] | None:
    """None if what is stored still holds, or if one of the two has no analysis at the moment."""
    ours, theirs = _movement(reference), _movement(file)
    if ours is None or theirs is None:
        return None
    searched = f"{ours.sha256} {_speed_factor(reference)} {theirs.sha256} {_speed_factor(file)}"
    if stored and stored.searched in (None, searched):
        return None
    match = find_offset(_speeds(reference, ours), _speeds(file, theirs)[0])
    return {"offset_s": match.offset_s, "reason": match.reason, "searched": searched}


def _movement(file: File) -> StoredFile | None:
    if isinstance(file, Video):
        return file.tracking.tracks if file.tracking else None
    return file.analysis.signals if file.analysis else None


def _speed_factor(file: File) -> float:
    return float(file.corrections.speed_factor if isinstance(file, Video) else 1)


def _speeds(file: File, movement: StoredFile) -> list[Speeds]:
    if isinstance(file, Video):
        return hand_speeds(Tracks.load(movement.path), speed_factor=_speed_factor(file))
    return [glove_speeds(load_recording(movement.path))]


def _describe(file: File, stored: Alignment | None) -> FileOffset:
    return FileOffset(
        file_id=file.id,
        offset_s=stored.offset_s if stored else None,
        set_by_hand=stored is not None and stored.searched is None,
        reason=stored.reason if stored else "Both files must be analysed first.",
    )
