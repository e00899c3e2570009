"""Tells a plan, a passage at a time. A conceded point is built in, and comes back at the end."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import english, grammar
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, paragraphs, run_on
from parlour.games.munchausen.bots.plots import Plan
from parlour.games.munchausen.bots.stock import ANSWERS, GAMBITS, LINES, PATTERNS, Answer
from parlour.games.munchausen.text import lines

MOST_ECHOES = 3

_ALL_ALONG = "(?: at the time| the whole time| all along)?"


def next_passage(evening: Evening, planned: Plan, dice: Random) -> str:
    """The answers to any conceded points, and then the next step of the plot."""
    turn, tale, answers = evening.view.tale, evening.tale, ""
    for point in turn.points if turn else ():
        if len(answers) < moves.LONGEST_PASSAGE / 3:
            answers = run_on(answers, answer(point.text, f"{evening.said} {answers}", dice))
    step = "".join(planned.passages[planned.told : planned.told + 1])
    if planned.told == len(planned.passages) - 1:
        # Points come back before the climax, or if just answered, still before the last line.
        due = echoes(tale)
        late = echoes(replace(tale, passages=[*tale.passages, answers, due]))
        *climax, ending = step.split("\n\n")
        step = paragraphs(due, *climax, late if climax else "", ending)
    return paragraphs(answers, step) or freshest(LINES["vows"], evening.said, dice)


def answer(wager: str | None, said: str, dice: Random) -> str:
    """The wager said back whole, and the teller's way round it."""
    if wager is None:
        return freshest(LINES["unheard"], said, dice)
    if written := next((way for way in _written(wager) if way.text not in said), None):
        return written.text
    typed = PATTERNS["opener"].sub("", english.plain(wager)).rstrip(".!")
    claim, quote = grammar.turned(typed), english.quoted(wager)
    is_own = not PATTERNS["third_party"].search(typed)
    cued = [way for way in ANSWERS["cued"] if re.fullmatch(f"(?:{way.cue}){_ALL_ALONG}", claim)]
    if is_own and (cued or grammar.has_shape("claim", claim)):
        admissions = LINES["admissions"]
        ways = [way for way in cued if way.text not in said] or ANSWERS["claims"]
    elif _is_claim(wager, typed):
        admissions, ways = LINES["quoted_admissions"], ANSWERS["claims"]
    else:
        admissions, ways = ("{quote}.",), ANSWERS["questions" if typed[-1:] == "?" else "remarks"]
    admission = fill(freshest(admissions, said, dice), claim=claim, quote=quote)
    return run_on(admission, freshest(ways, said, dice, lambda way: way.text).text)


def echoes(tale: HeardTale) -> str:
    """The last word on each point that has had its answer, and has not yet come back."""
    given = (way for point in tale.points for way in answers_given(point.text or "", tale.text))
    due = list(dict.fromkeys(way.echo for way in given))[:MOST_ECHOES]
    return run_on(*(echo for echo in due if echo not in tale.text))


def answers_given(wager: str, text: str) -> list[Answer]:
    """Those of the house's own that the text holds."""
    return [way for way in chain(_written(wager), *ANSWERS.values()) if way.text in text]


def _is_claim(wager: str, typed: str) -> bool:
    reported = grammar.turned(PATTERNS["hearsay"].sub("", typed))
    is_bet = bool(PATTERNS["betting"].match(english.plain(wager)))
    return "?" not in wager and (is_bet or grammar.has_shape("opens_as_a_claim", reported))


def _written(wager: str) -> Iterator[Answer]:
    """The answer to a card, or to one of the house's own wagers."""
    if card := lines.WAGERS.get(wager):
        yield Answer(*card)
    for gambit in GAMBITS:
        before, _, after = gambit.text.partition("{thing}")
        thing = wager.removeprefix(before).removesuffix(after)
        if wager == before + thing + after and re.fullmatch(r"(?:the|your) [\w-]+", thing):
            thing = thing.replace("your ", "my ")
            yield Answer(fill(gambit.answer, thing=thing), fill(gambit.echo, thing=thing))
