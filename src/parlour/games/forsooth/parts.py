"""What Forsooth adds to its rules. Each part is imported when it is first needed."""

from parlour.core import parts
from parlour.games.forsooth.hosting import Hosting


def _bots() -> parts.Bots:
    from parlour.games.forsooth import bots

    return bots


def _page() -> parts.Page:
    from parlour.games.forsooth import page

    return page


def _guide() -> parts.Guide:
    from parlour.games.forsooth.page import guide

    return guide


def _puzzles() -> parts.Puzzles:
    from parlour.games.forsooth.analysis import puzzles

    return puzzles


def _terminal() -> parts.Terminal:
    from parlour.games.forsooth.text import terminal

    return terminal


def _briefing() -> parts.Briefing:
    from parlour.games.forsooth.text import briefing

    return briefing


def _review() -> parts.Review:
    from parlour.games.forsooth.analysis import review

    return review


def _scoring() -> parts.Scoring:
    from parlour.games.forsooth.analysis import scoring

    return scoring


def _encoding() -> parts.Encoding:
    from parlour.games.forsooth.analysis import encoding

    return encoding


PARTS = parts.Parts(
    hosting=Hosting,
    bots=_bots,
    page=_page,
    guide=_guide,
    puzzles=_puzzles,
    terminal=_terminal,
    briefing=_briefing,
    review=_review,
    scoring=_scoring,
    encoding=_encoding,
)
