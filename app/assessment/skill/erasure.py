"""What erasing a subject means for the models."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import undefer

from app.assessment.skill.models import SkillModel
from app.core.database import Db
from app.core.jobs import service as jobs
from app.glove.models import Assessment
from app.people.models import Subject
from app.sessions.models import Session
from app.video.models import Tracking, Video


def flag_models(db: Db, sessions: Sequence[Session], *, subject: Subject | None) -> None:
    """Call it while the sessions still exist, and seeing the bin.

    A session that was moved to the subject after training went into the model under another's id.
    """
    theirs = Session.id.in_([session.id for session in sessions])
    analyses = {
        *db.scalars(select(Assessment.id).join(Session).where(theirs)),
        *db.scalars(select(Tracking.id).join(Video).join(Session).where(theirs)),
    }
    for model in db.scalars(select(SkillModel).options(undefer("*"))):
        learnt_from = [*(model.assessment_ids or ()), *(model.tracking_ids or ())]
        named = subject and model.fitted and str(subject.id) in model.fitted.fold_of_subject
        if named or not analyses.isdisjoint(learnt_from):
            model.learnt_from_erased = True
        else:
            # It may have loaded this person's sessions already, so it starts again without them.
            jobs.restart_if_running(db, model.id)
