"""Stand-ins for a game's own types, which `Game` and its parts are generic in.

mypy checks them where a game hands over its rules and its parts. Code that serves every game
alike leaves them out, and they default to anything.
"""

from typing import Any

from typing_extensions import TypeVar

StateIn = TypeVar("StateIn", contravariant=True, default=Any)
MoveIn = TypeVar("MoveIn", contravariant=True, default=Any)
ViewIn = TypeVar("ViewIn", contravariant=True, default=Any)
OptionsIn = TypeVar("OptionsIn", contravariant=True, default=Any)
EventIn = TypeVar("EventIn", contravariant=True, default=Any)
