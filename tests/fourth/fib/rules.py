from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from parlour.core import game
from parlour.core.errors import IllegalMove
from parlour.core.events import Ended, Event, Outcome, Secret
from parlour.core.moves import Menu, Move

FACES = range(1, 7)
Face = Annotated[int, Meta(ge=1, le=6)]


class Options(game.Options, frozen=True):
    target: game.Count = 2


class Roll(Move, frozen=True, tag="roll"):
    face: Face


class Claim(Move, frozen=True, tag="claim"):
    face: Face


class Call(Move, frozen=True, tag="call"):
    believe: bool


class Peeked(Event, frozen=True, tag="peeked"):
    seat: int
    face: int | None = None


class Claimed(Event, frozen=True, tag="claimed"):
    seat: int
    face: int


class Lifted(Event, frozen=True, tag="lifted"):
    face: int
    scorer: int


AnyEvent = Peeked | Claimed | Lifted | Ended
Phase = Literal["roll", "claim", "call", "over"]
CLAIMS, CALLS = Menu(map(Claim, FACES)), Menu([Call(True), Call(False)])


class State(game.State, frozen=True, kw_only=True):
    target: int
    phase: Phase = "roll"
    roller: int = 0
    die: int = 0
    claim: int = 0
    scores: tuple[int, ...] = (0, 0)


class View(game.View, frozen=True, kw_only=True):
    die: int | None
    scores: tuple[int, ...]


def start(seats: int, options: Options) -> State:
    return State(waiting_on=(), target=options.target)  # nobody is awaited, so chance moves


def legal_moves(state: State, seat: int) -> Menu[Move]:
    if seat not in state.waiting_on:
        return Menu()
    return CLAIMS if state.phase == "claim" else CALLS


def apply(state: State, seat: int | None, move: Roll | Claim | Call) -> State:
    if seat is not None and move not in legal_moves(state, seat):
        raise IllegalMove(f"It is not for you to {move.type} now.")
    state, roller, caller = replace(state, news=()), state.roller, 1 - state.roller
    match move:
        case Roll(face):
            peek = Secret((roller,), private=Peeked(roller, face), public=Peeked(roller))
            return state.emit(peek, die=face, phase="claim", waiting_on=(roller,))
        case Claim(face):
            return state.emit(Claimed(roller, face), claim=face, phase="call", waiting_on=(caller,))
        case Call(believe):
            scorer = caller if believe == (state.claim == state.die) else roller
            scores = game.with_seat(state.scores, scorer, state.scores[scorer] + 1)
            state = state.emit(Lifted(state.die, scorer), scores=scores, waiting_on=())
            if scores[scorer] < state.target:
                return state.emit(phase="roll", roller=caller)
            outcome = Outcome(winners=(scorer,), scores=scores, reason="target")
            return state.emit(Ended(outcome), phase="over", outcome=outcome)


def see(state: State, seat: int | None) -> dict[str, object]:
    die = state.die if seat == state.roller else None
    return {"phase": state.phase, "die": die, "scores": state.scores}
