"""When a listener has the floor, for a program that holds only a view."""

from parlour.core.game import Opening
from parlour.games.munchausen import rules
from parlour.games.munchausen.state import State
from parlour.games.munchausen.view import View


def opening(view: View) -> Opening | None:
    """The referee's own rule, which needs nothing that a view lacks."""
    shared = set(State.__struct_fields__) & set(View.__struct_fields__)
    return rules.opening(State(**{name: getattr(view, name) for name in shared}))
