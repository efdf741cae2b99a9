"""A paragraph for a paper, which says how the exported figures were made."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, func, select

from app.assessment.exports import instruments
from app.assessment.exports.research import Scope
from app.assessment.exports.schemas import ResearchMethods
from app.assessment.ratings.models import Rating
from app.core.database import Db
from app.core.settings import settings
from app.sessions.models import Session
from app.sessions.tasks.models import Rubric, Task
from app.sessions.tasks.rubrics import POINTS
from surehand import __version__
from surehand.skill import NOT_MEASURED

_OPENINGS = {
    "glove": "Motion metrics were computed from sensory glove recordings with",
    "video": "Hands were tracked in video, and motion metrics computed from the tracks, with",
    "model": "Sessions were scored with",
}


def describe(db: Db, scope: Scope) -> ResearchMethods:
    """The database does the counting, since the page of exports asks for this as it opens."""
    which, subjects = scope.sessions(), func.count(Session.subject_id.distinct())
    people, sessions = db.execute(select(subjects, func.count(Session.id)).where(which)).one()
    left_out = db.scalars(select(subjects).where(scope.sessions(consenting=False))).one()
    tasks = sorted(db.scalars(select(Task.name).join(Session).where(which).distinct()))
    sentences = [
        "These data are simulated." if settings().demo else "",
        f"Data were exported from Surehand {__version__}.",
        f"They cover {_count(sessions, 'session')} of {_count(people, 'subject')} who "
        f"consented to research{' (' + '; '.join(tasks) + ')' if tasks else ''}, and leave out "
        f"{_count(left_out, 'subject')} without that consent.",
        "Subjects and raters are pseudonymous, and dates are days since a subject's first session.",
        *_ratings(db, which),
        *_instruments(db, which),
        NOT_MEASURED,
    ]
    return ResearchMethods(
        paragraph=" ".join(filter(None, sentences)),
        subjects_included=people,
        subjects_left_out=left_out,
        sessions=sessions,
    )


def _ratings(db: Db, which: ColumnElement[bool]) -> Iterator[str]:
    used = select(Rating.rubric_id).join(Session).where(which)
    counts = select(
        func.count(Rating.rater_id.distinct()),
        func.count(Rating.id),
        func.count(Rating.session_id.distinct()),
        func.count(Rating.id).filter(Rating.blind),
    )
    raters, ratings, sessions, blind = db.execute(counts.join(Session).where(which)).one()
    if not ratings:
        return
    yield (
        f"{_count(raters, 'rater')} gave {_count(ratings, 'rating')} of "
        f"{_count(sessions, 'session')}, {blind} of them blind to name, level and machine score."
    )
    named = select(Rubric, Task.name).join(Task, Task.id == Rubric.task_id)
    rubrics = sorted(
        f"version {rubric.version} for {task} "
        f"({_count(len(rubric.content.items), 'item')} of 1 to {POINTS} points, "
        f"{_count(len(rubric.content.checklist), 'checklist step')}, "
        f"{_count(len(rubric.content.critical_errors), 'critical error')})"
        for rubric, task in db.execute(named.where(Rubric.id.in_(used)))
    )
    yield f"The rubric was {' and '.join(rubrics)}."


def _instruments(db: Db, which: ColumnElement[bool]) -> Iterator[str]:
    used = instruments.in_use(db, which).values()
    for source, opening in _OPENINGS.items():
        described = sorted(
            f"{each.label} ({each.settings}"
            + "".join(f", Surehand {version}" for version in sorted(each.code_versions))
            + ")"
            for each in used
            if each.source == source
        )
        if described:
            yield f"{opening} {' and '.join(described)}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
