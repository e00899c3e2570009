"""How much a server may store. Nothing is ever deleted to keep within it."""

import logging
import math

from parlour.core.messages import refusal
from parlour.storage.errors import Unavailable
from parlour.storage.store import Store

logger = logging.getLogger(__name__)

NEARLY = 0.9
"""Past this share of the budget, what is left is kept for the tables that are open."""

_NO_ROOM = refusal(
    "storage_full",
    "This parlour is short of room to store things. Games in hand can be finished.",
)


class Budget:
    def __init__(self, store: Store, limit: float = math.inf) -> None:
        self._store, self._limit = store, limit
        self._used = 0
        self._was_short = False

    async def measure(self) -> None:
        self._used = await self._store.size(NEARLY * self._limit)
        is_short = self._used >= NEARLY * self._limit
        if is_short and not self._was_short:
            logger.warning(
                "The database holds %d MB, which is near its budget, so new tables and uploads are "
                "refused. Raise --storage-limit, or delete old tables with --keep-days.",
                self._used >> 20,
            )
        self._was_short = is_short

    def spend(self, size: int, share: float = NEARLY) -> None:
        """Counts something that is about to be stored, unless it would pass `share`."""
        if self._used + size > share * self._limit:
            raise Unavailable(_NO_ROOM)
        self._used += size
