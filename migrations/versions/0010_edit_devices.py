"""Let devices be edited, and link each recording to the saved device that read it."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("device", sa.Column("revision", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("device", sa.Column("saved_at", sa.DateTime()))
    op.execute("UPDATE device SET saved_at = created_at")
    with op.batch_alter_table("device") as device:
        device.alter_column("saved_at", existing_type=sa.DateTime(), nullable=False)

    with op.batch_alter_table("recording") as recording:
        recording.add_column(sa.Column("saved_device_id", sa.Uuid()))
        recording.add_column(sa.Column("device_saved_at", sa.DateTime()))
        recording.add_column(
            sa.Column("device_chosen", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        recording.add_column(sa.Column("columns_key", sa.String()))
        recording.add_column(sa.Column("questions", sa.JSON(), nullable=False, server_default="[]"))
        recording.create_foreign_key(
            "fk_recording_saved_device_id",
            "device",
            ["saved_device_id"],
            ["id"],
            ondelete="SET NULL",
        )
        for column in ("saved_device_id", "columns_key"):
            recording.create_index(f"ix_recording_{column}", [column])

    # A device that was deleted and made again has the name, and perhaps another reading.
    op.execute(
        """
        UPDATE recording SET
            device_chosen = TRUE,
            saved_device_id = (SELECT id FROM device d WHERE d.name = recording.device_name),
            device_saved_at = (
                SELECT saved_at FROM device d WHERE d.name = recording.device_name
                AND CAST(d.reading AS TEXT) = CAST(recording.device AS TEXT)
            )
        WHERE device_name IS NOT NULL
        """
    )
