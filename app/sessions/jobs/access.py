from sqlalchemy import Select, select

from app.core.jobs.models import Job
from app.people.models import Account
from app.sessions.access import visible_session_ids


def visible_jobs(caller: Account) -> Select[Job]:
    if caller.is_staff:
        return select(Job)
    return select(Job).where(Job.session_id.in_(visible_session_ids(caller)))
