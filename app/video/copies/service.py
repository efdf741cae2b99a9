"""The pictures that are made of a video: when they are withdrawn, and when they are made again."""

import hashlib
from collections.abc import Sequence
from uuid import UUID

import numpy as np
from sqlalchemy import ColumnElement, Select, delete, exists, select, update

from app.core.columns import now
from app.core.database import Db, see_the_bin
from app.core.errors import ConflictError
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.jobs.models import LIVE, Job, JobKind
from app.core.settings import settings
from app.training.refinements import service as refinements
from app.training.refinements.models import CycleStill
from app.training.review.models import ReviewFrame
from app.video.frames import VideoFrame
from app.video.models import Video
from surehand.tracking import Tracks

THUMBNAILS_ONLY = "thumbnails"
"""The variant of the copy job for a playback copy that has none."""


def withdraw(db: Db, which: ColumnElement[bool]) -> None:
    """Delete every picture of these videos, in the bin too, which this transaction then sees."""
    see_the_bin(db)
    ids = select(Video.id).where(which)
    # First, so that a job which is saving its pictures has done so, and no other ever can.
    db.execute(delete(Job).where(Job.kind == "copy_video", Job.target_id.in_(ids)))
    annotating = update(Job).where(Job.kind == "annotate_video", Job.target_id.in_(ids))
    db.execute(annotating.where(Job.state != "cancelled").values(state="done", error=None))
    db.execute(update(Video).where(which).values(masks_changed_at=now()))
    refinements.stop_remasked(db)
    old: list[UUID | None] = []
    for video in db.scalars(select(Video).where(which).execution_options(populate_existing=True)):
        old += [video.playback_id, video.poster_id, video.strip_id, video.annotated_id]
        video.playback_id = video.poster_id = video.strip_id = video.annotated_id = None
        video.blurred_share, video.sound_kept = 0, False
    for frame in frames_of(db, ids):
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
        old += [video.playback_id, video.strip_id]
        video.playback_id = video.strip_id = None
        video.sound_kept = False
    store.discard_files(db, old)


def frames_of(db: Db, video_ids: Select[UUID] | list[UUID]) -> Sequence[VideoFrame]:
    reviewed = db.scalars(select(ReviewFrame).where(ReviewFrame.video_id.in_(video_ids))).all()
    return [*reviewed, *db.scalars(select(CycleStill).where(CycleStill.video_id.in_(video_ids)))]


def queue_copy(db: Db, video: Video) -> None:
    jobs.enqueue(db, "copy_video", video.id, session_id=video.session_id)


def queue_next(db: Db) -> None:
    """Catch up on missing pictures one video at a time, so that tracking always finds a worker."""
    if db.scalar(select(Job.id).where(Job.kind == "copy_video", Job.state.in_(LIVE)).limit(1)):
        return
    given_up = _has_job("copy_video", Job.state != "done")
    lacking = select(Video).where(
        Video.strip_id.is_(None), Video.binned_at.is_(None), ~given_up, ~being_tracked()
    )
    newest = lacking.order_by(Video.playback_id.is_not(None), Video.created_at.desc()).limit(1)
    if video := db.scalar(newest):
        if video.playable:
            # With no session, since its report is complete without them.
            jobs.enqueue(db, "copy_video", video.id, variant=THUMBNAILS_ONLY)
        else:
            queue_copy(db, video)


def being_tracked() -> ColumnElement[bool]:
    return _has_job("track_video", Job.state.in_(LIVE))


def follow_tracks(db: Db, video: Video) -> None:
    """Make again whatever shows other hands than the video's present tracks."""
    if video.camera.masked:
        # A video that has lost its job to new masks waits for its turn in `queue_next`.
        job = _job(db, "copy_video", video)
        awaited = job and (not video.playable or job.state == "running")
        if awaited or (video.blurred_share and video.hands_digest != digest(tracks_of(video))):
            queue_copy(db, video)
    annotate_again(db, video)


def annotate(db: Db, video: Video) -> Job:
    """Asking for what is made, or under way, starts nothing new."""
    if video.tracking is None:
        raise ConflictError(f"The hands in {video.name} have not been tracked yet.")
    job = _job(db, "annotate_video", video)
    if job and (video.has_annotated or job.state in LIVE):
        return job
    return jobs.enqueue(db, "annotate_video", video.id, session_id=video.session_id)


def annotate_again(db: Db, video: Video) -> None:
    """Only for a video whose annotated copy someone has asked for."""
    job = _job(db, "annotate_video", video)
    if video.tracking and job and job.state != "cancelled":
        jobs.enqueue(db, "annotate_video", video.id, session_id=video.session_id)
    db.refresh(video, ["annotated_id"])
    old, video.annotated_id = video.annotated_id, None
    store.discard_files(db, [old])


def tracks_of(video: Video) -> Tracks | None:
    return Tracks.load(video.tracking.tracks.path) if video.tracking else None


def digest(tracks: Tracks | None) -> str | None:
    """The same whichever hand is taken for the dominant one."""
    if tracks is None:
        return None
    return hashlib.sha256(np.sort(np.nan_to_num(tracks.xyxy), axis=1).tobytes()).hexdigest()


def _job(db: Db, kind: JobKind, video: Video) -> Job | None:
    return db.scalar(select(Job).filter_by(kind=kind, target_id=video.id, variant=""))


def _has_job(kind: JobKind, condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(Job.target_id == Video.id, Job.kind == kind, condition)
