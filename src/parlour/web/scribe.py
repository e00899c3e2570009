"""Takes a stretch of speech from a page, and gives its words to the table."""

import logging
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.pages.calls import number_in
from parlour.pages.intents import NO_SCRIBE
from parlour.pages.viewer import enter
from parlour.scribe import LONGEST_SOUND
from parlour.tables import dictation
from parlour.tables.errors import NotFound, NotNow
from parlour.web.bodies import as_json, body_of
from parlour.web.calls import call_of
from parlour.web.site import site_of
from parlour.web.slow import in_thread

logger = logging.getLogger(__name__)


async def hear(request: Request) -> Response:
    site, (room, viewer) = site_of(request), await enter(call_of(request))
    if site.scribe is None:
        raise NotFound(NO_SCRIBE)
    seat, table = number_in(request.query_params, "seat") or 0, room.table
    match = dictation.listening(table, viewer.key, seat)
    site.count_act(request, room, viewer.key)
    sound = await body_of(request, LONGEST_SOUND, is_counted=False)
    take_down = partial(site.scribe.take_down, sound, table.setting.language)
    try:
        words = await site.speech.take_turn(table.code, partial(in_thread, take_down))
    except ParlourError:
        raise
    except Exception:
        logger.exception("The scribe failed at table %s.", table.code)
        raise NotNow(refusal("scribe_failed", "The scribe missed that. Play goes on.")) from None
    if words:
        # What was said just before a wager belongs to the tale, which takes it when it resumes.
        await site.wait_until(
            request, room, None, lambda: not dictation.is_interrupted(table, seat)
        )
        await room.write(lambda table: dictation.write_down(table, match, seat, words))
    return as_json(request, {"version": table.version})
