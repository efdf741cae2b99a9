from typing import Literal

from sqlalchemy.orm import Mapped, mapped_column

from app.columns import Record

Level = Literal["novice", "intermediate", "expert"]
Handedness = Literal["right", "left"]


class Subject(Record):
    __tablename__ = "subject"

    code: Mapped[str] = mapped_column(unique=True)
    """The institution's id for the person."""
    name: Mapped[str]
    handedness: Mapped[Handedness]
    cohort: Mapped[str] = mapped_column(index=True)
    level: Mapped[Level | None]
    """Today's level. Each session keeps the level of its own day."""
    consent_training: Mapped[bool]
    consent_example: Mapped[bool]

    @property
    def left_handed(self) -> bool:
        return self.handedness == "left"
