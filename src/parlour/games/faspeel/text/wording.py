"""Every sentence that Faspeel says about an event, a move or a refusal."""

from parlour.core.events import Ended, Outcome, Resigned
from parlour.core.messages import msg, msg_in, named, plural, refusal, sentences
from parlour.core.moves import Resign
from parlour.games.faspeel import events
from parlour.games.faspeel.moves import DIAGONAL, AnyMove, Bump, Change, Flip, Setup, Step, Toss
from parlour.games.faspeel.state import Coins, Options, State, has_showdown, quiet_limit
from parlour.games.faspeel.view import View

SQUARE = {
    "nw": msg("north-west"),
    "ne": msg("north-east"),
    "sw": msg("south-west"),
    "se": msg("south-east"),
}
FACE = {"heads": msg_in("face of a coin", "heads"), "tails": msg_in("face of a coin", "tails")}
_WARNING = 20  # turns before a showdown or a stalemate, or half of them if that is fewer


def message(coins: Coins | Setup | Change | events.Changed) -> str:
    faces = {"cover": FACE[coins.cover], "side": FACE[coins.side]}
    if coins.secret:
        return msg("cover {cover}, side {side}, secret {face}", face=FACE[coins.secret], **faces)
    return msg("cover {cover}, side {side}", **faces)


def claim(name: str, coins: Coins | events.Changed) -> str:
    """A cover, at a table where it is its owner's word for the secret."""
    # Translators: the player claims that their secret coin lies this way up.
    return msg("{name} says {face}.", name=name, face=FACE[coins.cover])


def result(scores: tuple[int, ...], options: Options) -> str:
    """The lower score over the target, as in 7/10."""
    return f"{min(*scores, options.target)}/{options.target}"


def tell(event: events.AnyEvent, view: View) -> str:
    names = view.players
    match event:
        case events.SetUp(seat, own) if own:
            laid = {"show": FACE[own.show], "message": message(own)}
            return msg("{name} sets up: show {show}, {message}.", name=names[seat], **laid)
        case events.SetUp(seat):
            return msg("{name} sets up.", name=names[seat])
        case events.Opened(coins):
            return sentences(*(_laid_out(names[seat], own, view) for seat, own in enumerate(coins)))
        case events.Stepped(seat, to):
            return msg("{name} moves {square}.", name=names[seat], square=SQUARE[to])
        case events.Flipped(seat, show):
            return msg("{name} flips to {face}.", name=names[seat], face=FACE[show])
        case events.Changed(seat):
            name = names[seat]
            told = msg("{name} sets the message: {message}.", name=name, message=message(event))
            return sentences(told, claim(name, event)) if view.options.claims else told
        case events.Bumped():
            return _bump(event, view)
        case events.Tossed(seat, bumper, bumped):
            tosses = msg(
                "{name} tosses {face}, and {other} tosses {other_face}.",
                name=names[seat],
                face=FACE[bumper],
                other=names[1 - seat],
                other_face=FACE[bumped],
            )
            return sentences(tosses, ruling(event))
        case events.Scored():
            return _award(event, view)
        case events.Revealed(secrets):
            last = [
                msg("{name}’s last was {face}.", name=names[seat], face=FACE[own[-1]])
                for seat, own in enumerate(secrets)
                if own
            ]
            return sentences(msg("The secrets are uncovered."), *last)
        case Resigned(seat):
            return msg("{name} resigns.", name=names[seat])
        case Ended(outcome):
            return _verdict(outcome, view)


def ruling(toss: events.Tossed) -> str:
    if toss.bumper == toss.bumped == "tails":
        return msg("Two tails pay the bumped.")
    return msg("Any heads pays the bumper.")


def honesty(bump: events.Bumped, view: View) -> str | None:
    """Whether the bumped player's word was good, at a table where it was given."""
    if not view.options.claims:
        return None
    name = view.players[1 - bump.seat]
    if bump.found.cover == bump.found.secret:
        return msg("{name} told the truth.", name=name)
    return msg("{name} said {face}: a lie.", name=name, face=FACE[bump.found.cover])


def status(view: View) -> str:
    if view.outcome:
        return _verdict(view.outcome, view)
    if view.seat not in view.waiting_on:
        awaited = named(view, view.waiting_on)
        if view.phase == "setup":
            return msg("Waiting for {names} to set up.", names=awaited)
        if view.quiet_turns == view.options.showdown:
            return msg("Showdown! {name} must bump.", name=awaited)
        if view.phase == "turn":
            return msg("Waiting for {name} to take a turn.", name=awaited)
        return msg("Waiting for {name} to set a new message.", name=awaited)
    if view.phase == "setup":
        return msg("Lay out your coins.")
    if view.phase == "rearrange":
        return msg("Bumped! Set a new message.")
    if view.quiet_turns == view.options.showdown:
        if view.legal_moves.of("flip"):
            return msg("Showdown! Bump, or flip and then bump.")
        return msg("Showdown! Now bump.")
    if view.legal_moves.of("bump"):
        return msg("Your turn: bump, move, flip or change.")
    return msg("Your turn: move, flip or change.")


def countdown(view: View) -> str | None:
    """What will happen if nobody bumps, once that is close."""
    limit = quiet_limit(view.options)
    left = (limit or 0) - view.quiet_turns
    if view.phase != "turn" or not limit or not 0 < left <= min(_WARNING, limit // 2):
        return None
    if has_showdown(view.options):
        return plural(
            "Showdown in {count} {turn|turns}: {name} must then bump.",
            left,
            name=view.players[(view.waiting_on[0] + left) % 2],
        )
    if view.options.mode == "cooperative":
        return plural("The game stops in {count} {turn|turns} without a bump.", left)
    return plural("A draw in {count} {turn|turns} without a bump.", left)


def label(move: AnyMove, view: View | None) -> str:
    match move:
        case Setup(show):
            return msg("Set up: show {show}, {message}", show=FACE[show], message=message(move))
        case Step(to):
            return msg("Move {square}", square=SQUARE[to])
        case Flip():
            return msg("Flip your coin")
        case Change():
            return msg("Change to {message}", message=message(move))
        case Bump():
            return msg_in("button", "Bump")
        case Resign():
            return msg("Resign")
        case Toss(bumper, bumped):
            return f"Toss {bumper} and {bumped}"  # chance's move is on no page


def why_not(state: State, seat: int, move: AnyMove) -> str:
    """Why a move that is not on the seat's menu is not there."""
    if isinstance(move, Toss):
        return refusal("chance_only", "Only chance tosses the coins.")
    if isinstance(move, Setup):
        return refusal("already_set_up", "You have already set up.")
    if state.phase == "setup":
        return refusal("not_set_up", "Both players must set up first.")
    if seat not in state.waiting_on:
        return refusal("not_your_turn", "It is not your turn.")
    if state.phase == "rearrange":
        return refusal("change_first", "You were bumped, so you must change your message first.")
    if state.quiet_turns == state.options.showdown:
        return refusal("bump_due", "It is a showdown: you must bump, after one flip at most.")
    if isinstance(move, Step):
        return refusal("out_of_reach", "You can move only to an empty square beside your own.")
    if state.squares[seat] == DIAGONAL[state.squares[1 - seat]]:
        return refusal("not_near", "You can bump only when the coins are side by side.")
    return refusal(
        "bump_too_soon", "At this table you cannot bump a coin that has only just come near."
    )


def _laid_out(name: str, coins: Coins, view: View) -> str:
    laid = {"face": FACE[coins.show], "message": message(coins)}
    told = msg("{name} shows {face}; {message}.", name=name, **laid)
    return sentences(told, claim(name, coins)) if view.options.claims else told


def _bump(bump: events.Bumped, view: View) -> str:
    assert bump.found.secret is not None
    found = {"name": view.players[1 - bump.seat], "face": FACE[bump.found.secret]}
    return sentences(
        msg("{name} bumps, showing {face}.", name=view.players[bump.seat], face=FACE[bump.show]),
        msg("{name}’s secret is {face}: a match.", **found)
        if bump.matched
        else msg("{name}’s secret is {face}: no match.", **found),
        honesty(bump, view),
    )


def _award(scored: events.Scored, view: View) -> str:
    gain, score = max(scored.gains), "{}–{}".format(*scored.scores)
    if all(scored.gains):
        return plural("Each gains {count} {point|points}: {score}.", gain, score=score)
    return plural(
        "{name} gains {count} {point|points}: {score}.",
        gain,
        name=view.players[scored.gains.index(gain)],
        score=score,
    )


def _verdict(outcome: Outcome, view: View) -> str:
    if view.options.mode == "cooperative":
        mark = msg("The pair’s mark is {mark}.", mark=result(view.scores, view.options))
        perfect = msg("A perfect game.") if outcome.winners else None
        return sentences(_cut_short(outcome, view), mark, perfect)
    if outcome.reason == "stalemate":
        return plural("A draw, after {count} {turn|turns} without a bump.", view.quiet_turns)
    winners = named(view, outcome.winners)
    if outcome.reason == "resigned":
        return msg("{name} wins by resignation.", name=winners)
    final = {
        "score": f"{max(outcome.scores)}–{min(outcome.scores)}",
        "result": result(view.scores, view.options),
    }
    if len(outcome.winners) == 1:
        return msg(
            "{name} wins {score}, a result of {result} (lower score / target).",
            name=winners,
            **final,
        )
    return msg("{names} share the win {score}, a result of {result}.", names=winners, **final)


def _cut_short(outcome: Outcome, view: View) -> str | None:
    """Why partners stopped before the target, if they did."""
    if outcome.reason == "stalemate":
        return plural("The game stops after {count} {turn|turns} without a bump.", view.quiet_turns)
    return next((tell(each, view) for each in view.log[-3:] if isinstance(each, Resigned)), None)
