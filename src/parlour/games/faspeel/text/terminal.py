"""Faspeel in the terminal: its board, and what a typed line means."""

import re
from typing import cast

from parlour.core.errors import InvalidInput
from parlour.core.messages import listed
from parlour.core.spelling import Ask, spell
from parlour.games.faspeel import moves
from parlour.games.faspeel.events import Bumped
from parlour.games.faspeel.moves import FACES, SQUARES, Face, Square
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.view import View

_CELL = 16
_BUMPS_SHOWN = 6
_MESSAGE = ("cover", "side", "secret")
_LAYOUT = ("show", *_MESSAGE)
_WORDS = {word: word for word in (*FACES, "bump", "flip", "change", "move", *SQUARES)}
_WORDS |= {word: way[0] for way in ("north", "south", "east", "west") for word in (way, way[0])}
_WORDS |= {"up": "n", "down": "s", "right": "e", "left": "w"}
_WORDS |= {name.replace("-", ""): square for square, name in wording.SQUARE.items()}
_WORDS |= {word: word for word in _LAYOUT} | dict.fromkeys(["to", "and", "set", "setup"], "")


def board(view: View) -> str:
    rule = "─" * _CELL
    return "\n".join(
        [
            f"┌{'nw'.center(_CELL, '─')}┬{'ne'.center(_CELL, '─')}┐",
            *_rank(view, "nw", "ne"),
            f"├{rule}┼{rule}┤",
            *_rank(view, "sw", "se"),
            f"└{'sw'.center(_CELL, '─')}┴{'se'.center(_CELL, '─')}┘",
            *(_standing(view, seat) for seat in (0, 1)),
            *_claims(view),
            *_uncovered(view),
            *filter(None, [wording.countdown(view)]),
        ]
    )


def _rank(view: View, *squares: Square) -> list[str]:
    cells = (_square(view, square) for square in squares)
    return [f"│{west:^{_CELL}}│{east:^{_CELL}}│" for west, east in zip(*cells, strict=True)]


def _square(view: View, square: Square) -> tuple[str, str]:
    if square not in view.squares:
        return "", ""
    seat = view.squares.index(square)
    coins = view.coins[seat]
    # No names here: one in wide characters would push the walls apart.
    return "you" if seat == view.seat else "them", f"({coins.show if coins else '?'})"


def _standing(view: View, seat: int) -> str:
    coins = view.coins[seat]
    message = f"  {wording.message(coins)}{'' if coins.secret else ', secret ?'}" if coins else ""
    name = f"{view.players[seat]}{' (you)' * (seat == view.seat)}"
    return f"{view.scores[seat]:>3}/{view.options.target}  {name}{message and ':'}{message}"


def _claims(view: View) -> list[str]:
    said = [wording.claim(view.players[s], coins) for s, coins in enumerate(view.coins) if coins]
    return [" ".join(said)] if said and view.options.claims else []


def _uncovered(view: View) -> list[str]:
    """The evidence for the other player's code."""
    found = [e.found for e in view.log if isinstance(e, Bumped) and e.seat == view.seat]
    meant = (f"{c.cover[0]}{c.side[0]}→{str(c.secret)[0]}" for c in found[-_BUMPS_SHOWN:])
    return [f"Their last messages (cover, side → secret): {'  '.join(meant)}"] if found else []


def guide(view: View) -> str:
    word = "Your cover is your word for your secret, and you may lie.\n"
    return word * (view.options.claims and view.phase != "turn") + _what_to_type(view)


def _what_to_type(view: View) -> str:
    if view.phase == "setup":
        return (
            "Type heads or tails for your show, cover, side and secret, as in “h t h t”."
            "\nOr press Enter to leave it to the house."
        )
    if view.phase == "rearrange":
        return "Type heads or tails for your cover, side and secret, as in “t h t”."
    legal = view.legal_moves
    steps = [f"move {cast(moves.Step, move).to}" for move in legal.of("move")]
    bump, flip = ([kind] * bool(legal.of(kind)) for kind in ("bump", "flip"))
    change = ["change h t h (cover, side, secret)"] * bool(legal.of("change"))
    return "  " + " | ".join([*bump, *steps, *flip, *change])


def interpret(line: str, view: View, ask: Ask) -> moves.AnyMove | None:
    def words_of(text: str) -> list[str]:
        return spell(re.sub(r"(?i)\b[ht]{2,4}\b", lambda run: " ".join(run[0]), text), _WORDS)

    match words_of(line):
        case words if view.phase == "setup":
            return moves.Setup(*_faces(words, _LAYOUT)) if line else None
        case ["bump"]:
            return moves.Bump()
        case ["flip"]:
            return moves.Flip()
        case ["change"]:
            return moves.Change(*_faces(words_of(ask("Cover, side and secret?")), _MESSAGE))
        case ["change", *words]:
            return moves.Change(*_faces(words, _MESSAGE))
        case words if view.phase == "rearrange" or set(words) & set(FACES):
            return moves.Change(*_faces(words, _MESSAGE))
        case ["move"] if len(steps := view.legal_moves.of("move")) == 1:
            return cast(moves.Step, steps[0])
        case ["move"]:
            return _step(words_of(ask("To which square?")), view)
        case ["move", *words] | words:
            return _step(words, view)


def _faces(words: list[str], coins: tuple[str, ...]) -> list[Face]:
    """A face for each coin: in order, or each after its coin's name."""
    if len(words) == 2 * len(coins) and sorted(words[::2]) == sorted(coins):
        words = [words[words.index(coin) + 1] for coin in coins]
    if len(words) != len(coins) or not set(words) <= set(FACES):
        raise InvalidInput(f"Give heads or tails for each of your {listed(coins)}.")
    return cast(list[Face], words)


def _step(words: list[str], view: View) -> moves.Step:
    """A square, or one direction from where this seat stands."""
    own, to = view.squares[view.seat or 0], "".join(words)
    to = {"n": f"n{own[1]}", "s": f"s{own[1]}", "e": f"{own[0]}e", "w": f"{own[0]}w"}.get(to, to)
    if to not in SQUARES:
        raise InvalidInput("Type bump, flip, change, or a square to move to: nw, ne, sw or se.")
    return moves.Step(to)
