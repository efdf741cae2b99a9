"""Keep the level that each model learnt for each session, so that a correction shows."""

from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_LEVELS_BY_ANALYSIS = """
    SELECT a.id, s.id, s.level FROM assessment a JOIN session s ON s.id = a.session_id
    UNION ALL
    SELECT t.id, s.id, s.level
    FROM tracking t JOIN video v ON v.id = t.video_id JOIN session s ON s.id = v.session_id
"""


def upgrade() -> None:
    op.add_column("skill_model", sa.Column("learnt_levels", sa.JSON()))
    models = sa.table(
        "skill_model",
        sa.column("id", sa.Uuid()),
        sa.column("target"),
        *(sa.column(name, sa.JSON()) for name in ("assessment_ids", "tracking_ids")),
        sa.column("learnt_levels", sa.JSON()),
    )
    connection = op.get_bind()
    # Today's levels are the best record that there is of what earlier models learnt.
    labels = {
        UUID(str(analysis_id)): (str(UUID(str(session_id))), level)
        for analysis_id, session_id, level in connection.execute(sa.text(_LEVELS_BY_ANALYSIS))
        if level
    }
    for model in connection.execute(sa.select(models).where(models.c.target == "level")).all():
        analyses = map(UUID, [*(model.assessment_ids or ()), *(model.tracking_ids or ())])
        learnt = dict(labels[each] for each in analyses if each in labels)
        connection.execute(
            models.update().where(models.c.id == model.id).values(learnt_levels=learnt)
        )
