"""The packaged models, and what a weights file says about itself."""

import re
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from surehand.errors import InputError
from surehand.values import Value

_MODELS = Path(__file__).parent / "models"
STARTER = _MODELS / "starter.safetensors"
TEACHER_HEAD = _MODELS / "teacher_head.safetensors"

TEACHER_INPUT_SIZE = 416

METADATA_KEY = "surehand"


class DetectorSpec(Value):
    """Stored as JSON in a safetensors file's metadata: all that is needed to rebuild it."""

    format_version: Literal[1] = 1
    architecture: dict[str, Any]
    """The layer list, in the form of an ultralytics model's YAML."""
    classes: list[str] = Field(min_length=1)
    input_size: int = Field(ge=64, le=2048)
    """The long side of the pictures that the detector was trained on."""
    strides: list[int] = Field(min_length=1)

    def hand_classes(self) -> list[int]:
        """The only class, or else those named for a hand or a glove."""
        if len(self.classes) == 1:
            return [0]
        named = re.compile(r"(hand|glove)[sd]?(?![a-z])", re.IGNORECASE)
        found = [index for index, name in enumerate(self.classes) if named.search(name)]
        if not found:
            raise InputError(
                "None of this detector's classes is named hand or glove. Choose a hand detector."
            )
        return found
