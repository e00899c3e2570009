"""What the house has to say about somebody else's tale: wagers, toasts and a vote."""

import re
from collections import Counter
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import english, topics
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, shuffled, unsaid
from parlour.games.munchausen.bots.stock import ERRANDS, GAMBITS, LINES, Voice
from parlour.games.munchausen.bots.things import Thing, mentioned

CONCLUDES = re.compile(
    r"\b(?:that(?:, then,)?(?: is| was|['’]s) (?:how|why|the (?:whole truth|story))|now you know)"
    r"[^.]*\W*$|\bthe end\W*$",
    re.IGNORECASE,
)
_ATTENTION = 3_000  # characters of a tale that a listener weighs


def wager(evening: Evening, dice: Random) -> moves.Interrupt | None:
    """A wager on something in the latest passage, or failing that in the tale or its subject."""
    tale = evening.tale
    thing = _striking(_substance(tale.passages[-1:]), tale, dice) or _highlight(tale, dice)
    return wager_on(thing, evening, dice) if thing else None


def wager_on(thing: Thing, evening: Evening, dice: Random) -> moves.Interrupt:
    apt = [gambit for gambit in GAMBITS if gambit.about in ("any", thing.kind or "thing")]
    apt += [gambit for gambit in apt if gambit.about != "any"]  # these are the better jokes
    gambit = freshest(apt, evening.said, dice, lambda gambit: gambit.text)
    return moves.Interrupt(gambit.kind, fill(gambit.text, thing))


def toast(evening: Evening, dice: Random) -> moves.Toast:
    thing = _highlight(evening.tale, dice)
    line = unsaid(evening.voice.toasts, evening.said, dice)
    return moves.Toast(fill(line, thing) if line and thing else None)


def vote(evening: Evening, whim: int, dice: Random) -> moves.Vote:
    view, voice = evening.view, evening.voice
    heard = {tale.teller: tale for tale in evening.tales}
    targets = [move.target for move in view.legal_moves if isinstance(move, moves.Vote)]
    tales = shuffled((heard.get(seat) or HeardTale(seat, "") for seat in targets), dice)
    if view.options.telling == "spoken":
        # Some tales were typed and some were not, so only the betting is fair to them all.
        best = max(tales, key=lambda tale: (tale.finished, tale.points + len(tale.withdrew)))
        thing, lines = None, LINES.votes_unheard
    else:
        best = max(tales, key=lambda tale: _merit(tale, voice, whim))
        thing = _highlight(best, dice)
        lines = voice.votes if thing else LINES.votes_plain
    line = unsaid(lines, evening.said, dice) or ("To {name}, for {thing}." if thing else lines[-1])
    return moves.Vote(best.teller, fill(line, thing, name=view.players[best.teller]))


def _merit(tale: HeardTale, voice: Voice, whim: int) -> float:
    """Each measure is full at a length that a person will type, or only bots could win."""
    text = tale.text[:_ATTENTION]
    words = english.WORD.findall(text.lower())
    distinct = set(words) - english.SMALL_WORDS
    subject = set(english.WORD.findall(tale.subject.lower())) - english.SMALL_WORDS
    substance = min(len(distinct) / 40, 1)
    tastes = {
        "length": min(len(words) / 150, 1),
        "brevity": 1 - min(len(words) / 600, 1),
        "vocabulary": len(set(words)) / max(len(words), 1),
        "wagers": min(tale.points / 2, 1),
    }
    fancy = Random(f"{whim}/{text}").random()
    liking = tastes[voice.taste] + fancy + bool(subject & distinct) / 2 + tale.finished / 2
    return substance * (1 + liking) / (1 + 2 * tale.dodges)


def _highlight(tale: HeardTale, dice: Random) -> Thing | None:
    told, subject = _substance(tale.passages), topics.read(tale.subject).gist
    return _striking(told, tale, dice) or _striking(subject, tale, dice, known_only=False)


def _substance(passages: list[str]) -> str:
    """The longest paragraph of each, which leaves out greetings and asides."""
    return " ".join(max(passage.split("\n\n"), key=len) for passage in passages)


def _striking(text: str, tale: HeardTale, dice: Random, known_only: bool = True) -> Thing | None:
    """One of the things in `text`, as a listener would name it: likelier the more it comes up."""
    whole = english.plain(tale.text[-_ATTENTION:])
    counts = Counter(thing.name for thing in mentioned(whole))
    things = {
        thing.name: thing
        for thing in mentioned(english.plain(text[-_ATTENTION:]))
        # An unknown word may be no noun at all, unless the teller keeps using it as one.
        if thing.kind or counts[thing.name] > 1 or not known_only
    }
    for errand in ERRANDS:
        if errand.cargo in text.replace("The ", "the ") and occurs(errand.remedy, whole):
            things[errand.cargo] = Thing(errand.cargo)
            counts[errand.cargo] += 1
    if not things:
        return None
    weights = [max(counts[name], 1) ** 3 for name in things]
    return dice.choices(list(things.values()), weights)[0].turned()
