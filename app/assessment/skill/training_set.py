"""Which sessions a model may learn from. The page and the training job both ask here."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import func, select

from app.assessment.measurements import service as measurements
from app.assessment.skill import candidates
from app.assessment.skill.candidates import Candidate
from app.assessment.skill.schemas import InputCounts, LeftOutSubject, TrainingData
from app.core.database import Db
from app.people.subjects.schemas import SubjectName
from app.sessions.models import Session
from surehand.skill import BEST_INFORMED_FIRST, LEVELS, InputKind, LevelCount, Target


@dataclass(frozen=True)
class TrainingSet:
    members: list[Candidate]
    description: TrainingData


def choose(
    db: Db, task_id: UUID, *, input_kind: InputKind, target: Target, layout: str | None
) -> TrainingSet:
    of_the_task = Session.task_id == task_id
    everything = measurements.of_sessions(db, of_the_task)
    measured = candidates.having(db, task_id, input_kind, everything)
    labelled = [each for each in measured if getattr(each, target) is not None]
    sound = [each for each in labelled if each.scorable]
    consented = [each for each in sound if each.subject.consent_training]
    refusing = Counter(each.subject for each in sound if not each.subject.consent_training)
    layout = None if input_kind == "video" else layout or candidates.most_used_layout(consented)
    of_the_glove = [each for each in consented if each.layout == layout]
    alike = candidates.measured_alike(consented, layout) if layout else of_the_glove
    # New videos get the newest version, so a model of an older one would score none of them.
    version = max((each.video_version for each in measured), default=0)
    members = [each for each in alike if each.video_version == version]
    sessions = db.scalars(select(func.count(Session.id)).where(of_the_task)).one()
    fed = Counter(kind for own in everything.values() for kind in candidates.input_kinds(own))
    inputs = InputCounts(**{kind: fed[kind] for kind in BEST_INFORMED_FIRST})
    description = TrainingData(
        people=_people(members),
        sessions=len(members),
        levels=[
            LevelCount(level=level, people=_people(of_level), sessions=len(of_level))
            for level in LEVELS
            if (of_level := [each for each in members if each.level == level])
        ],
        cameras=len({each.video.basis.setup for each in members if each.video}),
        inputs=inputs,
        layout=layout,
        gloves=candidates.gloves_in_use(consented),
        without_consent=[
            LeftOutSubject(subject=SubjectName.model_validate(subject), sessions=count)
            for subject, count in refusing.items()
        ],
        without_input=sessions - getattr(inputs, input_kind),
        without_label=len(measured) - len(labelled),
        unscorable=len(labelled) - len(sound),
        of_another_glove=len(consented) - len(of_the_glove),
        measured_otherwise=len(of_the_glove) - len(alike),
        of_older_metrics=len(alike) - len(members),
    )
    return TrainingSet(members, description)


def _people(members: list[Candidate]) -> int:
    return len({each.subject.id for each in members})
