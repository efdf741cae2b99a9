"""Score a task's sessions with its active models."""

from app.assessment.skill import scores
from app.core.jobs.leases import Lease
from app.sessions.tasks.models import Task
from surehand.progress import Progress


def run(lease: Lease, progress: Progress) -> None:
    done = 0
    while True:
        # A transaction for each batch keeps other writers from waiting long.
        with lease.writing() as db:
            scored = scores.score_missing(db, db.get_one(Task, lease.target_id))
        if not scored:
            break
        done += scored
        progress(done / (done + scored))
    with lease.finishing():
        pass
