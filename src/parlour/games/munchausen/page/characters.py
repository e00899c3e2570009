"""The form on which a player makes a character."""

from random import Random

from parlour.core.messages import msg
from parlour.games.munchausen.bots.characters import roll
from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.rules.ranks import PRECEDENCE, plain
from parlour.games.munchausen.text import titles
from parlour.games.munchausen.view import View

TITLES = {
    title: msg("{title} (rank {rank})", title=titles.worded(title), rank=rank)
    for rank, equals in enumerate(PRECEDENCE, 1)
    for title in equals
}
"""What is sent for each title that has a rank, and how it is offered."""
_SENT = {plain(title): title for title in TITLES}


def rolled() -> dict[str, object]:
    return _fields(roll(Random()))


def kept(earlier: View | None) -> dict[str, object]:
    """The character that this person had in the last game, if any."""
    played = earlier and earlier.seat is not None and earlier.characters[earlier.seat]
    return _fields(played or Introduce())


def _fields(character: Introduce) -> dict[str, object]:
    ranked = [_SENT[plain(title)] for title in character.titles if plain(title) in _SENT]
    others = [title for title in character.titles if plain(title) not in _SENT]
    first, second, *_ = [*ranked, "", ""]
    details = ("name", "birthplace", "country", "estates", "centuries", "age")
    return {
        "title": first,
        "second-title": second,
        "other-titles": ", ".join([*ranked[2:], *others]),
        **{field: getattr(character, field) or "" for field in details},
    }
