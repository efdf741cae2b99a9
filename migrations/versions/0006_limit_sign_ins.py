"""Count sign-in attempts, and let the audit log hold those of strangers."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "tally",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tally"),
        sa.UniqueConstraint("key", name="uq_tally_key"),
    )
    op.create_index("ix_tally_ends_at", "tally", ["ends_at"])
    with op.batch_alter_table("audit_event") as events:
        events.alter_column("actor_id", existing_type=sa.Uuid(), nullable=True)
        events.alter_column("target_id", existing_type=sa.Uuid(), nullable=True)
        events.create_index("ix_audit_event_created_at", ["created_at"])
