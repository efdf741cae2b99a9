from datetime import datetime
from secrets import token_hex
from typing import Literal
from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Editable, Record, part_of

Level = Literal["novice", "intermediate", "expert"]
Handedness = Literal["right", "left"]
CONSENTS = ("consent_training", "consent_research", "consent_example")


class Subject(Editable):
    __tablename__ = "subject"

    code: Mapped[str] = mapped_column(unique=True)
    """The institution's id for the person."""
    name: Mapped[str]
    email: Mapped[str]
    pseudonym: Mapped[str] = mapped_column(unique=True, default=lambda: f"P-{token_hex(5)}")
    """Stands for the person in research exports."""
    handedness: Mapped[Handedness]
    cohort: Mapped[str] = mapped_column(index=True)
    level: Mapped[Level | None]
    """Today's level. Each session keeps the level of its own day."""
    consent_training: Mapped[bool]
    consent_research: Mapped[bool]
    consent_example: Mapped[bool]

    @property
    def left_handed(self) -> bool:
        return self.handedness == "left"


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


class RateLimitUse(Record):
    """How much of one rate limit someone has used. It is deleted once its period has ended."""

    __tablename__ = "tally"

    key: Mapped[str] = mapped_column(unique=True)
    """A hash of the limit, and of the email or network address that it is counted for."""
    uses: Mapped[int]
    ends_at: Mapped[datetime] = mapped_column(index=True)
