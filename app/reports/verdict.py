"""A report's score, or the reason why it has none."""

from collections.abc import Sequence

from app.database import Db
from app.recordings.models import Assessment
from app.reports.schemas import SkillVerdict
from app.sessions.models import Session
from app.skill import footage, scores
from app.skill.models import SkillModel
from app.skill.schemas import SkillModelSummary
from app.videos.models import Tracking, Video
from surehand.skill.inputs import BEST_INFORMED_FIRST, INPUT_NAMES, possible_kinds


def of_session(
    db: Db, session: Session, assessment: Assessment | None, tracking: Tracking | None
) -> SkillVerdict:
    models = scores.active_models(db, session.task_id)
    given = db.scalars(scores.in_force(Session.id == session.id)).all()
    model_id = given[0].model_id if given else None
    model = next((each for each in models if model_id in (None, each.id)), None)
    score = given[0].result if given else None

    refusals = [each.result for each in given if each.result.withheld]
    reason, passed_over = None, None
    if score is None:
        reason = _why_unscored(db, session, models, assessment, tracking)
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
    db: Db,
    session: Session,
    models: Sequence[SkillModel],
    assessment: Assessment | None,
    tracking: Tracking | None,
) -> str:
    working = session.status == "working"
    fed = possible_kinds(
        glove=bool(assessment or (working and session.recordings)),
        video=bool(tracking or (working and session.videos)),
    )
    if not fed:
        return "A score needs a glove recording or a video that can be read."
    if any(model.input_kind in fed for model in models):
        return "The score is being worked out."
    faults = [assessment.unscorable] if assessment else []
    if tracking:
        camera_id = db.get_one(Video, tracking.video_id).camera_id
        faults.append(footage.summary_of(tracking, camera_id).unscorable)
    if faults and all(faults):
        return " ".join(filter(None, faults))
    if not models:
        return "This task has no skill model yet."
    return (
        f"This task's skill model needs {INPUT_NAMES[models[-1].input_kind]}, and this session "
        f"has only {INPUT_NAMES[fed[0]]} that can be read."
    )
