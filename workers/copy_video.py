"""Make the copy of a video that browsers play, its thumbnails, and any stills that it lacks.

Pictures are stored only while the lease is held, or one could outlive an erasure or a new mask.
"""

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.settings import settings
from app.video import frames, originals
from app.video.copies import service as copies
from app.video.models import Video
from surehand.detector import masked_stills
from surehand.progress import Progress, part_of
from surehand.video import (
    VideoReader,
    make_playback_copy,
    make_thumbnails,
)
from workers.priority import yield_to_tracking


def run(lease: Lease, progress: Progress) -> None:
    yield_to_tracking()
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        masks, reference_frame = video.camera.masks, video.camera.reference_frame
        tracks = copies.tracks_of(video) if masks.hide_anything else None
        lacking = {each.time_s for each in frames.of_videos(db, [video.id]) if not each.picture}
    original, masker = originals.original(video), originals.masker(masks, reference_frame, tracks)
    with store.draft() as path:
        make_playback_copy(
            original,
            path,
            masker=masker,
            keep_sound=settings().keep_sound,
            progress=part_of(progress, 0, 0.95),
        )
        thumbnails = make_thumbnails(
            VideoReader(path, name=video.name, limits=settings().video_limits)
        )
        stills = dict(masked_stills(original, lacking, masker))
        hands_digest = copies.digest(tracks)
        store.seal(path)
        with lease.finishing(holding=(Video, video.id)) as db:
            video = db.get_one(Video, video.id)
            old = [video.playback_id, video.poster_id, video.strip_id]
            video.playback = store.keep(path, owner_id=video.id)
            video.poster, video.strip = (frames.keep_picture(video, jpeg) for jpeg in thumbnails)
            video.blurred_share, video.hands_digest = masker.blurred_share, hands_digest
            video.sound_kept = settings().keep_sound
            store.discard_files(db, old)
            for frame in frames.of_videos(db, [video.id]):
                if frame.picture is None and frame.time_s in stills:
                    frame.picture = frames.keep_picture(video, stills[frame.time_s])
            copies.copied(db, video)
