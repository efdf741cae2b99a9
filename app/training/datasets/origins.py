"""The three ways in which a dataset comes about."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from app.core.schemas import Input
from surehand.detector import GloveStyle


class UploadOrigin(Input):
    kind: Literal["upload"]
    upload_id: UUID = Field(description="A zip with YOLO, COCO, mask or EgoHands labels")
    landmark_model_upload_id: UUID | None = Field(
        None, description="An ONNX or TFLite model that finds landmarks in boxes, for 3D gloves"
    )

    @property
    def upload_ids(self) -> list[UUID]:
        return [each for each in (self.upload_id, self.landmark_model_upload_id) if each]


class GlovesOrigin(Input):
    kind: Literal["gloves"]
    dataset_id: UUID
    style: GloveStyle = GloveStyle()


class SyntheticOrigin(Input):
    kind: Literal["synthetic"]
    count: int = Field(2000, ge=1, le=200_000)
    backgrounds_id: UUID | None = Field(None, description="A dataset of pictures without hands")


DatasetOrigin = Annotated[
    UploadOrigin | GlovesOrigin | SyntheticOrigin, Field(discriminator="kind")
]
