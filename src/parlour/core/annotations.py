"""What a table knew of a game that its record does not hold."""

from msgspec import Struct


class Annotations(Struct, frozen=True, omit_defaults=True):
    """It is stored with a replay, so a new field needs a default."""

    by_house: frozenset[int] = frozenset()
    """Where in the log the house moved for someone."""
    advised: frozenset[tuple[int, int]] = frozenset()
    """A seat and the log's length, for each time that the seat took advice."""
    called_off: bool = False
    dictated: frozenset[int] = frozenset()
    """The seats whose speech the scribe took down."""
    overheard: tuple[tuple[int, str], ...] = ()
    """Each is a seat, and words of theirs that came too late to be a move."""
    bots: frozenset[int] = frozenset()
    """The seats that were known to be bots'."""
    best_lines: tuple[tuple[int, str], ...] = ()
    """Each is a seat, and a line of its tale that someone noted."""
    began: float | None = None


NONE = Annotations()
