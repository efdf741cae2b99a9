from sqlalchemy import delete

from app.accounts.models import Account
from app.database import Db
from app.queries import add
from app.ratings.models import Rating
from app.sessions.models import Session


def rate(db: Db, session: Session, score: float, *, by: Account) -> Rating:
    withdraw(db, session, by=by)
    return add(db, Rating(session_id=session.id, rater=by, score=score))


def withdraw(db: Db, session: Session, *, by: Account) -> None:
    db.execute(delete(Rating).where(Rating.session_id == session.id, Rating.rater == by))
