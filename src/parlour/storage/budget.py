"""How much a server may store. Nothing is ever deleted to keep within it."""

import logging
import math

from parlour.core.messages import refusal
from parlour.storage.protocol import Unavailable

logger = logging.getLogger(__name__)

NEARLY = 0.9
"""Past this share of the budget, what is left is kept for the tables that are open."""
CEILINGS = {
    **dict.fromkeys(("opened", "deckbrought", "upload"), NEARLY),
    **dict.fromkeys(("arranged", "botseated", "started", "talked"), 1),
}
"""The share past which each kind of thing is refused. A game in hand needs none of them."""

_NO_ROOM = refusal(
    "storage_full",
    "This parlour is short of room to store things. Games in hand can be finished.",
)


class Budget:
    def __init__(self) -> None:
        self.limit = math.inf
        self._used = 0
        self._was_short = False

    def measured(self, used: int) -> None:
        self._used, is_short = used, used >= NEARLY * self.limit
        if is_short and not self._was_short:
            logger.warning(
                "The database holds %d MB, which is near its budget, so new tables and uploads are "
                "refused. Raise --storage-limit, or delete old tables with --keep-days.",
                used >> 20,
            )
        self._was_short = is_short

    def spend(self, kind: str, size: int) -> None:
        """Counts something that is about to be stored, or refuses it."""
        if self._used + size > CEILINGS.get(kind, math.inf) * self.limit:
            raise Unavailable(_NO_ROOM)
        self._used += size
