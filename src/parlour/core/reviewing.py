"""What the games' reviews and advice have in common."""

from collections.abc import Sequence

from parlour.core.bots import BOT_NAMES
from parlour.core.messages import msg


def pupils(players: Sequence[str]) -> list[int]:
    """The seats that a lesson is for. A record does not mark the house's bots, but names do."""
    people = [seat for seat, name in enumerate(players) if name not in BOT_NAMES]
    return people or list(range(len(players)))


def percent(chance: float) -> str:
    """A chance that rounding never turns into a certainty or an impossibility."""
    if 0 < chance < 0.01:
        return msg("under {chance:.0%}", chance=0.01)
    if 0.99 < chance < 1:
        return msg("over {chance:.0%}", chance=0.99)
    return msg("{chance:.0%}", chance=chance)
