"""The rows of a report's tables: each figure beside the experts' and the subject's earlier ones."""

from collections.abc import Sequence

from app.assessment.measurements.values import Measurement
from app.assessment.progress.attempts import Attempt
from app.assessment.reports.experts import Experts
from surehand.motion import Metric, unit_of_measure
from surehand.skill import EARLIER_ATTEMPTS, ComparedMetric


def compare(
    metrics: Sequence[Metric], own: Measurement, experts: Experts, before: Sequence[Attempt]
) -> list[ComparedMetric]:
    """`before` holds the subject's earlier attempts at the task, oldest first."""
    # Hurrying into a critical error sets no standard.
    sound = [each for each in before if not each.critical_error]
    return [_row(metric, own, experts, sound) for metric in metrics]


def _row(
    metric: Metric, own: Measurement, experts: Experts, before: Sequence[Attempt]
) -> ComparedMetric:
    key, rows = metric.key, []
    for value, basis in own.figures(key):
        expert_range = experts.range_like(key, basis)
        earlier = [figure.value for each in before if (figure := each.measured.like(key, basis))]
        rows.append(
            ComparedMetric(
                **dict(metric)
                | {"value": value, "unit": unit_of_measure(key, basis) or metric.unit},
                experts=expert_range,
                not_compared=None if expert_range else experts.why_no_range(key, basis),
                earlier=earlier[-EARLIER_ATTEMPTS:],
            )
        )
    if not rows:
        reason = own.why_not_compared(key) if metric.value is not None else None
        return ComparedMetric(**dict(metric), not_compared=reason)
    # Millimetres give way to hand-widths where only those have something to be set beside.
    return max(rows, key=lambda row: (row.experts is not None, bool(row.earlier)))
