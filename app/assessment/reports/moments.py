"""Where to watch what a report says to practise. It always lies inside the measured attempt."""

from app.assessment.progress.attempts import Attempt
from app.assessment.reports.schemas import Findings, Moment
from app.core.database import Db
from app.video.models import Tracking
from surehand.motion import IDLE_TIME
from surehand.skill import Advice
from surehand.tracking import Tracks, key_moment


def telling(db: Db, attempt: Attempt, findings: Findings, advice: Advice) -> Moment | None:
    video = attempt.measured.video
    if advice.source == "glove" or video is None:
        return _slowest_part(findings)
    tracking = db.get_one(Tracking, video.id)
    start_s = key_moment(
        Tracks.load(tracking.tracks.path),
        still=advice.key == IDLE_TIME.key,
        within=tracking.result.task_s,
    )
    if start_s is None:
        return None
    return Moment(source="video", file_id=tracking.video_id, time_s=start_s)


def commented(findings: Findings) -> Moment | None:
    spans = {v.id: v.tracking.result.task_s if v.tracking else None for v in findings.videos}
    for each in findings.comments:
        if each.video_id and each.video_id in spans and each.time_s is not None:
            start_s, end_s = spans[each.video_id] or (each.time_s, each.time_s)
            if start_s <= each.time_s <= end_s:
                return Moment(source="video", file_id=each.video_id, time_s=each.time_s)
    return None


def _slowest_part(findings: Findings) -> Moment | None:
    """The longest repetition or marked stitch. An unmarked attempt has no part to point to."""
    attempt = findings.glove.attempt
    marked = [part for part in attempt.parts if part.marked] if attempt else []
    slowest = max(marked, key=lambda part: part.seconds, default=None)
    if slowest is None:
        return None
    return Moment(source="glove", file_id=slowest.file_id, time_s=slowest.start_s)
