"""Requests that fill a table and start its matches."""

import re
from collections.abc import Sequence
from random import SystemRandom

from parlour.core.bots import BOT_NAMES, no_such_bot
from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.core.referee import Referee
from parlour.core.writing import to_json
from parlour.games import find
from parlour.tables import checks, events, keys, limits
from parlour.tables.cards import require_room_for
from parlour.tables.errors import NotNow
from parlour.tables.names import look_alike, read_name, require_free_name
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
        raise NotNow(
            refusal(
                "host_cannot_leave", "Make someone else the host before you go, or close the table."
            )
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
        raise NotNow(refusal("bot_cannot_host", "A bot cannot be the host."))
    return events.HostPassed(person)


def arrange(table: Table, key: str | None, setting: events.Setting) -> events.Arranged | None:
    checks.require_host(table, key)
    checks.require_lobby(table)
    find(setting.game).read_options(setting.options)
    link = setting.call
    if link and (len(link) > limits.LONGEST_CALL or not re.fullmatch(r"https://[!-~]+", link)):
        raise InvalidInput(refusal("bad_call", "Paste the call’s whole link, from https:// on."))
    return None if setting == table.setting else events.Arranged(setting)


def prepare(table: Table, key: str | None, person: int, move: object) -> events.Prepared | None:
    dealt = table.entrance_of(checks.require_same_device(table, key, person))
    checks.require_lobby(table)
    if type(chosen := table.game.read_move(move)) is not type(dealt):
        raise InvalidInput(refusal("wrong_phase", "That move cannot be made in the lobby."))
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
        raise InvalidInput(refusal("bad_card", "That list has a line that this game cannot use."))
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
        raise NotNow(refusal("game_in_play", "A game is being played."))


def _require_chair(table: Table) -> None:
    checks.require_lobby(table)
    if not has_free_chair(table):
        raise NotNow(refusal("no_chair", "Every chair is taken. You are welcome to watch."))
