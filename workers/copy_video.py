"""Make the copy of a video that browsers play."""

from app.database import transaction
from app.files import store
from app.jobs.leases import Lease
from app.videos.models import Video
from surehand.progress import Progress
from surehand.video.playback import make_playback_copy


def run(lease: Lease, progress: Progress) -> None:
    with transaction() as db:
        video = db.get_one(Video, lease.target_id)
    with store.draft() as path:
        make_playback_copy(video.original.path, path, name=video.name, progress=progress)
        playback = store.keep(path, owner_id=video.id)
    with lease.finishing() as db:
        db.get_one(Video, video.id).playback = playback
