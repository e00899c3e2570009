"""Requests that fill a table, keep the queue for its chairs, and start its matches."""

import re
from collections.abc import Sequence
from random import SystemRandom

from parlour.core.bots import BOT_NAMES, no_such_bot
from parlour.core.data import to_json
from parlour.core.errors import InvalidInput
from parlour.core.referee import Referee
from parlour.games import find
from parlour.tables import checks, events, keys, limits
from parlour.tables.cards import require_room_for
from parlour.tables.checks import NotNow, TooMany, require_host, require_space
from parlour.tables.names import look_alike, read_name, require_free_name
from parlour.tables.room import Room
from parlour.tables.table import Table


def open_table(setting: events.Setting, name: str, key: str) -> events.Opened:
    find(setting.game).read_options(setting.options)
    return events.Opened(setting, keys.new_seed(), read_name(name), key)


def join(table: Table, key: str, name: str) -> events.Joined | None:
    if key in table.keys:
        return None  # a second tap on the same button
    name = read_name(name)
    _require_chair(table)
    require_free_name(name, [person.name for person in table.seats])
    return events.Joined(name, key)


def seat_guest(table: Table, key: str | None, name: str) -> events.Joined | None:
    """Seats someone who has no phone, on the device of the person with `key`."""
    device = checks.require_seat(table, key).device
    return join(table, keys.further_key(device, table.version), name)


def require_level(level: str, levels: Sequence[str]) -> None:
    if level not in levels:
        raise no_such_bot(level, levels)


def seat_bot(table: Table, key: str | None, level: str, levels: Sequence[str]) -> events.BotSeated:
    checks.require_host(table, key)
    require_level(level, levels)
    _require_chair(table)
    free = [n for n in BOT_NAMES if not any(look_alike(n, p.name) for p in table.seats)]
    return events.BotSeated(free[0], level, keys.new_seed())


def remove(table: Table, key: str | None, person: int) -> events.Left:
    leaver = checks.require_person(table, person)
    if removed := not checks.require_seat(table, key).shares_device_with(leaver):
        checks.require_host(table, key)
    checks.require_lobby(table)
    if leaver is table.host:
        raise NotNow.because(
            "host_cannot_leave", "Make someone else the host before you go, or close the table."
        )
    return events.Left(person, removed)


def move_up(table: Table, key: str | None, person: int) -> events.Reseated | None:
    checks.require_host(table, key)
    checks.require_lobby(table)
    order = [each.id for each in table.seats]
    seat = order.index(checks.require_person(table, person).id)
    if seat == 0:
        return None
    order[seat - 1], order[seat] = order[seat], order[seat - 1]
    return events.Reseated(tuple(order))


def make_host(table: Table, key: str | None, person: int) -> events.HostPassed:
    checks.require_host(table, key)
    checks.require_space(table)
    if checks.require_person(table, person).bot:
        raise NotNow.because("bot_cannot_host", "A bot cannot be the host.")
    return events.HostPassed(person)


def arrange(table: Table, key: str | None, setting: events.Setting) -> events.Arranged | None:
    checks.require_host(table, key)
    checks.require_lobby(table)
    find(setting.game).read_options(setting.options)
    link = setting.call
    if link and (len(link) > limits.LONGEST_CALL or not re.fullmatch(r"https://[!-~]+", link)):
        raise InvalidInput.because("bad_call", "Paste the call’s whole link, from https:// on.")
    return None if setting == table.setting else events.Arranged(setting)


def prepare(table: Table, key: str | None, person: int, move: object) -> events.Prepared | None:
    dealt = table.entrance_of(checks.require_same_device(table, key, person))
    checks.require_lobby(table)
    if type(chosen := table.game.read_move(move)) is not type(dealt):
        raise InvalidInput.because("wrong_phase", "That move cannot be made in the lobby.")
    return None if chosen == dealt else events.Prepared(person, to_json(chosen))


def bring_deck(table: Table, key: str | None, text: str, with_ours: bool) -> events.DeckBrought:
    """`text` has a card a line, to add to the deck or to replace it. None leaves only ours."""
    checks.require_host(table, key)
    checks.require_lobby(table)
    cards = tuple(filter(None, map(str.strip, text.splitlines())))
    if cards and with_ours:
        cards = table.deck.cards + cards
    require_room_for(cards := tuple(dict.fromkeys(cards)))
    deck = table.game.parts.deck()
    if not all(deck and len(card) <= deck.LONGEST_CARD for card in cards):
        raise InvalidInput.because("bad_card", "That list has a line that this game cannot use.")
    return events.DeckBrought(cards, with_ours or not cards)


def start(table: Table, key: str | None, by_lot: bool = False) -> events.Started:
    """Starts the first match or a rematch. `by_lot` draws the opener if none is set."""
    checks.require_host(table, key)
    _require_between_games(table)
    checks.require_space(table)
    game, hosting, options = table.game, table.game.parts.hosting(), table.setting.options
    last = table.series[-1] if table.series else None
    again = last and last.referee.game is game and table.seats[: len(last.seats)] == [*last.seats]
    if last and again and (outcome := last.referee.state.outcome):
        opener = hosting.next_opener(last.referee.options, outcome)
        # From the lobby the host's own choice stands; in a straight rematch it has had its turn.
        options = {**options, **opener} if table.match else {**opener, **options}
    elif by_lot:
        options = {**hosting.first_opener(SystemRandom()), **options}
    try:
        referee = Referee(game, [person.name for person in table.seats], options)
    except InvalidInput as error:
        raise NotNow(error.message) from None
    referee.settle(SystemRandom())
    dealt = tuple(chance for _, chance in referee.entries)
    return events.Started(to_json(referee.options), keys.new_token(), dealt)


def adjourn(table: Table, key: str | None) -> events.Adjourned | None:
    checks.require_host(table, key)
    _require_between_games(table)
    return events.Adjourned() if table.match else None


def call_off(table: Table, key: str | None) -> events.CalledOff:
    checks.require_host(table, key)
    checks.require_play(table)
    return events.CalledOff()


def has_free_chair(table: Table) -> bool:
    return len(table.seats) < table.game.seats[-1]


def _require_between_games(table: Table) -> None:
    if table.status == "playing":
        raise NotNow.because("game_in_play", "A game is being played.")


def _require_chair(table: Table) -> None:
    checks.require_lobby(table)
    if not has_free_chair(table):
        raise NotNow.because("no_chair", "Every chair is taken. You are welcome to watch.")


def ask_for_chair(table: Table, key: str, name: str) -> events.Joined | events.Queued | None:
    """Seats someone if that can be done now, and otherwise puts them in the queue."""
    if table.on_device(key) or key in table.queue:
        return None  # a second tap on the same button
    if table.match is None and has_free_chair(table) and key not in table.removed:
        return join(table, key, name)
    name = read_name(name)
    require_space(table)
    require_free_name(name, [p.name for p in table.seats] + [q.name for q in table.queue.values()])
    if len(table.queue) >= limits.MOST_QUEUED:
        raise TooMany.because("queue_full", "Too many are waiting for a chair already.")
    return events.Queued(name, key)


def answer(table: Table, key: str | None, name: str, admit: bool) -> events.AnyEvent | None:
    """The host seats someone from the queue, or sends them away. They may also give up."""
    if key and key in table.queue and not admit:
        return events.QueueLeft(key)
    require_host(table, key)
    for waiting in table.queue.values():
        if waiting.name == name:
            if admit:
                return join(table, waiting.key, name)
            return events.QueueLeft(waiting.key, turned_away=True)
    raise NotNow.because("not_waiting", "They are no longer waiting.")


def next_to_sit(table: Table) -> events.Queued | None:
    """Who would be given a free chair without anyone's leave."""
    welcome = (
        waiting
        for waiting in table.queue.values()
        if waiting.key not in table.removed
        and not any(look_alike(waiting.name, person.name) for person in table.seats)
    )
    return next(welcome, None) if has_free_chair(table) else None


async def seat_and_start(room: Room, key: str | None, by_lot: bool = False) -> None:
    """Chairs are taken only in the lobby, so a rematch passes through it if anyone is waiting."""
    if room.table.status == "over" and next_to_sit(room.table):
        await room.write(lambda table: adjourn(table, key))
        await fill_chairs(room)
    await room.write(lambda table: start(table, key, by_lot))


async def free_chair(room: Room, key: str, person: int) -> None:
    """Someone gets up, or is removed. A host hands the role on, if another shares their device."""
    table = room.table
    if table.status == "over" and table.host.device == keys.device_of(key):
        await room.write(lambda table: adjourn(table, key))
    heir = next((p for p in table.on_device(table.host.device) if p is not table.host), None)
    if heir and person == table.host.id and table.match is None:
        await room.write(lambda table: make_host(table, key, heir.id))
    await room.write(lambda table: remove(table, key, person))


async def fill_chairs(room: Room) -> None:
    def seat_one(table: Table) -> events.Joined | None:
        waiting = next_to_sit(table) if table.match is None else None
        return events.Joined(waiting.name, waiting.key) if waiting else None

    while seat_one(room.table):
        await room.write(seat_one)
