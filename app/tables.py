"""Every table. Import this before the first query, so that references between them resolve."""

from app.accounts import models as accounts
from app.alignment import models as alignment
from app.audit import models as audit
from app.cameras import models as cameras
from app.checkpoints import models as checkpoints
from app.columns import Record
from app.comments import models as comments
from app.comparisons import models as comparisons
from app.datasets import models as datasets
from app.detectors import models as detectors
from app.devices import models as devices
from app.files import models as files
from app.idempotency import models as idempotency
from app.jobs import models as jobs
from app.operations import models as operations
from app.pretraining import models as pretraining
from app.progress import models as progress
from app.ratings import models as ratings
from app.recordings import models as recordings
from app.refinements import models as refinements
from app.review import models as review
from app.sessions import models as sessions
from app.skill import models as skill
from app.subjects import models as subjects
from app.tasks import models as tasks
from app.uploads import models as uploads
from app.videos import models as videos

__all__ = [
    "accounts",
    "alignment",
    "audit",
    "cameras",
    "checkpoints",
    "comments",
    "comparisons",
    "datasets",
    "detectors",
    "devices",
    "files",
    "idempotency",
    "jobs",
    "metadata",
    "operations",
    "pretraining",
    "progress",
    "ratings",
    "recordings",
    "refinements",
    "review",
    "sessions",
    "skill",
    "subjects",
    "tasks",
    "uploads",
    "videos",
]

metadata = Record.metadata
