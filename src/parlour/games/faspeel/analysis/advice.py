"""What the house would do in a player's place, and what it is going by."""

from parlour.core.bots import house_bot
from parlour.core.errors import IllegalMove
from parlour.core.messages import msg, refusal, sentences
from parlour.core.reviewing import Reasoned, percent
from parlour.games.faspeel import GAME
from parlour.games.faspeel.analysis.belief import believe
from parlour.games.faspeel.analysis.coach import aim, trap
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import dossiers
from parlour.games.faspeel.moves import Change, Flip
from parlour.games.faspeel.text.wording import FACE
from parlour.games.faspeel.view import View

_LOOK_BACK = 600  # events, to bound the work
_A_HUNCH = 0.6


def suggest(view: View, seed: int | None = None) -> Reasoned:
    """Raises `IllegalMove` out of turn. A known `seed` would let the rival work out a secret."""
    seat = view.seat
    if view.phase == "setup" or seat is None or seat not in view.waiting_on:
        raise IllegalMove(refusal("not_your_turn", "Advice is given only on your turn."))
    move = house_bot(GAME, "hard", seed).choose(view)
    assert move is not None
    if isinstance(move, Change):
        return Reasoned(move, _trap(view, seat, move))
    waiting = isinstance(move, Flip) and view.options.mode == "competitive"
    aside = msg("A flip is also a way to wait.") if waiting else None
    return Reasoned(move, sentences(_reading(view, seat), _aim(view, seat), aside))


def _trap(view: View, seat: int, change: Change) -> str:
    name, rival = view.players[1 - seat], view.coins[1 - seat]
    assert rival is not None
    if view.options.mode == "cooperative":
        return msg("Keep your cover true to your secret, so that {name} can match it.", name=name)
    return sentences(
        trap(name, change.secret == rival.show),
        msg("The cover tells the truth, which earns trust.")
        if change.cover == change.secret
        else msg("The cover is a bluff."),
    )


def _reading(view: View, seat: int) -> str:
    name, rival = view.players[1 - seat], dossiers(view, _LOOK_BACK)[1 - seat]
    if not rival.sightings:
        return msg("No bump has shown {name}’s code yet; most begin with a true cover.", name=name)
    belief = believe(tuple(rival.sightings))
    guess = belief.guess(rival.signs)
    chance = belief.chance(rival.signs, guess)
    if chance < _A_HUNCH:
        return msg("{name}’s messages give little away.", name=name)
    return msg(
        "By the bumps so far, {name}’s secret is {face}, with a chance of {chance}.",
        name=name,
        face=FACE[guess],
        chance=percent(chance),
    )


def _aim(view: View, seat: int) -> str:
    if view.options.mode == "cooperative":
        return msg("Partners always want a match.")
    return aim(stakes(view.options, view.scores[seat], view.scores[1 - seat]).bumps_to_match)
