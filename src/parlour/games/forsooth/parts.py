"""What Forsooth adds to its rules. Each part is imported when it is first needed."""

from parlour.core import parts
from parlour.games.forsooth.hosting import Hosting
from parlour.games.forsooth.moves import AnyMove
from parlour.games.forsooth.state import Options, State
from parlour.games.forsooth.view import View


def _bots() -> parts.Bots[View]:
    from parlour.games.forsooth import bots

    return bots


def _page() -> parts.Page:
    from parlour.games.forsooth import page

    return page


def _guide() -> parts.Guide[View]:
    from parlour.games.forsooth.page import guide

    return guide


def _puzzles() -> parts.Puzzles:
    from parlour.games.forsooth.analysis import puzzles

    return puzzles


def _terminal() -> parts.Terminal[View]:
    from parlour.games.forsooth.text import terminal

    return terminal


def _briefing() -> parts.Briefing[View]:
    from parlour.games.forsooth.text import briefing

    return briefing.Briefing()


def _review() -> parts.Review[State, View]:
    from parlour.games.forsooth.analysis import review

    return review


def _coach() -> parts.Coach[State, View]:
    from parlour.games.forsooth.analysis import coach

    return coach


def _scoring() -> parts.Scoring[State, AnyMove, View, Options]:
    from parlour.games.forsooth.analysis import scoring

    return scoring.Scoring()


def _encoding() -> parts.Encoding[View, Options]:
    from parlour.games.forsooth.analysis import encoding

    return encoding


def _batch() -> parts.Batch[Options]:
    from parlour.games.forsooth.analysis import batch

    return batch.Games


PARTS = parts.Parts[State, AnyMove, View, Options](
    hosting=Hosting,
    bots=_bots,
    page=_page,
    guide=_guide,
    puzzles=_puzzles,
    terminal=_terminal,
    briefing=_briefing,
    review=_review,
    coach=_coach,
    scoring=_scoring,
    encoding=_encoding,
    batch=_batch,
)
