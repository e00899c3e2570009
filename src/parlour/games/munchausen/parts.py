"""What Baron Munchausen adds to its rules. Each part is imported when it is first needed."""

from parlour.core import parts
from parlour.games.munchausen.hosting import Hosting
from parlour.games.munchausen.moves import AnyMove
from parlour.games.munchausen.state import Options, State
from parlour.games.munchausen.view import View


def _clock() -> parts.Clock[State, Options]:
    from parlour.games.munchausen.hosting import clock

    return clock


def _deck() -> parts.Deck:
    from parlour.games.munchausen.hosting import deck

    return deck


def _speech() -> parts.Speech[State, Options]:
    from parlour.games.munchausen.hosting import speech

    return speech


def _bots() -> parts.Bots[View]:
    from parlour.games.munchausen import bots

    return bots


def _page() -> parts.Page:
    from parlour.games.munchausen import page

    return page


def _guide() -> parts.Guide[View]:
    from parlour.games.munchausen.page import guide

    return guide


def _terminal() -> parts.Terminal[View]:
    from parlour.games.munchausen.text import terminal

    return terminal


def _briefing() -> parts.Briefing[View]:
    from parlour.games.munchausen.text import briefing

    return briefing.Briefing()


def _review() -> parts.Review[State, View]:
    from parlour.games.munchausen.analysis import review

    return review


def _scoring() -> parts.Scoring[State, AnyMove, View, Options]:
    from parlour.games.munchausen.analysis import scoring

    return scoring.Scoring()


PARTS = parts.Parts[State, AnyMove, View, Options](
    hosting=Hosting,
    clock=_clock,
    deck=_deck,
    speech=_speech,
    bots=_bots,
    page=_page,
    guide=_guide,
    terminal=_terminal,
    briefing=_briefing,
    review=_review,
    scoring=_scoring,
)
