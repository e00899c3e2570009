"""What the house would do in a player's place, and how well a face or a secret was chosen."""

from collections.abc import Sequence

from msgspec.structs import replace

from parlour.core.bots import house_bot
from parlour.core.errors import IllegalMove
from parlour.core.events import Event
from parlour.core.messages import msg, sentences
from parlour.core.moves import Move
from parlour.core.reviewing import Reasoned, Verdict, percent
from parlour.games.faspeel import GAME
from parlour.games.faspeel.analysis.belief import believe
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import dossiers
from parlour.games.faspeel.events import Bumped
from parlour.games.faspeel.moves import TURNED, Bump, Change, Flip, Step
from parlour.games.faspeel.state import State
from parlour.games.faspeel.text.wording import FACE
from parlour.games.faspeel.view import View, coins_of

_LOOK_BACK = 600  # events, to bound the work
_SLIGHT = 0.02  # in chance of winning
_TURN_FIRST = msg("Turn your coin before you bump")
_SET_FIRST = msg("Set your secret before they bump")


def matters(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Bumped) for event in events)


def judge(view: View, move: Move) -> Verdict:
    seat = view.waiting_on[0]
    own, other, name = coins_of(view, seat), coins_of(view, 1 - seat), view.players[1 - seat]
    assert own.secret is not None
    # What a match is worth beyond a toss, to the bumper and to the bumped.
    bumping = bumped = 1.0
    if view.options.mode == "competitive":
        worth = stakes(view.options, view.scores[seat], view.scores[1 - seat])
        bumping = worth.of_bumping(1) - worth.of_bumping(0)
        bumped = worth.of_being_bumped(True) - worth.of_being_bumped(False)

    match, reading = _reading(view, seat)
    gain, aim = bumping * (1 - 2 * match), _aim(view, bumping > 0)
    played = Reasoned(move, sentences(reading, aim))
    if isinstance(move, Bump) and gain >= _SLIGHT and Flip() in view.legal_moves:
        how = msg("Showing {face} makes that likelier.", face=FACE[TURNED[own.show]])
        flip = Reasoned(Flip(), sentences(aim, how))
        return Verdict(_TURN_FIRST, Reasoned(move, reading), flip, gain)
    if isinstance(move, Bump):
        return Verdict(msg("Bump when a flip gains nothing"), played)
    if isinstance(move, Flip) and (gain >= _SLIGHT or not view.legal_moves.of("change")):
        return Verdict(_TURN_FIRST, played)

    laid = move if isinstance(move, Change) else Change(own.cover, own.side, own.secret)
    is_match = laid.secret == other.show
    played = Reasoned(move, sentences(_trap(name, is_match), _aim(view, bumped > 0)))
    cost = -bumped if is_match else bumped
    if cost < _SLIGHT or (isinstance(move, Step) and view.near):
        return Verdict(_SET_FIRST, played)
    better = Reasoned(replace(laid, secret=TURNED[laid.secret]), _trap(name, not is_match))
    return Verdict(_SET_FIRST, played, better, cost)


def foretell(state: State, view: View, move: Move) -> str:
    seat = 1 - state.waiting_on[0]
    secret = FACE[str(state.coins_of(seat).secret)]
    return msg("{name}’s secret was {face}.", name=view.players[seat], face=secret)


def _reading(view: View, seat: int) -> tuple[float, str]:
    """The chance that this seat's show matches the other's secret, and what that rests on."""
    name, rival = view.players[1 - seat], dossiers(view, _LOOK_BACK)[1 - seat]
    belief = believe(tuple(rival.sightings))
    guess = belief.guess(rival.signs)
    odds = {"name": name, "face": FACE[guess], "chance": percent(belief.chance(rival.signs, guess))}
    return belief.chance(rival.signs, coins_of(view, seat).show), (
        msg("By the bumps so far, {name}’s secret is {face}, with a chance of {chance}.", **odds)
        if rival.sightings
        else msg("No bump has shown {name}’s code yet; most begin with a true cover.", name=name)
    )


def _aim(view: View, wants_a_match: bool) -> str:
    if view.options.mode == "cooperative":
        return msg("Partners always want a match.")
    if wants_a_match:
        return msg("A match scores for both, and at this score that suits you.")
    return msg("A match would score for them too, so at this score a toss suits you better.")


def _trap(name: str, is_match: bool) -> str:
    if is_match:
        return msg("If {name} bumps you without flipping, it is a match.", name=name)
    return msg("If {name} bumps you without flipping, you toss for it.", name=name)


def suggest(view: View, seed: int | None = None) -> Reasoned:
    """Raises `IllegalMove` out of turn. A known `seed` would let the rival work out a secret."""
    seat = view.seat
    if view.phase == "setup" or seat is None or seat not in view.waiting_on:
        raise IllegalMove.because("not_your_turn", "Advice is given only on your turn.")
    move = house_bot(GAME, "hard", seed).choose(view)
    assert move is not None
    if isinstance(move, Change):
        return Reasoned(move, _why_laid(view, seat, move))
    waiting = isinstance(move, Flip) and view.options.mode == "competitive"
    aside = msg("A flip is also a way to wait.") if waiting else None
    worth = stakes(view.options, view.scores[seat], view.scores[1 - seat])
    return Reasoned(
        move, sentences(_reading(view, seat)[1], _aim(view, worth.bumps_to_match), aside)
    )


def _why_laid(view: View, seat: int, change: Change) -> str:
    name, rival = view.players[1 - seat], coins_of(view, 1 - seat)
    if view.options.mode == "cooperative":
        return msg("Keep your cover true to your secret, so that {name} can match it.", name=name)
    return sentences(
        _trap(name, change.secret == rival.show),
        msg("The cover tells the truth, which earns trust.")
        if change.cover == change.secret
        else msg("The cover is a bluff."),
    )
