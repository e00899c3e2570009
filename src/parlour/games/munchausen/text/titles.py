"""Titles in the reader's language. A move carries the English, which is what the rules rank."""

from parlour.core.messages import listed, msg, msg_in
from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.rules.ranks import PRECEDENCE, plain
from parlour.games.munchausen.text import places

# The catalogues take these from here, since there is no call to extract them from.
WORDED = {plain(title): msg_in("title", title) for equals in PRECEDENCE for title in equals}
OFFERED = {
    title: msg("{title} (rank {rank})", title=WORDED[plain(title)], rank=rank)
    for rank, equals in enumerate(PRECEDENCE, 1)
    for title in equals
}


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
    town, country = places.worded(character.birthplace), places.worded(character.country)
    if home := town or country:
        if town and country:
            home = msg("{town}, {country}", town=town, country=country)
        # Translators: as in "Duke of York".
        of_home = msg("{noble} of {place}", noble=noble, place=home)
        noble = of_home if noble else msg("of {place}", place=home)
    if further := [worded(title) for title in character.titles[1:]]:
        return msg("{noble}, and {titles} besides", noble=noble, titles=listed(further))
    return noble
