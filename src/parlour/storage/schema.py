"""The database as it is today, and the way up to it. A change here needs a migration."""

from pathlib import Path

import sqlalchemy
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

from parlour.storage.protocol import Unavailable

metadata = MetaData()

_FOLDER = Path(__file__).with_name("migrations")
# Read from the file names, so that a database that is up to date need not load Alembic.
REVISIONS = sorted(path.name[1:5] for path in (_FOLDER / "versions").glob("r*.py"))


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


def revision_of(connection: sqlalchemy.Connection, has_neighbours: bool = False) -> str | None:
    """None for an empty database. Raises `Unavailable` for one that is not ours to change.

    One that `has_neighbours` may hold other programs' tables, so long as no name clashes.
    """
    names = set(sqlalchemy.inspect(connection).get_table_names())
    if has_neighbours:
        names &= {"alembic_version", *metadata.tables}
    if not names:
        return None
    if not {"alembic_version", "events"} <= names:
        raise Unavailable(f"it holds another program’s tables, such as {min(names)!r}")
    revision: str | None = connection.scalar(
        sqlalchemy.text("SELECT version_num FROM alembic_version")
    )
    if revision not in REVISIONS:
        raise Unavailable("it was made by a newer version of Parlour; upgrade to open it")
    return revision


def migrate(connection: sqlalchemy.Connection, has_neighbours: bool = False) -> None:
    if revision_of(connection, has_neighbours) == REVISIONS[-1]:
        # Changes nothing, but finds out now if the database cannot be written.
        connection.execute(sqlalchemy.text("UPDATE alembic_version SET version_num = version_num"))
        return
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
