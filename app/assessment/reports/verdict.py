"""A report's score, or the reason why it has none."""

from collections.abc import Sequence

from app.assessment.measurements.values import Measurements
from app.assessment.reports.schemas import SkillVerdict
from app.assessment.skill import scores
from app.assessment.skill.models import SkillModel
from app.assessment.skill.schemas import SkillModelSummary
from app.core.database import Db
from app.glove import service as recordings
from app.sessions.models import Session
from app.video import service as videos
from app.video.models import Tracking
from surehand.skill import BEST_INFORMED_FIRST, INPUT_NAMES, possible_input_kinds


def of_session(db: Db, session: Session, measured: Measurements) -> SkillVerdict:
    models = scores.active_models(db, session.task_id)
    given = scores.of_session(db, session.id, measured)
    model_id, score = given[0] if given else (None, None)
    model = next((each for each in models if model_id in (None, each.id)), None)

    refusals = [result for _, result in given if result.withheld]
    reason, passed_over = None, None
    if score is None:
        reason = _why_unscored(db, session, models, measured)
    elif score.value is None:
        reason = " ".join(dict.fromkeys(each.withheld or "" for each in refusals))
    elif refusals:
        rank = BEST_INFORMED_FIRST.index
        if rank(refusals[0].input_kind) < rank(score.input_kind):
            passed_over = refusals[0]
    return SkillVerdict(
        model=SkillModelSummary.model_validate(model) if model else None,
        score=score,
        reason=reason,
        passed_over=passed_over,
    )


def _why_unscored(
    db: Db, session: Session, models: Sequence[SkillModel], measured: Measurements
) -> str:
    glove, video = measured.glove, measured.video
    working = session.status == "working"
    fed = possible_input_kinds(
        glove=bool(glove or (working and recordings.of_session(db, session))),
        video=bool(video or (working and videos.of_session(db, session))),
    )
    if not fed:
        return "A score needs a glove recording or a video that can be read."
    if any(model.input_kind in fed for model in models):
        return "The score is being worked out."
    faults = [glove.incomplete or glove.sensor_fault] if glove else []
    if video:
        summary = db.get_one(Tracking, video.id).summary(video.basis.setup)
        faults.append(video.incomplete or summary.unscorable)
    if faults and all(faults):
        return " ".join(filter(None, faults))
    if not models:
        return "This task has no skill model yet."
    return (
        f"This task's skill model needs {INPUT_NAMES[models[-1].input_kind]}, and this session "
        f"has only {INPUT_NAMES[fed[0]]} that can be read."
    )
