from datetime import datetime

from pydantic import Field

from app.core.schemas import Named, Output


class DetectorOutput(Named):
    learnt_from_erased: bool = Field(description="It learnt from someone who has been erased")
    finds_hands: bool = Field(description="If not, it can be refined and not activated")
    created_at: datetime


class TeacherOutput(Output):
    backbone_supplied: bool = Field(description="If not, a refinement tries to download it")
