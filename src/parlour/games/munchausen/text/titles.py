"""Titles and places in the reader's language. A move carries the English, which the rules rank."""

from parlour.core.messages import listed, msg, msg_in
from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.rules.ranks import PRECEDENCE, plain

# The places are jokes, to be replaced and not translated. Each follows "of", as in "Duke of York".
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
_PLACES: dict[str, str] = {place: place for place in (*BIRTHPLACES, *COUNTRIES)}

# The catalogues take these from here, since there is no call to extract them from.
WORDED = {plain(title): msg_in("title", title) for equals in PRECEDENCE for title in equals}
OFFERED = {
    title: msg("{title} (rank {rank})", title=WORDED[plain(title)], rank=rank)
    for rank, equals in enumerate(PRECEDENCE, 1)
    for title in equals
}


def worded_place(place: str | None) -> str:
    return _PLACES.get(place or "", place or "")


def worded(title: str) -> str:
    return WORDED.get(plain(title), title)


def style(character: Introduce | None) -> str:
    """A character's name and titles, as a footman would announce them."""
    if character is None:
        return ""
    title = worded(character.titles[0]) if character.titles else ""
    noble = title or character.name or ""
    if title and character.name:
        # Translators: as in "Baroness Hedwig".
        noble = msg("{title} {name}", title=title, name=character.name)
    town, country = worded_place(character.birthplace), worded_place(character.country)
    if home := town or country:
        if town and country:
            home = msg("{town}, {country}", town=town, country=country)
        # Translators: as in "Duke of York".
        of_home = msg("{noble} of {place}", noble=noble, place=home)
        noble = of_home if noble else msg("of {place}", place=home)
    if further := [worded(title) for title in character.titles[1:]]:
        return msg("{noble}, and {titles} besides", noble=noble, titles=listed(further))
    return noble
