"""How well a detector found the boxes of a dataset."""

from surehand.values import Value


class DetectorScore(Value):
    """Precision and recall are at confidence 0.25 and IoU 0.5."""

    precision: float
    recall: float
    map50: float
    map50_95: float

    @property
    def merit(self) -> float:
        """Finding the hands and boxing them tightly count alike."""
        return (self.map50 + self.map50_95) / 2
