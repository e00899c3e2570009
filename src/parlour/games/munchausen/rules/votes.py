"""The vote, and the end of the game."""

from msgspec.structs import replace

from parlour.core.events import Ended, Outcome
from parlour.core.game import with_seat
from parlour.games.munchausen.events import Voted
from parlour.games.munchausen.moves import Vote
from parlour.games.munchausen.state import State


def call_voter(state: State) -> State:
    candidates = set(state.candidates)
    for seat in state.company(state.opener):
        if seat not in state.voted and state.purses[seat] and candidates - {seat}:
            return replace(state, phase="voting", waiting_on=(seat,))
    return end_game(state, "voted")


def vote(state: State, seat: int, move: Vote) -> State:
    coins, target = state.purses[seat] if move.coins is None else move.coins, move.target
    state = state.emit(
        Voted(seat, target, coins, move.text),
        purses=with_seat(state.purses, seat, 0),
        bounties=with_seat(state.bounties, target, state.bounties[target] + coins),
        voted=(*state.voted, seat),
    )
    return call_voter(state)


def end_game(state: State, reason: str) -> State:
    best, company = max(state.bounties), state.company()
    if best:
        winners = [seat for seat, bounty in enumerate(state.bounties) if bounty == best]
    else:
        winners = company if len(company) == 1 else []
    outcome = Outcome(tuple(winners), state.bounties, reason)
    return state.emit(Ended(outcome), phase="over", waiting_on=(), tale=None, outcome=outcome)
