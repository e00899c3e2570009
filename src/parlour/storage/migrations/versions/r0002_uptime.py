"""When servers were up. An older database is taken to have been served until its last event."""

from alembic import op
from sqlalchemy import Column, Double

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "uptime",
        Column("began", Double, primary_key=True),
        Column("until", Double, nullable=False),
    )
    op.execute("INSERT INTO uptime SELECT 0, time FROM events ORDER BY time DESC LIMIT 1")
