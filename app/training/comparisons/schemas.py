from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Named, Output
from surehand.detector import DatasetScore


class DatasetPart(Input):
    id: UUID
    held_out_only: bool = Field(True, description="Leave out the scenes that pre-training uses")


class ComparisonInput(Input):
    detector_ids: list[UUID] = Field(min_length=1, max_length=20)
    datasets: list[DatasetPart] = Field(min_length=1, max_length=10)


class ComparedDataset(Named):
    held_out_only: bool


class ComparisonOutput(Output):
    id: UUID
    created_at: datetime
    detectors: list[Named]
    datasets: list[ComparedDataset]
    scores: list[list[DatasetScore]] | None = Field(
        description="A row for each detector, with a score for each dataset"
    )
    job: JobOutput
