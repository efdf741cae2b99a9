"""Unlike figures are never compared, and like ones always are: in reports, curves, marks, exports.

Recordings go through the real jobs, in this process. Videos get trackings of simulated paths.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from itertools import count
from uuid import uuid4

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings, strategies as st
from sqlalchemy import select

from app.assessment.exports import research
from app.assessment.progress import attempts, curves, pass_marks
from app.assessment.progress.models import PassMark
from app.assessment.reports import service as reports
from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import claim
from app.core.jobs.models import Job
from app.core.queries import add
from app.core.uploads.service import ReceivedFile
from app.glove import service as recordings
from app.glove.models import Recording
from app.glove.schemas import RepetitionsEdit
from app.people.models import Account, Subject
from app.people.subjects.schemas import SubjectInput
from app.sessions import service as sessions
from app.sessions.models import Session
from app.sessions.schemas import SessionInput
from app.sessions.tasks import service as tasks
from app.sessions.tasks.schemas import TaskInput
from app.video.detectors.models import STARTER_ID, Detector
from app.video.models import Camera, Tracking, Video
from surehand.glove.simulation import write_csv
from surehand.motion.metric import values_of
from surehand.progress import ignore_progress
from surehand.tracking.attempts import showing_of
from surehand.tracking.corrections import VideoCorrections
from surehand.tracking.tracks import Tracks
from tests.support.databases import on_sqlite
from tests.support.hand_paths import analysis_of
from tests.support.suturing import suturing

KEYS = ("duration", "movements", "path_length")
CODES = count()


@dataclass(frozen=True)
class Worn:
    """How a recording was made and treated."""

    device: str = "tracker"
    unit: str = "mm"
    saved: str = "plainly"
    rests: bool = False
    marks: str = "none"
    short: bool = False
    false_start: bool = False


@dataclass(frozen=True)
class Filmed:
    camera: str = "bench"
    scaled: bool = False
    at_home: bool = False
    cut_off: bool = False
    short: bool = False
    false_start: bool = False


rarely = st.sampled_from([False, False, False, True])
worn = st.builds(
    Worn,
    st.sampled_from(["tracker", "tracker", "one hand"]),
    st.sampled_from(["mm", "mm", "cm"]),
    st.sampled_from(["plainly", "in capitals", "backwards"]),
    rarely,
    st.sampled_from(["none", "one stitch", "all stitches", "trim"]),
    rarely,
    st.booleans(),
)
filmed = st.builds(
    Filmed,
    st.sampled_from(["bench", "side", "refined"]),
    st.booleans(),
    *[rarely] * 3,
    st.booleans(),
)


def is_whole(made):
    return not (made.short or getattr(made, "cut_off", False))


def rests(made):
    return getattr(made, "rests", False)


def is_scaled(made):
    return getattr(made, "scaled", False)


def should_compare(key, one, other, *, same_person):
    """From how the files were made, and not from anything that the product worked out."""
    if not is_whole(one) or rests(one) != rests(other):
        return False
    if key == "duration":
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, Worn):
        # A device is known by its columns' names, and these name their unit.
        return (one.device, one.unit) == (other.device, other.unit)
    if (one.camera == "refined") != (other.camera == "refined"):
        return False
    home, their_home = (each.at_home and not each.scaled for each in (one, other))
    same_view = home == their_home and (same_person if home else one.camera == other.camera)
    return key == "movements" or same_view


def work():
    while True:
        with transaction() as db:
            job_id = db.scalar(select(Job.id).filter_by(state="queued").order_by(Job.queued_at))
        if job_id is None:
            return
        lease = claim(job_id)
        import_module(f"workers.{lease.kind}").run(lease, ignore_progress)


def attach(db, session, recording, made):
    order = list(range(12 if made.device == "tracker" else 6))
    order = order[::-1] if made.saved == "backwards" else order
    names = [recording.channels[n].name.replace("mm", made.unit) for n in order]
    channels = [
        recording.channels[0].model_copy(
            update={"name": name.upper() if made.saved == "in capitals" else name}
        )
        for name in names
    ]
    values = recording.values[:, order] / (10 if made.unit == "cm" else 1)
    with store.draft() as path:
        write_csv(replace(recording, channels=channels, values=values), path)
        return recordings.attach(db, session, ReceivedFile(uuid4(), "a.csv", path), device=None).id


def wear(session_id, made, seed, admin):
    stitch_s = 0.6 if made.short else 7
    recording, stitches = suturing(stitch_s, seed=seed, rest_s=3 * made.rests)
    with transaction() as db:
        session = db.get_one(Session, session_id)
        if made.false_start and not (made.short or made.rests):
            attach(db, session, suturing(0.2, stitches=1)[0], made)
        recording_id = attach(db, session, recording, made)
    work()
    if made.marks == "none" or made.rests:
        return
    spans = {"one stitch": stitches[:1], "all stitches": stitches, "trim": []}[made.marks]
    with transaction() as db:
        row = db.get_one(Recording, recording_id)
        edit = RepetitionsEdit(
            analysis_id=row.analysis.id,
            repetitions=[{"start_s": start, "end_s": end} for start, end in spans],
            trim=None if spans else {"start_s": stitches[0][0], "end_s": stitches[-1][1]},
        )
        recordings.edit_repetitions(db, row, edit, by=admin)
    work()


def film(session_id, made, seed, cameras):
    whole = analysis_of("novice", seed, slowed=0.1 if made.short else 0.9)
    clips = [analysis_of("novice", seed, slowed=0.05)] * made.false_start + [whole]
    for plain in clips:
        analysis = plain.model_copy(update={"complete": not made.cut_off})
        if made.scaled:
            metrics = [
                each.model_copy(update={"value": 80 * each.value, "unit": "mm"})
                if each.key == "path_length"
                else each
                for each in plain.metrics
            ]
            analysis = analysis.model_copy(update={"unit": "mm", "metrics": metrics})
        boxes = np.linspace(0, 90, 40, dtype=np.float32)[:, None, None] + [[0, 0, 9, 9]] * 2
        with store.draft() as path, transaction() as db:
            Tracks(640, 360, np.arange(40) / 5, boxes, np.ones((40, 2), np.float32)).save(path)
            db.get_one(Session, session_id).self_recorded = made.at_home
            camera, video_id = cameras[made.camera], uuid4()
            file = store.keep(path, owner_id=video_id)
            ids = {"id": video_id, "session_id": session_id, "camera_id": camera.id}
            add(db, Video(**ids, name="a.mp4", original=file))
            tracking = Tracking(
                **{"video_id": video_id, "detector_id": camera.detector_id, "tracks": file},
                **{"left_handed": False, "hands_swapped": False, "corrections": VideoCorrections()},
                metric_version=analysis.metric_version,
                result=analysis,
                unit=analysis.unit,
                showing=showing_of(analysis),
                values=values_of(analysis.metrics) if analysis.complete else {},
                width_values=values_of(plain.metrics) if analysis.complete else {},
            )
            add(db, tracking)


@pytest.fixture
def bench(database):
    with transaction() as db:
        admin = add(db, Account(email="a@example.org", name="Admin", role="admin"))
        refined = add(db, Detector(name="Refined")).id
        cameras = {
            name: add(
                db, Camera(name=name, detector_id=refined if name == "refined" else STARTER_ID)
            )
            for name in ("bench", "side", "refined")
        }

    def enter(task, made, *, level, subject=None):
        with transaction() as db:
            form = SubjectInput(code=str(next(CODES)), level=level, consent_research=True)
            subject = subject or add(db, Subject(**form.model_dump()))
            form = SessionInput(subject_id=subject.id, task_id=task.id)
            session = sessions.create(db, form, by=admin)
        if isinstance(made, Worn):
            wear(session.id, made, next(CODES) % 4, admin)
        else:
            film(session.id, made, next(CODES) % 4, cameras)
        return session

    return admin, enter


@on_sqlite
@settings(max_examples=14, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given((worn | filmed).filter(is_whole), worn | filmed)
@example(Filmed(), Filmed(scaled=True))
@example(Filmed(false_start=True), Filmed(at_home=True))
@example(Filmed(), Filmed(short=True))
@example(Worn(), Filmed(at_home=True))
@example(Worn(unit="cm"), Worn())
@example(Worn(), Worn(saved="in capitals", marks="all stitches"))
@example(Worn(marks="one stitch"), Worn(rests=True))
def test_figures_are_compared_exactly_when_they_are_alike(bench, usual, own):
    admin, enter = bench
    if isinstance(own, Worn) and own.short:
        own = replace(own, rests=False)
    with transaction() as db:
        task = tasks.create(db, TaskInput(name=uuid4().hex))
    if own.short and rests(usual):
        # There would be no whole attempt to tell a short one by.
        enter(task, Filmed(), level=None)
    expert, *_ = [enter(task, usual, level="expert") for _ in range(3)]
    earlier = enter(task, usual, level="novice")
    session = enter(task, own, level="novice", subject=earlier.subject)
    source, theirs = ("glove" if isinstance(each, Worn) else "video" for each in (own, usual))

    with transaction() as db:
        report = reports.build(db, db.get_one(Session, session.id), caller=admin)
        by_id = {each.session_id: each for each in attempts.load(db, Session.task_id == task.id)}
        [progress] = curves.of_subject(db, session.subject, [task])
        sheet = research.sheet(research.load(db, research.Scope(task, "")))
        exported = [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows]
    table = report.glove if source == "glove" else next(v for v in report.videos if v.counts)
    assert (table.attempt.incomplete is None) == is_whole(own)
    assert ("incomplete" in report.feedback.standing) != is_whole(own)

    for key in KEYS:
        [row] = [each for each in table.metrics if each.key == key]
        like_experts = should_compare(key, own, usual, same_person=False)
        like_earlier = should_compare(key, own, usual, same_person=True)
        assert (row.experts is not None, bool(row.earlier)) == (like_experts, like_earlier), key
        assert (row.not_compared is None) == like_experts
        if like_experts:
            assert row.experts.low / 2 < row.value < 2 * row.experts.high
        both = {earlier.id, session.id}
        drawn = [c for c in progress.curves if c.measure.key.endswith(f".{key}")]
        assert any({p.session_id for p in c.points} == both for c in drawn) == like_earlier, key

        [figure, *_] = by_id[expert.id].figures(f"{theirs}.{key}")
        mark = PassMark(measure=f"{theirs}.{key}", basis=figure.basis, cutoff=0)
        in_its_unit = key != "path_length" or not is_scaled(usual) or is_scaled(own)
        judged = pass_marks.judge(by_id[session.id], mark) != "not_judged"
        assert judged == (like_experts and in_its_unit), key

        labels = [
            (each["measured_by"], each["unit"])
            for each in exported
            if (each["subject"], each["measure"]) == (session.subject.pseudonym, key)
        ]
        assert len(labels) == 1 + is_whole(own)
        if is_whole(own) and labels[0][1] == labels[1][1]:
            assert (labels[0] == labels[1]) == like_earlier, key
