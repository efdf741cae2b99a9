from sqlalchemy import func, select

from app.database import Db
from app.queries import add, assign
from app.refusals import ConflictError
from app.tasks.models import Task
from app.tasks.schemas import TaskInput


def create(db: Db, form: TaskInput) -> Task:
    _check_name(db, form.name, existing=None)
    return add(db, Task(**form.model_dump()))


def change(db: Db, task: Task, form: TaskInput) -> None:
    _check_name(db, form.name, existing=task)
    assign(db, task, form.model_dump())


def _check_name(db: Db, name: str, *, existing: Task | None) -> None:
    same = db.scalar(select(Task).where(func.lower(Task.name) == func.lower(name)))
    if same not in (None, existing):
        raise ConflictError(f"There is already a task called {name}.")
