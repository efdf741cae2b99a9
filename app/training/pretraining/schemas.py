from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.jobs.schemas import JobOutput
from app.core.schemas import Input, Name, Named
from surehand.detector import PretrainingPlan, PretrainingReport


class DatasetWeight(Input):
    id: UUID
    weight: float = Field(1, gt=0, le=1000, description="How often it is drawn, against the others")


class PretrainingInput(Input):
    name: Name = Field(description="Of the detector that it makes")
    datasets: list[DatasetWeight] = Field(min_length=1, max_length=50)
    base_detector_id: UUID | None = Field(description="Null begins with random weights")
    plan: PretrainingPlan = PretrainingPlan()


class WeightedDataset(Named):
    weight: float


class PretrainingOutput(Named):
    created_at: datetime
    datasets: list[WeightedDataset]
    plan: PretrainingPlan
    base_detector: Named | None
    detector: Named | None
    report: PretrainingReport | None
    job: JobOutput
