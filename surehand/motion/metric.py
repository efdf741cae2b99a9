"""One measured quantity, as a report shows it."""

from collections.abc import Iterable
from typing import Literal

from surehand.values import Value


class Metric(Value):
    key: str
    label: str
    unit: str
    description: str
    better: Literal["lower", "higher"] | None
    value: float | None
    withheld: str | None = None
    """Why `value` is None: data that cannot be measured gets a reason, not a number."""


def values_of(metrics: Iterable[Metric]) -> dict[str, float]:
    """The numbers by key, without the metrics that were withheld."""
    return {metric.key: metric.value for metric in metrics if metric.value is not None}
