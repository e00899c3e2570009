"""What Faspeel's templates need beyond the view."""

from parlour.core.events import Event
from parlour.games.faspeel.analysis.odds import bumper_chance
from parlour.games.faspeel.events import Bumped

__all__ = ["bumper_chance", "stream_of"]


def stream_of(event: Event) -> str | None:
    """A bump is listed under the player whose secret it showed."""
    return f"shown-{1 - event.seat}" if isinstance(event, Bumped) else None
