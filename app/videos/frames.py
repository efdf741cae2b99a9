"""Single frames of a video, kept as pictures. They are the video's, and go where it goes."""

from typing import TypeVar
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import Mapped, declared_attr, relationship

from app.columns import Record, part_of, reference
from app.files import store
from app.files.models import StoredFile
from app.sessions.models import Session
from app.subjects.models import Subject
from app.videos.models import Video


class VideoFrame(Record):
    __abstract__ = True

    video_id: Mapped[UUID] = part_of("video")
    time_s: Mapped[float]
    picture_id: Mapped[UUID] = reference("stored_file")

    @declared_attr
    def picture(self) -> Mapped[StoredFile]:
        return relationship(StoredFile, lazy="joined")


Frame = TypeVar("Frame", bound=VideoFrame)


def usable(table: type[Frame]) -> Select[Frame]:
    """Those whose video is out of the bin, and whose subject consents to training."""
    return (
        select(table)
        .join(Video, Video.id == table.video_id)
        .join(Session, Session.id == Video.session_id)
        .join(Subject, Subject.id == Session.subject_id)
        .where(Subject.consent_training)
    )


def keep_picture(video: Video, jpeg: bytes) -> StoredFile:
    with store.draft() as path:
        path.write_bytes(jpeg)
        return store.keep(path, owner_id=video.id)
