"""What the research export's columns and measures mean."""

from app.core.spreadsheets import Cell, Sheet
from app.sessions.tasks.rubrics import POINTS
from surehand.motion import DEFINITIONS, LENGTHS, Definition

COLUMNS = {
    "subject": "A random pseudonym, the same in every export.",
    "handedness": "right or left.",
    "level": "novice, intermediate or expert, on the day of the session. Empty if not known.",
    "task": "The exercise.",
    "session": "Counts the subject's sessions of all tasks, from 1. With subject, it names one.",
    "attempt": "Counts the subject's sessions of this task, from 1.",
    "day": "Days since the subject's first session of any task.",
    "kind": "practice or test.",
    "source": "rater, glove, video or model. Empty for a session with no figure.",
    "measure": "What the value is: one of the measures in this dictionary.",
    "item": "The rubric's item, checklist step or critical error.",
    "value": "The figure. One that was not measured, or may not be compared, has no row.",
    "unit": "The value's unit. A video's lengths may have another in each session.",
    "measured_by": "What the figure rests on. Values can be compared exactly where it is equal.",
    "rater": "The rater's pseudonym, the same in every export.",
    "blind": "1 if the rater saw no name, level or machine score, otherwise 0.",
    "covers": "attempt for the whole of it, or repetition for an average of its repetitions.",
}


def _meaning(metric: Definition) -> str:
    meaning = f"{metric.label}. {metric.description}"
    if form := LENGTHS.get(metric.key):
        scaled, plain = form.format("mm"), form.format("hand-widths")
        meaning += f" From video, in {scaled} where the camera's scale held, otherwise in {plain}."
    return meaning


_MEASURES = (
    ("rating_item", f"One rater's points for one item, from 1 to {POINTS}.", "higher"),
    ("rating_total", "The sum of one rater's points.", "higher"),
    ("checklist_step", "1 if the rater saw the step done, otherwise 0.", "higher"),
    ("critical_error", "1 if the rater saw the error, which fails the attempt, else 0.", "lower"),
    ("score", "From 0 at the lowest level to 1 at the highest, or a predicted total.", "higher"),
    *((each.key, _meaning(each), each.better) for each in DEFINITIONS),
)


def sheet() -> Sheet:
    rows: list[tuple[Cell, ...]] = [("column", *each, None) for each in COLUMNS.items()]
    rows += [("measure", *each) for each in _MEASURES]
    return Sheet("Dictionary", ["entry", "name", "meaning", "better"], rows)
