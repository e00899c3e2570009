"""Baron Munchausen in the terminal: the company, and what a typed line means."""

import re
import textwrap
from itertools import cycle
from random import Random
from typing import cast

from msgspec.structs import replace

from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.core.moves import Move
from parlour.core.spelling import Ask, spell
from parlour.games.munchausen import moves
from parlour.games.munchausen.text import deck, wording
from parlour.games.munchausen.view import View

_WIDTH = 76
_MOST_COINS_DRAWN = 12
_SUBJECTS_OFFERED = 3
_SHORTEST_WORD = 3  # in a sentence, or “a goose” would abstain and “I say” name Ignatius

# A word that is cut short means the first of these that is legal, so the grave ones come last.
_COMMANDS: dict[str, Move] = {
    "begin": moves.Begin(),
    "finish": moves.Finish(),
    "wager": moves.Interrupt("wager"),
    "object": moves.Interrupt("objection"),
    "toast": moves.Toast(),
    "raise": moves.Raise(),
    "concede": moves.Concede(),
    "alive": moves.NotKilled(),
    "stand": moves.StandFirm(),
    "companion": moves.Companion(""),
    "cut": moves.Remind(""),
    "pledge": moves.Pledge(),
    "abstain": moves.Abstain(),
    "vote": moves.Vote(0),
    **{shape: moves.Hand(shape) for shape in moves.SHAPES},
    "arm": moves.Arm(),
    "apologise": moves.Apologise(),
    "fight": moves.Fight(),
    "decline": moves.Decline(),
    "insult": moves.Insult(0, "rank"),
    "challenge": moves.Challenge(0),
    "yield": moves.Yield(),
}
_SYNONYMS = {"end": "finish", "bet": "wager", "rock": "stone", "scissors": "knife"}
_TAKES = {"wager": "THAT…", "object": "THAT…", "companion": "NAME", "cut": "SUBJECT"}
_TAKES |= {"vote": "NAME [WHY]", "insult": "NAME", "challenge": "NAME"}
_AIMED = {"vote": "Give your purse to a tale", "insult": "Give offence", "challenge": "Seek a duel"}


def board(view: View) -> str:
    rows = [_place(view, seat) for seat in range(len(view.players))]
    if tale := view.tale:
        subject = f": “{tale.subject}”" if tale.subject else ""
        rows += ["", *_wrapped(f"{view.players[tale.teller]}’s tale{subject}")]
        for point in tale.points:
            rows += _wrapped(f"To be built in: {point.text or f'a spoken {point.kind}'}")
    if view.stake:
        rows.append(f"At stake: {_coins(view.stake)}")
    if duel := view.duel:
        hands = zip(duel.seats, duel.wins, strict=True)
        rows.append(f"Hands won: {', '.join(f'{view.players[s]} {won}' for s, won in hands)}")
    # Open on the right, since names in wide characters would push a wall out of line.
    return "\n".join([f"┌{' The company ':─<{_WIDTH}}", *(f"│ {row}" for row in rows), "└─"])


def _place(view: View, seat: int) -> str:
    name = f"{view.players[seat]}{' (you)' * (seat == view.seat)}"
    purse = "retired" if seat in view.retired else _coins(view.purses[seat])
    purse = "" if view.options.coins else purse
    bounty = f"  bounty {view.bounties[seat]}" if view.bounties[seat] else ""
    return f"{name:<24} {purse}{bounty}".rstrip()


def _coins(count: int) -> str:
    return f"{count:>2} {'o' * min(count, _MOST_COINS_DRAWN)}".rstrip()


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent="  ")


def guide(view: View) -> str:
    if view.phase == "introductions":
        return "Type your character’s name, or press Enter to leave your birth to chance."
    if view.phase == "prompting":
        return f"Type a subject, or press Enter to be offered {_SUBJECTS_OFFERED}."
    lines = ["Type a passage on one line, or:"] if view.legal_moves.of("narrate") else []
    for word in _legal(view):
        label = _AIMED.get(word) or wording.label(cast(moves.AnyMove, _COMMANDS[word]), view)
        lines.append(f"  {word + ' ' + _TAKES.get(word, ''):<17}{label}")
    return "\n".join(lines)


def _legal(view: View) -> list[str]:
    return [word for word, move in _COMMANDS.items() if view.legal_moves.of(move.type)]


def interpret(line: str, view: View, ask: Ask) -> Move | None:
    if view.phase == "introductions":
        return _character(line, ask) if line else None
    if view.phase == "prompting":
        return moves.Propose(line or _subject(view, ask))
    if not line and view.phase == "invited":
        return moves.Begin()
    first, _, rest = line.removeprefix("/").partition(" ")
    if view.legal_moves.of("narrate"):
        # Prose begins with a capital as a rule, and a lone word is more likely a slip.
        if rest and not line.startswith("/") and first not in _COMMANDS:
            return moves.Narrate(line)
    elif said := re.match(r"(?i)I (wager|bet|object)\b", line):
        first, rest = said[1], line
    elif view.phase == "voting" and _named(line, view):
        first, rest = "vote", line
    return _filled(_command(first, bool(rest), view), rest.strip(), view, ask)


def _command(word: str, in_sentence: bool, view: View) -> Move:
    word = word.casefold().rstrip(":,.!")
    if (exact := _SYNONYMS.get(word, word)) in _COMMANDS:
        return _COMMANDS[exact]  # even if it is illegal, so that the referee says why
    legal = _legal(view)
    try:
        if len(word) >= _SHORTEST_WORD or not in_sentence:
            return _COMMANDS["".join(spell(word, {each: each for each in legal}))]
    except (InvalidInput, KeyError):
        pass
    passage = ["a passage of several words"] if view.legal_moves.of("narrate") else []
    raise InvalidInput(f"Type {either([*passage, *legal])}.")


def _filled(move: Move, words: str, view: View, ask: Ask) -> Move:
    if not view.legal_moves.of(move.type):
        return move
    match move:
        case moves.Interrupt(kind):
            lead = "I wager" if kind == "wager" else "I object"
            words = f"{lead} {words}" if words.startswith("that ") else words
            if view.options.telling == "written":
                words = words or ask(f"Your {kind}?")
        case moves.Companion():
            return moves.Companion(words or ask("Who joins you?"))
        case moves.Remind():
            return moves.Remind(words or _subject(view, ask))
        case moves.Arm():
            return moves.Arm(weapon=words or ask("Your weapon?"), second=ask("Your second?"))
        case moves.Vote() | moves.Insult() | moves.Challenge():
            target, words = _target(words, move.type, view, ask)
            move = replace(move, target=target)
            if isinstance(move, moves.Insult):
                move = replace(move, about=_slight(ask))
            elif view.options.coins:
                move = replace(move, coins=_coins_left(ask))
        case moves.Yield() | moves.Decline():
            label = wording.label(move, view)
            if ask(f"{label}? (yes/no)").casefold() not in ("y", "yes"):
                raise InvalidInput("Then play on.")
    return replace(move, text=words or None) if hasattr(move, "text") else move


def _character(name: str, ask: Ask) -> moves.Introduce:
    titles = ask("Your titles, as in “Baroness, Admiral” (Enter for none)?").split(",")
    return moves.Introduce(name, tuple(map(str.strip, titles)))


def _subject(view: View, ask: Ask) -> str:
    used = {told.subject for told in view.told}
    fresh = [subject for subject in deck.BUILT_IN if subject not in used]
    Random(repr(view.log)).shuffle(fresh)  # so that a seed fixes these too
    dealt = cycle(fresh)
    while True:
        hand = {str(number + 1): next(dealt) for number in range(_SUBJECTS_OFFERED)}
        offer = "".join(f"{number}. {subject}\n" for number, subject in hand.items())
        answer = ask(f"{offer}A number, a subject of your own, or Enter for more?")
        if answer in hand or (answer and not answer.isdigit()):
            return hand.get(answer, answer)


def _target(words: str, kind: str, view: View, ask: Ask) -> tuple[int, str]:
    """The seat that `words` begin by naming, and the words that are left."""
    seats = sorted({cast(moves.Vote, move).target for move in view.legal_moves.of(kind)})
    names = either([view.players[seat] for seat in seats])
    if not words and len(seats) == 1:
        return seats[0], ""
    if found := _named(re.sub(r"(?i)^for ", "", words) or ask(f"Whom: {names}?"), view):
        return found
    raise InvalidInput(f"Name one of these: {names}.")


def _named(words: str, view: View) -> tuple[int, str] | None:
    """A whole name, or the start of a word that is in only one player's name."""
    names = [name.casefold() for name in view.players]
    parts = words.split()
    for length in range(len(parts), 0, -1):
        said = " ".join(parts[:length]).casefold().rstrip(":,.")
        seats = [seat for seat, name in enumerate(names) if name == said]
        if not seats and len(said) >= _SHORTEST_WORD:
            seats = [seat for seat, name in enumerate(names) if f" {said}" in f" {name}"]
        if len(seats) == 1:
            return seats[0], " ".join(parts[length:])
    return None


def _coins_left(ask: Ask) -> int:
    if re.fullmatch(r"\d{1,4}", answer := ask("How many coins have you left?")):
        return int(answer)
    raise InvalidInput(f"Type a number from 0 to {moves.MOST_COINS}.")


def _slight(ask: Ask) -> str:
    vocabulary: dict[str, str] = {word: about for about, word in wording.SLIGHT.items()}
    match spell(ask(f"Their {either([*vocabulary])}?"), vocabulary):
        case [about] if about in moves.SLIGHTS:
            return about
    raise InvalidInput(f"An insult is to their {either([*vocabulary])}.")
