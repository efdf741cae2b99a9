from pydantic import Field

from app.core.schemas import Output


class ResearchMethods(Output):
    """What a research export with the same filters holds."""

    paragraph: str
    subjects_included: int
    subjects_left_out: int = Field(description="They have sessions, and no consent to research")
    sessions: int
