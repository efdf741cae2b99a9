"""Which sessions a model may learn from. The page and the training job both ask here."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from app.database import Db
from app.skill import candidates
from app.skill.candidates import Candidate
from app.skill.schemas import LeftOutSubject, TrainingData
from app.subjects.schemas import SubjectName
from surehand.skill.card import LevelCount
from surehand.skill.examples import LEVELS, Target


@dataclass(frozen=True)
class TrainingSet:
    members: list[Candidate]
    description: TrainingData


def choose(db: Db, task_id: UUID, *, target: Target, layout: str | None) -> TrainingSet:
    measured = candidates.of_task(db, task_id)
    labelled = [each for each in measured if getattr(each, target) is not None]
    sound = [each for each in labelled if not each.unscorable]
    consented = [each for each in sound if each.subject.consent_training]
    refusing = Counter(each.subject for each in sound if not each.subject.consent_training)
    layout = layout or candidates.most_used_layout(consented)
    members = [each for each in consented if each.layout == layout]
    description = TrainingData(
        people=_people(members),
        sessions=len(members),
        levels=[
            LevelCount(level=level, people=_people(of_level), sessions=len(of_level))
            for level in LEVELS
            if (of_level := [each for each in members if each.level == level])
        ],
        layout=layout,
        gloves=candidates.gloves_in_use(consented),
        without_consent=[
            LeftOutSubject(subject=SubjectName.model_validate(subject), sessions=count)
            for subject, count in refusing.items()
        ],
        without_label=len(measured) - len(labelled),
        unscorable=len(labelled) - len(sound),
        of_another_glove=len(consented) - len(members),
    )
    return TrainingSet(members, description)


def _people(members: list[Candidate]) -> int:
    return len({each.subject.id for each in members})
