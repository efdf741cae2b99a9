"""The opening of a report. A critical error comes before anything about motion."""

from collections.abc import Sequence

from app.assessment.progress import pass_marks
from app.assessment.progress.attempts import Attempt
from app.assessment.progress.measures import measure_on, metric_key
from app.assessment.progress.models import PassMark
from app.assessment.progress.schemas import Outcome
from app.assessment.ratings.schemas import RatingOutput
from app.assessment.reports import moments
from app.assessment.reports.schemas import Feedback, Findings
from app.core.database import Db
from surehand.motion import why_unlike
from surehand.skill import (
    NOT_MEASURED,
    ComparisonTable,
    nothing_to_single_out,
    what_improved,
    what_to_practise,
    where_they_stand,
)


def write(db: Db, attempt: Attempt, findings: Findings) -> Feedback:
    """It is written from the rows that the report shows, so the two cannot disagree."""
    mark = pass_marks.in_force(db).get(attempt.task_id)
    outcome = pass_marks.judge(attempt, mark)
    tables = _tables(findings)
    moment, improved = None, what_improved(tables)
    if errors := _critical_errors(findings.ratings):
        improved = "An attempt with a critical error does not count as an improvement."
        practise = f"Get the result right before you work on speed. A rater saw this: {errors[0]}."
        moment = moments.commented(findings)
    elif advice := what_to_practise(tables):
        practise = advice.text
        moment = moments.telling(db, attempt, findings, advice)
    else:
        practise = _weakest_item(findings.ratings) or nothing_to_single_out(tables)
        moment = moments.commented(findings) if findings.ratings else None
    waiting = findings.session.status == "working"
    standing = [where_they_stand(tables, waiting=waiting), _verdict(outcome, attempt, mark)]
    if outcome == "critical_error":
        standing.reverse()
    return Feedback(
        outcome=outcome,
        standing=" ".join(filter(None, standing)),
        improved=improved,
        practise=practise,
        moment=moment,
        not_measured=NOT_MEASURED,
    )


def _tables(findings: Findings) -> list[ComparisonTable]:
    """The glove's, and that of the video which counts."""
    glove, tables = findings.glove, []
    if glove.attempt:
        tables.append(ComparisonTable("glove", glove.metrics, glove.attempt.incomplete))
    for video in findings.videos:
        if video.counts and video.attempt:
            tables.append(ComparisonTable("video", video.metrics, video.attempt.incomplete))
    return tables


def _verdict(outcome: Outcome, attempt: Attempt, mark: PassMark | None) -> str:
    if outcome == "critical_error":
        return "This attempt does not pass, because a rater saw a critical error."
    if outcome == "awaiting_rating":
        return "This attempt is waiting for a rater, and cannot pass without one."
    if mark is None:
        return ""
    figure, label = (
        attempt.like(mark.measure, mark.basis),
        measure_on(mark.measure, mark.basis).title,
    )
    if figure is None:
        return f"The pass mark cannot judge this attempt, {_why_not_judged(attempt, mark, label)}."
    meets = "meets" if outcome == "passed" else "does not yet meet"
    cutoff, reached = (
        f"{n:,.0f}" if abs(n) >= 1000 else f"{n:.4g}" for n in (mark.cutoff, figure.value)
    )
    return f"This {attempt.kind} {meets} the pass mark of {cutoff}. {label} was {reached}."


def _why_not_judged(attempt: Attempt, mark: PassMark, label: str) -> str:
    key = metric_key(mark.measure)
    own = attempt.figures(mark.measure) or [
        figure for each in attempt.measured.counted() for figure in each.figures(key)
    ]
    if own:
        because = why_unlike(key, mark.basis, own[0].basis)
        return f"whose figure and the mark cannot be compared, because {because}"
    if any(each.incomplete for each in attempt.measured.counted()):
        return "which is incomplete"
    return f"which has no sound figure for {label}"


def _critical_errors(ratings: Sequence[RatingOutput]) -> list[str]:
    return [
        error
        for rating in ratings
        for error, seen in zip(
            rating.rubric.content.critical_errors, rating.critical_errors, strict=True
        )
        if seen
    ]


def _weakest_item(ratings: Sequence[RatingOutput]) -> str | None:
    scored = [
        pair
        for each in ratings
        for pair in zip(each.points, each.rubric.content.items, strict=True)
    ]
    points, item = min(scored, key=lambda pair: pair[0], default=(0, None))
    if item is None or points == len(item.anchors):
        return None
    aim = f" The aim: {item.anchors[-1]}." if item.anchors[-1] else ""
    return f"{item.label} was rated lowest, at {points} of {len(item.anchors)}.{aim}"
