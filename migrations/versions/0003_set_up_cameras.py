"""Give cameras a reference frame, masks and a scale, and videos their further pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("camera", sa.Column("revision", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("camera", sa.Column("masks", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("camera", sa.Column("known_length", sa.JSON()))

    op.create_table(
        "reference_frame",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("camera_id", sa.Uuid(), nullable=False),
        sa.Column("video_id", sa.Uuid(), nullable=False),
        sa.Column("time_s", sa.Double(), nullable=False),
        sa.Column("landmarks", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["camera_id"], ["camera.id"], name="fk_reference_frame_camera_id"),
        sa.ForeignKeyConstraint(
            ["video_id"], ["video.id"], name="fk_reference_frame_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_reference_frame"),
        sa.UniqueConstraint("camera_id", name="uq_reference_frame_camera_id"),
    )
    op.create_index("ix_reference_frame_video_id", "reference_frame", ["video_id"])

    with op.batch_alter_table("video") as video:
        for column in ("poster_id", "strip_id", "annotated_id"):
            video.add_column(sa.Column(column, sa.Uuid()))
            video.create_foreign_key(f"fk_video_{column}", "stored_file", [column], ["id"])
            video.create_index(f"ix_video_{column}", [column])
        video.add_column(
            sa.Column("blurred_share", sa.Double(), nullable=False, server_default="0")
        )
        video.add_column(sa.Column("hands_digest", sa.String()))
        video.add_column(sa.Column("masks_changed_at", sa.DateTime()))

    for name in ("review_frame", "cycle_still"):
        with op.batch_alter_table(name) as frames:
            frames.alter_column("picture_id", existing_type=sa.Uuid(), nullable=True)
