"""Titles in the reader's language. A move carries the English, which is what the rules rank."""

from parlour.core.messages import listed, msg, msg_in
from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.rules.ranks import plain
from parlour.games.munchausen.text import places

_TITLES = (
    msg_in("title", "Pope"), msg_in("title", "Popess"),
    msg_in("title", "Cardinal"),
    msg_in("title", "Archbishop"),
    msg_in("title", "Bishop"),
    msg_in("title", "Abbot"), msg_in("title", "Abbess"),
    msg_in("title", "Priest"), msg_in("title", "Priestess"),
    msg_in("title", "Emperor"), msg_in("title", "Empress"),
    msg_in("title", "King"), msg_in("title", "Queen"), msg_in("title", "Sultan"),
    msg_in("title", "Sultana"),
    msg_in("title", "Prince"), msg_in("title", "Princess"), msg_in("title", "Amir"),
    msg_in("title", "Amira"), msg_in("title", "Sheikh"), msg_in("title", "Sheikha"),
    msg_in("title", "Duke"), msg_in("title", "Duchess"),
    msg_in("title", "Marquess"), msg_in("title", "Marchioness"), msg_in("title", "Marquise"),
    msg_in("title", "Count"), msg_in("title", "Countess"), msg_in("title", "Earl"),
    msg_in("title", "Graaf"), msg_in("title", "Gravin"),
    msg_in("title", "Viscount"), msg_in("title", "Viscountess"),
    msg_in("title", "Baron"), msg_in("title", "Baroness"),
    msg_in("title", "Lord"), msg_in("title", "Lady"), msg_in("title", "Don"),
    msg_in("title", "Doña"), msg_in("title", "Dona"), msg_in("title", "Donna"),
    msg_in("title", "Knight"), msg_in("title", "Dame"),
    msg_in("title", "Marshal"),
    msg_in("title", "General"), msg_in("title", "Admiral"),
    msg_in("title", "Colonel"),
    msg_in("title", "Major"),
    msg_in("title", "Captain"),
    msg_in("title", "Lieutenant"), msg_in("title", "Chief Executive Officer"),
)  # fmt: skip
_WORDED = {plain(title): title for title in _TITLES}


def worded(title: str) -> str:
    return _WORDED.get(plain(title), title)


def called(character: Introduce) -> str:
    """The first title and the name."""
    title = worded(character.titles[0]) if character.titles else ""
    if title and character.name:
        # Translators: as in "Baroness Hedwig".
        return msg("{title} {name}", title=title, name=character.name)
    return title or character.name or ""


def style(character: Introduce | None) -> str:
    """A character's name and titles, as a footman would announce them."""
    if character is None:
        return ""
    noble = called(character)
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
