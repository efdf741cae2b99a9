from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest

import app.main  # noqa: F401
from app.core.columns import now
from app.core.database import transaction
from app.core.jobs import service, sweeper
from app.core.jobs.leases import LeaseLostError, claim
from app.core.jobs.models import Job


@pytest.fixture
def job(database):
    with transaction() as db:
        return service.enqueue(db, "score_task", uuid4())


def reloaded(job):
    with transaction() as db:
        return db.get_one(Job, job.id)


def expire(job):
    with transaction() as db:
        db.get_one(Job, job.id).deadline = now() - timedelta(seconds=1)
    with transaction() as db:
        sweeper.requeue_abandoned(db)


def finish(lease):
    with lease.finishing():
        pass


def test_of_many_workers_that_hear_of_a_job_one_gets_it(job):
    with ThreadPoolExecutor(8) as pool:
        assert len([lease for lease in pool.map(claim, [job.id] * 8) if lease]) == 1


def test_a_worker_that_lost_its_lease_cannot_save(job):
    slow = claim(job.id)
    expire(job)
    successor = claim(job.id)
    with pytest.raises(LeaseLostError):
        finish(slow)
    finish(successor)
    with pytest.raises(LeaseLostError):
        finish(successor)
    assert reloaded(job).state == "done"


def test_asking_again_discards_the_run_that_is_under_way(job):
    stale = claim(job.id)
    with transaction() as db:
        assert service.enqueue(db, job.kind, job.target_id).id == job.id
    with pytest.raises(LeaseLostError):
        finish(stale)
    assert reloaded(job).state == "queued"


def test_a_result_that_cannot_be_saved_leaves_the_job_unfinished(job):
    with pytest.raises(ZeroDivisionError), claim(job.id).finishing():
        raise ZeroDivisionError
    assert reloaded(job).state == "running"


def test_a_job_that_keeps_killing_its_worker_fails_and_can_be_retried(job):
    for _ in range(3):
        assert claim(job.id)
        expire(job)
    assert reloaded(job).state == "failed"
    assert "cut short 3 times" in reloaded(job).error
    with transaction() as db:
        service.retry(db, db.get_one(Job, job.id))
    finish(claim(job.id))
    assert (reloaded(job).state, reloaded(job).error) == ("done", None)


def test_a_live_lease_is_left_alone(job):
    lease = claim(job.id)
    with transaction() as db:
        sweeper.requeue_abandoned(db)
    finish(lease)
    assert reloaded(job).attempt == 1


def test_two_servers_that_sweep_at_once_count_one_interruption(job):
    claim(job.id)
    with transaction() as db:
        db.get_one(Job, job.id).deadline = now() - timedelta(seconds=1)

    def sweep(_):
        with transaction() as db:
            sweeper.requeue_abandoned(db)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sweep, range(4)))
    assert (reloaded(job).state, reloaded(job).interruptions) == ("queued", 1)
