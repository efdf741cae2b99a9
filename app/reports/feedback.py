"""The opening of a report. A rater's word on the result comes before anything about motion."""

from collections.abc import Sequence

from app.database import Db
from app.progress import attempts, pass_marks
from app.progress.attempts import Attempt
from app.progress.measures import measure_on
from app.progress.models import PassMark
from app.progress.schemas import Outcome
from app.ratings.schemas import RatingOutput
from app.reports.schemas import ComparedMetric, Feedback, Findings, Moment
from app.sessions.models import Session
from app.videos.models import Tracking
from surehand.skill import feedback as words
from surehand.skill.feedback import Observation, Source
from surehand.video.moments import telling_moment
from surehand.video.tracks import Tracks


def write(db: Db, session: Session, findings: Findings, tracking: Tracking | None) -> Feedback:
    """`tracking` is that of the video which speaks for the session."""
    history = attempts.load(
        db, Session.subject_id == session.subject_id, Session.task_id == session.task_id
    )
    place = [each.session_id for each in history].index(session.id)
    attempt, mark = history[place], pass_marks.in_force(db).get(session.task_id)
    outcome = pass_marks.judge(attempt, mark)
    video = next((v for v in findings.videos if tracking and v.id == tracking.video_id), None)
    observations = [
        *_observe("glove", findings.glove.metrics, attempt, history[:place]),
        *_observe("video", video.metrics if video else [], attempt, history[:place]),
    ]

    moment, improved = None, words.what_improved(observations)
    if errors := _critical_errors(findings.ratings):
        improved = "An attempt with a critical error does not count as an improvement."
        practise = f"Get the result right before you work on speed. A rater saw this: {errors[0]}."
        moment = _commented_moment(findings)
    elif chosen := words.what_to_practise(observations):
        observation, practise = chosen
        if observation.source == "glove":
            moment = _slowest_repetition(findings)
        elif tracking:
            tracks = Tracks.load(tracking.tracks.path)
            start_s = telling_moment(tracks, still=observation.metric.key == "idle_time")
            if start_s is not None:
                moment = Moment(source="video", file_id=tracking.video_id, time_s=start_s)
    else:
        practise = _weakest_item(findings.ratings) or words.nothing_to_single_out(observations)
        moment = _commented_moment(findings) if findings.ratings else None
    standing = [_verdict(outcome, attempt, mark), words.where_they_stand(observations)]
    return Feedback(
        outcome=outcome,
        standing=" ".join(filter(None, standing)),
        improved=improved,
        practise=practise,
        moment=moment,
        not_measured=words.NOT_MEASURED,
    )


def _observe(
    source: Source, metrics: Sequence[ComparedMetric], attempt: Attempt, before: Sequence[Attempt]
) -> list[Observation]:
    sound = [each for each in before if not each.critical_error]
    observations = []
    for metric in metrics:
        key = f"{source}.{metric.key}"
        if figure := attempt.figures.get(key):
            alike = attempts.comparable(sound, key, basis=figure.basis)
            earlier = [each.figures[key].value for each in alike]
            observations.append(Observation(source, metric, metric.experts, earlier))
    return observations


def _verdict(outcome: Outcome, attempt: Attempt, mark: PassMark | None) -> str:
    if outcome == "critical_error":
        return "This attempt does not pass, because a rater saw a critical error."
    if outcome == "awaiting_rating":
        return "This attempt is waiting for a rater, and cannot pass without one."
    if mark is None:
        return ""
    if outcome == "not_judged":
        return "The pass mark cannot judge this attempt, which was measured in another way."
    value, label = attempt.figures[mark.measure].value, measure_on(mark.measure, mark.basis).title
    meets = "meets" if outcome == "passed" else "does not yet meet"
    cutoff, reached = (f"{n:,.0f}" if abs(n) >= 1000 else f"{n:.4g}" for n in (mark.cutoff, value))
    return f"This {attempt.kind} {meets} the pass mark of {cutoff}. {label} was {reached}."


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


def _commented_moment(findings: Findings) -> Moment | None:
    videos = {video.id for video in findings.videos}
    for each in findings.comments:
        if each.video_id and each.video_id in videos and each.time_s is not None:
            return Moment(source="video", file_id=each.video_id, time_s=each.time_s)
    return None


def _slowest_repetition(findings: Findings) -> Moment | None:
    repetitions = [
        (each.end_s - each.start_s, recording.id, each.start_s)
        for recording in findings.recordings
        for each in (recording.analysis.repetitions if recording.analysis else ())
        if not each.excluded
    ]
    if not repetitions:
        return None
    _, recording_id, start_s = max(repetitions)
    return Moment(source="glove", file_id=recording_id, time_s=start_s)
