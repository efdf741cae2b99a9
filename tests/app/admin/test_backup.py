"""Backing up and restoring as an operator does. test_released.py moves a full lab to Postgres."""

import json
import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.released.folders import DATABASE
from tests.support.commands import operate
from tests.support.lab import PASSWORD, Client, Lab


def files_in(folder):
    return {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}


def contents(data_dir):
    with closing(sqlite3.connect(data_dir / DATABASE)) as database:
        rows = list(database.iterdump())
    files = files_in(data_dir).items()
    return rows, {name: path.read_bytes() for name, path in files if name.parts[0] != "database"}


def sign_in(lab, email):
    client = Client(lab.url)
    form = {"email": email, "password": PASSWORD}
    return client if client.post("/auth/sign-in", json=form).is_success else None


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A lab that was backed up, and in which people then took things back. It has stopped."""
    folder = tmp_path_factory.mktemp("story")
    lab, backups = Lab(folder, "--no-worker"), folder / "backups"
    try:
        admin, task = lab.admin, lab.admin.add_task()
        kept, erased = (admin.add_subject(code=code, consent_research=True) for code in "AZ")
        sessions = [admin.add_session(subject, task) for subject in (kept, erased, kept)]
        for number, session in enumerate(sessions):
            (folder / "glove.csv").write_text(f"time,bend\n0,{number}\n")
            admin.upload(session, "recordings", folder / "glove.csv")
        example = f"/tasks/{task['id']}/example"
        admin.edit(f"/subjects/{kept['id']}", consent_example=True)
        admin.ok("PUT", example, {"session_id": sessions[0]["id"]})
        leaver = lab.invite("educator", email="leaver@example.org")
        careless = lab.invite("educator", email="careless@example.org")
        with closing(sqlite3.connect(lab.data_dir / DATABASE)) as database, database:
            database.execute("UPDATE job SET state = 'running', deadline = '2200-01-01 00:00:00'")
        assert operate("backup", backups, env=lab.environment).returncode == 0
        off_site = shutil.copytree(backups, folder / "off-site")

        admin.edit(f"/sessions/{sessions[2]['id']}", subject_id=erased["id"])
        admin.ok("POST", f"/subjects/{erased['id']}/erase", {"code": "Z"})
        admin.edit(f"/subjects/{kept['id']}", consent_research=False)
        admin.ok("PUT", example, {"session_id": None})
        [camera] = admin.read("/cameras")["items"]
        view = {"revision": 1, "reference_frame": None, "known_length": None}
        admin.ok("PUT", f"/cameras/{camera['id']}/view", view | {"masks": {"hands_only": True}})
        form = {key: leaver.account[key] for key in ("email", "name", "role", "revision")}
        admin.ok("PUT", f"/accounts/{leaver.account['id']}", form | {"active": False})
        change = {"current_password": PASSWORD, "password": "one that has not leaked"}
        careless.ok("POST", "/auth/change-password", change)
        (folder / "glove.csv").write_text("uploaded after the backup")
        admin.upload(sessions[0], "recordings", folder / "glove.csv")
        in_use = operate("restore", backups, "--replace", env=lab.environment)
    finally:
        lab.stop()
    # The backups' manifest names the data folder, which a new machine does not have.
    data_dir = lab.data_dir.rename(folder / "lost machine")
    return SimpleNamespace(
        backups=backups, off_site=off_site, data_dir=data_dir, token=admin.token, in_use=in_use
    )


@pytest.fixture
def data_dir(story, tmp_path):
    return shutil.copytree(story.data_dir, tmp_path / "data")


def test_a_lab_that_is_in_use_is_not_replaced(story):
    assert story.in_use.returncode == 2
    assert "Stop its servers" in story.in_use.stderr


def test_a_backup_is_private(story):
    [backup] = story.backups.glob("2*")
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (backup, *backup.rglob("*"))}
    assert modes == {0o700, 0o600}


def test_nothing_that_was_taken_back_returns(story, data_dir):
    restore = ("restore", story.off_site, "--data-dir", data_dir)
    assert "--replace" in operate(*restore).stderr
    restored = json.loads(operate(*restore, "--replace", "--json").stdout)

    assert restored["withdrawn"]["erased"] == 1
    lab = Lab(data_dir.parent, "--no-worker")
    try:
        admin = sign_in(lab, "admin@example.org")
        [subject] = admin.read("/subjects")["items"]
        assert (subject["code"], subject["consent_research"]) == ("A", False)
        assert admin.read("/sessions")["total"] == 1
        assert admin.read("/tasks")["items"][0]["example_session_id"] is None
        assert admin.read("/cameras")["items"][0]["masked"]
        assert {job["state"] for job in admin.read("/jobs")["items"]} == {"queued"}
        assert Client(lab.url, story.token).get("/me").status_code == 401
        assert not sign_in(lab, "leaver@example.org")
        assert not sign_in(lab, "careless@example.org")
        assert [p.read_text() for p in files_in(data_dir / "files").values()] == [
            "time,bend\n0,0\n"
        ]
        # What the restore displaced is kept, until an erasure.
        aside = [path.read_bytes() for path in files_in(data_dir / "set-aside").values()]
        assert b"uploaded after the backup" in aside
        admin.ok("POST", f"/subjects/{subject['id']}/erase", {"code": "A"})
        assert not (data_dir / "set-aside").exists()
    finally:
        lab.stop()


def test_a_new_machine_needs_the_list_of_erasures(story, tmp_path):
    def restore(backups, into, *options):
        return operate("restore", backups, "--data-dir", tmp_path / into, *options)

    refused = restore(story.off_site, "new")
    assert refused.returncode == 2
    assert "--erasures" in refused.stderr
    given = restore(story.off_site, "new", "--erasures", story.data_dir / "erasures.txt")
    assert "Subjects erased again: 1" in given.stdout
    # The lab also noted the erasure beside the backups that it could reach.
    assert (
        "Subjects erased again: 1" in restore(story.backups, "other", "--without-erasures").stdout
    )


def rot_the_files(backup):
    for path in files_in(backup / "files").values():
        path.write_text("rot")


def rot_the_records(backup):
    with (backup / "surehand.db").open("r+b") as file:
        file.seek(9000)
        file.write(b"rot")


def come_from_the_future(backup):
    manifest = json.loads((backup / "manifest.json").read_text())
    (backup / "manifest.json").write_text(json.dumps(manifest | {"revision": "future"}))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(rot_the_files, "damaged"), (rot_the_records, "damaged"), (come_from_the_future, "newer")],
)
def test_a_bad_backup_changes_nothing(story, data_dir, tmp_path, spoil, cause):
    [backup] = shutil.copytree(story.backups, tmp_path / "bad").glob("2*")
    spoil(backup)
    before = contents(data_dir)
    refused = operate("restore", backup, "--data-dir", data_dir, "--replace")
    assert (refused.returncode, cause in refused.stderr) == (2, True)
    assert contents(data_dir) == before


def test_what_is_sound_of_a_damaged_backup_can_be_restored(story, tmp_path):
    [backup] = shutil.copytree(story.backups, tmp_path / "bad").glob("2*")
    rot_the_files(backup)
    options = ("--without-erasures", "--without-damaged-files", "--json")
    restored = operate("restore", backup, "--data-dir", tmp_path / "new", *options)
    assert len(json.loads(restored.stdout)["lost_files"]) == 3


def test_backups_share_sound_files_and_one_that_lacks_a_file_says_so(data_dir, tmp_path):
    def back_up(*options):
        made = operate("backup", tmp_path / "all", "--data-dir", data_dir, "--json", *options)
        return made.returncode, tmp_path / json.loads(made.stdout)["backup"]

    _, first = back_up()
    sound, rotten = files_in(first / "files")
    (first / "files" / rotten).write_text("rot")
    inode = (first / "files" / sound).stat().st_ino
    _, second = back_up("--keep", 1)
    assert not first.exists()
    assert (second / "files" / sound).stat().st_ino == inode
    assert (second / "files" / rotten).read_bytes() == (data_dir / "files" / rotten).read_bytes()

    for folder in (data_dir, second):
        (folder / "files" / rotten).unlink()
    status, third = back_up("--keep", 1)
    assert (status, third.name.endswith("-incomplete"), second.exists()) == (1, True, True)


def test_a_file_that_is_deleted_during_a_backup_leaves_it_whole(lab, tmp_path):
    """Reading a pipe holds the backup at that file, after it has read the records."""
    session = lab.educator.add_session()
    (tmp_path / "glove.csv").write_text("time,bend\n0,1\n")
    recording = lab.educator.upload(session, "recordings", tmp_path / "glove.csv")
    lab.educator.report(session)
    [stored] = (lab.data_dir / "files" / recording["id"].replace("-", "")).iterdir()
    stored.unlink()
    os.mkfifo(stored)

    def erase_once_it_is_read():
        subject = session["subject"]
        with stored.open("wb"):
            lab.admin.ok("POST", f"/subjects/{subject['id']}/erase", {"code": subject["code"]})

    threading.Thread(target=erase_once_it_is_read, daemon=True).start()
    made = operate("backup", tmp_path / "all", env=lab.environment)
    assert made.returncode == 0, made.stderr
    assert operate("check", "--backup", tmp_path / "all").returncode == 0
    assert not list(tmp_path.glob(f"all/*/files/{stored.parent.name}/*"))
    assert lab.admin.read("/status")["last_backup_at"]
