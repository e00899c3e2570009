"""What the house has to say about somebody else's tale: wagers, objections, toasts and a vote."""

import re
from collections import Counter
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import english, judging, prose, topics
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.judging import ATTENTION
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, shuffled, unsaid
from parlour.games.munchausen.bots.stock import CRUXES, GAMBITS, LINES, PLOTS
from parlour.games.munchausen.bots.things import Thing, mentioned

_CONCLUDES = re.compile(
    r"\b(?:that(?:, \w+,)?(?: is| was|['’]s) (?:how|why|the (?:whole truth|story))|now you know)"
    r"[^.]*\W*$|\bthe end\W*$",
    re.IGNORECASE,
)
_CODAS = (*(plot.coda for plot in PLOTS), *(crux.triumph for crux in CRUXES))
_LONGEST_REMINDER = 200  # characters of a wager that are said again


def has_concluded(tale: HeardTale) -> bool:
    last = tale.text[-500:]
    return bool(_CONCLUDES.search(last)) or any(occurs(coda, last) for coda in _CODAS)


def objection(evening: Evening, dice: Random) -> moves.Interrupt | None:
    """To magic or the teller's death in the latest passage, or a point that it left undone."""
    tale = evening.tale
    latest = "".join(tale.passages[-1:])
    undone = (
        english.plain(point.text or "")
        for point in tale.points
        if point.after == len(tale.passages) - 1 and not judging.is_built_in(point, tale)
    )
    for lines, quote in (
        (LINES.against_death, judging.offence(judging.OWN_DEATH, latest, tale)),
        (LINES.against_magic, judging.offence(judging.MAGIC, latest, tale)),
        (LINES.reminders, next((w for w in undone if len(w) <= _LONGEST_REMINDER), None)),
    ):
        made = any(occurs(line, wager or "") for line in lines for wager in tale.wagers)
        if quote and not made:
            line = freshest(lines, evening.said, dice)
            return moves.Interrupt("objection", fill(line, quote=quote))
    return None


def wager(evening: Evening, dice: Random) -> moves.Interrupt | None:
    """A wager on something in the latest passage, or failing that in the tale or its subject."""
    tale = evening.tale
    if tale.passages and prose.is_nonsense(tale.text[-ATTENTION:]):
        return None
    if thing := _striking(tale.passages[-1:], tale, dice) or _highlight(tale, dice):
        return _wager_on(thing, evening, dice)
    unreadable = not tale.passages or english.is_foreign(tale.text[-ATTENTION:])
    return wager_blind(evening, dice) if unreadable else None


def wager_blind(evening: Evening, dice: Random) -> moves.Interrupt:
    """On something that every noble has, whether or not it has come up."""
    (thing,) = mentioned(dice.choice(LINES.belongings))
    return _wager_on(thing, evening, dice)


def toast(evening: Evening, dice: Random) -> moves.Toast:
    thing = _highlight(evening.tale, dice)
    line = unsaid(evening.voice.toasts, evening.said, dice)
    return moves.Toast(fill(line, thing) if line and thing else None)


def vote(evening: Evening, whim: int, dice: Random) -> moves.Vote:
    view, voice, said = evening.view, evening.voice, evening.said
    spoken = view.options.telling == "spoken"
    heard = {tale.teller: tale for tale in evening.tales}
    ballots = {move.target: move for move in view.legal_moves if isinstance(move, moves.Vote)}
    tales = shuffled((heard.get(seat) or HeardTale(seat, "") for seat in ballots), dice)
    best = max(tales, key=lambda tale: judging.merit(tale, voice, whim, spoken))
    if judging.is_unheard(best, spoken):
        quote, lines = None, LINES.votes_unheard
    else:
        quote = judging.best_line(best, said, dice)
        lines = voice.votes if quote else LINES.votes_plain
    line = fill(freshest(lines, said, dice), name=view.players[best.teller], quote=quote or "")
    return moves.Vote(best.teller, line, ballots[best.teller].coins)


def _wager_on(thing: Thing, evening: Evening, dice: Random) -> moves.Interrupt:
    apt = [gambit for gambit in GAMBITS if gambit.about in ("any", thing.kind)]
    apt += 2 * [gambit for gambit in apt if gambit.about != "any"]  # these are the better jokes
    gambit = freshest(apt, evening.said, dice, lambda gambit: gambit.text)
    return moves.Interrupt(gambit.kind, fill(gambit.text, thing))


def _highlight(tale: HeardTale, dice: Random) -> Thing | None:
    subject = topics.read(tale.subject).gist
    return _striking(tale.passages, tale, dice) or _striking([subject], tale, dice)


def _striking(passages: list[str], tale: HeardTale, dice: Random) -> Thing | None:
    """A real thing in the passages, as a listener would name it: likelier the more it comes up."""
    # The longest paragraph of each leaves out greetings and asides.
    text = " ".join(max(passage.split("\n\n"), key=len) for passage in passages)[-ATTENTION:]
    if not english.is_english(text):
        return None
    things = [thing for thing in mentioned(english.plain(text)) if thing.kind]
    if not things:
        return None
    subject = topics.read(tale.subject).gist
    whole = english.plain(f"{subject}. {tale.text[-ATTENTION:]}")
    counts = Counter(thing.name for thing in mentioned(whole))
    if all(counts[thing.name] < 2 for thing in things):  # only props, so look to the subject
        things = [t for t in mentioned(subject) if t.kind and counts[t.name] > 1] or things
    weights = [max(counts[thing.name], 1) ** 4 for thing in things]
    return dice.choices(things, weights)[0].turned()
