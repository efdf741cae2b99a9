from sqlalchemy import Select, select

from app.accounts.models import Account
from app.subjects.models import Subject


def visible_subjects(caller: Account) -> Select[Subject]:
    everyone = select(Subject)
    return everyone if caller.is_staff else everyone.where(Subject.id == caller.subject_id)
