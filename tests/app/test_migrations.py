from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.database import transaction
from app.detectors.models import FIRST_CAMERA_ID, Camera
from app.migrate import migrate
from app.tables import metadata
from surehand.detector.weights import STARTER
from surehand.errors import InputError


def test_the_migrations_build_exactly_the_models_tables(empty_database):
    migrate()
    with empty_database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    with transaction() as db:
        assert db.get_one(Camera, FIRST_CAMERA_ID).detector.path == STARTER


def test_two_servers_can_start_together(empty_database):
    empty_database.connect().close()
    with ThreadPoolExecutor() as pool:
        for run in [pool.submit(migrate) for _ in range(2)]:
            run.result()
    with transaction() as db:
        assert db.query(Camera).count() == 1


def test_a_database_from_a_newer_release_is_refused(empty_database):
    migrate()
    with empty_database.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(InputError, match="newer Surehand"):
        migrate()
