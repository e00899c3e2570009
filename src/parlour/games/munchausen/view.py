"""What a seat may know of a game of Baron Munchausen."""

from parlour.core import game
from parlour.games.munchausen.moves import Introduce
from parlour.games.munchausen.state import (
    Duel,
    Motion,
    Options,
    Pair,
    Phase,
    State,
    Tale,
    Told,
    Wager,
)


class View(game.View, frozen=True, kw_only=True):
    """Baron Munchausen, from one seat. The passages of a tale are in the log."""

    phase: Phase
    options: Options
    characters: tuple[Introduce | None, ...]
    purses: tuple[int, ...]
    bounties: tuple[int, ...]
    stake: int
    pot_boy: int
    retired: tuple[int, ...]
    tale: Tale | None
    """The turn in hand. Its subject is None until this seat may know it."""
    told: tuple[Told, ...]
    wager: Wager | None
    motion: Motion | None
    challenge: Pair | None
    """The challenger and the accused, while the answer is awaited."""
    duel: Duel | None
    """Its `hands` hold only this seat's own."""
    grievances: tuple[Pair, ...]
    """Each is the injured seat and the insulter."""
    voted: tuple[int, ...]


def see(state: State, seat: int | None) -> dict[str, object]:
    return {
        "phase": state.phase,
        "options": state.options,
        "characters": state.characters,
        "purses": state.purses,
        "bounties": state.bounties,
        "stake": state.stake,
        "pot_boy": state.pot_boy,
        "retired": state.retired,
        "tale": state.tale and _tale(state.tale, state.phase, seat),
        "told": state.told,
        "wager": state.wager,
        "motion": state.motion,
        "challenge": state.challenge,
        "duel": state.duel and _duel(state.duel, seat),
        "grievances": tuple(sorted(state.grievances)),
        "voted": state.voted,
    }


def _tale(tale: Tale, phase: Phase, seat: int | None) -> Tale:
    whispered = phase == "invited" and tale.prompter is not None
    if whispered and seat not in (tale.teller, tale.prompter):
        return Tale(tale.teller, tale.prompter)
    return tale


def _duel(duel: Duel, seat: int | None) -> Duel:
    own = tuple(hand if s == seat else None for s, hand in zip(duel.seats, duel.hands, strict=True))
    return Duel(duel.seats, duel.wins, duel.rounds, duel.armed, own)
