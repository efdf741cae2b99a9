"""Let a skill model, and so a score, rest on a video."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "skill_model", sa.Column("input_kind", sa.String(), nullable=False, server_default="glove")
    )
    op.add_column("skill_model", sa.Column("tracking_ids", sa.JSON(), nullable=True))

    op.add_column("score", sa.Column("session_id", sa.Uuid(), nullable=True))
    op.add_column("score", sa.Column("tracking_id", sa.Uuid(), nullable=True))
    op.execute(
        "UPDATE score SET session_id = "
        "(SELECT session_id FROM assessment WHERE assessment.id = score.assessment_id)"
    )
    with op.batch_alter_table("score") as score:
        score.alter_column("session_id", nullable=False)
        score.alter_column("assessment_id", nullable=True)
        score.drop_constraint("uq_score_assessment_id_model_id", type_="unique")
        for table in ("session", "tracking"):
            column = f"{table}_id"
            score.create_foreign_key(
                f"fk_score_{column}", table, [column], ["id"], ondelete="CASCADE"
            )
            score.create_index(f"ix_score_{column}", [column])
