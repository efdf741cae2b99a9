"""A paragraph for a paper, which says how the exported figures were made."""

from collections.abc import Iterator

from app.exports.research import Study
from app.exports.schemas import ResearchMethods
from app.settings import settings
from app.tasks.rubrics import POINTS
from surehand import __version__
from surehand.skill.feedback import NOT_MEASURED

_OPENINGS = {
    "glove": "Motion metrics were computed from sensory glove recordings with",
    "video": "Hands were tracked in video, and motion metrics computed from the tracks, with",
    "model": "Sessions were scored with",
}


def describe(study: Study) -> ResearchMethods:
    people = len({attempt.subject_id for attempt in study.attempts})
    tasks = sorted({study.task_names[attempt.task_id] for attempt in study.attempts})
    sentences = [
        "These data are simulated." if settings().demo else "",
        f"Data were exported from Surehand {__version__}.",
        f"They cover {_count(len(study.attempts), 'session')} of {_count(people, 'subject')} who "
        f"consented to research{' (' + '; '.join(tasks) + ')' if tasks else ''}, and leave out "
        f"{_count(study.subjects_left_out, 'subject')} without that consent.",
        "Subjects and raters are pseudonymous, and dates are days since a subject's first session.",
        *_ratings(study),
        *_instruments(study),
        NOT_MEASURED,
    ]
    return ResearchMethods(
        paragraph=" ".join(filter(None, sentences)),
        subjects_included=people,
        subjects_left_out=study.subjects_left_out,
        sessions=len(study.attempts),
    )


def _ratings(study: Study) -> Iterator[str]:
    ratings = [each for of_session in study.ratings.values() for each in of_session]
    if not ratings:
        return
    yield (
        f"{_count(len({each.rater_id for each in ratings}), 'rater')} gave "
        f"{_count(len(ratings), 'rating')} of {_count(len(study.ratings), 'session')}, "
        f"{sum(each.blind for each in ratings)} of them blind to name, level and machine score."
    )
    rubrics = sorted(
        f"version {rubric.version} for {study.task_names[rubric.task_id]} "
        f"({_count(len(rubric.content.items), 'item')} of 1 to {POINTS} points, "
        f"{_count(len(rubric.content.checklist), 'checklist step')}, "
        f"{_count(len(rubric.content.critical_errors), 'critical error')})"
        for rubric in {study.rubrics[each.rubric_id] for each in ratings}
    )
    yield f"The rubric was {' and '.join(rubrics)}."


def _instruments(study: Study) -> Iterator[str]:
    bases = {figure.basis for attempt in study.attempts for figure in attempt.figures.values()}
    used = [each for basis, each in study.instruments.items() if basis in bases]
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
