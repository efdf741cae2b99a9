"""Where the groups are joined. Every process imports this before its first query.

It loads every table, and tells each group what the groups above it must hear of. The routes are
joined in `api.py`, which workers have no need to load.
"""

from importlib import import_module
from pathlib import Path

from app.admin.bin import service as the_bin
from app.admin.storage import leftovers
from app.core.files import pending, store
from app.core.idempotency import service as idempotency
from app.core.jobs import broker, needs, scratch, sweeper
from app.core.upkeep import Chore, on_files
from app.core.uploads import service as uploads
from app.glove import needs as glove
from app.glove.models import Recording
from app.people import rate_limits
from app.people.subjects import service as subjects
from app.sessions import attachments, service as sessions
from app.sessions.tasks import service as tasks
from app.training.refinements import service as refinements
from app.video import needs as video
from app.video.cameras import switching
from app.video.copies import service as copies
from app.video.models import Video

for _models in sorted(Path(__file__).parent.rglob("models.py")):
    import_module(".".join(_models.relative_to(Path(__file__).parents[1]).with_suffix("").parts))

attachments.register(Recording, Video)

subjects.handedness_changed.register(sessions.follow_handedness)
subjects.level_corrected.register(sessions.correct_levels)
tasks.attempt_changed.register(glove.follow_task)
sessions.figures_outdated.register(glove.follow_session, video.follow_session)
copies.masks_changed.register(refinements.stop_remasked)

needs.LISTENERS.update(
    {
        "read_recording": glove.follow_reading_job,
        "assess_session": glove.follow_assessment_job,
        "track_video": video.follow_job,
        "copy_video": video.follow_job,
        "annotate_video": video.follow_job,
        "refine_cycle": refinements.follow_job,
    }
)

# Only once, or a worker with the other setting would make the same copies for ever.
CHORES_AT_START: list[Chore] = [copies.withdraw_sound]

CHORES: dict[Chore, int] = {
    sweeper.requeue_abandoned: 1,
    sweeper.resend_unclaimed: 1,
    scratch.clear_scratch: 1,
    switching.finish_switches: 1,
    video.catch_up_on_copies: 1,
    refinements.clear_idle_work: 1,
    pending.sweep: 1,
    glove.catch_up: 5,
    video.catch_up_on_tracking: 10,
    uploads.drop_leftovers: 10,
    uploads.drop_abandoned: 600,
    the_bin.empty_overdue: 600,
    idempotency.forget_old: 600,
    rate_limits.forget_old: 600,
    on_files(store.drop_stale_drafts): 600,
    on_files(broker.drop_delivered): 600,
    on_files(leftovers.remove_overdue): 600,
}
"""With the seconds between two runs of each."""
