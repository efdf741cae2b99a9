from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.people.callers import Caller
from app.sessions.access import check_may_add_to, visible_sessions
from app.sessions.models import Session


def _visible_session(db: RequestDb, caller: Caller, session_id: UUID) -> Session:
    return find(db, visible_sessions(caller), session_id)


VisibleSession = Annotated[Session, Depends(_visible_session)]


async def _session_to_add_to(caller: Caller, session: VisibleSession) -> Session:
    check_may_add_to(caller, session)
    return session


SessionToAddTo = Annotated[Session, Depends(_session_to_add_to)]
