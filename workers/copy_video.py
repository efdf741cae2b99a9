"""Make the copy of a video that browsers play, its thumbnails, and any stills that it lacks.

Pictures are stored only while the lease is held, or one could outlive an erasure or a new mask.
"""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import select

from app.core.database import Db, transaction
from app.core.files import store
from app.core.files.models import StoredFile
from app.core.jobs.leases import Lease
from app.core.settings import settings
from app.video import footage
from app.video.copies import service
from app.video.frames import keep_picture
from app.video.models import Video
from surehand.detector import TEACHER_INPUT_SIZE
from surehand.geometry import to_jpeg
from surehand.progress import Progress, part_of
from surehand.video import (
    Masker,
    Thumbnails,
    VideoReader,
    image_at,
    make_playback_copy,
    make_thumbnails,
)
from workers.priority import yield_to_tracking


def run(lease: Lease, progress: Progress) -> None:
    yield_to_tracking()
    if lease.variant == service.THUMBNAILS_ONLY:
        _add_thumbnails(lease)
    else:
        _copy(lease, progress)


def _copy(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        awaits_tracks = db.scalar(
            select(Video.id).where(Video.id == video.id, service.being_tracked())
        )
        masks, reference_frame = video.camera.masks, video.camera.reference_frame
        tracks = service.tracks_of(video) if masks.hide_anything else None
        lacking = {each.time_s for each in service.frames_of(db, [video.id]) if not each.picture}
    if masks.hide_anything and tracks is None and awaits_tracks:
        # Saving the tracks queues this job again, and so does `queue_next` if tracking fails.
        with lease.finishing() as db:
            service.queue_next(db)
        return
    original, masker = footage.original(video), footage.masker(masks, reference_frame, tracks)
    with store.draft() as path:
        make_playback_copy(
            original,
            path,
            masker=masker,
            keep_sound=settings().keep_sound,
            progress=part_of(progress, 0, 0.95),
        )
        thumbnails, stills = _thumbnails(video, path), dict(_stills(original, masker, lacking))
        hands_digest = service.digest(tracks)
        store.seal(path)
        with lease.finishing() as db:
            video = db.get_one(Video, video.id)
            old, video.playback = video.playback_id, store.keep(path, owner_id=video.id)
            video.blurred_share, video.hands_digest = masker.blurred_share, hands_digest
            video.sound_kept = settings().keep_sound
            store.discard_files(db, [old])
            _keep_thumbnails(db, video, thumbnails)
            for frame in service.frames_of(db, [video.id]):
                if frame.picture is None and frame.time_s in stills:
                    frame.picture = keep_picture(video, stills[frame.time_s])
            if old is None and not video.has_annotated:
                service.annotate_again(db, video)
            service.queue_next(db)


def _add_thumbnails(lease: Lease) -> None:
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        playback = db.get_one(StoredFile, video.playback_id)
    thumbnails = _thumbnails(video, playback.path)
    with lease.finishing() as db:
        _keep_thumbnails(db, db.get_one(Video, video.id), thumbnails)
        service.queue_next(db)


def _thumbnails(video: Video, playback: Path) -> Thumbnails:
    limits = settings().video_limits
    return make_thumbnails(VideoReader(playback, name=video.name, limits=limits))


def _keep_thumbnails(db: Db, video: Video, thumbnails: Thumbnails) -> None:
    old = [video.poster_id, video.strip_id]
    video.poster, video.strip = (keep_picture(video, jpeg) for jpeg in thumbnails)
    store.discard_files(db, old)


def _stills(
    original: VideoReader, masker: Masker, times_s: set[float]
) -> Iterator[tuple[float, bytes]]:
    for time_s in sorted(times_s):
        image = masker.mask_in_view(image_at(original, time_s, TEACHER_INPUT_SIZE))
        if image is not None:
            yield time_s, to_jpeg(image)
