"""Character sheets for those who would rather leave their birth to chance."""

import tomllib
from importlib.resources import files
from random import Random

from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.text import places

_PEERAGE = tomllib.loads((files(__package__) / "peerage.toml").read_text(encoding="utf-8"))


def roll(dice: Random) -> Introduce:
    line = dice.choice(_PEERAGE["lines"])
    titles = [dice.choice(line["titles"])]
    if dice.random() < 0.5:
        titles.append(dice.choice(line["callings"]))
    particle, house = dice.choice(_PEERAGE["particles"]), dice.choice(_PEERAGE["houses"])
    return Introduce(
        name=f"{dice.choice(line['names'])} {particle}{house}",
        titles=tuple(titles),
        birthplace=str(dice.choice(places.BIRTHPLACES)),
        country=str(dice.choice(places.COUNTRIES)),
        estates=dice.choice((0, 1, 1, 2, 3, 7, 19, 144)),
        centuries=dice.randint(1, 14),
        age=dice.choice((29, 29, 39, 47, 58, 63, 81, 104)),
    )
