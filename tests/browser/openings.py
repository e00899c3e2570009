"""Games begun without a browser, for tests of what comes later. The tours tap these steps out."""

from tests.web.guests import party
from tests.web.scripts import begin_tale


def faspeel_under_way(guests):
    """Gives two pages. It is Ada's turn. Both show heads; her secret is tails, and Bo's heads."""
    pair = party(guests.server, "faspeel", first=0)
    for guest, secret in zip(pair, ("tails", "heads"), strict=True):
        guest.play("setup", show="heads", cover="heads", side="tails", secret=secret)
    return [guests.arrive_as(guest) for guest in pair]


def tale_under_way(guests, names=("Ada", "Bo", "Cy")):
    """Gives the company, who have no pages yet. The second of them has just begun."""
    return begin_tale(party(guests.server, "munchausen", names, first=0, telling="written"))
