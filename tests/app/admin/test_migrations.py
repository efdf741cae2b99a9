from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy.exc import DatabaseError

import app.main  # noqa: F401
from app.admin.backup.migrate import migrate
from app.admin.storage import archive, revisions
from app.core.columns import Record
from app.core.database import transaction
from app.video.models import FIRST_CAMERA_ID, Camera
from surehand.detector.weights import STARTER
from surehand.errors import InputError
from tests.support.commands import operate


def test_the_migrations_build_exactly_the_models_tables(empty_database):
    migrate()
    with empty_database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Record.metadata) == []
    with transaction() as db:
        assert db.get_one(Camera, FIRST_CAMERA_ID).detector.path == STARTER


def test_two_servers_can_start_together(empty_database):
    empty_database.connect().close()
    with ThreadPoolExecutor() as pool:
        for run in [pool.submit(migrate) for _ in range(2)]:
            run.result()
    with transaction() as db:
        assert db.query(Camera).count() == 1


def test_a_database_from_a_newer_release_is_refused(empty_database, tmp_path):
    migrate()
    with empty_database.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(InputError, match="newer Surehand"):
        migrate()
    others = (["backup", tmp_path.parent / "never"], ["password-link", "a@example.org"])
    for command in (["worker"], ["ping"], ["check"], *others):
        refused = operate(*command)
        assert (refused.returncode, "newer Surehand" in refused.stderr) == (2, True), command


def test_an_upgrade_that_fails_changes_nothing_and_has_a_backup(empty_database, tmp_path):
    with empty_database.begin() as connection:
        revisions.upgrade(connection, "0001")
        connection.exec_driver_sql("CREATE TABLE worker (in_the_way INTEGER)")
    with pytest.raises(DatabaseError, match="already exists"):
        migrate()
    assert revisions.stored_revision() == "0001"
    [kept] = archive.backups_in(tmp_path / "set-aside")
    assert (kept.manifest.revision, kept.verified_files()) == ("0001", [])
