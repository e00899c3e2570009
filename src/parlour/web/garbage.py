"""When a server collects its garbage.

Python collects when objects have grown in number. At a busy server they are replaced instead, so
it would wait until nearly all were new, and stall every table to look at them. And a look at all
the old ones takes longer than a move may, so nothing that lives long is left in a cycle.
"""

import gc
import sys

YOUNG_TICKS, OLD_TICKS, OVERDUE_TICKS = 3, 3_000, 36_000  # a tick is a tenth of a second
FEW_BLOCKS = 200_000
"""So many can be looked through in a few hundredths of a second."""


class Collector:
    def __init__(self) -> None:
        gc.freeze()  # what is loaded by now lives for ever
        gc.disable()
        self._frozen = self._after_the_last = sys.getallocatedblocks()

    def tick(self, number: int) -> None:
        if number % OLD_TICKS == 0 and self._is_worth_a_pause(number):
            gc.collect()
            self._after_the_last = sys.getallocatedblocks()
        elif number % YOUNG_TICKS == 0:
            gc.collect(1)

    def _is_worth_a_pause(self, number: int) -> bool:
        """When it will be short; or once an hour if memory has doubled, in case of a leak."""
        blocks = sys.getallocatedblocks()
        has_doubled = number % OVERDUE_TICKS == 0 and blocks > 2 * self._after_the_last
        return blocks - self._frozen < FEW_BLOCKS or has_doubled
