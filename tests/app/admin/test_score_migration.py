from uuid import UUID, uuid4

from sqlalchemy import select

from app.admin.backup.migrate import migrate
from app.assessment.skill import scores
from app.assessment.skill.models import SkillModel
from app.core.database import transaction
from tests.app.admin.old_tables import tables_of

RESULT = {
    "value": 0.25,
    "target": "level",
    "level": "novice",
    "probabilities": {"novice": 0.75, "expert": 0.25},
    "held_out": True,
    "withheld": None,
}


def test_a_score_from_the_first_tables_and_its_models_levels_are_kept(empty_database):
    with tables_of(empty_database, "0001") as insert:
        task = insert("task").hex
        session = insert("session", task_id=task, subject_id=insert("subject").hex, level="novice")
        assessment = insert("assessment", session_id=session.hex).hex
        learnt_from = [str(UUID(assessment)), str(uuid4())]
        model = insert("skill_model", task_id=task, target="level", assessment_ids=learnt_from).hex
        insert("score", assessment_id=assessment, model_id=model, result=RESULT, value=0.25)
    migrate()
    with transaction() as db:
        found = scores.active_scores(db, [session])
        learnt = db.scalar(select(SkillModel.learnt_levels))
    assert found[session].model_dump() == RESULT | {"input_kind": "glove", "time_only": False}
    assert learnt == {session: "novice"}
