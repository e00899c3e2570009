"""Requests that fill a table and start its matches."""

from collections.abc import Sequence
from random import SystemRandom

from parlour.core.bots import BOT_NAMES
from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.core.reading import shown
from parlour.core.referee import Referee, seats_needed
from parlour.core.writing import to_json
from parlour.games import find
from parlour.tables import events, keys, limits
from parlour.tables.checks import has_room, in_lobby, neighbour, seated, seated_host
from parlour.tables.errors import NotNow
from parlour.tables.names import look_alike, read_name
from parlour.tables.table import Table


def open_table(setting: events.Setting, name: str, key: str) -> events.Opened:
    find(setting.game).read_options(setting.options)
    return events.Opened(setting, keys.new_seed(), read_name(name), key)


def join(table: Table, key: str, name: str) -> events.Joined | None:
    if key in table.keys:
        return None  # a second tap on the same button
    name = read_name(name)
    _has_chair(table)
    if twin := next((p for p in table.seats if look_alike(p.name, name)), None):
        raise NotNow(f"{twin.name} is already at this table. Could you go by another name?")
    return events.Joined(name, key)


def check_level(level: str, levels: Sequence[str]) -> None:
    if level not in levels:
        raise InvalidInput(f"There is no {shown(level)} bot here; choose {either([*levels])}.")


def seat_bot(table: Table, key: str | None, level: str, levels: Sequence[str]) -> events.BotSeated:
    seated_host(table, key)
    check_level(level, levels)
    _has_chair(table)
    free = [n for n in BOT_NAMES if not any(look_alike(n, p.name) for p in table.seats)]
    return events.BotSeated(free[0], level, keys.new_seed())


def remove(table: Table, key: str | None, person: int) -> events.Left:
    leaver = neighbour(table, person)
    if seated(table, key) is not leaver:
        seated_host(table, key)
    in_lobby(table)
    if leaver is table.host:
        raise NotNow("Make someone else the host before you go, or close the table.")
    return events.Left(person)


def move_up(table: Table, key: str | None, person: int) -> events.Reseated | None:
    seated_host(table, key)
    in_lobby(table)
    order = [each.id for each in table.seats]
    seat = order.index(neighbour(table, person).id)
    if seat == 0:
        return None
    order[seat - 1], order[seat] = order[seat], order[seat - 1]
    return events.Reseated(tuple(order))


def make_host(table: Table, key: str | None, person: int) -> events.HostPassed:
    seated_host(table, key)
    has_room(table)
    if neighbour(table, person).bot:
        raise NotNow("A bot cannot be the host.")
    return events.HostPassed(person)


def arrange(table: Table, key: str | None, setting: events.Setting) -> events.Arranged | None:
    seated_host(table, key)
    in_lobby(table)
    find(setting.game).read_options(setting.options)
    return None if setting == table.setting else events.Arranged(setting)


def bring_deck(table: Table, key: str | None, text: str, with_ours: bool) -> events.DeckBrought:
    """`text` has a card a line. With none, the table goes back to our own deck."""
    seated_host(table, key)
    in_lobby(table)
    cards = tuple(filter(None, map(str.strip, text.splitlines())))
    if len(cards) > limits.MOST_CARDS:
        raise InvalidInput(f"A list may have at most {limits.MOST_CARDS:,} lines.")
    deck = table.game.parts.deck()
    if not all(deck and deck.is_card(card) for card in cards):
        raise InvalidInput("That list has a line that this game cannot use.")
    return events.DeckBrought(cards, with_ours or not cards)


def start(table: Table, key: str | None, by_lot: bool = False) -> events.Started:
    """Starts the first match or a rematch. `by_lot` draws the opener if none is set."""
    seated_host(table, key)
    _between_games(table)
    has_room(table)
    game, hosting, options = table.game, table.game.parts.hosting(), table.setting.options
    if len(table.seats) not in game.seats:
        raise NotNow(f"{seats_needed(game)}, and this table has {len(table.seats)}.")
    last = table.series[-1] if table.series else None
    again = last and last.referee.game is game and list(last.seats) == table.seats
    if last and again and (outcome := last.referee.state.outcome):
        opener = hosting.next_opener(last.referee.options, outcome)
        # From the lobby the host's own choice stands; in a straight rematch it has had its turn.
        options = {**options, **opener} if table.match else {**opener, **options}
    elif by_lot:
        options = {**hosting.first_opener(SystemRandom()), **options}
    try:
        referee = Referee(game, [person.name for person in table.seats], options)
    except InvalidInput as error:
        raise NotNow(str(error)) from None
    referee.settle(SystemRandom())
    dealt = tuple(chance for _, chance in referee.entries)
    return events.Started(to_json(referee.options), keys.new_token(), dealt)


def adjourn(table: Table, key: str | None) -> events.Adjourned | None:
    seated_host(table, key)
    _between_games(table)
    return events.Adjourned() if table.match else None


def _between_games(table: Table) -> None:
    if table.status == "playing":
        raise NotNow("A game is being played.")


def _has_chair(table: Table) -> None:
    in_lobby(table)
    if len(table.seats) >= table.game.seats[-1]:
        raise NotNow(f"Every chair is taken: {seats_needed(table.game)}. You are welcome to watch.")
