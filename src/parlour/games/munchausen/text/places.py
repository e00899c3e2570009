"""Where a rolled character comes from. A move carries the English, and each reader sees theirs.

They are jokes, to be replaced and not translated. Each follows "of", as in "Duke of York".
"""

from parlour.core.messages import msg_in

BIRTHPLACES = (
    msg_in("comic village", "Bad Manners"),
    msg_in("comic village", "Bad Timing"),
    msg_in("comic village", "Much Grumbling"),
    msg_in("comic village", "Little Consequence"),
    msg_in("comic village", "Great Expense"),
    msg_in("comic village", "Nether Wallowing"),
    msg_in("comic village", "Upper Crust"),
    msg_in("comic village", "Long Suffering"),
    msg_in("comic village", "Dire Straits"),
    msg_in("comic village", "High Dudgeon"),
    msg_in("comic village", "Low Spirits"),
    msg_in("comic village", "Chipping Slightly"),
    msg_in("comic village", "Middling-on-the-Whole"),
    msg_in("comic village", "Second Helpings"),
    msg_in("comic village", "Old Grudge"),
    msg_in("comic village", "Pressing Engagement"),
    msg_in("comic village", "Lesser Evil"),
    msg_in("comic village", "Rising Damp"),
    msg_in("comic village", "Market Forces"),
    msg_in("comic village", "Moreover-under-Lyme"),
)
COUNTRIES = (
    msg_in("comic country", "Outer Pomerania"),
    msg_in("comic country", "the Very Low Countries"),
    msg_in("comic country", "Bohemia (the coast)"),
    msg_in("comic country", "what was then Saxony"),
    msg_in("comic country", "the Third Sicily"),
    msg_in("comic country", "Mesopotamia-on-Sea"),
    msg_in("comic country", "Upper Lower Silesia"),
    msg_in("comic country", "the damper half of Flanders"),
    msg_in("comic country", "Ruritania (disputed)"),
    msg_in("comic country", "the Mislaid Provinces"),
    msg_in("comic country", "Greater Luxembourg"),
    msg_in("comic country", "the back of Burgundy"),
)
_WORDED: dict[str, str] = {place: place for place in (*BIRTHPLACES, *COUNTRIES)}


def worded(place: str | None) -> str:
    return _WORDED.get(place or "", place or "")
