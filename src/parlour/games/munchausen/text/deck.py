"""The subjects that a table deals."""

from importlib.resources import files

from msgspec.structs import replace

from parlour.core.messages import msg_in
from parlour.core.moves import Move
from parlour.games.munchausen.moves import LONGEST_SUBJECT, Propose, Remind

LONGEST_CARD = LONGEST_SUBJECT
BUILT_IN = tuple((files(__package__) / "subjects.txt").read_text("utf-8").splitlines())
# The catalogues take these from the file, since there is no call to extract them from.
_WORDED = {subject: msg_in("subject", subject) for subject in BUILT_IN}


def worded(text: str) -> str:
    return _WORDED.get(text, text)


def card_in(move: Move) -> str | None:
    return move.subject if isinstance(move, Propose | Remind) else None


def with_card(move: Move, card: str) -> Move:
    return replace(move, subject=card)
