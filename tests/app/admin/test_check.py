from datetime import timedelta
from uuid import uuid4

import pytest

import app.main  # noqa: F401
from app.admin.backup import check as checking
from app.admin.backup.backup import back_up
from app.core.columns import now
from app.core.database import transaction
from app.core.files import store
from app.core.jobs import service as jobs
from app.core.jobs.models import Job
from app.core.queries import add
from app.core.settings import settings
from surehand.progress import ignore_progress
from tests.support.commands import operate


def keep(content):
    with store.draft() as path:
        path.write_text(content)
        return store.keep(path, owner_id=uuid4())


def check(*, repair=False):
    findings = checking.check(repair=repair, progress=ignore_progress)
    return sorted(each.kind for each in findings.problems)


@pytest.fixture
def files(database, monkeypatch):
    monkeypatch.setattr(checking, "_SETTLE_SECONDS", 0)
    with transaction() as db:
        return [add(db, keep(content)) for content in ("one", "two", "three")]


def test_each_fault_is_found_and_mended(files, tmp_path_factory, monkeypatch):
    back_up(tmp_path_factory.mktemp("backups"), keep=None, progress=ignore_progress)
    assert check() == []
    files[0].path.unlink()
    files[1].path.write_text("twO")
    orphan = keep("no row")
    with transaction() as db:
        job = jobs.enqueue(db, "score_task", uuid4())
        job.state, job.deadline = "running", now() - timedelta(minutes=1)

    assert check() == ["damaged_file", "missing_file", "orphaned_file", "stuck_job"]
    assert check(repair=True) == ["orphaned_file"]  # Its row may yet come.
    assert [file.path.read_text() for file in files] == ["one", "two", "three"]
    with transaction() as db:
        assert db.get_one(Job, job.id).state == "queued"

    monkeypatch.setattr(checking, "_IN_FLIGHT_SECONDS", -1)
    assert check(repair=True) == []
    [aside] = settings().data_dir.glob(f"set-aside/*/files/*/{orphan.id.hex}")
    assert aside.read_text() == "no row"


def test_files_that_come_and_go_meanwhile_are_no_fault(files, monkeypatch):
    arriving = keep("on its way")

    def delete_the_rest(_share):
        with transaction() as db:
            for file in files:
                store.discard(db, file.owner_id)

    def save(_seconds):
        with transaction() as db:
            db.add(arriving)

    monkeypatch.setattr(checking.time, "sleep", save)
    assert checking.check(repair=True, progress=delete_the_rest).problems == []


def test_a_damaged_database_and_a_mistyped_folder_are_told_apart(tmp_path):
    mistyped = operate("check", "--data-dir", tmp_path / "typo")
    assert (mistyped.returncode, "no lab" in mistyped.stderr) == (2, True)
    assert not (tmp_path / "typo").exists()
    (tmp_path / "database").mkdir()
    (tmp_path / "database/surehand.db").write_text("rot" * 1000)
    damaged = operate("check", "--data-dir", tmp_path)
    assert (damaged.returncode, "damaged database" in damaged.stdout) == (1, True)
