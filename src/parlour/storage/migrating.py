"""Brings a database up to today's schema, or refuses to touch it."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from parlour.storage.protocol import Unavailable
from parlour.storage.schema import metadata

_FOLDER = Path(__file__).with_name("migrations")
# Read from the file names, so that a database that is up to date need not load Alembic.
REVISIONS = sorted(path.name[1:5] for path in (_FOLDER / "versions").glob("r*.py"))


def revision_of(connection: Connection, has_neighbours: bool = False) -> str | None:
    """None for an empty database. Raises `Unavailable` for one that is not ours to change.

    One that `has_neighbours` may hold other programs' tables, so long as no name clashes.
    """
    names = set(inspect(connection).get_table_names())
    if has_neighbours:
        names &= {"alembic_version", *metadata.tables}
    if not names:
        return None
    if not {"alembic_version", "events"} <= names:
        raise Unavailable(f"it holds another program’s tables, such as {min(names)!r}")
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise Unavailable("it was made by a newer version of Parlour; upgrade to open it")
    return revision


def migrate(connection: Connection, has_neighbours: bool = False) -> None:
    if revision_of(connection, has_neighbours) == REVISIONS[-1]:
        # Changes nothing, but finds out now if the database cannot be written.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        return
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
