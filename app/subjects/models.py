from secrets import token_hex
from typing import Literal

from sqlalchemy.orm import Mapped, mapped_column

from app.columns import Editable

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
