"""Keep a small simulated lab of a release, and its API's answers, for later releases to open.

    python -m tests.released.generate [COMMIT]

runs that commit's code (HEAD if none is given), and writes a folder named for its version.
Before a release, add a step here for whatever it newly stores.
"""

import os
import re
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv
from tests.released import folders
from tests.support.lab import Lab, upload_id_of

PATIENCE_S = 3000
# What an answer shows of the present moment or the machine, and streams that never end.
NOT_KEPT = {"/health", "/about", "/status", "/teacher", "/events", "/sessions/{session_id}/events"}
TABLES = {"model": "skill_model", "frame": "review_frame", "still": "cycle_still"}


def add_people(lab, folder):
    staff, task = lab.educator, lab.educator.add_task(name="Knoten über Kreuz", description="Sim")
    consents = dict.fromkeys(["consent_training", "consent_research", "consent_example"], True)
    sessions = []
    for day, truth in enumerate(simulate_lab(subjects=10, sessions=1, seed=0), start=1):
        person = {"code": truth.subject, "name": f"Simulated Ü{day}", "cohort": "Simulated"}
        hand = "left" if truth.left_handed else "right"
        subject = staff.add_subject(level=truth.level, handedness=hand, **person, **consents)
        session = staff.add_session(subject, task, performed_on=f"2020-01-{day:02}", kind="test")
        write_csv(truth.recording, file := folder / f"{truth.subject}.csv")
        header, *rows = file.read_text().splitlines()
        rows = [row for row in rows if float(row.split(",")[0]) < truth.repetitions[2][0] - 0.3]
        # Fewer rows and digits keep the folder small.
        file.write_text(re.sub(r"(?<=,)(-?\d\d+)\.\d+", r"\1", "\n".join([header, *rows[::2]])))
        staff.upload(session, "recordings", file)
        staff.rate(session, points := round(truth.rating * 0.6) + 2)
        lab.admin.rate(session, points + day % 3, critical=day == 3)
        sessions.append(session)
    lab.invite("trainee", sessions[0]["subject"], email="trainee@example.org")
    staff.wait_for_jobs(PATIENCE_S)
    return task, sessions


def add_assessment(lab, task, sessions):
    staff, path = lab.educator, f"/tasks/{task['id']}"
    recording = staff.report(sessions[2])["recordings"][0]
    first, *others = recording["analysis"]["repetitions"]
    spans = [{key: each[key] for key in ("start_s", "end_s")} for each in (first, *others)]
    spans[0]["start_s"] += 0.2
    edit = {"analysis_id": recording["analysis"]["id"], "repetitions": spans}
    staff.ok("PUT", f"/recordings/{recording['id']}/repetitions", edit)
    staff.wait_for_jobs(PATIENCE_S)
    for recipe in ("default", "paper"):
        staff.ok("POST", "/skill-models", {"task_id": task["id"], "recipe": recipe})
    staff.ok("POST", f"{path}/pass-marks", {"replaces_version": 0, "cutoff": 20})
    staff.ok("POST", f"{path}/pass-marks", {"replaces_version": 1})
    expert = sessions[1]
    staff.ok("POST", f"/subjects/{expert['subject']['id']}/sign-offs/{task['id']}", {"note": "Ok"})
    staff.ok("PUT", f"{path}/example", {"session_id": expert["id"]})
    staff.wait_for_jobs(PATIENCE_S)
    assert any(model["active"] for model in staff.read("/skill-models")["items"]), "No scores"


def add_odd_files(lab, folder, sessions):
    """A saved device, a job that failed, a session that was moved, and one in the bin."""
    staff, untimed = lab.educator, folder / "untimed.csv"
    rows = (folder / "S01.csv").read_text().splitlines()[:200]
    untimed.write_text("\n".join(row.split(",", 1)[1] for row in rows))
    preview = staff.ok("POST", "/devices/preview", files={"file": untimed.read_bytes()})
    reading = preview["device"] | {"rate_hz": 25}
    device = staff.ok("POST", "/devices", {"name": "Untimed glove", "reading": reading})
    task = staff.ok("POST", "/tasks", {"name": "Other"}, headers={"Idempotency-Key": "other"})
    subject = sessions[3]["subject"]
    read, failed, binned = (
        staff.add_session(subject, task, performed_on=f"2020-02-0{day}") for day in (1, 2, 3)
    )
    staff.upload(read, "recordings", untimed, device_id=device["id"])
    staff.upload(failed, "recordings", untimed, device_id="jigsaws")
    staff.edit(f"/sessions/{failed['id']}", subject_id=sessions[4]["subject"]["id"])
    staff.ok("DELETE", f"/sessions/{binned['id']}")


def add_video(lab, folder, session):
    staff = lab.educator
    write_demo_video(file := folder / "simulated.mp4", seed=1, seconds=5)
    video = staff.upload(session, "videos", file)
    staff.wait_for_jobs(PATIENCE_S)
    comment = {"text": "Ruhiger führen", "video_id": video["id"], "time_s": 1.5}
    staff.ok("POST", f"/sessions/{session['id']}/comments", comment)
    staff.ok("POST", "/refinements", {"video_ids": [video["id"]], "cycles": 1})
    staff.wait_for_jobs(PATIENCE_S)
    camera = staff.read("/cameras")["items"][0]
    frame = staff.read(f"/cameras/{camera['id']}/review-frames")["items"][0]
    staff.ok("PUT", f"/review-frames/{frame['id']}/boxes", {"boxes": [[0.1, 0.2, 0.4, 0.6]]})
    return video


def add_markings(lab, session, video):
    """A second camera with masks and a scale, corrections, an offset, and an annotated copy."""
    staff = lab.educator
    camera = staff.ok("POST", "/cameras", {"name": "Phone"})
    file = lab.log.with_name("phone.mp4")
    write_demo_video(file, seed=2, seconds=2)
    second = staff.upload(session, "videos", file, camera_id=camera["id"])
    staff.wait_for_jobs(PATIENCE_S)
    view = f"/cameras/{camera['id']}/view"
    drawn = {
        "revision": staff.read(view)["revision"],
        "reference_frame": {"video_id": second["id"], "time_s": 0.5},
        "masks": {"blackouts": [[0, 0, 0.1, 0.1]]},
        "known_length": {"start": [0.3, 0.7], "end": [0.7, 0.7], "mm": 300},
    }
    staff.ok("PUT", view, drawn)
    staff.ok("PUT", f"/videos/{video['id']}/corrections", {"start_s": 0.5, "stitches_s": [2, 4]})
    offset = {"file_id": second["id"], "offset_s": 1.25}
    staff.ok("PUT", f"/sessions/{session['id']}/alignment", offset)
    staff.wait_for_jobs(PATIENCE_S)
    staff.ok("POST", f"/videos/{second['id']}/annotated")


def add_detectors(lab):
    staff, starter = lab.educator, lab.educator.read("/detectors")["items"][-1]["id"]
    origin = {"kind": "synthetic", "count": 4}
    dataset = staff.ok("POST", "/datasets", {"name": "Simulated hands", "origin": origin})
    weights = staff.get(f"/detectors/{starter}/weights").content
    upload_id = upload_id_of(staff.begin_upload("starter.safetensors", len(weights)))
    staff.continue_upload(upload_id, 0, weights)
    staff.ok("POST", "/checkpoints", {"name": "Imported", "upload_id": upload_id})
    staff.wait_for_jobs(PATIENCE_S)
    plan = {"pictures": 16, "input_size": 64, "batch_size": 8, "augmentation": "plain"}
    form = {"name": "Pre-trained", "base_detector_id": starter, "plan": plan}
    staff.ok("POST", "/pretrainings", form | {"datasets": [{"id": dataset["id"]}]})
    parts = [{"id": dataset["id"], "held_out_only": False}]
    staff.ok("POST", "/comparisons", {"detector_ids": [starter], "datasets": parts})
    staff.wait_for_jobs(PATIENCE_S)


def read_everything(lab, database):
    """Every answer that a GET gives an admin, for every record that its path can name."""
    answers = {}
    schema = httpx.get(f"{lab.url}/openapi.json", trust_env=False).json()
    for route in (path for path, methods in schema["paths"].items() if "get" in methods):
        route = route.removeprefix("/api/v1")
        names = re.findall(r"{(\w+)}", route)
        if route in NOT_KEPT or len(names) > 1:
            continue
        paths = [route]
        if names:
            kind = names[0].removesuffix("_id")
            ids = database.execute(f'SELECT id FROM "{TABLES.get(kind, kind)}"').fetchall()
            # These are long, and one shows the format as well as all do.
            ids = ids[:1] if route.endswith(("/signals", "/poses", "/preview")) else ids
            paths = [route.format(**{names[0]: folders.as_uuid(each)}) for (each,) in ids]
        for path in paths:
            reply = lab.admin.get(path)
            if reply.is_success and reply.headers["Content-Type"] == "application/json":
                answers[path] = reply.json()
    for path in ("/jobs", "/audit-events"):
        # These grow with every upgrade and sign-in, so only their records are kept.
        del answers[path]
        answers[f"{path}?limit=500"] = {"items": lab.admin.read(path, limit=500)["items"]}
    return answers


def generate(commit, work):
    code = work / "code"
    subprocess.run(["git", "archive", "--output", work / "code.tar", commit], check=True)
    with tarfile.open(work / "code.tar") as archive:
        archive.extractall(code, filter="data")
    os.environ["PYTHONPATH"] = str(code)
    lab = Lab(work, public_url=folders.PUBLIC_URL)
    try:
        target = folders.HERE / lab.admin.read("/health")["version"]
        if target.exists():
            sys.exit(f"{target} exists, and a release's folder never changes. Raise the version.")
        task, sessions = add_people(lab, work)
        add_assessment(lab, task, sessions)
        add_odd_files(lab, work, sessions)
        add_markings(lab, sessions[1], add_video(lab, work, sessions[1]))
        add_detectors(lab)
        with closing(sqlite3.connect(lab.data_dir / folders.DATABASE)) as database:
            with database:  # Or the bin would be emptied a month from now.
                database.execute(
                    "UPDATE session SET binned_at = '2200-01-01 00:00:00.000000' WHERE binned_at"
                )
            answers = read_everything(lab, database)
    finally:
        lab.stop()
    folders.pack(lab.data_dir, {"token": lab.admin.token, "answers": answers}, target)
    print(f"Wrote {target}, with {len(answers)} answers.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        generate(sys.argv[1] if sys.argv[1:] else "HEAD", Path(folder))
