"""Wagers and nudges that suit any tale. A move carries the English, and each reader sees theirs."""

import tomllib
from importlib.resources import files
from random import sample

from parlour.core.messages import msg_in

_CARDS = tomllib.loads((files(__package__) / "cards.toml").read_text("utf-8"))
# The catalogues take these from here, since there is no call to extract them from.
NUDGES = [msg_in("card", nudge) for nudge in _CARDS["nudges"]]
WAGERS: dict[str, list[str]] = {
    msg_in("card", card["text"]): [" ".join(card[part].split()) for part in ("answer", "echo")]
    for card in _CARDS["wagers"]
}


def deal(count: int) -> list[str]:
    return sample(list(WAGERS), count)
