"""Every sentence that Baron Munchausen says about an event or a move."""

from parlour.core.events import Ended, Outcome
from parlour.core.messages import listed, named
from parlour.core.phrases import counted
from parlour.games.munchausen import events, moves
from parlour.games.munchausen.view import View

SLIGHT = {"veracity": "honesty", "rank": "rank", "parentage": "parentage"}

_YOUR_TASK = {
    "introductions": "Introduce yourself to the company.",
    "prompting": "Give {teller} a subject.",
    "invited": "Your turn to tell a tale.",
    "telling": "The floor is yours: tell your tale.",
    "wager": "Your reply: there {stake} at stake.",
    "motion": "Shall {teller}’s tale be cut short?",
    "challenged": "You are challenged: fight, or apologise.",
    "duel": "A duel! Throw your hand.",
    "voting": "Your vote: give your purse to the best tale.",
}
_THEIR_TASK = {
    "introductions": "Waiting for {who} to be introduced.",
    "prompting": "{who} is choosing a subject for {teller}.",
    "invited": "Waiting for {who} to begin.",
    "telling": "{who} is telling a tale.",
    "wager": "Waiting for {who} to reply.",
    "motion": "Waiting for {who} to pledge or abstain.",
    "challenged": "Waiting for {who} to fight or apologise.",
    "duel": "A duel! Waiting for {who} to throw.",
    "voting": "Waiting for {who} to vote.",
}
_PLAIN_LABELS = {
    "introduce": "Introduce yourself",
    "propose": "Give this subject",
    "begin": "Begin the tale",
    "decline": "Plead a dry throat, and buy a round",
    "narrate": "Tell this passage",
    "companion": "Bring in a companion",
    "finish": "End the tale",
    "raise": "Raise, and pay 1",
    "stand_firm": "Stand firm, and duel for the stake",
    "not_killed": "“Killed? Yet here I sit!” Take 1",
    "remind": "Move to cut it short, and stake 1",
    "pledge": "Cut it short, and stake 1",
    "abstain": "Let it go on, and pay nothing",
    "fight": "Fight, purse against purse",
    "apologise": "Apologise, and pay nothing",
    "arm": "Take up arms",
    "yield": "Yield, lose your purse and retire",
}


def style(character: moves.Introduce | None) -> str:
    """A character's name and titles, as a footman would announce them."""
    if character is None:
        return ""
    first, *further = character.titles or ("",)
    home = ", ".join(filter(None, [character.birthplace, character.country]))
    called = " ".join(filter(None, [first, character.name, home and f"of {home}"]))
    return f"{called}, and {listed(further)} besides" if further else called


def tell(event: events.AnyEvent, view: View) -> str:
    sentence = _deed(event, view)
    words = getattr(event, "text", None)
    return f"{sentence.removesuffix('.')}: “{words}”" if words else sentence


def _deed(event: events.AnyEvent, view: View) -> str:
    name = view.players
    match event:
        case events.Introduced(seat, character):
            announced = style(character)
            return f"{name[seat]} {f'is announced: {announced}' if announced else 'takes a seat'}."
        case events.Opened(seat, by_rank):
            return f"{name[seat]} opens the game{', by right of rank' if by_rank else ''}."
        case events.Proposed(seat, teller, subject):
            what = f": “{subject}”" if subject else "."
            return f"{name[seat]} whispers a subject to {name[teller]}{what}"
        case events.Begun(seat, subject):
            return f"{name[seat]} begins a tale: “{subject}”"
        case events.Narrated(seat):
            return f"{name[seat]} tells."
        case events.Accompanied(seat, companion):
            return f"{name[seat]} is joined by a companion, {companion}."
        case events.Toasted(seat):
            return f"{name[seat]} drinks to the tale."
        case events.TaleEnded(seat, subject, ending):
            return {
                "finished": f"{name[seat]}’s tale is done.",
                "ousted": f"{name[seat]}’s tale is cut short.",
                "declined": f"{name[seat]}, too dry to tell “{subject}”, buys a round.",
                "retired": f"{name[seat]}’s tale will never be finished.",
            }[ending]
        case events.Interrupted(seat, kind):
            return f"{name[seat]} stakes a coin on {'a' if kind == 'wager' else 'an'} {kind}."
        case events.Raised(seat, stake):
            return f"{name[seat]} raises the stake to {stake}."
        case events.Conceded(seat, stake, by_teller):
            owed = ", with a point to build in" if by_teller else ""
            return f"{name[seat]} concedes and takes {counted(stake, 'coin')}{owed}."
        case events.StoodFirm(seat):
            return f"{name[seat]} has no coin left, but stands firm."
        case events.Survived(seat, interrupter):
            return f"{name[seat]} is plainly alive, and pockets {name[interrupter]}’s coin."
        case events.Reminded(seat, subject):
            return f"{name[seat]} stakes a coin to cut the tale short and hear instead: “{subject}”"
        case events.Polled(seat, pledged):
            return f"{name[seat]} {'pledges a coin' if pledged else 'abstains'}."
        case events.MotionSettled(teller, carried, stake):
            result = f"carries, and {name[teller]}" if carried else "fails, and the pot-boy"
            return f"The motion {result} takes {counted(stake, 'coin')}."
        case events.Insulted(seat, target, about):
            return f"{name[seat]} insults {name[target]}’s {SLIGHT[about]}."
        case events.Challenged(seat, target):
            return f"{name[seat]} challenges {name[target]} to a duel."
        case events.Apologised(seat, challenger):
            return f"{name[seat]} apologises to {name[challenger]}."
        case events.DuelBegun(seats, unsporting):
            shame = " During the vote, that is unsporting." if unsporting else ""
            return f"{named(view, seats)} step outside to duel.{shame}"
        case events.Armed(seat, second, weapon):
            backing = f", with {second} as second" if second else ""
            return f"{name[seat]} takes up {weapon or 'arms'}{backing}."
        case events.Threw(seat, shape):
            return f"{name[seat]} readies {shape or 'a hand'}."
        case events.HandsShown(seats, shapes, winner):
            result = "A draw" if winner is None else f"{name[winner]} takes the hand"
            return f"{name[seats[0]]}’s {shapes[0]} meets {name[seats[1]]}’s {shapes[1]}. {result}."
        case events.DuelEnded(winner, loser, coins, yielded):
            fall = f"{name[loser]} {'yields' if yielded else 'is beaten'} and retires"
            return f"{fall}; {name[winner]} takes {counted(coins, 'coin')}."
        case events.VotingBegun(candidates):
            return f"The tales are told, and {'the vote begins' if candidates else 'none can win'}."
        case events.Voted(seat, target, coins):
            return f"{name[seat]} gives {counted(coins, 'coin')} to {name[target]}’s tale."
        case Ended(outcome):
            return _verdict(outcome, view)


def status(view: View) -> str:
    if view.outcome:
        return _verdict(view.outcome, view)
    tasks = _YOUR_TASK if view.seat in view.waiting_on else _THEIR_TASK
    many = len(view.waiting_on) > 3
    return tasks[view.phase].format(
        who=f"{len(view.waiting_on)} players" if many else named(view, view.waiting_on),
        teller=view.players[view.tale.teller] if view.tale else "",
        stake=f"{'is' if view.stake == 1 else 'are'} {counted(view.stake, 'coin')}",
    )


def label(move: moves.AnyMove, view: View) -> str:
    name = view.players
    match move:
        case moves.Toast():
            return "Toast, and end the tale" if view.options.toast == "ends" else "Toast the tale"
        case moves.Interrupt(kind):
            return f"{'Wager' if kind == 'wager' else 'Object'}, and stake 1"
        case moves.Concede():
            return f"Concede, and take {view.stake}"
        case moves.Insult(target, about):
            return f"Insult {name[target]}’s {SLIGHT[about]}"
        case moves.Challenge(target):
            wronged = (view.seat, target) in view.grievances
            return f"{'Demand satisfaction of' if wronged else 'Challenge'} {name[target]}"
        case moves.Hand(shape):
            return shape.capitalize()
        case moves.Vote(target):
            return f"Give {view.purses[view.seat or 0]} to {name[target]}"
    return _PLAIN_LABELS[move.type]


def _verdict(outcome: Outcome, view: View) -> str:
    if not outcome.winners:
        return "No tale earned a coin, so nobody wins."
    winners, bounty = named(view, outcome.winners), max(outcome.scores)
    if not bounty:
        return f"{winners} is the last one standing, and buys the last round."
    if len(outcome.winners) == 1:
        return f"{winners} wins with a bounty of {bounty}, and buys the last round."
    return f"{winners} share the win with {bounty} each, and buy the last round."
