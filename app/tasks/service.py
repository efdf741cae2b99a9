from sqlalchemy import func, select

from app.database import Db
from app.queries import add, assign, check_revision
from app.refusals import ConflictError
from app.tasks.models import Rubric, Task
from app.tasks.schemas import TaskEdit, TaskInput


def create(db: Db, form: TaskInput) -> Task:
    _check_name(db, form.name, existing=None)
    first = Rubric(version=1, content=form.rubric)
    return add(db, Task(**form.model_dump(exclude={"rubric"}), rubrics=[first]))


def change(db: Db, task: Task, form: TaskEdit) -> None:
    check_revision(db, task, form.revision)
    _check_name(db, form.name, existing=task)
    values = form.model_dump(exclude={"rubric", "revision"})
    if form.rubric != task.rubric.content:
        revised = Rubric(version=task.rubric.version + 1, content=form.rubric)
        values["rubrics"] = [*task.rubrics, revised]
    assign(db, task, values)


def _check_name(db: Db, name: str, *, existing: Task | None) -> None:
    same = db.scalar(select(Task).where(func.lower(Task.name) == func.lower(name)))
    if same not in (None, existing):
        raise ConflictError(f"There is already a task called {name}.")
