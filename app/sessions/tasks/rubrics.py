"""What a rater is asked."""

import hashlib
from typing import Annotated

from pydantic import Field

from app.core.schemas import Line, Name
from surehand.values import Value

POINTS = 5


class RubricItem(Value):
    label: Name
    anchors: Annotated[list[Line], Field(min_length=POINTS, max_length=POINTS)]
    """What earns 1 to 5 points. One that lies between its neighbours may be empty."""


class RubricContent(Value):
    items: Annotated[list[RubricItem], Field(min_length=1, max_length=30)]
    checklist: Annotated[list[Name], Field(max_length=50)]
    critical_errors: Annotated[list[Name], Field(max_length=30)]
    """Any one of these fails an attempt, however fast it was and whatever it scored."""

    def scale(self) -> str:
        """Equal for rubrics whose totals can be compared: those with the same items."""
        labels = sorted(item.label.casefold() for item in self.items)
        return hashlib.sha256(ascii(labels).encode()).hexdigest()[:16]
