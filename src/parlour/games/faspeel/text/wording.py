"""Every sentence that Faspeel says about an event, a move or a refusal."""

from parlour.core.events import Ended, Outcome, Resigned
from parlour.core.messages import named
from parlour.core.moves import Resign
from parlour.core.phrases import counted
from parlour.games.faspeel.events import (
    AnyEvent,
    Bumped,
    Changed,
    Flipped,
    Opened,
    Revealed,
    Scored,
    SetUp,
    Stepped,
    Tossed,
)
from parlour.games.faspeel.moves import DIAGONAL, AnyMove, Bump, Change, Flip, Setup, Step, Toss
from parlour.games.faspeel.state import Coins, State
from parlour.games.faspeel.view import View

SQUARE = {"nw": "north-west", "ne": "north-east", "sw": "south-west", "se": "south-east"}


def message(coins: Coins | Setup | Change | Changed) -> str:
    visible = f"cover {coins.cover}, side {coins.side}"
    return f"{visible}, secret {coins.secret}" if coins.secret else visible


def result(view: View) -> str:
    """The lower score over the target, as in 7/10."""
    return f"{min(*view.scores, view.options.target)}/{view.options.target}"


def tell(event: AnyEvent, view: View) -> str:
    name = view.players
    match event:
        case SetUp(seat, own):
            laid = f": show {own.show}, {message(own)}" if own else ""
            return f"{name[seat]} sets up{laid}."
        case Opened(coins):
            return " ".join(f"{name[s]} shows {c.show}; {message(c)}." for s, c in enumerate(coins))
        case Stepped(seat, to):
            return f"{name[seat]} moves {SQUARE[to]}."
        case Flipped(seat, show):
            return f"{name[seat]} flips to {show}."
        case Changed(seat):
            return f"{name[seat]} sets the message: {message(event)}."
        case Bumped(seat, show, found):
            verdict = "a match" if event.matched else "no match"
            secret = f"{name[1 - seat]}’s secret is {found.secret}"
            return f"{name[seat]} bumps, showing {show}. {secret}: {verdict}."
        case Tossed(seat, bumper, bumped):
            return f"{name[seat]} tosses {bumper}, and {name[1 - seat]} tosses {bumped}."
        case Scored(gains, scores):
            who = "Each" if all(gains) else name[gains.index(max(gains))]
            return f"{who} gains {counted(max(gains), 'point')}: {scores[0]}–{scores[1]}."
        case Revealed(secrets):
            last = [f"{name[s]}’s last was {own[-1]}." for s, own in enumerate(secrets) if own]
            return " ".join(["The secrets are uncovered.", *last])
        case Resigned(seat):
            return f"{name[seat]} resigns."
        case Ended(outcome):
            return _verdict(outcome, view)


def status(view: View) -> str:
    if view.outcome:
        return _verdict(view.outcome, view)
    if view.seat not in view.waiting_on:
        task = {"setup": "set up", "turn": "take a turn", "rearrange": "set a new message"}
        return f"Waiting for {named(view, view.waiting_on)} to {task[view.phase]}."
    if view.phase == "turn":
        bump = "bump, " if view.legal_moves.of("bump") else ""
        return f"Your turn: {bump}move, flip or change."
    return "Lay out your coins." if view.phase == "setup" else "Bumped! Set a new message."


def label(move: AnyMove, view: View) -> str:
    match move:
        case Setup(show):
            return f"Set up: show {show}, {message(move)}"
        case Step(to):
            return f"Move {SQUARE[to]}"
        case Flip():
            return "Flip your coin"
        case Change():
            return f"Change to {message(move)}"
        case Bump():
            return "Bump"
        case Resign():
            return "Resign"
        case Toss(bumper, bumped):
            return f"Toss {bumper} and {bumped}"


def refusal(state: State, seat: int, move: AnyMove) -> str:
    """Why a move that is not on the seat's menu is not there."""
    if isinstance(move, Toss):
        return "Only chance tosses the coins."
    if isinstance(move, Setup):
        return "You have already set up."
    if state.phase == "setup":
        return "Both players must set up first."
    if seat not in state.waiting_on:
        return "It is not your turn."
    if state.phase == "rearrange":
        return "You were bumped, so you must change your message first."
    if isinstance(move, Step):
        return "You can move only to an empty square beside your own."
    if state.squares[seat] == DIAGONAL[state.squares[1 - seat]]:
        return "You can bump only when the coins are side by side."
    return "At this table you cannot bump a coin that has only just come near."


def _verdict(outcome: Outcome, view: View) -> str:
    if outcome.reason == "stalemate":
        return f"A draw, after {counted(view.quiet_turns, 'turn')} without a bump."
    if view.options.mode == "cooperative":
        perfect = " A perfect game." if outcome.winners else ""
        return f"The pair’s mark is {result(view)}.{perfect}"
    if outcome.reason == "resigned":
        return f"{named(view, outcome.winners)} wins by resignation."
    how = "wins" if len(outcome.winners) == 1 else "share the win"
    score = f"{max(outcome.scores)}–{min(outcome.scores)}"
    return f"{named(view, outcome.winners)} {how} {score}, a result of {result(view)}."
