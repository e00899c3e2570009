"""Who outranks whom. The table is part of the rules: changing it would alter old records."""

import unicodedata

from parlour.games.munchausen.moves import Introduce

# From the top. The titles on a line are equals.
PRECEDENCE = (
    ("Pope", "Popess"),
    ("Cardinal",),
    ("Archbishop",),
    ("Bishop",),
    ("Abbot", "Abbess"),
    ("Priest", "Priestess"),
    ("Emperor", "Empress"),
    ("King", "Queen", "Sultan", "Sultana"),
    ("Prince", "Princess", "Amir", "Amira", "Sheikh", "Sheikha"),
    ("Duke", "Duchess"),
    ("Marquess", "Marchioness", "Marquise"),
    ("Count", "Countess", "Earl", "Graaf", "Gravin"),
    ("Viscount", "Viscountess"),
    ("Baron", "Baroness"),
    ("Lord", "Lady", "Don", "Doña", "Dona", "Donna"),
    ("Knight", "Dame"),
    ("Marshal",),
    ("General", "Admiral"),
    ("Colonel",),
    ("Major",),
    ("Captain",),
    ("Lieutenant", "Chief Executive Officer"),
)


def plain(title: str) -> str:
    """A title, without what makes no difference to its rank."""
    return " ".join(unicodedata.normalize("NFC", title).casefold().split())


_HEIGHT = {plain(title): -place for place, equals in enumerate(PRECEDENCE) for title in equals}


def rank(character: Introduce) -> tuple[list[int], int, int, int]:
    """A key that is greater for the grander character."""
    titles = (plain(title) for title in character.titles)
    heights = sorted((_HEIGHT[title] for title in titles if title in _HEIGHT), reverse=True)
    return heights, character.estates or 0, character.centuries or 0, character.age or 0
