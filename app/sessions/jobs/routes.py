from collections.abc import AsyncIterable
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query
from fastapi.sse import EventSourceResponse

from app.core.jobs import service
from app.core.jobs.models import Job, JobState
from app.core.jobs.schemas import JobOutput
from app.core.queries import find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, CallerProof, signed_in, staff_only
from app.sessions.access import check_may_add_to
from app.sessions.dependencies import VisibleSession
from app.sessions.jobs import events
from app.sessions.jobs.access import visible_jobs
from app.sessions.models import Session

router = APIRouter(tags=["jobs"])


def _visible_job(db: RequestDb, caller: Caller, job_id: UUID) -> Job:
    return find(db, visible_jobs(caller), job_id)


VisibleJob = Annotated[Job, Depends(_visible_job)]


@router.get("/jobs")
def list_jobs(
    caller: Caller, pager: Pager, state: Annotated[list[JobState] | None, Query()] = None
) -> Page[JobOutput]:
    query = visible_jobs(caller).order_by(Job.queued_at.desc())
    return pager.page(query.where(Job.state.in_(state)) if state else query, JobOutput)


@router.get("/jobs/{job_id}")
def read_job(job: VisibleJob) -> JobOutput:
    return JobOutput.model_validate(job)


@router.post("/jobs/{job_id}/retry")
def retry_job(db: RequestDb, caller: Caller, job: VisibleJob) -> JobOutput:
    if job.session_id:
        check_may_add_to(caller, db.get_one(Session, job.session_id))
    return JobOutput.model_validate(service.retry(db, job))


@router.post("/jobs/{job_id}/cancel", dependencies=staff_only)
def cancel_job(db: RequestDb, job: VisibleJob) -> JobOutput:
    return JobOutput.model_validate(service.cancel(db, job))


@router.get("/events", response_class=EventSourceResponse, dependencies=signed_in)
async def watch_jobs(proof: CallerProof) -> AsyncIterable[JobOutput]:
    """Server-sent events: each change to a job that the caller may see."""
    async for job in events.watch(proof):
        yield job


@router.get("/sessions/{session_id}/events", response_class=EventSourceResponse)
async def watch_session(proof: CallerProof, session: VisibleSession) -> AsyncIterable[JobOutput]:
    """Server-sent events: each change to one session's jobs."""
    async for job in events.watch(proof, session_id=session.id):
        yield job
