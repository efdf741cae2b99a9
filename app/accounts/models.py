from datetime import datetime
from typing import Literal
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.columns import Editable, Record, part_of

Role = Literal["admin", "educator", "trainee"]
CredentialKind = Literal[
    "browser", "known_browser", "token", "setup_link", "password_link", "demo_link"
]


class Account(Editable):
    __tablename__ = "account"

    email: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    role: Mapped[Role]
    password_hash: Mapped[str | None]
    subject_id: Mapped[UUID | None] = mapped_column(ForeignKey("subject.id"), unique=True)
    active: Mapped[bool] = mapped_column(default=True)

    @property
    def is_staff(self) -> bool:
        return self.role != "trainee"

    @property
    def has_password(self) -> bool:
        return self.password_hash is not None


class Credential(Record):
    """A secret that was handed out. Only its hash is kept, and deleting the row revokes it."""

    __tablename__ = "credential"

    account_id: Mapped[UUID | None] = part_of("account")
    kind: Mapped[CredentialKind]
    name: Mapped[str]
    secret_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime | None]

    account: Mapped[Account | None] = relationship(lazy="joined")


class Tally(Record):
    """How much of one rate limit someone has used. It is deleted once its period has ended."""

    __tablename__ = "tally"

    key: Mapped[str] = mapped_column(unique=True)
    """A hash of the limit, and of the email or network address that it is counted for."""
    uses: Mapped[int]
    ends_at: Mapped[datetime] = mapped_column(index=True)
