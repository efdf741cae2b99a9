from typing import Literal
from uuid import UUID

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.core.columns import Document, Record, part_of, reference
from app.people.models import Account
from surehand.motion import Basis
from surehand.skill import GroupContrast

PassMarkMethod = Literal["contrasting_groups", "by_hand"]


class PassMark(Record):
    """One version, which never changes. A task's highest version is in force."""

    __tablename__ = "pass_mark"
    __table_args__ = (UniqueConstraint("task_id", "version"),)

    task_id: Mapped[UUID] = part_of("task")
    version: Mapped[int]
    measure: Mapped[str]
    basis: Mapped[Basis] = mapped_column(Document(Basis))
    """It judges only figures that are alike to one of this basis."""
    cutoff: Mapped[float]
    method: Mapped[PassMarkMethod]
    evidence: Mapped[GroupContrast | None] = mapped_column(Document(GroupContrast))
    set_by_id: Mapped[UUID] = reference("account")

    set_by: Mapped[Account] = relationship(lazy="joined")


class SignOff(Record):
    """A person's decision that a subject has mastered a task. Surehand never makes it."""

    __tablename__ = "sign_off"
    __table_args__ = (UniqueConstraint("subject_id", "task_id"),)

    subject_id: Mapped[UUID] = part_of("subject")
    task_id: Mapped[UUID] = part_of("task")
    signed_by_id: Mapped[UUID] = reference("account")
    pass_mark_version: Mapped[int | None]
    note: Mapped[str]

    signed_by: Mapped[Account] = relationship(lazy="joined")
