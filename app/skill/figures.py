"""The paper's figures for one task and cohort."""

from app.database import Db
from app.skill import candidates
from app.skill.schemas import TaskFigures
from app.tasks.models import Task
from surehand.skill.examples import Example
from surehand.skill.figures import cohort_figures

MOST_SESSIONS = 500


def of_task(db: Db, task: Task, *, cohorts: list[str], layout: str | None) -> TaskFigures:
    """Past `MOST_SESSIONS`, an even sample stands for the rest."""
    measured = [each for each in candidates.of_task(db, task.id, "glove") if each.scorable]
    chosen = [each for each in measured if not cohorts or each.subject.cohort in cohorts]
    layout = layout or candidates.most_used_layout(chosen)
    shown = candidates.measured_alike(chosen, layout)
    shown = shown[:: 1 + (len(shown) - 1) // MOST_SESSIONS] if shown else []
    summaries = candidates.glove_summaries(db, shown)
    examples = [
        Example(
            str(each.session_id),
            each.subject.code,
            each.level,
            each.rating,
            summaries[each.session_id],
        )
        for each in shown
    ]
    return TaskFigures(
        layout=layout,
        gloves=candidates.gloves_in_use(chosen),
        cohorts=sorted({each.subject.cohort for each in measured} - {""}),
        figures=cohort_figures(examples),
    )
