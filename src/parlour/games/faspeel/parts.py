"""What Faspeel adds to its rules. Each part is imported when it is first needed."""

from parlour.core import parts
from parlour.games.faspeel.hosting import Hosting


def _bots() -> parts.Bots:
    from parlour.games.faspeel import bots

    return bots


def _page() -> parts.Page:
    from parlour.games.faspeel import page

    return page


def _guide() -> parts.Guide:
    from parlour.games.faspeel.page import guide

    return guide


def _terminal() -> parts.Terminal:
    from parlour.games.faspeel.text import terminal

    return terminal


def _briefing() -> parts.Briefing:
    from parlour.games.faspeel.text import briefing

    return briefing


def _review() -> parts.Review:
    from parlour.games.faspeel.analysis import review

    return review


def _scoring() -> parts.Scoring:
    from parlour.games.faspeel.analysis import scoring

    return scoring


def _encoding() -> parts.Encoding:
    from parlour.games.faspeel.analysis import encoding

    return encoding


PARTS = parts.Parts(
    hosting=Hosting,
    bots=_bots,
    page=_page,
    guide=_guide,
    terminal=_terminal,
    briefing=_briefing,
    review=_review,
    scoring=_scoring,
    encoding=_encoding,
)
