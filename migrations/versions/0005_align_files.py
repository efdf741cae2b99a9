"""Keep the offsets between a session's videos and recordings."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_PARENTS = {"reference_id": "video", "video_id": "video", "recording_id": "recording"}


def upgrade() -> None:
    op.create_table(
        "alignment",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("reference_id", sa.Uuid(), nullable=False),
        sa.Column("video_id", sa.Uuid(), nullable=True),
        sa.Column("recording_id", sa.Uuid(), nullable=True),
        sa.Column("offset_s", sa.Double(), nullable=True),
        sa.Column("reason", sa.String(), nullable=True),
        sa.Column("searched", sa.String(), nullable=True),
        *(
            sa.ForeignKeyConstraint(
                [column], [f"{table}.id"], name=f"fk_alignment_{column}", ondelete="CASCADE"
            )
            for column, table in _PARENTS.items()
        ),
        sa.PrimaryKeyConstraint("id", name="pk_alignment"),
        sa.UniqueConstraint("reference_id", "video_id", name="uq_alignment_reference_id_video_id"),
        sa.UniqueConstraint(
            "reference_id", "recording_id", name="uq_alignment_reference_id_recording_id"
        ),
    )
    for column in _PARENTS:
        op.create_index(f"ix_alignment_{column}", "alignment", [column])
