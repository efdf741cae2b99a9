"""Fill the demo lab with simulated files, which then go through the real pipeline."""

from contextlib import ExitStack
from datetime import timedelta
from random import Random
from uuid import uuid4

from app.admin.demo import account_of
from app.assessment.examples import service
from app.assessment.progress import pass_marks
from app.assessment.progress.schemas import PassMarkInput
from app.assessment.ratings import service as ratings
from app.assessment.ratings.schemas import RatingInput
from app.assessment.skill import service as skill
from app.assessment.skill.schemas import SkillModelInput
from app.core.columns import now
from app.core.database import Db
from app.core.files import store
from app.core.jobs.leases import Lease
from app.core.uploads.service import Arrival
from app.glove import service as recordings
from app.people.models import Role, Subject
from app.people.subjects import service as subjects
from app.people.subjects.schemas import SubjectInput
from app.sessions import service as sessions
from app.sessions.models import Session
from app.sessions.schemas import SessionInput
from app.sessions.tasks import service as tasks
from app.sessions.tasks.ready_made import READY_MADE
from app.sessions.tasks.schemas import TaskInput
from app.video import service as videos
from surehand.detector import write_demo_video
from surehand.glove import SimulatedSession, simulate_lab, write_csv
from surehand.progress import Progress

_SUBJECTS, _SESSIONS = 18, 4
_ABSENTEE = "S17"
_TASK = TaskInput(
    name="Simple interrupted suture",
    description="Place ten stitches, one at a time. Start and end each with your hands at rest.",
    attempt="repetitions",
    rubric=READY_MADE[0]["rubric"],
)
"""As in the glove paper, which the simulation follows."""


def run(lease: Lease, progress: Progress) -> None:
    with ExitStack() as drafts:
        clips = []
        for seed, name in enumerate(["simulated-suturing.mp4", "simulated-example.mp4"]):
            clips.append(Arrival(uuid4(), name, drafts.enter_context(store.draft())))
            write_demo_video(clips[-1].path, seed=seed, seconds=10)
        lab = []
        for simulated in simulate_lab(subjects=_SUBJECTS, sessions=_SESSIONS, seed=3):
            name = f"simulated-{simulated.subject}-{simulated.number}.csv"
            file = Arrival(uuid4(), name, drafts.enter_context(store.draft()))
            write_csv(simulated.recording, file.path)
            lab.append((simulated, file))
            progress(len(lab) / (_SUBJECTS * _SESSIONS))
        # Jobs run in the order asked for, so the sessions at the top of the list are ready first.
        lab.sort(key=lambda each: -each[0].number)
        with lease.finishing() as db:
            _enter(db, lab, *clips)


def _enter(
    db: Db, lab: list[tuple[SimulatedSession, Arrival]], clip: Arrival, example_clip: Arrival
) -> None:
    educator = account_of(db, "educator")
    task = tasks.create(db, _TASK)
    people: dict[str, Subject] = {}
    entered: list[Session] = []
    chance = Random(0)
    for simulated, file in lab:
        if simulated.subject not in people:
            people[simulated.subject] = subjects.create(db, _subject(simulated), by=educator)
        days_ago = 7 * (_SESSIONS - simulated.number) + (1 + len(entered) % 3 if entered else 0)
        days_ago += 28 if simulated.subject == _ABSENTEE else 0
        form = SessionInput(
            subject_id=people[simulated.subject].id,
            task_id=task.id,
            kind="test" if simulated.number > _SESSIONS - 2 else "practice",
            performed_on=now().date() - timedelta(days=days_ago),
        )
        session = sessions.create(db, form, by=educator)
        recordings.attach(db, session, file, device=None)
        if entered:  # The first is left for the visitor's own rating queue.
            _rate(db, session, simulated.rating, chance)
        if not entered:
            videos.attach(db, session, clip, camera_id=None)
            account_of(db, "trainee").subject_id = session.subject_id
        entered.append(session)
    experts = next(session for session in entered if session.level == "expert")
    videos.attach(db, experts, example_clip, camera_id=None)
    service.publish(db, task, experts, by=educator)
    pass_marks.set_mark(db, task, PassMarkInput(replaces_version=0), by=educator)
    skill.request_training(db, SkillModelInput(task_id=task.id))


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
