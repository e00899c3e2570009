"""A game as plain data that replays with no seed."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from parlour.core.data import one_line, read, read_known, to_json
from parlour.core.errors import InvalidInput, ParlourError, shown
from parlour.core.game import Game
from parlour.core.messages import msg, sentences
from parlour.core.referee import Referee

FORMAT = 1

# Translators: this and "The record" begin "{what} is malformed: {cause}."
_ENTRY = msg("Its entry")


class RecordedMove(Struct, forbid_unknown_fields=True):
    """A move, and the seat that made it. Chance's seat is null."""

    seat: int | None
    move: dict[str, object]


class Record(Struct, forbid_unknown_fields=True):
    """A whole game, secrets included."""

    format: int
    game: str
    players: list[str]
    moves: list[Any]
    options: dict[str, Any] | None = None


def write(referee: Referee) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": referee.game.name,
        "players": list(referee.players),
        "options": to_json(referee.options),
        "moves": [{"seat": seat, "move": to_json(move)} for seat, move in referee.entries],
    }


def load(data: object, find_game: Callable[[str], Game]) -> Referee:
    """The game that a record holds, with every move checked again."""
    *_, referee = steps(data, find_game)
    return referee


def load_from_server(data: Mapping[str, Any], find_game: Callable[[str], Game]) -> Referee:
    """As `load`, but passing over the options and fields that a later release added."""
    game = find_game(data["game"])
    referee = Referee(game, data["players"], read_known(data["options"], game.options_type))
    for line in data["moves"]:
        move = read_known(line["move"], game.move_type) or line["move"]
        referee.enter(line["seat"], game.read_move(move))
    return referee


def steps(data: object, find_game: Callable[[str], Game]) -> Iterator[Referee]:
    """One referee, yielded before the record's first move and again after each."""
    try:
        record, lines = _read_heading(data)
        referee = Referee(find_game(record.game), record.players, record.options)
    except InvalidInput as error:
        raise _bad_record(error.message) from None
    yield referee
    for number, line in enumerate(lines, 1):
        try:
            _enter(referee, read(line, RecordedMove, _ENTRY))
        except ParlourError as error:
            raise _bad_record(_unplayable(number, line, referee.players), error.message) from None
        yield referee


def _read_heading(data: object) -> tuple[Record, list[object]]:
    lines = None
    if isinstance(data, dict):
        # The format comes first, since a later one may differ in every other way.
        version = data.get("format")
        if type(version) is int and version > FORMAT:
            raise InvalidInput(
                msg(
                    "This record is in format {theirs}, from a newer Parlour; "
                    "this one reads format {ours}. Upgrade Parlour to open it.",
                    theirs=shown(version),
                    ours=FORMAT,
                )
            )
        if isinstance(lines := data.get("moves"), list):
            data = {**data, "moves": []}  # read one by one, so that a fault has a number
    record = read(data, Record, msg("The record"))
    if record.format != FORMAT:
        raise InvalidInput(msg("There is no record format {number}.", number=shown(record.format)))
    return record, lines or record.moves


def _enter(referee: Referee, line: RecordedMove) -> None:
    if line.seat is not None and line.seat not in range(len(referee.players)):
        raise InvalidInput(msg("There is no seat {seat}.", seat=shown(line.seat)))
    referee.enter(line.seat, referee.game.read_move(line.move))


def _unplayable(number: int, line: object, players: tuple[str, ...]) -> str:
    match line:
        case {"move": {"type": str(kind)}, **rest}:
            what, seat = shown(kind), rest.get("seat")
            if type(seat) is int and 0 <= seat < len(players):
                what = msg("{move}, by {name}", move=what, name=one_line(players[seat]))
            return msg(
                "Move {number} of the record ({what}) cannot be played.", number=number, what=what
            )
    return msg("Move {number} of the record cannot be played.", number=number)


def decode_record(content: bytes) -> object:
    """The standard reader takes any form of Unicode, and gives the line of a fault."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise _bad_record(msg("The record is not valid JSON: {cause}.", cause=str(error))) from None


def _bad_record(*said: str) -> InvalidInput:
    return InvalidInput.because("bad_record", "{said}", said=sentences(*said))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        first = fields.setdefault(name, value)
        if first is not value and (first != value or type(first) is not type(value)):
            raise _bad_record(
                msg("The record gives {field} two values in one place.", field=shown(name))
            )
    return fields
