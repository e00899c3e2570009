"""Forsooth in the terminal: its board, and what a typed line means."""

from collections.abc import Sequence
from typing import cast

import msgspec

from parlour.core.data import read
from parlour.core.errors import InvalidInput
from parlour.core.messages import listed
from parlour.core.spelling import Ask, spell
from parlour.games.forsooth import moves
from parlour.games.forsooth.events import Answered, Guessed
from parlour.games.forsooth.moves import CENTS, INHABITANTS, MOST_CENTS, PLACES, Disclose
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

_CELL = 25
_FILLERS = "a an and ask at by c ¢ cent cents collector does has have if in is live lives on"
_PLACE_WORDS = dict.fromkeys(f"{_FILLERS} person than the to wealth whether with".split(), "")
_PLACE_WORDS |= {place: place for place in PLACES}
_PEOPLE_WORDS = _PLACE_WORDS | {"king": "king", "queen": "queen", "taxcollector": "tax_collector"}
_COIN_WORDS = _PLACE_WORDS | {coin: coin for coin in CENTS}
_QUESTION_WORDS = (
    _PEOPLE_WORDS
    | dict.fromkeys(["<", "less", "fewer", "under", "below"], "less")
    | dict.fromkeys(["=", "==", "equal", "equals", "exactly"], "equal")
    | dict.fromkeys([">", "greater", "more", "over", "above"], "greater")
    | {"<=": "most", "most": "most", ">=": "least", "least": "least"}
)
_A_QUESTION = (
    "Name whom you ask and then the question: “valley queen river” or “valley river > 10”."
)

_GUIDES = {
    "setup": """\
Name a place each for your king, queen and tax collector, as in “river mountain
valley” or “r m v”. Or press Enter to leave it all to the house.""",
    "turn": """\
  valley queen river   ask the valley: does the queen live by the river?
  valley river > 10    ask the valley: has the river over 10 cents? (or <, =)
  guess r r v m        place their quarter, dime, nickel and penny""",
}


def board(view: View) -> str:
    seat = view.seat or 0
    return "\n".join([*_region(view, 1 - seat), *_notes(view, seat), *_region(view, seat)])


def _region(view: View, seat: int) -> list[str]:
    region, public = view.regions[seat], view.disclosed[seat]
    homes = {place: f"{who} (disclosed)" for who, place in public.items()}
    rows = [[homes.get(at) or (region.homes.at(at) if region else "?") for at in PLACES]]
    if region:
        rows.append([_purse(region.coins.at(place)) for place in PLACES])
    cells = ("│".join(text.replace("_", " ").center(_CELL) for text in row) for row in rows)
    return [
        f"{wording.REGIONS[seat]}: {view.players[seat]}{' (you)' * (seat == view.seat)}",
        f"┌{'┬'.join(f' {place} '.center(_CELL, '─') for place in PLACES)}┐",
        *(f"│{row}│" for row in cells),
        f"└{'┴'.join(['─' * _CELL] * len(PLACES))}┘",
    ]


def _purse(coins: Sequence[str]) -> str:
    cents = [CENTS[coin] for coin in coins]
    return f"{' '.join(f'({each})' for each in cents)} = {sum(cents)}¢" if cents else "no coins"


def _notes(view: View, seat: int) -> list[str]:
    """What this seat has been told, gathered by who said it."""
    heard = [event for event in view.log if isinstance(event, Answered) and event.seat != seat]
    notes = [
        f"  {place:>8} said {'yes' if each.yes else 'no ':3}  {wording.question(each.question)}"
        for place in PLACES
        for each in heard
        if each.question.to == place
    ]
    guesses = (event for event in view.log if isinstance(event, Guessed) and event.seat == seat)
    return notes + [
        f"  wrong: {wording.placement(each.coins)}" for each in guesses if not each.right
    ]


def guide(view: View) -> str:
    if view.phase == "disclose":
        hidden = (wording.WHO[cast(Disclose, move).who] for move in view.legal_moves.of("disclose"))
        return f"Type one of them: {', '.join(hidden)}."
    own = view.regions[view.seat or 0]
    if not (view.question and own):
        return _GUIDES[view.phase]
    speaker = own.homes.at(view.question.to)
    truth = f"The truth is {_yes(view.question.is_true(own))}."
    asked = f"{wording.WHO[speaker].capitalize()} is asked. {wording.CHARACTER[speaker]}"
    forced = _forced(view)
    return f"{truth} {asked}\n" + (
        f"Press Enter to say {_yes(forced.yes)}." if forced else "Type yes or no."
    )


def interpret(line: str, view: View, ask: Ask) -> moves.AnyMove | None:
    if view.phase == "setup":
        return _setup(line, ask) if line else None
    if view.phase == "answer":
        if not line and (forced := _forced(view)):
            return forced
        match spell(line, {"yes": "yes", "no": "no", "say": ""}):
            case ["yes" | "no" as word]:
                return moves.Answer(word == "yes")
        raise InvalidInput("Type yes or no.")
    if view.phase == "disclose":
        match spell(line, _PEOPLE_WORDS | {"disclose": ""}):
            case [who] if who in INHABITANTS:
                return Disclose(who)
        raise InvalidInput("Name one of your people: king, queen or tax collector.")
    first, _, rest = line.partition(" ")
    if first.casefold().rstrip(":") in ("g", "gues", "guess"):
        return moves.Guess(_coins(rest, ask))
    return _question(spell(line, _QUESTION_WORDS), ask)


def _yes(yes: bool) -> str:
    return "yes" if yes else "no"


def _forced(view: View) -> moves.Answer | None:
    answers = view.legal_moves.of("answer")
    return cast(moves.Answer, answers[0]) if len(answers) == 1 else None


def _setup(line: str, ask: Ask) -> moves.Setup:
    homes = _placed(spell(line, _PEOPLE_WORDS), INHABITANTS)
    if len(set(homes.values())) < len(PLACES):
        raise InvalidInput("Each of the three needs a different place.")
    by_place = {place: who for who, place in homes.items()}
    return moves.Setup(msgspec.convert(by_place, moves.Homes), _coins("", ask))


def _coins(line: str, ask: Ask) -> moves.Coins:
    complaint = ""
    while True:  # so that a slip here does not cost the first half of a set-up
        line = line.strip() or ask(f"{complaint}Where are the quarter, dime, nickel and penny?")
        try:
            return msgspec.convert(_placed(spell(line, _COIN_WORDS), list(CENTS)), moves.Coins)
        except InvalidInput as error:
            line, complaint = "", f"{error} Try “r r v m”, or type back.\n"


def _placed(words: list[str], things: Sequence[str]) -> dict[str, str]:
    """Reads a place for each thing: in order, or named before or after its place."""
    if len(words) == len(things) and set(words) <= set(PLACES):
        return dict(zip(things, words, strict=True))
    placed: dict[str, str] = {}
    place = None
    for word in words if words[:1] and words[0] in PLACES else reversed(words):
        if word in PLACES:
            place = word
        elif place:
            placed[word] = place
    named = [word for word in words if word not in PLACES]
    if placed.keys() != set(things) or len(named) != len(things):
        names = listed(thing.replace("_", " ") for thing in things)
        raise InvalidInput(f"Give {len(things)} places, for the {names} in that order.")
    return placed


def _question(words: list[str], ask: Ask) -> moves.Question:
    places: list[str] = [word for word in words if word in PLACES]
    rest = [word for word in words if word not in PLACES]
    if not places or (len(places) > 1 and words[0] not in PLACES) or len(places) > 2:
        raise InvalidInput(_A_QUESTION)
    match rest:
        case [who] if who in INHABITANTS:
            question: dict[str, object] = {"type": "ask_home", "who": who}
        case [comparison, cents] if cents.isdigit() and not comparison.isdigit():
            question = _wealth(comparison, int(cents))
        case _:
            raise InvalidInput(_A_QUESTION)
    if len(places) == 1:
        places = spell(ask("Whom do you ask: mountain, valley or river?"), _PLACE_WORDS) + places
    if len(places) != 2:
        raise InvalidInput("Name one place: mountain, valley or river.")
    return read({**question, "to": places[0], "place": places[1]}, moves.Question, "That")


def _wealth(comparison: str, cents: int) -> dict[str, object]:
    strict = {"least": ("greater", cents - 1), "most": ("less", cents + 1)}
    comparison, cents = strict.get(comparison, (comparison, cents))
    if comparison not in moves.COMPARISONS:
        raise InvalidInput(_A_QUESTION)
    if not 1 <= cents <= MOST_CENTS:
        raise InvalidInput(
            f"A question compares with 1 to {MOST_CENTS} cents; “< 1” asks if a place is empty."
        )
    return {"type": "ask_wealth", "comparison": comparison, "cents": cents}
