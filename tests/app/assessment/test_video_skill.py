"""Models from video through the API. Trackings of simulated paths are written into the database."""

import csv
import io
from types import SimpleNamespace
from uuid import UUID, uuid4

import numpy as np
import pytest
from sqlalchemy import select

import app.main  # noqa: F401
from app.assessment.skill import erasure, scores
from app.assessment.skill.models import SkillModel
from app.core.database import transaction
from app.core.files import store
from app.core.queries import add, retire
from app.people.models import Subject
from app.sessions.models import Session
from app.video.detectors.models import STARTER_ID, Detector
from app.video.models import Tracking, Video
from surehand.glove.simulation import write_csv
from surehand.motion.metric import values_of
from surehand.tracking.attempts import showing_of
from surehand.tracking.tracks import Tracks
from tests.app.assessment.test_skill import train
from tests.support import hand_paths
from tests.support.databases import pointed_at
from tests.support.suturing import suturing


def analysis_of(level, seed, **options):
    """Everyone is given the same time, so that a model needs their motion."""
    analysis = hand_paths.analysis_of(level, seed, **options)
    duration, *motion = analysis.metrics
    return analysis.model_copy(
        update={"metrics": [duration.model_copy(update={"value": 9}), *motion]}
    )


@pytest.fixture(scope="module")
def studio(lab, short_video):
    """Adds videos and trackings to the lab, as their jobs would."""

    def film(session, camera, analysis):
        with transaction() as db:
            video_id = uuid4()
            ids = {
                "id": video_id,
                "session_id": UUID(session["id"]),
                "camera_id": UUID(camera["id"]),
            }
            original = store.keep(short_video, owner_id=video_id)
            add(db, Video(**ids, name="a.mp4", original=original, copy_need="met"))
        track(video_id, analysis)
        return video_id

    def track(video_id, analysis, *, detector_id=STARTER_ID, in_widths=None):
        boxes = np.linspace(0, 90, 40, dtype=np.float32)[:, None, None] + [[0, 0, 9, 9]] * 2
        with store.draft() as path, transaction() as db:
            Tracks(640, 360, np.arange(40) / 5, boxes, np.ones((40, 2), np.float32)).save(path)
            made = {"video_id": video_id, "detector_id": detector_id}
            retire(db, Tracking, *(getattr(Tracking, key) == made[key] for key in made))
            video = db.get_one(Video, video_id)
            tracking = Tracking(
                **made,
                left_handed=False,
                hands_swapped=False,
                metric_version=analysis.metric_version,
                result=analysis,
                unit=analysis.unit,
                showing=showing_of(analysis),
                values=values_of(analysis.metrics) if analysis.complete else {},
                width_values=values_of((in_widths or analysis).metrics)
                if analysis.complete
                else {},
                corrections=video.corrections,
                tracks=store.keep(path, owner_id=video_id),
            )
            add(db, tracking)
            scores.score_missing(db, video.session.task, session_id=video.session_id)

    with pointed_at(lab.variables):
        yield SimpleNamespace(film=film, track=track)


@pytest.fixture(scope="module")
def phones(lab, studio, simulated_files):
    """A task that ten people did on video, and its first model."""
    staff = lab.educator
    task, camera = staff.add_task(), staff.ok("POST", "/cameras", {"name": uuid4().hex})
    sessions, videos = [], []
    for number, (truth, _) in enumerate(simulated_files[:10]):
        hand = "left" if truth.left_handed else "right"
        subject = staff.add_subject(level=truth.level, handedness=hand)
        sessions.append(staff.add_session(subject, task))
        videos.append(studio.film(sessions[-1], camera, analysis_of(truth.level, number)))
    staff.add_session(task=task)
    before = staff.read(f"/tasks/{task['id']}/training-data", input_kind="video")
    reason = staff.report(sessions[0])["skill"]["reason"]
    ids = [each["subject"]["id"] for each in before["without_consent"]]
    staff.ok("POST", "/subjects/consent", {"subject_ids": ids, "consent_training": True})
    model = train(lab, task, input_kind="video")
    return SimpleNamespace(
        task=task,
        camera=camera,
        sessions=sessions,
        videos=videos,
        model=model,
        before=before,
        reason=reason,
    )


def verdict(lab, session):
    return lab.educator.report(session)["skill"]


def curves(lab, session):
    path = f"/subjects/{session['subject']['id']}/progress"
    [progress] = lab.educator.read(path, task_id=session["task"]["id"])["items"]
    return {curve["measure"]["key"]: curve for curve in progress["curves"]}


def exported(lab, session):
    """Of a subject who is a cohort of their own, named as their id."""
    reply = lab.educator.get("/exports/research.csv", params={"cohort": session["subject"]["code"]})
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def newcomer(lab):
    code = uuid4().hex[:8]
    return lab.educator.add_subject(code=code, cohort=code, consent_research=True)


def test_a_lab_with_only_phones_trains_a_model_once_people_consent(lab, phones):
    assert phones.before["inputs"] == {"glove": 0, "video": 10, "both": 0}
    assert (phones.before["sessions"], phones.before["without_input"]) == (0, 1)
    assert phones.reason == "This task has no skill model yet."
    card = phones.model["card"]
    assert (phones.model["active"], card["input_kind"], card["people"]) == (True, "video", 10)
    given = [(each["level"], verdict(lab, each)["score"]) for each in phones.sessions]
    assert all(score["held_out"] for _, score in given)
    right = [score["level"] == level for level, score in given]
    assert np.mean(right) == pytest.approx(card["results"]["accuracy"]["value"])


def test_the_papers_recipe_is_refused_for_video(lab, phones):
    form = {"task_id": phones.task["id"], "input_kind": "video", "recipe": "paper"}
    assert "gloves only" in lab.educator.post("/skill-models", json=form).json()["detail"]


def test_the_first_measurable_video_speaks_and_the_bin_hands_over_to_the_next(lab, studio, phones):
    session = lab.educator.add_session(task=phones.task)
    cut = analysis_of("expert", 20).model_copy(update={"complete": False})
    studio.film(session, phones.camera, cut)
    assert "cut off" in verdict(lab, session)["reason"]
    first = studio.film(session, phones.camera, analysis_of("novice", 21))
    second = studio.film(session, phones.camera, analysis_of("expert", 22))
    report = lab.educator.report(session)
    assert report["skill"]["score"]["level"] == "novice"
    assert "the experts' is typically" in report["feedback"]["practise"]
    assert report["feedback"]["moment"]["file_id"] == str(first)

    lab.educator.ok("DELETE", f"/videos/{first}")
    assert verdict(lab, session)["score"]["level"] == "expert"
    studio.track(second, analysis_of("expert", 22, lost=0.8))
    assert "in view for" in verdict(lab, session)["reason"]
    assert "score" not in curves(lab, session)
    lab.educator.ok("DELETE", f"/sessions/{session['id']}")


def test_millimetres_change_no_score_and_meet_unscaled_videos_in_hand_widths(lab, studio, phones):
    person, plain = newcomer(lab), analysis_of("novice", 30)
    metrics = [
        each.model_copy(update={"value": 80 * each.value, "unit": "mm"})
        if each.key == "path_length"
        else each
        for each in plain.metrics
    ]
    sessions = [lab.educator.add_session(person, phones.task) for _ in range(2)]
    videos = [studio.film(session, phones.camera, plain) for session in sessions]
    studio.track(
        videos[1], plain.model_copy(update={"unit": "mm", "metrics": metrics}), in_widths=plain
    )
    assert verdict(lab, sessions[0])["score"] == verdict(lab, sessions[1])["score"]
    drawn = curves(lab, sessions[0])
    counts = [len(drawn[key]["points"]) for key in ("score", "video.duration", "video.path_length")]
    assert counts == [2, 2, 2]
    path = drawn["video.path_length"]
    assert (path["measure"]["unit"], len({each["value"] for each in path["points"]})) == (
        "hand-widths",
        1,
    )
    paths = [row for row in exported(lab, sessions[0]) if row["measure"] == "path_length"]
    assert [row["unit"] for row in paths] == ["hand-widths", "mm"]
    assert paths[0]["measured_by"] != paths[1]["measured_by"]


def test_another_detector_withholds_scores_until_the_camera_rolls_back(lab, studio, phones):
    session, path = phones.sessions[0], f"/cameras/{phones.camera['id']}"
    before = verdict(lab, session)
    with transaction() as db:
        detector_id = add(db, Detector(name="Refined")).id
        footage = db.scalars(select(Video).filter_by(camera_id=UUID(phones.camera["id"]))).all()
        results = {video.id: video.tracking.result for video in footage}
    for video_id, result in results.items():
        studio.track(video_id, result, detector_id=detector_id)
    assert verdict(lab, session) == before

    lab.educator.ok("PUT", f"{path}/detector", {"detector_id": str(detector_id)})
    assert "different hand detectors" in verdict(lab, session)["reason"]
    assert lab.educator.read(f"/skill-models/{phones.model['id']}")["outdated"]
    lab.educator.ok("POST", f"{path}/rollback")
    assert verdict(lab, session) == before
    assert not lab.educator.read(f"/skill-models/{phones.model['id']}")["outdated"]


def test_everything_shows_the_best_informed_score_and_no_curve_mixes_two_models(
    lab, studio, phones, simulated_files, glove_file, tmp_path
):
    staff, person = lab.educator, newcomer(lab)
    on_video, gloved, both = (staff.add_session(person, phones.task) for _ in range(3))
    for session in (on_video, both):
        studio.film(session, phones.camera, analysis_of("novice", 40))
    for session in (gloved, both):
        staff.upload(session, "recordings", glove_file)
    for session, (_, file) in zip(phones.sessions, simulated_files, strict=False):
        staff.upload(session, "recordings", file)
    joint = train(lab, phones.task, input_kind="both")
    assert (joint["card"]["beats_chance"], joint["active"]) == (True, False)
    assert verdict(lab, both)["score"]["input_kind"] == "video"

    staff.ok("POST", f"/skill-models/{joint['id']}/activate")
    staff.wait_for_jobs()
    assert "model needs a video" in verdict(lab, gloved)["reason"]
    shown = [verdict(lab, session) for session in (on_video, both)]
    assert [each["model"]["id"] for each in shown] == [phones.model["id"], joint["id"]]
    values = [each["score"]["value"] for each in shown]
    rows = staff.read("/sessions", subject_id=person["id"])["items"]
    assert {row["score"]["value"] for row in rows if row["score"]} == set(values)
    assert [float(r["value"]) for r in exported(lab, both) if r["source"] == "model"] == values
    curve = curves(lab, both)["score"]
    assert ([point["value"] for point in curve["points"]], curve["left_out"]) == (values[1:], 1)

    odd = staff.add_session(task=phones.task)
    studio.film(odd, phones.camera, analysis_of("novice", 41))
    write_csv(suturing(2)[0], tmp_path / "other.csv")
    staff.upload(odd, "recordings", tmp_path / "other.csv")
    fallen_back = verdict(lab, odd)
    assert (fallen_back["score"]["input_kind"], fallen_back["reason"]) == ("video", None)
    assert "covers a whole attempt" in fallen_back["passed_over"]["withheld"]

    staff.ok("POST", f"/skill-models/{joint['id']}/deactivate")
    assert verdict(lab, both)["score"]["input_kind"] == "video"


def test_erasing_someone_whose_video_a_model_learnt_from_flags_it(lab, phones):
    with transaction() as db:
        owner = db.get_one(Subject, UUID(lab.educator.add_subject()["id"]))
        moved = db.get_one(Session, UUID(phones.sessions[1]["id"]))
        moved.subject = owner
        erasure.flag_models(db, [moved], subject=owner)
        assert db.get_one(SkillModel, UUID(phones.model["id"])).learnt_from_erased
        db.rollback()
    subject = phones.sessions[0]["subject"]
    lab.admin.ok("POST", f"/subjects/{subject['id']}/erase", {"code": subject["code"]})
    assert lab.educator.read(f"/skill-models/{phones.model['id']}")["learnt_from_erased"]
