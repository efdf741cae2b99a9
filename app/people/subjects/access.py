from sqlalchemy import Select, select

from app.people.models import Account, Subject


def visible_subjects(caller: Account) -> Select[Subject]:
    everyone = select(Subject)
    return everyone if caller.is_staff else everyone.where(Subject.id == caller.subject_id)
