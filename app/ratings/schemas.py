from pydantic import Field

from app.schemas import Input, Named, Output


class RatingInput(Input):
    score: float = Field(ge=0, le=1000, description="On the lab's own scale; higher is better")


class RatingOutput(Output):
    rater: Named
    score: float
