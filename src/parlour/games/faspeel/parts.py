"""What Faspeel adds to its rules. Each part is imported when it is first needed."""

from parlour.core import parts
from parlour.games.faspeel.hosting import Hosting
from parlour.games.faspeel.moves import AnyMove
from parlour.games.faspeel.state import Options, State
from parlour.games.faspeel.view import View


def _bots() -> parts.Bots[View]:
    from parlour.games.faspeel import bots

    return bots


def _page() -> parts.Page:
    from parlour.games.faspeel import page

    return page


def _guide() -> parts.Guide[View]:
    from parlour.games.faspeel.page import guide

    return guide


def _terminal() -> parts.Terminal[View]:
    from parlour.games.faspeel.text import terminal

    return terminal


def _briefing() -> parts.Briefing[View]:
    from parlour.games.faspeel.text import briefing

    return briefing.Briefing()


def _review() -> parts.Review[State, View]:
    from parlour.games.faspeel.analysis import review

    return review


def _coach() -> parts.Coach[State, View]:
    from parlour.games.faspeel.analysis import coach

    return coach


def _scoring() -> parts.Scoring[State, AnyMove, View, Options]:
    from parlour.games.faspeel.analysis import scoring

    return scoring.Scoring()


def _encoding() -> parts.Encoding[View, Options]:
    from parlour.games.faspeel.analysis import encoding

    return encoding


def _batch() -> parts.Batch[Options]:
    from parlour.games.faspeel.analysis import batch

    return batch.Games


PARTS = parts.Parts[State, AnyMove, View, Options](
    hosting=Hosting,
    bots=_bots,
    page=_page,
    guide=_guide,
    terminal=_terminal,
    briefing=_briefing,
    review=_review,
    coach=_coach,
    scoring=_scoring,
    encoding=_encoding,
    batch=_batch,
)
