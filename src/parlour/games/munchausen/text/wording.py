"""What Baron Munchausen says of the present moment, and of each move. Events are in `deeds`."""

from parlour.core.messages import msg, msg_in, named, plural
from parlour.games.munchausen import moves
from parlour.games.munchausen.text.deeds import tell, verdict
from parlour.games.munchausen.view import View

__all__ = ["BEATS", "PLAIN_LABELS", "SHAPE", "SLIGHT", "label", "status", "tell"]

MOST_NAMED = 4

SLIGHT = {
    "veracity": msg_in("what is insulted", "honesty"),
    "rank": msg_in("what is insulted", "rank"),
    "parentage": msg_in("what is insulted", "parentage"),
}
SHAPE = {
    "knife": msg_in("hand in a duel", "Knife"),
    "stone": msg_in("hand in a duel", "Stone"),
    "paper": msg_in("hand in a duel", "Paper"),
}
BEATS = {"knife": msg("beats paper"), "stone": msg("beats knife"), "paper": msg("beats stone")}
PLAIN_LABELS = {
    "introduce": msg("Introduce yourself"),
    "propose": msg("Give this subject"),
    "begin": msg("Begin the tale"),
    "decline": msg("Plead a dry throat: skip your turn"),
    "narrate": msg("Tell this passage"),
    "companion": msg("Bring in a companion"),
    "finish": msg("End the tale"),
    "raise": msg("Raise, and pay 1"),
    "stand_firm": msg("Stand firm, and duel for the stake"),
    "not_killed": msg("Killed? Yet here I sit!"),
    "remind": msg("Move to cut it short, and stake 1"),
    "pledge": msg("Cut it short, and pay a coin"),
    "abstain": msg("Let it go on, and pay nothing"),
    "fight": msg("Fight the duel"),
    "apologise": msg("Apologise, and pay nothing"),
    "arm": msg("Take up arms"),
    "yield": msg("Yield, lose your purse and retire"),
}


def status(view: View) -> str:
    if view.outcome:
        return verdict(view.outcome, view)
    teller = view.players[view.tale.teller] if view.tale else ""
    return _your_task(view, teller) if view.seat in view.waiting_on else _their_task(view, teller)


def is_unsaid(view: View) -> bool:
    """Whether the open wager has yet to be put into words, aloud."""
    return view.wager is not None and view.stake == 1 and not view.wager.text


def _your_task(view: View, teller: str) -> str:
    match view.phase:
        case "introductions":
            return msg("Introduce yourself to the company.")
        case "prompting":
            return msg("Give {teller} a subject.", teller=teller)
        case "invited":
            return msg("Your turn to tell a tale.")
        case "telling" if view.options.telling == "spoken":
            return msg("Tell your tale aloud.")
        case "telling":
            return msg("The floor is yours: tell your tale.")
        case "wager" if view.wager and view.wager.seat != view.seat:
            return msg("Do you accept {name}’s twist?", name=view.players[view.wager.seat])
        case "wager":
            return msg("Your twist is refused. Do you insist?")
        case "motion":
            return msg("Shall {teller}’s tale be cut short?", teller=teller)
        case "challenged":
            return msg("You are challenged to a duel!")
        case "duel":
            return msg("A duel! Choose one, in secret.")
    return msg("Your turn to vote.")


def _their_task(view: View, teller: str) -> str:
    awaited = len(view.waiting_on)
    who: str = named(view, view.waiting_on)
    if awaited > MOST_NAMED:
        who = plural("{count} {player|players}", awaited)
    match view.phase:
        case "introductions":
            # Translators: `who` is one name, several names, or "5 players".
            return msg("Waiting for {who} to be introduced.", who=who)
        case "prompting":
            return msg("{name} is choosing a subject for {teller}.", name=who, teller=teller)
        case "invited":
            return msg("Waiting for {name} to begin.", name=who)
        case "telling" if view.options.telling == "spoken":
            return msg("Listen to {name}’s tale.", name=who)
        case "telling":
            return msg("{name} is telling a tale.", name=who)
        case "wager" if view.wager and is_unsaid(view):
            name = view.players[view.wager.seat]
            return msg("Listen to {name}, and then to {teller}.", name=name, teller=teller)
        case "wager":
            return msg("Waiting for {name} to reply.", name=who)
        case "motion":
            # Translators: `who` is one name, several names, or "5 players".
            return msg("Waiting for {who} to decide.", who=who)
        case "challenged":
            return msg("Waiting for {name} to fight or apologise.", name=who)
        case "duel":
            # Translators: `who` is one name or two.
            return msg("Waiting for {who} to choose.", who=who)
    return msg("Waiting for {name} to vote.", name=who)


def label(move: moves.AnyMove, view: View) -> str:
    name = view.players
    match move:
        case moves.Toast() if view.options.toast == "ends":
            return msg("Toast, and end the tale")
        case moves.Toast():
            return msg("Toast the tale")
        case moves.Interrupt("wager"):
            return msg("Wager, and stake 1")
        case moves.Interrupt():
            return msg("Object, and stake 1")
        case moves.Concede():
            return msg("Concede, and take {coins}", coins=view.stake)
        case moves.Insult(target, about):
            # Only the terminal shows this: a page asks for the two choices apart.
            return f"Insult {name[target]}’s {SLIGHT[about]}"
        case moves.Challenge(target) if (view.seat, target) in view.grievances:
            return msg("Demand satisfaction of {name}", name=name[target])
        case moves.Challenge(target):
            return msg("Challenge {name}", name=name[target])
        case moves.Hand(shape):
            return SHAPE[shape]
        case moves.Vote(target) if view.options.coins:
            return msg("Vote for {name}", name=name[target])
        case moves.Vote(target):
            coins = view.purses[view.seat or 0]
            return plural("Give {count} {coin|coins} to {name}", coins, name=name[target])
    return PLAIN_LABELS[move.type]
