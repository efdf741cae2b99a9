"""The packaged models, and what a weights file says about itself."""

import re
from pathlib import Path
from typing import Any, Literal

from pydantic import Field
from safetensors import safe_open

from surehand.errors import InputError
from surehand.values import Value

_MODELS = Path(__file__).parent / "models"
STARTER = _MODELS / "starter.safetensors"
TEACHER_HEAD = _MODELS / "teacher_head.safetensors"

TEACHER_INPUT_SIZE = 416

BACKBONE = "vit_small_patch14_dinov2.lvd142m"
BACKBONE_REVISION = "4610ca143709d58a633b6397a74412c2c3842454"
BACKBONE_SHA256 = "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081"
"""Of the one backbone file that the teacher's head was trained on."""

METADATA_KEY = "surehand"

_HAND = re.compile(r"(hand|glove)[sd]?(?![a-z])", re.IGNORECASE)
_NAMELESS = re.compile(r"(item|object|class)?[ _]?\d*", re.IGNORECASE)


def hands_among(classes: list[str]) -> list[str]:
    """The classes named for a hand or a glove, or a lone one whose name says nothing."""
    nameless = len(classes) == 1 and _NAMELESS.fullmatch(classes[0])
    return [name for name in classes if nameless or _HAND.search(name)]


class DetectorSpec(Value):
    """Stored as JSON in a safetensors file's metadata: all that is needed to rebuild it."""

    format_version: Literal[1] = 1
    architecture: dict[str, Any]
    """The layer list, in the form of an ultralytics model's YAML."""
    classes: list[str] = Field(min_length=1)
    input_size: int = Field(ge=64, le=2048)
    """The long side of the pictures that the detector was trained on."""
    strides: list[int] = Field(min_length=1)

    @property
    def finds_hands(self) -> bool:
        """False for a detector of something else, such as tools."""
        return bool(hands_among(self.classes))

    def hand_classes(self) -> list[int]:
        """The only class, or else those named for a hand or a glove."""
        if len(self.classes) == 1:
            return [0]
        found = [index for index, name in enumerate(self.classes) if _HAND.search(name)]
        if not found:
            raise InputError(
                "None of this detector's classes is named hand or glove. Choose a hand detector."
            )
        return found


def read_spec(path: Path) -> DetectorSpec:
    """From the header of a file that Surehand saved, without loading torch."""
    with safe_open(path, "np") as file:
        return DetectorSpec.model_validate_json((file.metadata() or {})[METADATA_KEY])
