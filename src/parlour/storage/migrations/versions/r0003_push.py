"""Who has asked to be told of their turn, and the key that signs what they are sent."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "subscriptions",
        Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        Column("device", Text, primary_key=True),
        Column("body", Text, nullable=False),
        Column("told", Integer, nullable=False),
    )
    op.create_table(
        "push_keys", Column("name", Text, primary_key=True), Column("pem", Text, nullable=False)
    )
