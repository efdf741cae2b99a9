"""The teacher's backbone, for a lab whose server cannot download it."""

from pathlib import Path
from uuid import UUID

from sqlalchemy import select

from app.core.audit import service as audit
from app.core.database import Db
from app.core.files import store
from app.core.files.models import StoredFile
from app.core.queries import add
from app.core.settings import settings
from app.core.uploads.service import ReceivedFile
from app.people.models import Account
from surehand.detector import BACKBONE, BACKBONE_SHA256
from surehand.errors import InputError

_OWNER_ID = UUID("00000000-0000-4000-8000-000000000003")


def backbone(db: Db) -> Path | None:
    supplied = db.scalar(select(StoredFile).where(StoredFile.owner_id == _OWNER_ID).limit(1))
    return supplied.path if supplied else settings().teacher_backbone


def supply_backbone(db: Db, file: ReceivedFile, *, by: Account) -> None:
    """Other weights of the same shapes would load, and then label nonsense."""
    if store.seal(file.path) != BACKBONE_SHA256:
        raise InputError(
            f"{file.name} is not the teacher's backbone, or is incomplete. Choose the file "
            f"model.safetensors of timm/{BACKBONE} from Hugging Face."
        )
    stored = add(db, store.keep(file.path, owner_id=_OWNER_ID))
    audit.record(db, by, "teacher_backbone_supplied", stored)
