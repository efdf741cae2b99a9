"""Keep an educator's corrections of a video, and the unit of its metrics."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("video", _document("corrections"))
    op.add_column("tracking", _document("corrections"))
    op.add_column("tracking", _document("width_values"))
    op.add_column(
        "tracking", sa.Column("unit", sa.String(), nullable=False, server_default="hand-widths")
    )
    op.execute('UPDATE tracking SET width_values = "values"')


def _document(name: str) -> sa.Column[object]:
    return sa.Column(name, sa.JSON(), nullable=False, server_default="{}")
