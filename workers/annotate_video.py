"""Make the copy of a video with its hands drawn on."""

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.video import originals
from app.video.copies import service as copies
from app.video.models import Video
from surehand.progress import Progress
from surehand.tracking import write_annotated
from workers.priority import yield_to_tracking


def run(lease: Lease, progress: Progress) -> None:
    yield_to_tracking()
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
        masks, reference_frame = video.camera.masks, video.camera.reference_frame
        tracks = copies.tracks_of(video)
    if tracks is None:
        # The hands are being tracked afresh, and saving them queues this job again.
        with lease.finishing():
            return
    masker = originals.masker(masks, reference_frame, tracks)
    with store.draft() as path:
        write_annotated(originals.original(video), tracks, path, masker=masker, progress=progress)
        store.seal(path)
        with lease.finishing(holding=(Video, video.id)) as db:
            video = db.get_one(Video, video.id)
            video.annotation_need = "met"
            old, video.annotated = video.annotated_id, store.keep(path, owner_id=video.id)
            store.discard_files(db, [old])
