from uuid import UUID

from sqlalchemy import Select, select

from app.core.errors import ForbiddenError
from app.people.models import Account
from app.sessions.models import Session


def visible_sessions(caller: Account) -> Select[Session]:
    """The rule that reports, files, jobs and event streams all go through."""
    every = select(Session)
    return every if caller.is_staff else every.where(Session.subject_id == caller.subject_id)


def visible_session_ids(caller: Account) -> Select[UUID]:
    return visible_sessions(caller).with_only_columns(Session.id)


def check_may_add_to(caller: Account, session: Session) -> None:
    if not (caller.is_staff or (session.self_recorded and session.kind == "practice")):
        raise ForbiddenError("A trainee may add files only to practice that they recorded.")
