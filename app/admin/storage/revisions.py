"""Which release wrote a database, and which lab it is."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError

from app.core.database import connect
from app.core.settings import settings
from app.video.detectors.models import STARTER_ID, Detector
from surehand.errors import InputError

_APP = Path(__file__).parents[2]
# A wheel carries the migrations inside this package, and a checkout beside it.
_SCRIPTS = _APP / "migrations" if (_APP / "migrations").is_dir() else _APP.parent / "migrations"


class NewerReleaseError(InputError):
    """This code does not know the tables."""


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    return config


@cache
def known() -> list[str]:
    """This release's own revision, then each earlier one."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One that a newer release wrote is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision not in {None, *known()}:
        raise NewerReleaseError(
            "A newer Surehand wrote this database. Upgrade Surehand to open it."
        )
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def lab_of(connection: Connection) -> str:
    """The moment when the first migration ran, which every revision and every backup keeps."""
    founding = select(Detector.__table__.c.created_at).filter_by(id=STARTER_ID)
    return f"{connection.scalars(founding).one():%Y%m%dT%H%M%S.%f}"


def sqlite_file() -> Path:
    return settings().data_dir / "database" / "surehand.db"


def stored_revision() -> str | None:
    """Like `revision_of`, and leaves nothing behind in a data folder whose name was mistyped."""
    if not (settings().database_url or sqlite_file().exists()):
        return None
    with connect() as connection:
        return revision_of(connection)


def is_current() -> bool:
    """False until a server has migrated the database, and while it cannot be reached."""
    try:
        return stored_revision() == known()[0]
    except NewerReleaseError:
        raise
    except (InputError, OperationalError):
        return False


def require_lab() -> str:
    """The revision of a lab that must exist."""
    if revision := stored_revision():
        return revision
    place = "that database" if settings().database_url else settings().data_dir
    raise InputError(f"There is no lab in {place}. Check --data-dir and SUREHAND_DATABASE_URL.")


def require_current() -> None:
    if require_lab() != known()[0]:
        raise InputError("An older Surehand wrote this database. Run `surehand serve` to upgrade.")
