"""Every sentence that Forsooth says about an event, a move or a refusal."""

from functools import cache, reduce

from parlour.core.events import Ended, Outcome, Resigned
from parlour.core.messages import listed, msg, msg_in, named, plural, refusal, sentences
from parlour.core.moves import Resign
from parlour.games.forsooth import events, moves
from parlour.games.forsooth.moves import PLACES, AskHome, AskWealth, Place, Question
from parlour.games.forsooth.state import State
from parlour.games.forsooth.view import View

# For use in a sentence.
AT = {
    "mountain": msg_in("at a place", "by the mountain"),
    "valley": msg_in("at a place", "in the valley"),
    "river": msg_in("at a place", "by the river"),
}
WHO = {
    "king": msg_in("subject", "the king"),
    "queen": msg_in("subject", "the queen"),
    "tax_collector": msg_in("subject", "the tax collector"),
}
COIN = {coin: msg("{cents}¢", cents=cents) for coin, cents in moves.CENTS.items()}
# For use alone, as a label.
NAME = {
    "mountain": msg("Mountain"),
    "valley": msg("Valley"),
    "river": msg("River"),
    "king": msg("King"),
    "queen": msg("Queen"),
    "tax_collector": msg("Tax collector"),
    "quarter": msg_in("25 cent coin", "Quarter"),
    "dime": msg_in("10 cent coin", "Dime"),
    "nickel": msg_in("5 cent coin", "Nickel"),
    "penny": msg_in("1 cent coin", "Penny"),
}
ANSWER = {True: msg("Yes"), False: msg("No")}
CHARACTER = {
    "king": msg("The king says what he likes."),
    "queen": msg("The queen never lies."),
    "tax_collector": msg("The tax collector always lies."),
}
TESTIMONY = {  # by who spoke, and whether it was a lie
    ("queen", False): msg("The truth, from the queen."),
    ("king", False): msg("The truth, from the king."),
    ("king", True): msg("A lie, from the king."),
    ("tax_collector", True): msg("A lie, from the tax collector."),
}
REGIONS = (msg("North Forsooth"), msg("South Forsooth"))

_TASKS = {
    "setup": msg("Hide your people and your coins."),
    "turn": msg("Your turn: ask a question, or guess."),
    "answer": msg("Answer the question."),
    "disclose": msg("A wrong guess: give away one of your people."),
}
_DISCLOSE = {
    "king": msg("Disclose the king"),
    "queen": msg("Disclose the queen"),
    "tax_collector": msg("Disclose the tax collector"),
}


@cache
def question(asked: Question) -> str:
    at = AT[asked.place]
    match asked:
        case AskHome():
            # Translators: in every question, a plain "yes" must mean that it is so. No negatives.
            return msg("Does {who} live {at}?", who=WHO[asked.who], at=at)
        case AskWealth(comparison="less"):
            # Translators: strictly less. A wealth of just this sum is not less.
            return plural("Is the wealth {at} less than {count} {cent|cents}?", asked.cents, at=at)
        case AskWealth(comparison="greater"):
            # Translators: strictly more. A wealth of just this sum is not more.
            return plural("Is the wealth {at} more than {count} {cent|cents}?", asked.cents, at=at)
        case _:
            return plural("Is the wealth {at} exactly {count} {cent|cents}?", asked.cents, at=at)


@cache
def placement(coins: moves.Coins) -> str:
    # Translators: as in "25¢ and 10¢ by the river".
    hoards: list[str] = [
        msg("{coins} {at}", coins=listed(COIN[coin] for coin in coins.at(place)), at=AT[place])
        for place in PLACES
        if coins.at(place)
    ]
    return reduce(lambda some, more: msg("{some}; {more}", some=some, more=more), hoards)


def region(setup: moves.Setup) -> str:
    # Translators: as in "the king by the river", in a list that follows a colon.
    homes = listed(msg("{who} {at}", who=WHO[setup.homes.at(at)], at=AT[at]) for at in PLACES)
    return msg("{people}, with {coins}", people=homes, coins=placement(setup.coins))


def hidden_by(name: str, setup: moves.Setup) -> str:
    return msg("{name} had {region}.", name=name, region=region(setup))


def tell(event: events.AnyEvent, view: View) -> str:
    names = view.players
    match event:
        case events.SetUp(seat, own) if own:
            return msg("{name} sets up {region}.", name=names[seat], region=region(own))
        case events.SetUp(seat):
            return msg("{name} sets up behind the divider.", name=names[seat])
        case events.Asked(seat, asked):
            return msg(
                "{name} asks the person {at}: “{question}”",
                name=names[seat],
                at=AT[asked.to],
                question=question(asked),
            )
        case events.Answered(seat, turn, asked, yes):
            said = {"turn": turn, "name": names[seat], "at": AT[asked.to]}
            if yes:
                return msg("On turn {turn}, {name}’s person {at} says yes.", **said)
            return msg("On turn {turn}, {name}’s person {at} says no.", **said)
        case events.Guessed(seat, coins, right):
            guess = msg("{name} guesses: {coins}.", name=names[seat], coins=placement(coins))
            return sentences(guess, msg("Right!") if right else msg("Wrong."))
        case events.Disclosed(seat, who, place):
            return _disclosure(names[seat], who, place)
        case events.Revealed(regions, lies):
            had = [hidden_by(names[seat], own) for seat, own in enumerate(regions) if own]
            return sentences(msg("The divider is lifted."), *had, _lies(lies))
        case Resigned(seat):
            return msg("{name} resigns.", name=names[seat])
        case Ended(outcome):
            return _verdict(outcome, view)


def status(view: View) -> str:
    if view.outcome:
        return _verdict(view.outcome, view)
    if view.seat in view.waiting_on:
        return _TASKS[view.phase]
    awaited = named(view, view.waiting_on)
    match view.phase:
        case "setup":
            return msg("Waiting for {names} to set up.", names=awaited)
        case "turn":
            return msg("Waiting for {name} to ask or guess.", name=awaited)
        case "answer":
            return msg("Waiting for {name} to answer.", name=awaited)
        case _:
            return msg("Waiting for {name} to disclose.", name=awaited)


def label(move: moves.AnyMove, view: View) -> str:
    match move:
        case moves.Setup():
            return msg("Set up {region}", region=region(move))
        case AskHome() | AskWealth():
            return msg("Ask the person {at}: {question}", at=AT[move.to], question=question(move))
        case moves.Answer(yes):
            return msg("Say yes") if yes else msg("Say no")
        case moves.Guess(coins):
            return msg("Guess: {coins}", coins=placement(coins))
        case moves.Disclose(who):
            return _DISCLOSE[who]
        case Resign():
            return msg("Resign")


def why_not(state: State, seat: int, move: moves.AnyMove) -> str:
    """Why a move that is not on the seat's menu is not there."""
    if isinstance(move, moves.Setup):
        return refusal("already_set_up", "You have already set up.")
    if state.phase == "setup":
        return refusal("not_set_up", "Both players must set up first.")
    if seat not in state.waiting_on:
        return refusal("not_your_turn", "It is not your move.")
    if state.question and isinstance(move, moves.Answer):
        who = state.region(seat).homes.at(state.question.to)
        must = {"character": CHARACTER[who], "answer": ANSWER[not move.yes]}
        return refusal("forced_answer", "{character} The answer must be “{answer}”.", **must)
    if state.question:
        return refusal("answer_first", "You must answer the question first.")
    if state.phase == "turn":
        return refusal(
            "ask_or_guess", "There is nothing to answer or disclose: ask a question, or guess."
        )
    if isinstance(move, moves.Disclose):
        return refusal(
            "already_disclosed", "You have already disclosed that person; choose another."
        )
    return refusal(
        "disclose_first", "After a wrong guess you must disclose one of your own inhabitants."
    )


def _disclosure(name: str, who: moves.Inhabitant, place: Place) -> str:
    values = {"name": name, "at": AT[place]}
    if who == "king":
        return msg("{name} discloses their own king, who lives {at}.", **values)
    if who == "queen":
        return msg("{name} discloses their own queen, who lives {at}.", **values)
    return msg("{name} discloses their own tax collector, who lives {at}.", **values)


def _lies(turns: tuple[int, ...]) -> str:
    if not turns:
        return msg("Nobody lied.")
    return plural(
        "Lies were told on {turn|turns} {turns}.", len(turns), turns=listed(map(str, turns))
    )


def _verdict(outcome: Outcome, view: View) -> str:
    if not outcome.winners:
        return plural("A draw: the limit of {count} {turn|turns} is reached.", view.turns)
    if outcome.reason == "deduced":
        return msg("{name} finds the coins and wins.", name=named(view, outcome.winners))
    return msg("{name} wins by resignation.", name=named(view, outcome.winners))
