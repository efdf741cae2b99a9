"""Fill the demo lab with simulated files, which then go through the real pipeline.

The session at the top of the list comes first, in a job of its own, so that a visitor can read its
report while a second job makes the rest.
"""

from contextlib import ExitStack
from datetime import timedelta
from random import Random
from uuid import uuid4

from sqlalchemy import select

from app.admin.demo import account_of
from app.assessment.examples import service as example
from app.assessment.progress import pass_marks
from app.assessment.progress.schemas import PassMarkInput
from app.assessment.ratings import service as ratings
from app.assessment.ratings.schemas import RatingInput
from app.assessment.skill import service as skill
from app.assessment.skill.schemas import SkillModelInput
from app.core.columns import now
from app.core.database import Db
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.jobs.leases import Lease
from app.core.uploads.service import ReceivedFile
from app.glove import service as recordings
from app.people.models import Role, Subject
from app.people.subjects import service as subjects
from app.people.subjects.schemas import SubjectInput
from app.sessions import service as sessions
from app.sessions.models import Session
from app.sessions.schemas import SessionInput
from app.sessions.tasks import service as tasks
from app.sessions.tasks.models import Task
from app.sessions.tasks.ready_made import READY_MADE
from app.sessions.tasks.schemas import TaskInput
from app.video import service as videos
from surehand.detector import write_demo_video
from surehand.glove import SimulatedSession, simulate_lab, write_csv
from surehand.progress import Progress, reporting

_SUBJECTS, _SESSIONS = 18, 4
_ABSENTEE = "S17"
_THE_REST = "rest"
_TASK = TaskInput(
    name="Simple interrupted suture",
    description="Place ten stitches, one at a time. Start and end each with your hands at rest.",
    attempt="repetitions",
    rubric=READY_MADE[0]["rubric"],
)
"""As in the glove paper, which the simulation follows."""


def run(lease: Lease, progress: Progress) -> None:
    with ExitStack() as drafts:
        if lease.variant == _THE_REST:
            _add_the_rest(lease, drafts, progress)
        else:
            _add_the_first(lease, drafts)


def _add_the_first(lease: Lease, drafts: ExitStack) -> None:
    """It is left unrated, for the visitor's own rating queue."""
    simulated = _latest_first(subjects=1)[0]
    file, clip = _glove_file(simulated, drafts), _clip("simulated-suturing.mp4", drafts, seed=0)
    with lease.finishing() as db:
        session = _enter(db, tasks.create(db, _TASK), simulated, file, days_ago=0)
        videos.attach(db, session, clip, camera_id=None)
        account_of(db, "trainee").subject_id = session.subject_id
        jobs.enqueue(db, "fill_demo", session.task_id, variant=_THE_REST)


def _add_the_rest(lease: Lease, drafts: ExitStack, progress: Progress) -> None:
    lab = _latest_first(subjects=_SUBJECTS)[1:]
    files = [_glove_file(simulated, drafts) for simulated in reporting(lab, progress)]
    clip = _clip("simulated-example.mp4", drafts, seed=1)
    with lease.finishing() as db:
        task, educator = db.get_one(Task, lease.target_id), account_of(db, "educator")
        entered, chance = [], Random(0)
        for place, (simulated, file) in enumerate(zip(lab, files, strict=True), start=1):
            days_ago = 7 * (_SESSIONS - simulated.number) + 1 + place % 3
            days_ago += 28 if simulated.subject == _ABSENTEE else 0
            entered.append(_enter(db, task, simulated, file, days_ago=days_ago))
            _rate(db, entered[-1], simulated.rating, chance)
        experts = next(session for session in entered if session.level == "expert")
        videos.attach(db, experts, clip, camera_id=None)
        example.publish(db, task, experts, by=educator)
        pass_marks.set_mark(db, task, PassMarkInput(replaces_version=0), by=educator)
        skill.request_training(db, SkillModelInput(task_id=task.id))


def _latest_first(*, subjects: int) -> list[SimulatedSession]:
    """Jobs run in the order asked for, so the sessions at the top of the list are ready first."""
    lab = simulate_lab(subjects=subjects, sessions=_SESSIONS, seed=3)
    return sorted(lab, key=lambda each: -each.number)


def _glove_file(simulated: SimulatedSession, drafts: ExitStack) -> ReceivedFile:
    name = f"simulated-{simulated.subject}-{simulated.number}.csv"
    file = ReceivedFile(uuid4(), name, drafts.enter_context(store.draft()))
    write_csv(simulated.recording, file.path)
    return file


def _clip(name: str, drafts: ExitStack, *, seed: int) -> ReceivedFile:
    clip = ReceivedFile(uuid4(), name, drafts.enter_context(store.draft()))
    write_demo_video(clip.path, seed=seed, seconds=10)
    return clip


def _enter(
    db: Db, task: Task, simulated: SimulatedSession, file: ReceivedFile, *, days_ago: int
) -> Session:
    educator = account_of(db, "educator")
    subject = db.scalar(select(Subject).filter_by(code=simulated.subject))
    form = SessionInput(
        subject_id=(subject or subjects.create(db, _subject(simulated), by=educator)).id,
        task_id=task.id,
        kind="test" if simulated.number > _SESSIONS - 2 else "practice",
        performed_on=now().date() - timedelta(days=days_ago),
    )
    session = sessions.create(db, form, by=educator)
    recordings.attach(db, session, file, device=None)
    return session


def _rate(db: Db, session: Session, total_of_35: float, chance: Random) -> None:
    """Simulated raters, who each see the simulator's skill through noise of their own."""
    rubric, level = session.task.rubric, total_of_35 / 7
    raters: list[Role] = ["educator", "admin"] if chance.random() < 0.3 else ["educator"]
    for role in raters:
        form = RatingInput(
            rubric_id=rubric.id,
            points=[min(5, max(1, round(chance.gauss(level, 0.6)))) for _ in rubric.content.items],
            checklist=[chance.random() < 0.3 + level / 6 for _ in rubric.content.checklist],
            critical_errors=[
                chance.random() < 0.15 - level / 20 for _ in rubric.content.critical_errors
            ],
            blind=True,
        )
        ratings.rate(db, session, form, by=account_of(db, role))


def _subject(simulated: SimulatedSession) -> SubjectInput:
    return SubjectInput(
        code=simulated.subject,
        handedness="left" if simulated.left_handed else "right",
        cohort="Simulated faculty" if simulated.level == "expert" else "Simulated residents",
        level=simulated.level,
        consent_training=True,
        consent_research=True,
        consent_example=True,
    )
