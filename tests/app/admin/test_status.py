from datetime import timedelta
from uuid import uuid4

import app.main  # noqa: F401
from app.admin.status import service
from app.admin.status.models import Worker
from app.core.columns import now
from app.core.database import transaction
from app.core.jobs import service as jobs
from surehand import __version__
from tests.support.databases import on_both
from tests.support.services import wait_until

pytestmark = on_both


def test_a_running_lab_shows_its_workers_to_admins_only(lab, database_kind):
    wait_until(lambda: all(queue["workers"] for queue in lab.admin.read("/status")["queues"]))
    shown = lab.admin.read("/status")
    kinds = {"sqlite": ("sqlite", "local"), "postgres": ("postgresql", "redis")}[database_kind]
    assert (shown["database"]["kind"], shown["broker"]["kind"]) == kinds
    assert shown["broker"]["reachable"]
    assert lab.educator.get("/status").status_code == 403


def test_a_silent_worker_an_old_one_and_a_full_disk_are_warned_of(database):
    with transaction() as db:
        running = jobs.enqueue(db, "score_task", uuid4())
        running.state = "running"
        jobs.enqueue(db, "train_model", uuid4()).queued_at = now() - timedelta(hours=1)
        for host, queue, version, silence in (
            ("bench", "analysis", "0.0.1", 0),
            ("gpu", "training", __version__, 60),
        ):
            seen = {"seen_at": now() - timedelta(seconds=silence), "job_ids": [running.id]}
            db.add(Worker(host=host, queue=queue, version=version, slots=1, **seen))
        shown = service.read(db)

    assert [(w.host, w.alive, len(w.jobs)) for w in shown.workers] == [
        ("bench", True, 1),
        ("gpu", False, 0),
    ]
    assert [(q.workers, q.waiting, q.running) for q in shown.queues] == [(1, 0, 1), (0, 1, 0)]
    assert shown.queues[1].oldest_wait_s >= 3600
    shown.disk.free_bytes = 10**6
    no_worker, full, old = service.warnings_of(shown)
    assert "training queue has no worker" in no_worker
    assert "1.0 MB left" in full
    assert "bench" in old
