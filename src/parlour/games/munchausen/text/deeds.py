"""Each event of Baron Munchausen as a sentence."""

from parlour.core.events import Ended, Outcome
from parlour.core.messages import msg, msg_in, named, plural, sentences
from parlour.games.munchausen import events
from parlour.games.munchausen.text import deck, script
from parlour.games.munchausen.text.titles import style
from parlour.games.munchausen.view import View

_SHAPE = {
    "knife": msg_in("hand in a duel", "knife"),
    "stone": msg_in("hand in a duel", "stone"),
    "paper": msg_in("hand in a duel", "paper"),
}


def tell(event: events.AnyEvent, view: View) -> str:
    words = words_of(event)
    return sentences(deed(event, view), quoted(words)) if words else deed(event, view)


def words_of(event: events.AnyEvent) -> str:
    """What was said with a deed, if anything."""
    return script.worded(getattr(event, "text", None) or "")


def quoted(words: str) -> str:
    return msg("“{words}”", words=words)


def deed(event: events.AnyEvent, view: View) -> str:
    """What was done, without what was said."""
    who = view.players
    match event:
        case events.Introduced(seat, character):
            if noble := style(character):
                return msg("{name} is announced: {noble}.", name=who[seat], noble=noble)
            return msg("{name} takes a seat.", name=who[seat])
        case events.Opened(seat, by_rank=True):
            return msg("{name} opens the game, by right of rank.", name=who[seat])
        case events.Opened(seat):
            return msg("{name} opens the game.", name=who[seat])
        case events.Proposed(seat, teller, str(subject)):
            return msg(
                "{name} whispers a subject to {teller}: “{subject}”",
                name=who[seat],
                teller=who[teller],
                subject=deck.worded(subject),
            )
        case events.Proposed(seat, teller):
            return msg("{name} whispers a subject to {teller}.", name=who[seat], teller=who[teller])
        case events.Begun(seat, subject):
            subject = deck.worded(subject)
            return msg("{name} begins a tale: “{subject}”", name=who[seat], subject=subject)
        case events.Narrated(seat):
            return msg("{name} tells:", name=who[seat])
        case events.Accompanied(seat, friend):
            return msg("{name} is joined by a companion, {friend}.", name=who[seat], friend=friend)
        case events.Toasted(seat):
            return msg("{name} drinks to the tale.", name=who[seat])
        case events.TaleEnded(seat, ending="finished"):
            return msg("{name}’s tale is done.", name=who[seat])
        case events.TaleEnded(seat, ending="ousted"):
            return msg("{name}’s tale is cut short.", name=who[seat])
        case events.TaleEnded(seat, subject, "declined"):
            name, subject = who[seat], deck.worded(subject)
            return msg(
                "{name}, too dry to tell “{subject}”, buys a round.", name=name, subject=subject
            )
        case events.TaleEnded(seat):
            return msg("{name}’s tale will never be finished.", name=who[seat])

        case events.Interrupted(seat, "wager"):
            return msg("{name} stakes a coin on a wager.", name=who[seat])
        case events.Interrupted(seat):
            return msg("{name} stakes a coin on an objection.", name=who[seat])
        case events.Raised(seat, stake):
            return msg("{name} raises the stake to {coins}.", name=who[seat], coins=stake)
        case events.Conceded(seat, stake, by_teller=True):
            return plural(
                "{name} concedes and takes {count} {coin|coins}, with a twist to work in.",
                stake,
                name=who[seat],
            )
        case events.Conceded(seat, stake):
            return plural("{name} concedes and takes {count} {coin|coins}.", stake, name=who[seat])
        case events.StoodFirm(seat):
            return msg("{name} has no coin left, but stands firm.", name=who[seat])
        case events.Survived(seat, other):
            return msg(
                "{name} is plainly alive, and pockets {other}’s coin.",
                name=who[seat],
                other=who[other],
            )

        case events.Reminded(seat, subject):
            return msg(
                "{name} stakes a coin to cut the tale short and hear instead: “{subject}”",
                name=who[seat],
                subject=deck.worded(subject),
            )
        case events.Polled(seat, pledged=True):
            return msg("{name} pledges a coin.", name=who[seat])
        case events.Polled(seat):
            return msg("{name} abstains.", name=who[seat])
        case events.MotionSettled(teller, True, stake):
            return plural(
                "The motion carries, and {name} takes {count} {coin|coins}.",
                stake,
                name=who[teller],
            )
        case events.MotionSettled(stake=stake):
            return plural("The motion fails, and the pot-boy takes {count} {coin|coins}.", stake)

        case events.Insulted(seat, other, "veracity"):
            return msg("{name} insults {other}’s honesty.", name=who[seat], other=who[other])
        case events.Insulted(seat, other, "rank"):
            return msg("{name} insults {other}’s rank.", name=who[seat], other=who[other])
        case events.Insulted(seat, other):
            return msg("{name} insults {other}’s parentage.", name=who[seat], other=who[other])
        case events.Challenged(seat, other):
            return msg("{name} challenges {other} to a duel.", name=who[seat], other=who[other])
        case events.Apologised(seat, other):
            return msg("{name} apologises to {other}.", name=who[seat], other=who[other])
        case events.DuelBegun(seats, unsporting):
            return sentences(
                msg("{names} step outside to duel.", names=named(view, seats)),
                msg("During the vote, that is unsporting.") if unsporting else None,
            )
        case events.Armed(seat, second, weapon):
            armed = msg("{name} takes up arms.", name=who[seat])
            if weapon:
                armed = msg("{name} takes up {weapon}.", name=who[seat], weapon=weapon)
            return sentences(armed, second and msg("The second is {name}.", name=second))
        case events.Threw(seat, str(shape)):
            return msg("{name} readies {hand}.", name=who[seat], hand=_SHAPE[shape])
        case events.Threw(seat):
            return msg("{name} readies a hand.", name=who[seat])
        case events.HandsShown():
            return _clash(event, view)
        case events.DuelEnded():
            return _fall(event, view)

        case events.VotingBegun(candidates) if candidates:
            return msg("The tales are told, and the vote begins.")
        case events.VotingBegun():
            return msg("The tales are told, and none can win.")
        case events.Voted(seat, target, coins):
            return plural(
                "{name} gives {count} {coin|coins} to {other}’s tale.",
                coins,
                name=who[seat],
                other=who[target],
            )
        case Ended(outcome):
            return verdict(outcome, view)


def verdict(outcome: Outcome, view: View) -> str:
    if not outcome.winners:
        return msg("No tale earned a coin, so nobody wins.")
    winners, coins = named(view, outcome.winners), max(outcome.scores)
    if not coins:
        return msg("{name} is the last one standing, and buys the last round.", name=winners)
    if len(outcome.winners) == 1:
        return plural(
            "{name} wins with {count} {vote|votes}, and buys the last round.", coins, name=winners
        )
    return msg(
        "{names} share the win with {coins} each, and buy the last round.",
        names=winners,
        coins=coins,
    )


def _clash(event: events.HandsShown, view: View) -> str:
    name, other = (view.players[seat] for seat in event.seats)
    hand, other_hand = (_SHAPE[shape] for shape in event.shapes)
    meeting = msg(
        "{name}’s {hand} meets {other}’s {other_hand}.",
        name=name,
        hand=hand,
        other=other,
        other_hand=other_hand,
    )
    if event.winner is None:
        return sentences(meeting, msg("A draw."))
    return sentences(meeting, msg("{name} takes the hand.", name=view.players[event.winner]))


def _fall(event: events.DuelEnded, view: View) -> str:
    loser, winner = view.players[event.loser], view.players[event.winner]
    return sentences(
        msg("{name} yields and retires.", name=loser)
        if event.yielded
        else msg("{name} is beaten and retires.", name=loser),
        plural("{name} takes {count} {coin|coins}.", event.coins, name=winner),
    )
