"""Every table. Import this before the first query, so that references between them resolve."""

from app.admin.status import models as operations
from app.assessment.progress import models as progress
from app.assessment.ratings import models as ratings
from app.assessment.skill import models as skill
from app.core.audit import models as audit
from app.core.columns import Record
from app.core.files import models as files
from app.core.idempotency import models as idempotency
from app.core.jobs import models as jobs
from app.core.uploads import models as uploads
from app.glove import models as recordings
from app.people import models as accounts
from app.sessions import models as sessions
from app.sessions.comments import models as comments
from app.sessions.tasks import models as tasks
from app.training.checkpoints import models as checkpoints
from app.training.comparisons import models as comparisons
from app.training.datasets import models as datasets
from app.training.pretraining import models as pretraining
from app.training.refinements import models as refinements
from app.training.review import models as review
from app.video import models as videos
from app.video.alignment import models as alignment
from app.video.detectors import models as detectors

__all__ = [
    "accounts",
    "alignment",
    "audit",
    "checkpoints",
    "comments",
    "comparisons",
    "datasets",
    "detectors",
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
    "tasks",
    "uploads",
    "videos",
]

metadata = Record.metadata
