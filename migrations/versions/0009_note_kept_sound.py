"""Note which playback copies were made with their sound."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "video", sa.Column("sound_kept", sa.Boolean(), nullable=False, server_default=sa.false())
    )
