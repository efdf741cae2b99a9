from sqlalchemy import func, select

from app.core.database import Db
from app.core.errors import ConflictError
from app.core.hooks import Hook
from app.core.queries import add, assign, check_revision
from app.sessions.tasks.models import Rubric, Task
from app.sessions.tasks.schemas import TaskEdit, TaskInput
from surehand.errors import InputError

attempt_changed = Hook[[Db, Task]]()
"""What counts as one attempt at the task has changed."""


def create(db: Db, form: TaskInput) -> Task:
    _check_name(db, form.name, existing=None)
    first = Rubric(version=1, content=form.rubric)
    values = form.model_dump(exclude={"rubric"}) | _attempt(form, before=None)
    return add(db, Task(**values, rubrics=[first]))


def change(db: Db, task: Task, form: TaskEdit) -> None:
    check_revision(db, task, form.revision)
    _check_name(db, form.name, existing=task)
    values = form.model_dump(exclude={"rubric", "revision"}) | _attempt(form, before=task)
    if form.rubric != task.rubric.content:
        revised = Rubric(version=task.rubric.version + 1, content=form.rubric)
        values["rubrics"] = [*task.rubrics, revised]
    if assign(db, task, values) & {"attempt", "stitches"}:
        attempt_changed(db, task)


def _attempt(form: TaskInput, *, before: Task | None) -> dict[str, object]:
    """A number of stitches says that they are placed in one go, unless the form says otherwise."""
    given, attempt, stitches = form.model_fields_set, form.attempt, form.stitches
    if "attempt" not in given:
        attempt = "one_go" if stitches else before.attempt if before else None
    if stitches and attempt != "one_go":
        raise InputError("Only an attempt in one go has a number of stitches. Leave it empty.")
    if "stitches" not in given and before and attempt == "one_go":
        stitches = before.stitches
    return {"attempt": attempt, "stitches": stitches}


def _check_name(db: Db, name: str, *, existing: Task | None) -> None:
    same = db.scalar(select(Task).where(func.lower(Task.name) == func.lower(name)))
    if same not in (None, existing):
        raise ConflictError(f"There is already a task called {name}.")
