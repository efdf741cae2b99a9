"""Single frames of a video, kept as pictures. They are the video's, and go where it goes."""

from pathlib import Path
from typing import TypeVar
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import Mapped, declared_attr, relationship

from app.core.columns import Record, part_of, reference
from app.core.database import Db
from app.core.files import store
from app.core.files.models import StoredFile
from app.people.models import Subject
from app.sessions.models import Session
from app.video.models import Video


class VideoFrame(Record):
    __abstract__ = True

    video_id: Mapped[UUID] = part_of("video")
    time_s: Mapped[float]
    picture_id: Mapped[UUID | None] = reference("stored_file")
    """None from a change of masks until it is made again, and while the masks do not hold."""

    @declared_attr
    def picture(self) -> Mapped[StoredFile | None]:
        return relationship(StoredFile, lazy="joined")

    @property
    def path(self) -> Path:
        """Of the picture, which every usable frame has."""
        assert self.picture is not None
        return self.picture.path


Frame = TypeVar("Frame", bound=VideoFrame)


def usable(table: type[Frame]) -> Select[Frame]:
    """Those with a picture, whose video is out of the bin and whose subject allows training."""
    return (
        select(table)
        .join(Video, Video.id == table.video_id)
        .join(Session, Session.id == Video.session_id)
        .join(Subject, Subject.id == Session.subject_id)
        .where(Subject.consent_training, table.picture_id.is_not(None))
    )


def keep_picture(video: Video, jpeg: bytes) -> StoredFile:
    with store.draft() as path:
        path.write_bytes(jpeg)
        return store.keep(path, owner_id=video.id)


def of_videos(db: Db, video_ids: Select[UUID] | list[UUID]) -> list[VideoFrame]:
    """From every table of frames, so that no new kind can escape a change of masks."""
    return [
        frame
        for table in VideoFrame.__subclasses__()
        for frame in db.scalars(select(table).where(table.video_id.in_(video_ids)))
    ]
