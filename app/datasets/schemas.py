from datetime import datetime

from pydantic import Field

from app.datasets.origins import DatasetOrigin
from app.jobs.schemas import JobOutput
from app.schemas import Input, Name, Named
from surehand.detector import DatasetSummary


class DatasetInput(Input):
    name: Name
    origin: DatasetOrigin


class DatasetOutput(Named):
    created_at: datetime
    summary: DatasetSummary | None = Field(description="Null until its job is done")
    sample_count: int
    job: JobOutput
