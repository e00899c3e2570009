"""A game of each that never ends, to keep a table busy."""

import itertools

from benchmarks.crowd import Program, play


class Table:
    def __init__(self, company, moves):
        self.company, self._moves = company, itertools.cycle(moves)

    async def move(self):
        seat, move = next(self._moves)
        await play(self.company, seat, **move)


async def faspeel(kind, port):
    """Each player in turn changes their message."""
    options = {"first": 0, "stalemate": None, "showdown": None}
    company = await kind.table(port, "faspeel", 2, options)
    coins = {"side": "tails", "secret": "heads"}
    for seat in (0, 1):
        await play(company, seat, type="setup", show="heads", cover="heads", **coins)
    changes = [{"type": "change", "cover": cover, **coins} for cover in ("tails", "heads")]
    return Table(company, [(seat, change) for change in changes for seat in (0, 1)])


async def forsooth(kind, port):
    """Each asks the other's king where he lives, and he owns up."""
    company = await kind.table(port, "forsooth", 2, {"first": 0, "turn_limit": None})
    homes = {"mountain": "king", "valley": "queen", "river": "tax_collector"}
    coins = dict.fromkeys(("quarter", "dime", "nickel", "penny"), "river")
    for seat in (0, 1):
        await play(company, seat, type="setup", homes=homes, coins=coins)
    ask = {"type": "ask_home", "to": "mountain", "who": "king", "place": "mountain"}
    answer = {"type": "answer", "yes": True}
    return Table(company, [(0, ask), (1, answer), (1, ask), (0, answer)])


async def munchausen(kind, port):
    """Twenty nobles and one tale. Each listener loses a wager and wins one, so no purse empties."""
    options = {"first": 0, "purse": 100, "telling": "written"}
    company = await kind.table(port, "munchausen", 20, options)
    for seat in range(20 if kind is Program else 0):  # a page's Start introduces everyone
        await play(company, seat, type="introduce")
    await play(company, 0, type="propose", subject="How you talked for ever")
    await play(company, 1, type="begin")
    tell = 1, {"type": "narrate", "text": "And on I went, through the snow. " * 8}
    wager = {"type": "interrupt", "kind": "wager", "text": "It thawed."}
    concede, moves = {"type": "concede"}, []
    for listener in range(2, 20):
        moves += [tell, (listener, wager), (1, concede)]
        moves += [tell, (listener, wager), (1, {"type": "raise"}), (listener, concede)]
    return Table(company, moves)
