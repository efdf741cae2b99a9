"""What a killed or slow writer leaves in the file store, and what a sweep may take."""

import os
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from sqlalchemy import delete, select, update

import app.main  # noqa: F401
from app.core.database import transaction
from app.core.files import pending, store
from app.core.files.models import Store, StoredFile
from app.core.queries import add
from app.core.settings import settings
from app.core.uploads.service import drop_leftovers


@pytest.fixture
def kept(database):
    """A file in the store whose row is still to be saved."""
    with store.draft() as path:
        path.write_text("an original")
        return store.keep(path, owner_id=uuid4())


def sweep_much_later():
    for note in settings().folder("doubts").glob("*/*"):
        os.utime(note, (0, 0))
    with transaction() as db:
        pending.sweep(db)


def die_on_commit(db):
    db.info["after_commit"].clear()


def test_a_file_whose_row_is_never_saved_is_swept_and_cannot_then_be_saved(kept):
    with transaction() as db:
        pending.sweep(db)
    assert kept.path.exists()
    sweep_much_later()
    assert not any(settings().folder("files").iterdir())
    with pytest.raises(pending.SweptError), transaction() as db:
        add(db, kept)
    with transaction() as db:
        assert db.scalar(select(StoredFile)) is None


def test_a_sweep_waits_for_a_slow_commit(kept):
    with ThreadPoolExecutor(1) as pool:
        with transaction() as db:
            add(db, kept)
            sweeping = pool.submit(sweep_much_later)
            with pytest.raises(TimeoutError):
                sweeping.result(0.2)
            die_on_commit(db)
        sweeping.result()
    assert kept.path.read_text() == "an original"
    assert not any(pending.folder().iterdir())


def test_a_database_from_before_a_file_was_saved_leaves_it_alone(kept):
    with transaction() as db:
        add(db, kept)
    with transaction() as db:
        db.execute(delete(StoredFile))
    sweep_much_later()
    assert kept.path.exists()


def test_another_labs_database_sweeps_nothing(kept):
    with transaction() as db:
        db.execute(update(Store).values(id=uuid4()))
    pending._store_id.cache_clear()
    sweep_much_later()
    assert kept.path.exists()


def test_a_deletion_that_is_cut_short_is_completed_only_if_it_was_committed(kept):
    with transaction() as db:
        add(db, kept)
    with transaction() as db:
        store.discard(db, kept.owner_id)
        die_on_commit(db)
        db.rollback()
    sweep_much_later()
    assert kept.path.exists()
    with transaction() as db:
        store.discard(db, kept.owner_id)
        die_on_commit(db)
    sweep_much_later()
    assert not kept.path.exists()


def test_only_an_upload_that_was_attached_loses_its_file_early(kept):
    attached, unknown = (settings().folder("uploads") / id_.hex for id_ in (kept.owner_id, uuid4()))
    for path in (attached, unknown):
        path.touch()
    with transaction() as db:
        add(db, kept)
        drop_leftovers(db)
    assert (attached.exists(), unknown.exists()) == (False, True)
