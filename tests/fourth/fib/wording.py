from parlour.core.events import Ended
from parlour.core.messages import named
from tests.fourth.fib.rules import AnyEvent, Call, Claim, Claimed, Lifted, Peeked, View


def tell(event: AnyEvent, view: View) -> str:
    match event:
        case Peeked(seat, face):
            return f"{view.players[seat]} peeks at {f'a {face}' if face else 'the die'}."
        case Claimed(seat, face):
            return f"{view.players[seat]} claims a {face}."
        case Lifted(face, scorer):
            return f"It was a {face}, and {view.players[scorer]} scores."
        case Ended():
            return status(view)


def status(view: View) -> str:
    if view.outcome:
        return f"{named(view, view.outcome.winners)} wins."
    if view.seat in view.waiting_on:
        return "Name a number." if view.phase == "claim" else "Do you believe it?"
    return f"Waiting for {named(view, view.waiting_on)}."


def label(move: Claim | Call, view: View) -> str:
    if isinstance(move, Claim):
        return f"Claim a {move.face}"
    return "Believe it" if move.believe else "Doubt it"
