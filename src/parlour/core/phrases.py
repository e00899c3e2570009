"""Small turns of English that every game's wording needs."""

from collections.abc import Iterable

from parlour.core.game import View


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def named(view: View, seats: Iterable[int]) -> str:
    return listed(view.players[seat] for seat in seats)
