"""Every sentence that Forsooth says about an event, a move or a refusal."""

from parlour.core.events import Ended, Outcome, Resigned
from parlour.core.messages import listed, named
from parlour.core.moves import Resign
from parlour.core.phrases import counted
from parlour.games.forsooth.events import (
    Answered,
    AnyEvent,
    Asked,
    Disclosed,
    Guessed,
    Revealed,
    SetUp,
)
from parlour.games.forsooth.moves import (
    PLACES,
    Answer,
    AnyMove,
    AskHome,
    AskWealth,
    Coins,
    Disclose,
    Guess,
    Question,
    Setup,
)
from parlour.games.forsooth.state import State
from parlour.games.forsooth.view import View

AT = {"mountain": "by the mountain", "valley": "in the valley", "river": "by the river"}
WHO = {"king": "the king", "queen": "the queen", "tax_collector": "the tax collector"}
COMPARED = {"less": "less than", "equal": "exactly", "greater": "more than"}
HABIT = {"king": "says what he likes", "queen": "never lies", "tax_collector": "always lies"}
REGIONS = ("North Forsooth", "South Forsooth")


def question(asked: Question) -> str:
    if isinstance(asked, AskHome):
        return f"Does {WHO[asked.who]} live {AT[asked.place]}?"
    amount = f"{COMPARED[asked.comparison]} {counted(asked.cents, 'cent')}"
    return f"Is the wealth {AT[asked.place]} {amount}?"


def placement(coins: Coins) -> str:
    return "; ".join(f"{listed(coins.at(at))} {AT[at]}" for at in PLACES if coins.at(at))


def region(setup: Setup) -> str:
    homes = listed(f"{WHO[setup.homes.at(place)]} {AT[place]}" for place in PLACES)
    return f"{homes}, with {placement(setup.coins)}"


def tell(event: AnyEvent, view: View) -> str:
    name = view.players
    match event:
        case SetUp(seat, own):
            return f"{name[seat]} sets up {region(own) if own else 'behind the divider'}."
        case Asked(seat, asked):
            return f"{name[seat]} asks the person {AT[asked.to]}: “{question(asked)}”"
        case Answered(seat, turn, asked, yes):
            word = "yes" if yes else "no"
            return f"On turn {turn}, {name[seat]}’s person {AT[asked.to]} says {word}."
        case Guessed(seat, coins, right):
            return f"{name[seat]} guesses: {placement(coins)}. {'Right!' if right else 'Wrong.'}"
        case Disclosed(seat, who, place):
            return (
                f"{name[seat]} discloses their own {who.replace('_', ' ')}, who lives {AT[place]}."
            )
        case Revealed(regions, lies):
            had = [f"{name[s]} had {region(own)}." for s, own in enumerate(regions) if own]
            lied = f"Lies were told on turn{'s' * (len(lies) > 1)} {listed(map(str, lies or [0]))}."
            return " ".join(["The divider is lifted.", *had, lied if lies else "Nobody lied."])
        case Resigned(seat):
            return f"{name[seat]} resigns."
        case Ended(outcome):
            return _verdict(outcome, view)


def status(view: View) -> str:
    if view.outcome:
        return _verdict(view.outcome, view)
    if view.seat in view.waiting_on:
        return {
            "setup": "Hide your people and your coins.",
            "turn": "Your turn: ask a question, or guess.",
            "answer": "Answer the question.",
            "disclose": "A wrong guess: give away one of your people.",
        }[view.phase]
    task = {"setup": "set up", "turn": "ask or guess"}.get(view.phase, view.phase)
    return f"Waiting for {named(view, view.waiting_on)} to {task}."


def label(move: AnyMove, view: View) -> str:
    match move:
        case Setup():
            return f"Set up {region(move)}"
        case AskHome() | AskWealth():
            return f"Ask the person {AT[move.to]}: {question(move)}"
        case Answer(yes):
            return f"Say {'yes' if yes else 'no'}"
        case Guess(coins):
            return f"Guess: {placement(coins)}"
        case Disclose(who):
            return f"Disclose {WHO[who]}"
        case Resign():
            return "Resign"


def refusal(state: State, seat: int, move: AnyMove) -> str:
    """Why a move that is not on the seat's menu is not there."""
    if isinstance(move, Setup):
        return "You have already set up."
    if state.phase == "setup":
        return "Both players must set up first."
    if seat not in state.waiting_on:
        return "It is not your move."
    if state.question and isinstance(move, Answer):
        speaker = state.region(seat).homes.at(state.question.to)
        forced = "no" if move.yes else "yes"
        return f"{WHO[speaker].capitalize()} {HABIT[speaker]}, so the answer must be {forced}."
    if state.question:
        return "You must answer the question first."
    if state.phase == "turn":
        return "There is nothing to answer or disclose: ask a question, or guess."
    if isinstance(move, Disclose):
        return f"You have already disclosed {WHO[move.who]}; choose another."
    return "After a wrong guess you must disclose one of your own inhabitants."


def _verdict(outcome: Outcome, view: View) -> str:
    if not outcome.winners:
        return f"A draw: the limit of {counted(view.turns, 'turn')} is reached."
    how = "finds the coins and wins" if outcome.reason == "deduced" else "wins by resignation"
    return f"{named(view, outcome.winners)} {how}."
