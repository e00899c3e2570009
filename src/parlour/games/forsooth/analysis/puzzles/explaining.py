"""Puts a step of reasoning into words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from parlour.core.messages import listed, msg, msg_in, plural, sentences
from parlour.games.forsooth.analysis.knowledge import ANYTHING, LIVES, Knowledge, Marks, marks_of
from parlour.games.forsooth.analysis.puzzles import reasoning
from parlour.games.forsooth.analysis.puzzles.reasoning import Exchange, Step
from parlour.games.forsooth.moves import INHABITANTS, PLACES, AskHome, AskWealth, Place, Question
from parlour.games.forsooth.text.wording import AT, WHO

PIECE: dict[str, str] = {
    **{who: WHO[who] for who in INHABITANTS},
    "quarter": msg_in("subject", "the quarter (25¢)"),
    "dime": msg_in("subject", "the dime (10¢)"),
    "nickel": msg_in("subject", "the nickel (5¢)"),
    "penny": msg_in("subject", "the penny (1¢)"),
}


def nudge(step: Step) -> str:
    """Where to look, and nothing of what is there."""
    numbers = listed(str(at + 1) for at in sorted(step.lines))
    look = plural(
        "Look at {answer|answers} {numbers}{| together}.", len(step.lines), numbers=numbers
    )
    if step.supposed:
        who, place = step.supposed
        return sentences(look, msg("Could {who} be living {at}?", who=WHO[who], at=AT[place]))
    return sentences(look, msg("You know who is speaking, so what must be true?"))


def argument(step: Step, testimony: Sequence[Exchange]) -> str:
    said = list(_followed(step, testimony))
    given = LIVES[step.supposed] if step.supposed else ANYTHING
    for at, speaker in zip(step.lines, step.speakers, strict=True):
        given &= LIVES[speaker, testimony[at].question.to] & reasoning.shown_by(testimony[at])
    premises = _premises(step, given)
    needed = _clauses(premises)
    if not step.supposed:
        # Translators: every {fact} is a main clause, so a colon may have to introduce it.
        recalled = msg("You already know that {fact}.", fact=listed(needed)) if needed else None
        return sentences(*said, recalled)
    last = testimony[step.lines[-1]]
    if given and isinstance(last.question, AskHome):  # the clash may be over the third person
        mentioned = step.supposed[0], *step.speakers, last.question.who
        for who, place in _settled(given):
            if who not in mentioned and len(premises.get(who, ())) > 1:
                said.append(msg("That would mean that {fact}.", fact=_is([who], place)))
    if needed:
        clash = msg("But you already know that {fact}.", fact=listed(needed))
    elif isinstance(last.question, AskWealth):
        clash = msg("But no placing of the four coins does that.")
    elif last.yes == (step.speakers[-1] == "queen"):
        clash = msg("But nobody shares a place, or lives in two.")
    else:
        clash = msg("But that goes against what we supposed.")
    who, place = step.supposed
    return sentences(msg("Suppose that {fact}.", fact=_is([who], place)), *said, clash)


def conclusion(step: Step) -> str:
    before, after = marks_of(step.before), marks_of(step.after)
    changed = [piece for piece in after if after[piece] != before[piece]]
    settled = [(piece, after[piece][0]) for piece in changed if len(after[piece]) == 1]
    if step.supposed:
        who, place = step.supposed
        left = listed(_is([piece], at) for piece, at in settled)
        return sentences(
            msg("So {fact}.", fact=_is_not([who], place)),
            msg("By elimination, {fact}.", fact=left) if settled else None,
        )
    taken = {place for piece, place in settled if piece in INHABITANTS}
    # That nobody else lives in a place that is taken goes without saying.
    plain = {
        who for who in INHABITANTS if len(after[who]) > 1 and set(PLACES) - {*after[who]} <= taken
    }
    first, *more = _clauses({piece: after[piece] for piece in changed if piece not in plain})
    return sentences(msg("So {fact}.", fact=first), *(msg("And {fact}.", fact=f) for f in more))


def _followed(step: Step, testimony: Sequence[Exchange]) -> Iterator[str]:
    known = step.before & LIVES[step.supposed] if step.supposed else step.before
    told = {step.supposed, *_settled(step.before)}
    for at, speaker in zip(step.lines, step.speakers, strict=True):
        question, number = testimony[at].question, at + 1
        if (speaker, question.to) not in told:
            implied = [home for home in _settled(known) if home not in told]
            told.update(implied)
            homes = listed(_is([who], place) for who, place in implied)
            yield msg("That would mean that {fact}.", fact=homes)
        known &= reasoning.shown_by(testimony[at])
        fact = _fact(question, testimony[at].yes == (speaker == "queen"))
        if speaker == "queen":
            yield msg("Answer {n} is the queen’s, so {fact}.", n=number, fact=fact)
        else:
            yield msg(
                "Answer {n} is the tax collector’s lie, so really {fact}.", n=number, fact=fact
            )


def _settled(known: Knowledge) -> list[reasoning.Home]:
    return [home for home, lives in LIVES.items() if known & lives == known]


def _premises(step: Step, given: Knowledge) -> Marks:
    """The fewest of the earlier marks that the step leans on, beyond what is `given` in it."""
    marks = {piece: places for piece, places in marks_of(step.before).items() if len(places) < 3}
    news = [
        reasoning.known_from({piece: places})
        for piece, places in marks_of(step.after).items()
        if places != marks.get(piece, list(PLACES))
    ]
    allowed: Knowledge = 0 if step.supposed else reduce(and_, news)
    for piece in sorted(marks, key=lambda piece: -len(marks[piece])):  # the vaguest go first
        rest = {other: places for other, places in marks.items() if other != piece}
        if not given & reasoning.known_from(rest) & ~allowed:
            marks = rest
    return marks


def _fact(question: Question, holds: bool) -> str:
    if isinstance(question, AskHome):
        return (_is if holds else _is_not)([question.who], question.place)
    at, n = AT[question.place], question.cents
    return {
        ("equal", True): msg("the wealth {at} is exactly {n}¢", at=at, n=n),
        ("equal", False): msg("the wealth {at} is not {n}¢", at=at, n=n),
        ("less", True): msg("the wealth {at} is less than {n}¢", at=at, n=n),
        ("less", False): msg("the wealth {at} is {n}¢ or more", at=at, n=n),
        ("greater", True): msg("the wealth {at} is more than {n}¢", at=at, n=n),
        ("greater", False): msg("the wealth {at} is {n}¢ or less", at=at, n=n),
    }[question.comparison, holds]


def _clauses(marks: Marks) -> list[str]:
    """One for each set of pieces that are marked alike, and what is certain first."""
    alike: dict[tuple[Place, ...], list[str]] = defaultdict(list)
    for piece, places in marks.items():
        alike[tuple(places)].append(piece)
    return [
        _is(alike[places], places[0])
        if len(places) == 1
        else _is_not(alike[places], next(place for place in PLACES if place not in places))
        for places in sorted(alike, key=len)
    ]


def _is(pieces: Sequence[str], place: Place) -> str:
    # Translators: {what} is people, or coins. This is a clause for use as a {fact}.
    return plural("{what} {is|are} {at}", len(pieces), what=_named(pieces), at=AT[place])


def _is_not(pieces: Sequence[str], place: Place) -> str:
    return plural("{what} {is|are} not {at}", len(pieces), what=_named(pieces), at=AT[place])


def _named(pieces: Sequence[str]) -> str:
    return listed(PIECE[piece] for piece in pieces)
