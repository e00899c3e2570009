"""What Faspeel's templates need beyond the view."""

from parlour.core.events import Event
from parlour.games.faspeel.events import Bumped
from parlour.games.faspeel.odds import bumper_chance

__all__ = ["bumper_chance"]


def stream_of(event: Event) -> str | None:
    """A bump is listed under the player whose secret it showed."""
    return f"shown-{1 - event.seat}" if isinstance(event, Bumped) else None
