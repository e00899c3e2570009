"""The database as it is today. A change here needs a migration."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _of_table(primary_key: bool = True) -> Column[str]:
    reference = ForeignKey("tables.code", ondelete="CASCADE")
    return Column("code", Text, reference, primary_key=primary_key)


tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
)

# The key is what stops two servers from both writing a table's next event.
# On SQLite it keeps its rowid, so that a commit appends, and does not rewrite a page a table.
events = Table(
    "events",
    metadata,
    _of_table(),
    Column("sequence", Integer, primary_key=True),
    Column("time", Double, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
)

# Private things, which are kept out of the log: notepads, and links that move a seat.
notes = Table(
    "jottings",
    metadata,
    _of_table(),
    Column("name", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

# The tables at which each browser has sat, for its home page.
visits = Table(
    "visits",
    metadata,
    Column("guest", Text, primary_key=True),
    _of_table(),
    Column("time", Double, nullable=False),
)

# Records behind shared links. One that was opened from a file belongs to no table.
replays = Table(
    "replays",
    metadata,
    Column("key", Text, primary_key=True),
    _of_table(primary_key=False),
    Column("time", Double, nullable=False),
    Column("record", Text, nullable=False),
)

# The stretches of time for which each server was up.
uptime = Table(
    "uptime",
    metadata,
    Column("began", Double, primary_key=True),
    Column("until", Double, nullable=False),
)

# The browsers that are to be told of their turn, each with the version of what it was last told.
subscriptions = Table(
    "subscriptions",
    metadata,
    _of_table(),
    Column("device", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("told", Integer, nullable=False),
)

push_keys = Table(
    "push_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("pem", Text, nullable=False),
)

# Without these, deleting a table would read every visit and every replay.
Index("visits_by_code", visits.c.code)
Index("replays_by_code", replays.c.code)
