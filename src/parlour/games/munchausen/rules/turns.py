"""Introductions, and the round of tales."""

from msgspec.structs import replace

from parlour.core.events import Secret
from parlour.core.game import with_seat
from parlour.games.munchausen import events
from parlour.games.munchausen.moves import Companion, Finish, Introduce, Narrate, Propose, Toast
from parlour.games.munchausen.rules import votes
from parlour.games.munchausen.rules.ranks import rank
from parlour.games.munchausen.state import Ending, State, Tale, Told


def introduce(state: State, seat: int, move: Introduce) -> State:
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


def propose(state: State, seat: int, move: Propose) -> State:
    tale = replace(state.present_tale, subject=move.subject)
    whisper = events.Proposed(seat, tale.teller, move.subject)
    event = Secret((seat, tale.teller), whisper, events.Proposed(seat, tale.teller))
    return state.emit(event, tale=tale, phase="invited", waiting_on=(tale.teller,))


def begin(state: State, seat: int, move: object) -> State:
    return resume(state.emit(events.Begun(seat, state.present_tale.subject or "")))


def decline(state: State, seat: int, move: object) -> State:
    return end_tale(state, "declined")


def narrate(state: State, seat: int, move: Narrate) -> State:
    tale = state.present_tale
    tale = replace(tale, passages=tale.passages + 1, toasted=(), points=())
    return state.emit(events.Narrated(seat, move.text), tale=tale)


def companion(state: State, seat: int, move: Companion) -> State:
    tale = replace(state.present_tale, companion=move.name)
    return state.emit(events.Accompanied(seat, move.name), tale=tale)


def finish(state: State, seat: int, move: Finish) -> State:
    return end_tale(state, "finished", last_words=move.text)


def toast(state: State, seat: int, move: Toast) -> State:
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
    return votes.call_voter(state)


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
        return votes.call_voter(state.emit(events.VotingBegun(tuple(state.candidates))))
    if subject is not None:
        return replace(
            state, phase="invited", tale=Tale(teller, None, subject), waiting_on=(teller,)
        )
    prompter = state.company(teller)[-1]
    return replace(state, phase="prompting", tale=Tale(teller, prompter), waiting_on=(prompter,))
