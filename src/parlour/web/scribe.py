"""Takes a stretch of speech from a page, and gives its words to the table."""

import logging
from functools import partial

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.pages.calls import Reply, as_json, number_in
from parlour.pages.intents import NO_SCRIBE
from parlour.pages.viewer import enter
from parlour.scribe import LONGEST_SOUND
from parlour.tables import dictation
from parlour.tables.errors import NotFound, NotNow
from parlour.web.calls import WebCall
from parlour.web.slow import in_thread

logger = logging.getLogger(__name__)


async def hear(call: WebCall) -> Reply:
    site, (room, viewer) = call.site, await enter(call)
    if site.scribe is None:
        raise NotFound(NO_SCRIBE)
    seat, table = number_in(call.query, "seat") or 0, room.table
    match = dictation.require_listening(table, viewer.key, seat)
    call.spend("requests", viewer.key)
    sound = await call.body(LONGEST_SOUND, is_counted=False)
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
        await call.wait_until(room, None, lambda: not dictation.is_interrupted(table, seat))
        await room.write(lambda table: dictation.write_down(table, match, seat, words))
    return as_json({"version": table.version})
