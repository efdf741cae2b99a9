from uuid import UUID

from fastapi import APIRouter
from sqlalchemy import select

from app.core.queries import add, find
from app.core.web.transaction import RequestDb
from app.people.callers import Staff
from app.people.idempotency import Once
from app.sessions import attachments
from app.sessions.comments.models import Comment
from app.sessions.comments.schemas import CommentInput, CommentOutput
from app.sessions.dependencies import VisibleSession

router = APIRouter(tags=["comments"])


@router.post("/sessions/{session_id}/comments", status_code=201)
def add_comment(
    db: RequestDb, caller: Staff, session: VisibleSession, once: Once, form: CommentInput
) -> CommentOutput:
    """The trainee reads it in the session's report."""
    if form.video_id:
        find(db, select(attachments.KINDS["video"]).filter_by(session_id=session.id), form.video_id)
    fields = form.model_dump() | {"session_id": session.id, "author": caller}
    return CommentOutput.model_validate(
        once.create(Comment, form, lambda: add(db, Comment(**fields)))
    )


@router.delete("/comments/{comment_id}", status_code=204)
def delete_comment(db: RequestDb, caller: Staff, comment_id: UUID) -> None:
    """Its author may, and so may an admin."""
    every = select(Comment)
    scope = every if caller.role == "admin" else every.filter_by(author_id=caller.id)
    db.delete(find(db, scope, comment_id))
