from datetime import date, datetime
from uuid import UUID, uuid4

from alembic import command
from sqlalchemy import Boolean, Date, DateTime, Float, Integer, MetaData, String, select

from app.admin.backup.migrate import migrate
from app.admin.storage.revisions import alembic_config
from app.assessment.skill import scores
from app.assessment.skill.models import SkillModel
from app.core.database import transaction

RESULT = {
    "value": 0.25,
    "target": "level",
    "level": "novice",
    "probabilities": {"novice": 0.75, "expert": 0.25},
    "held_out": True,
    "withheld": None,
}
FILLERS = {
    Boolean: True,
    DateTime: datetime.fromisoformat("2026-01-01"),
    Date: date(2026, 1, 1),
    Integer: 1,
    Float: 0,
    String: "x",
}


def test_a_score_from_the_first_tables_and_its_models_levels_are_kept(empty_database):
    tables = MetaData()
    with empty_database.begin() as connection:
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        tables.reflect(connection)

        def insert(name, **values):
            table, row_id = tables.tables[name], uuid4()
            fillers = {
                column.name: next((v for k, v in FILLERS.items() if isinstance(column.type, k)), {})
                for column in table.columns
                if not column.nullable
            }
            connection.execute(table.insert().values(fillers | values | {"id": row_id.hex}))
            return row_id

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
