"""The first schema."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    def of_table(primary_key: bool = True) -> Column[str]:
        reference = ForeignKey("tables.code", ondelete="CASCADE")
        return Column("code", Text, reference, primary_key=primary_key)

    op.create_table("tables", Column("code", Text, primary_key=True))
    op.create_table(
        "events",
        of_table(),
        Column("sequence", Integer, primary_key=True),
        Column("time", Double, nullable=False),
        Column("kind", Text, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "jottings",
        of_table(),
        Column("name", Text, primary_key=True),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "visits",
        Column("guest", Text, primary_key=True),
        of_table(),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "replays",
        Column("key", Text, primary_key=True),
        of_table(primary_key=False),
        Column("time", Double, nullable=False),
        Column("record", Text, nullable=False),
    )
    op.create_index("visits_by_code", "visits", ["code"])
    op.create_index("replays_by_code", "replays", ["code"])
