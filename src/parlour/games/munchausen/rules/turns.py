"""Introductions, the round of tales, the vote, and the end of the game."""

from msgspec.structs import replace

from parlour.core.events import Ended, Outcome, Secret
from parlour.core.game import with_seat
from parlour.games.munchausen import events, moves
from parlour.games.munchausen.events import Voted
from parlour.games.munchausen.rules.ranks import rank
from parlour.games.munchausen.state import Ending, State, Tale, Told


def introduce(state: State, seat: int, move: moves.Introduce) -> State:
    characters = with_seat(state.characters, seat, move)
    absent = tuple(other for other in state.waiting_on if other != seat)
    state = state.emit(events.Introduced(seat, move), characters=characters, waiting_on=absent)
    if absent:
        return state
    opener = state.options.first
    if opener is None:
        ranks = [rank(character) for character in characters if character]
        opener = ranks.index(max(ranks))
    state = state.emit(events.Opened(opener, state.options.first is None), opener=opener)
    return _next_turn(state)


def propose(state: State, seat: int, move: moves.Propose) -> State:
    tale = replace(state.present_tale, subject=move.subject)
    whisper = events.Proposed(seat, tale.teller, move.subject)
    event = Secret((seat, tale.teller), whisper, events.Proposed(seat, tale.teller))
    return state.emit(event, tale=tale, phase="invited", waiting_on=(tale.teller,))


def begin(state: State, seat: int, move: object) -> State:
    return resume(state.emit(events.Begun(seat, state.present_tale.subject or "")))


def decline(state: State, seat: int, move: object) -> State:
    return end_tale(state, "declined")


def narrate(state: State, seat: int, move: moves.Narrate) -> State:
    tale = state.present_tale
    tale = replace(tale, passages=tale.passages + 1, toasted=(), points=())
    return state.emit(events.Narrated(seat, move.text), tale=tale)


def companion(state: State, seat: int, move: moves.Companion) -> State:
    tale = replace(state.present_tale, companion=move.name)
    return state.emit(events.Accompanied(seat, move.name), tale=tale)


def finish(state: State, seat: int, move: moves.Finish) -> State:
    return end_tale(state, "finished", last_words=move.text)


def toast(state: State, seat: int, move: moves.Toast) -> State:
    tale = replace(state.present_tale, toasted=(*state.present_tale.toasted, seat))
    state = state.emit(events.Toasted(seat, move.text), tale=tale)
    return end_tale(state, "finished") if state.options.toast == "ends" else state


def resume(state: State) -> State:
    """Returns to whatever is still open: a wager, the tale or the voting."""
    if state.wager:
        # Each reply adds a coin, so the stake tells whose reply it is.
        return replace(state, phase="wager", waiting_on=(state.parties[(state.stake - 1) % 2],))
    if state.tale:
        return replace(state, phase="telling", waiting_on=(state.tale.teller,))
    return call_voter(state)


def close_tale(state: State, ending: Ending, last_words: str | None = None) -> State:
    tale = state.present_tale
    return state.emit(
        events.TaleEnded(tale.teller, tale.subject or "", ending, last_words),
        tale=None,
        told=(*state.told, Told(tale.teller, tale.subject, ending)),
        grievances=frozenset(),
        apologies=frozenset(),
    )


def end_tale(
    state: State, ending: Ending, last_words: str | None = None, next_subject: str | None = None
) -> State:
    return _next_turn(close_tale(state, ending, last_words), next_subject)


def _next_turn(state: State, subject: str | None = None) -> State:
    done = {told.teller for told in state.told}
    teller = next((seat for seat in state.company(state.opener + 1) if seat not in done), None)
    if teller is None:
        return call_voter(state.emit(events.VotingBegun(tuple(state.candidates))))
    if subject is not None:
        return replace(
            state, phase="invited", tale=Tale(teller, None, subject), waiting_on=(teller,)
        )
    prompter = state.company(teller)[-1]
    return replace(state, phase="prompting", tale=Tale(teller, prompter), waiting_on=(prompter,))


def call_voter(state: State) -> State:
    candidates = set(state.candidates)
    for seat in state.company(state.opener):
        if seat not in state.voted and state.purses[seat] and candidates - {seat}:
            return replace(state, phase="voting", waiting_on=(seat,))
    return end_game(state, "voted")


def vote(state: State, seat: int, move: moves.Vote) -> State:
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
