"""When a video's pictures are withdrawn, and when they are made again."""

import hashlib
from uuid import UUID

import numpy as np
from sqlalchemy import ColumnElement, select, update

from app.core.columns import now
from app.core.database import Db, lock, see_the_bin
from app.core.files import store
from app.core.hooks import Hook
from app.core.jobs import service as jobs
from app.core.jobs.models import COPY_KINDS, Job
from app.core.jobs.needs import Need
from app.core.settings import settings
from app.video import frames, needs
from app.video.models import Video
from app.video.service import shown_tracking
from surehand.tracking import Tracks

masks_changed = Hook[[Db]]()
"""Some videos have a new `masks_changed_at`. Their pictures are deleted straight afterwards."""


def withdraw(db: Db, which: ColumnElement[bool]) -> None:
    """Delete every picture of these videos, in the bin too, which this transaction then sees."""
    see_the_bin(db)
    ids = select(Video.id).where(which)
    # First, so that a job which is saving its pictures has done so, and no other ever can.
    db.execute(update(Video).where(which).values(masks_changed_at=now()))
    jobs.forget(db, ids, *COPY_KINDS)
    masks_changed(db)
    old: list[UUID | None] = []
    for video in db.scalars(select(Video).where(which).execution_options(populate_existing=True)):
        old += [video.playback_id, video.poster_id, video.strip_id, _drop_annotated(video, "later")]
        video.playback_id = video.poster_id = video.strip_id = None
        video.blurred_share, video.sound_kept, video.copy_need = 0, False, "later"
    for frame in frames.of_videos(db, ids):
        old.append(frame.picture_id)
        frame.picture = None
    store.discard_files(db, old)


def withdraw_sound(db: Db) -> None:
    """Delete the playback copies that kept their sound, if the lab no longer does."""
    if settings().keep_sound:
        return
    see_the_bin(db)
    old: list[UUID | None] = []
    for video in db.scalars(select(Video).where(Video.sound_kept)).all():
        old.append(video.playback_id)
        video.playback_id, video.sound_kept = None, False
        if video.copy_need != "now":
            video.copy_need = "later"
    store.discard_files(db, old)


def copy_now(db: Db, video: Video) -> None:
    """Ahead of those that wait their turn. One that is being made is begun again."""
    video.copy_need = "now"
    jobs.forget(db, video.id, "copy_video")
    needs.queue_missing(db, video)


def copied(db: Db, video: Video) -> None:
    video.copy_need = "met"
    if video.annotation_need == "later":
        video.annotation_need = "now"
    needs.queue_missing(db, video)


def follow_tracks(db: Db, video: Video) -> None:
    """Make again whatever shows other hands than the video's present tracks."""
    jobs.forget(db, video.id, "annotate_video")
    store.discard_files(db, [_drop_annotated(video, "now")])
    outdated = video.blurred_share and video.hands_digest != digest(tracks_of(video))
    if video.camera.masked and (outdated or video.copy_need == "now"):
        copy_now(db, video)
    needs.queue_missing(db, video)


def annotate(db: Db, video: Video) -> Job:
    """Asking for what is made, or under way, starts nothing new."""
    lock(db, video)
    shown_tracking(video)
    if video.has_annotated and (job := jobs.latest(db, "annotate_video", video.id)):
        return job
    video.annotation_need = "now"
    return jobs.ensure(db, "annotate_video", video.id, session_id=video.session_id)


def _drop_annotated(video: Video, again: Need) -> UUID | None:
    """It is made again if someone has asked for it. Returns the file to discard."""
    old, video.annotated_id = video.annotated_id, None
    if old or video.annotation_need in ("now", "later"):
        video.annotation_need = again
    return old


def tracks_of(video: Video) -> Tracks | None:
    return Tracks.load(video.tracking.tracks.path) if video.tracking else None


def digest(tracks: Tracks | None) -> str | None:
    """The same whichever hand is taken for the dominant one."""
    if tracks is None:
        return None
    return hashlib.sha256(np.sort(np.nan_to_num(tracks.xyxy), axis=1).tobytes()).hexdigest()
