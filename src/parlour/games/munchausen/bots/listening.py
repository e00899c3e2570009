"""What the house has to say about somebody else's tale: wagers, objections, toasts and a vote."""

from collections import Counter
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import english, judging
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.judging import ATTENTION
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, shuffled, unsaid
from parlour.games.munchausen.bots.stock import CRUXES, GAMBITS, LINES, NOUNS, PATTERNS, PLOTS
from parlour.games.munchausen.text.lines import WAGERS

_CODAS = (*(plot.coda for plot in PLOTS), *(crux.triumph for crux in CRUXES))


def has_concluded(tale: HeardTale) -> bool:
    last = tale.text[-500:]
    return bool(PATTERNS["concluding"].search(last)) or any(occurs(coda, last) for coda in _CODAS)


def objection(evening: Evening, dice: Random) -> moves.Interrupt | None:
    """To magic or the teller's death in the latest passage, or a point that it left undone."""
    tale = evening.tale
    latest = "".join(tale.passages[-1:])
    undone = (
        point.text
        for point in tale.points
        if point.after == len(tale.passages) - 1 and not judging.is_built_in(point, tale)
    )
    for lines, words in (
        (LINES["against_death"], judging.offence("death", latest, tale)),
        (LINES["against_magic"], judging.offence("magic", latest, tale)),
        (LINES["reminders"], next(undone, None)),
    ):
        made = any(occurs(line, wager or "") for line in lines for wager in tale.wagers)
        if words and not made:
            line = freshest(lines, evening.said, dice)
            return moves.Interrupt("objection", fill(line, quote=english.quoted(words)))
    return None


def wager(evening: Evening, dice: Random) -> moves.Interrupt:
    """On something that the tale is plainly about, or else a card, which suits any tale."""
    thing = _highlight(evening.tale, dice)
    if not thing:
        return moves.Interrupt("wager", str(freshest(WAGERS, evening.said, dice)))
    kind = NOUNS[thing.split()[-1].lower()]
    apt = [gambit for gambit in GAMBITS if gambit.about in ("any", kind)]
    apt += 2 * [gambit for gambit in apt if gambit.about != "any"]  # these are the better jokes
    gambit = freshest(apt, evening.said, dice, lambda gambit: gambit.text)
    return moves.Interrupt(gambit.kind, fill(gambit.text, thing=thing))


def toast(evening: Evening, dice: Random) -> moves.Toast:
    thing = _highlight(evening.tale, dice) or "the whole affair"
    line = unsaid(evening.voice.toasts, evening.said, dice)
    return moves.Toast(line and fill(line, thing=thing))


def vote(evening: Evening, dice: Random) -> moves.Vote:
    view, said, quote = evening.view, evening.said, None
    heard = {tale.teller: tale for tale in evening.tales}
    ballots = {move.target: move for move in view.legal_moves if isinstance(move, moves.Vote)}
    tales = shuffled((heard.get(seat) or HeardTale(seat, "") for seat in ballots), dice)
    if view.options.telling == "spoken" and any(map(judging.is_slight, tales)):
        # Having missed some, it holds them all to what it saw.
        seen = [len(tale.points) + tale.toasts for tale in tales]
        best = tales[seen.index(max(seen))]
        lines = LINES["votes_unheard"] if seen.count(max(seen)) == 1 else LINES["votes_tossed"]
    else:
        best = max(tales, key=lambda tale: judging.merit(tale, dice))
        quote = judging.best_line(best, said, dice)
        lines = evening.voice.votes if quote else LINES["votes_plain"]
    line = fill(freshest(lines, said, dice), name=view.players[best.teller], quote=quote or "")
    return moves.Vote(best.teller, line, ballots[best.teller].coins)


def _highlight(tale: HeardTale, dice: Random) -> str | None:
    """A thing in the latest passage that has come up before, or is the teller's own."""
    counts = Counter(english.things(f"{tale.subject}. {tale.text[-ATTENTION:]}"))
    latest = english.things("".join(tale.passages[-1:])[-ATTENTION:])
    things = [thing for thing in latest if counts[thing] > 1 or thing.startswith("your ")]
    return dice.choices(things, [counts[thing] ** 4 for thing in things])[0] if things else None
