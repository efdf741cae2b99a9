from datetime import datetime

from pydantic import Field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Name, Named
from app.training.datasets.origins import DatasetOrigin
from surehand.detector import DatasetSummary


class DatasetInput(Input):
    name: Name
    origin: DatasetOrigin


class DatasetOutput(Named):
    created_at: datetime
    summary: DatasetSummary | None = Field(description="Null until its job is done")
    sample_count: int
    job: JobOutput
