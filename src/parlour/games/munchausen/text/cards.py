"""Wagers and nudges that suit any tale. A move carries the English, and each reader sees theirs."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from parlour.core.messages import msg_in


class Reply(NamedTuple):
    answer: str
    echo: str


_CARDS = tomllib.loads((files(__package__) / "cards.toml").read_text("utf-8"))
# The catalogues take these from here, since there is no call to extract them from.
NUDGES = tuple(msg_in("card", nudge) for nudge in _CARDS["nudges"])
WAGERS: dict[str, Reply] = {
    msg_in("card", card["text"]): Reply(*(" ".join(card[part].split()) for part in Reply._fields))
    for card in _CARDS["wagers"]
}
