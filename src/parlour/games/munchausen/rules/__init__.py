"""Baron Munchausen's rules. One table says when each move is legal and what it does."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from parlour.core.errors import IllegalMove, InvalidInput
from parlour.core.game import OpenFloor
from parlour.core.moves import Menu, Move
from parlour.games.munchausen import moves
from parlour.games.munchausen.rules import duels, refusals, stakes, turns
from parlour.games.munchausen.rules import legality as need
from parlour.games.munchausen.state import Options, Phase, State
from parlour.games.munchausen.view import View

SMALLEST_PURSE = 5


class Rule(NamedTuple):
    phases: str
    conditions: Sequence[need.Condition]
    effect: Callable[[State, int, Any], State]


_QUARRELS = "telling wager voting"
_MAY_STAKE = [need.coins_not_real, need.listener, need.has_coin]
_MAY_QUARREL = [need.coins_not_real, need.may_quarrel]
RULES: dict[type[Move], Rule] = {
    moves.Introduce: Rule("introductions", [need.awaited], turns.introduce),
    moves.Propose: Rule("prompting", [need.awaited], turns.propose),
    moves.Begin: Rule("invited", [need.teller], turns.begin),
    moves.Decline: Rule("invited telling", [need.teller], turns.decline),
    moves.Narrate: Rule("telling", [need.teller], turns.narrate),
    moves.Companion: Rule("telling", [need.teller, need.unaccompanied], turns.companion),
    moves.Finish: Rule("telling", [need.teller, need.may_finish], turns.finish),
    moves.Toast: Rule("telling", [need.listener, need.may_toast], turns.toast),
    moves.Interrupt: Rule("telling", [*_MAY_STAKE, need.worded], stakes.interrupt),
    moves.Raise: Rule("wager", [need.awaited, need.has_coin], stakes.raise_stake),
    moves.Concede: Rule("wager", [need.awaited], stakes.concede),
    moves.StandFirm: Rule("wager", [need.awaited, need.penniless], stakes.stand_firm),
    moves.NotKilled: Rule("wager", [need.awaited, need.first_reply], stakes.not_killed),
    moves.Remind: Rule("telling", _MAY_STAKE, stakes.remind),
    moves.Pledge: Rule("motion", [need.awaited], stakes.poll),
    moves.Abstain: Rule("motion", [need.awaited], stakes.poll),
    moves.Insult: Rule(_QUARRELS, [*_MAY_QUARREL, need.fresh_insult], duels.insult),
    moves.Challenge: Rule(_QUARRELS, [*_MAY_QUARREL, need.unappeased], duels.challenge),
    moves.Fight: Rule("challenged", [need.awaited], duels.fight),
    moves.Apologise: Rule("challenged", [need.awaited], duels.apologise),
    moves.Arm: Rule("duel", [need.duellist, need.may_arm], duels.arm),
    moves.Hand: Rule("duel", [need.duellist, need.awaited], duels.throw),
    moves.Yield: Rule("duel", [need.duellist], duels.give_way),
    moves.Vote: Rule("voting", [need.awaited, need.require_count, need.for_candidate], turns.vote),
}


def dealt_purse(options: Options, seats: int) -> int:
    return options.purse or max(seats, SMALLEST_PURSE)


def start(seats: int, options: Options) -> State:
    if options.first is not None and options.first >= seats:
        raise InvalidInput(refusals.no_such_opener(options.first, seats))
    return State(
        options=options,
        waiting_on=tuple(range(seats)),
        characters=(None,) * seats,
        purses=(dealt_purse(options, seats),) * seats,
        bounties=(0,) * seats,
    )


def legal_moves(state: State, seat: int) -> Menu[Move]:
    written, dealt = state.options.telling == "written", state.purses[seat]
    coins = dealt if state.options.coins else None
    templates = _templates(state.phase, len(state.purses), written, coins)
    return Menu(move for move in templates if _refusal(state, seat, move) is None)


def apply(state: State, seat: int, move: Move) -> State:
    move = _without_blanks(move)
    rule = RULES[type(move)]
    if state.phase not in rule.phases.split():
        raise IllegalMove(refusals.WRONG_PHASE[state.phase])
    if reason := _refusal(state, seat, move):
        raise IllegalMove(reason)
    return rule.effect(replace(state, news=()), seat, move)


def asked(state: State, seat: int) -> Hashable:
    if seat in state.waiting_on:
        return state.phase, "awaited", state.duel and state.duel.rounds
    listening = state.phase in ("telling", "voting") and seat not in state.retired
    return state.phase if listening else None


def open_floor(state: State | View) -> OpenFloor | None:
    """Listeners get the floor after each passage, and the injured after each insult."""
    if state.phase not in ("telling", "voting"):
        return None
    passages = state.tale.passages if state.tale else 0
    speaker, places = state.waiting_on[0], len(state.purses)
    around = ((speaker + step) % places for step in range(places))
    seats = [s for s in around if s not in state.retired and s not in state.waiting_on]
    # A different listener goes first each time, so that no seat has the advantage.
    turn = passages % len(seats)
    # A tale told aloud has no passages, so there each settled wager opens the floor again.
    wagered = state.purses if state.options.telling == "spoken" and not passages else None
    moment = (len(state.told), passages, len(state.grievances), wagered)
    return OpenFloor(moment, (*seats[turn:], *seats[:turn]))


def _refusal(state: State, seat: int, move: Move) -> str | None:
    if seat in state.retired:
        return refusals.RETIRED
    for condition in RULES[type(move)].conditions:
        if reason := condition(state, seat, move):
            return reason
    return None


def _without_blanks(move: Move) -> Move:
    """Text that is only white space counts as left out."""
    fields = asdict(move)
    blank = [name for name, value in fields.items() if isinstance(value, str) and not value.strip()]
    if blank and isinstance(move, moves.Propose | moves.Narrate | moves.Companion | moves.Remind):
        raise InvalidInput(refusals.left_blank(blank[0]))
    if isinstance(move, moves.Introduce):
        move = replace(move, titles=tuple(title for title in move.titles if title.strip()))
    return replace(move, **dict.fromkeys(blank))


@cache
def _templates(phase: Phase, seats: int, written: bool, coins: int | None) -> list[Move]:
    """Every move of a phase, with the text that it must have left empty."""
    shapes: dict[type[Move], list[Move]] = {
        moves.Propose: [moves.Propose("")],
        moves.Narrate: [moves.Narrate("")],
        moves.Companion: [moves.Companion("")],
        moves.Remind: [moves.Remind("")],
        moves.Interrupt: [moves.Interrupt(kind, "" if written else None) for kind in moves.KINDS],
        moves.Insult: [moves.Insult(s, about) for s in range(seats) for about in moves.SLIGHTS],
        moves.Challenge: [moves.Challenge(seat) for seat in range(seats)],
        moves.Hand: [moves.Hand(shape) for shape in moves.SHAPES],
        moves.Vote: [moves.Vote(seat, coins=coins) for seat in range(seats)],
    }
    kinds = [kind for kind, rule in RULES.items() if phase in rule.phases.split()]
    return [move for kind in kinds for move in shapes.get(kind) or [kind()]]
