"""How well a task's raters agree with each other, and with its model."""

from collections import Counter, defaultdict
from itertools import combinations
from statistics import fmean
from uuid import UUID

from sqlalchemy import select

from app.assessment.measurements import service as measurements
from app.assessment.ratings.models import Rating
from app.assessment.ratings.schemas import ModelAgreement, RaterAgreement, RaterPair
from app.assessment.skill import scores
from app.core.database import Db
from app.core.schemas import Named
from app.people.models import Account
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.skill import icc, rank_correlation

Totals = dict[UUID, dict[UUID, float]]
"""By session, then by rater."""


def of_task(db: Db, task: Task) -> RaterAgreement:
    rows = db.execute(
        select(Rating.session_id, Rating.rater_id, Rating.score, Rating.blind)
        .join(Session)
        .where(Session.task_id == task.id, Rating.scale == task.rubric.scale)
    ).all()
    totals: Totals = defaultdict(dict)
    for session_id, rater_id, score, _ in rows:
        totals[session_id][rater_id] = score
    return RaterAgreement(
        ratings=len(rows),
        not_blind=sum(not row.blind for row in rows),
        pairs=_between_raters(db, totals),
        model=_with_model(db, task, totals),
    )


def _between_raters(db: Db, totals: Totals) -> list[RaterPair]:
    """Pair by pair, since ICC(2,1) needs the same raters for every session."""
    shared = defaultdict(list)
    for by_rater in totals.values():
        for first, second in combinations(sorted(by_rater), 2):
            shared[first, second].append((by_rater[first], by_rater[second]))
    raters = db.scalars(select(Account).where(Account.id.in_({i for p in shared for i in p})))
    names = {rater.id: Named.model_validate(rater) for rater in raters}
    return [
        RaterPair(
            raters=(names[first], names[second]),
            sessions=len(table),
            icc=icc(table),
            mean_difference=fmean(a - b for a, b in table),
        )
        for (first, second), table in sorted(shared.items(), key=lambda pair: -len(pair[1]))
    ]


def _with_model(db: Db, task: Task, totals: Totals) -> ModelAgreement | None:
    """With the model whose scores stand in the most rated sessions' reports."""
    which = (Session.task_id == task.id, Session.id.in_(select(Rating.session_id)))
    shown = scores.active_values(db, measurements.of_sessions(db, *which), *which)
    rated = {session_id: shown[session_id] for session_id in totals if session_id in shown}
    uses = Counter(model_id for _, model_id in rated.values())
    model = max(scores.active_models(db, task.id), key=lambda each: uses[each.id], default=None)
    if model is None:
        return None
    table = [
        (fmean(totals[session_id].values()), value)
        for session_id, (value, model_id) in rated.items()
        if model_id == model.id
    ]
    return ModelAgreement(
        model_version=model.version,
        sessions=len(table),
        spearman=rank_correlation(table),
        icc=icc(table) if model.target == "rating" else None,
    )
