from sqlalchemy import delete

from app.assessment.ratings.models import Rating
from app.assessment.ratings.schemas import RatingInput
from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError
from app.core.queries import add
from app.people.models import Account
from app.sessions.models import Session
from surehand.errors import InputError


def rate(db: Db, session: Session, form: RatingInput, *, by: Account) -> Rating:
    rubric = session.task.rubric
    if form.rubric_id != rubric.id:
        raise ConflictError("The task's rubric has changed. Reload, and rate with the new one.")
    for name, given, asked in (
        ("points", form.points, rubric.content.items),
        ("checklist", form.checklist, rubric.content.checklist),
        ("critical_errors", form.critical_errors, rubric.content.critical_errors),
    ):
        if len(given) != len(asked):
            raise InputError(f"{name} has {len(given)} entries, and the rubric asks {len(asked)}.")
    withdraw(db, session, by=by)
    audit.record(db, by, "rated", session)
    rating = Rating(
        **form.model_dump(),
        session_id=session.id,
        rater=by,
        scale=rubric.scale,
        score=sum(form.points),
        failed=any(form.critical_errors),
    )
    return add(db, rating)


def withdraw(db: Db, session: Session, *, by: Account) -> None:
    own = delete(Rating).where(Rating.session_id == session.id, Rating.rater_id == by.id)
    if db.scalar(own.returning(Rating.id)):
        audit.record(db, by, "rating_withdrawn", session)
