"""Whole evenings among bots, and the tales told in them."""

import re
from itertools import chain, repeat

import parlour
from parlour.core.bots import Floor
from parlour.core.referee import Referee
from parlour.games.munchausen import GAME, Propose


def seated(seed, seats, level="normal"):
    return [parlour.bot("munchausen", level, seed=seed * 100 + seat) for seat in range(seats)]


def choices(game, seat, seeds=40):
    """What the house might do in this seat."""
    return [seated(seed, seat + 1)[seat].choose(game.match.view(seat)) for seed in range(seeds)]


def evening(seed, seats=4, level="normal", subjects=(), bots=None, **options):
    """A finished game's referee. The `subjects` replace those that the bots propose."""
    referee = Referee(GAME, [f"Noble {seat}" for seat in range(seats)], options)
    bots = bots or seated(seed, seats, level)
    floor, deck = Floor(referee.game), chain(subjects, repeat(None))
    while (seat := floor.next(referee.state)) is not None:
        move = bots[seat].choose(referee.view(seat))
        floor.heard(seat)
        if isinstance(move, Propose):
            move = Propose(next(deck) or move.subject)
        if move:
            referee.enter(seat, GAME.read_move(move))
    for seat, bot in enumerate(bots):
        bot.choose(referee.view(seat))  # as at a table, each is shown how it ended
    return referee


def series(seed, games=5, subjects=()):
    """Games among the same four bots."""
    bots, deck = seated(seed, 4), iter(subjects)
    return [evening(seed, subjects=deck, bots=bots) for _ in range(games)]


def finished_tales(referee):
    """The passages of each, its last words included."""
    passages = []
    for event in referee.full_log():
        if event.type in ("narrated", "tale_ended") and event.text:
            passages.append(event.text)
        if event.type == "tale_ended":
            if event.ending == "finished":
                yield passages
            passages = []


def slips(text):
    """Unfilled slots, wrong or doubled articles, and sentences with no capital."""
    return re.findall(
        r"[{}]|\b[Aa] (?!one|uni|use|Euro)[aeiouAEIOU]\w+"
        r"|\b[Aa]n (?!hour|hon|heir)[^\WaeiouAEIOU]\w+"
        r"|\b(?:the|a|an|my|your) (?:the|a|an|my|your) "
        r"|(?:^|[.!?] |\n)[a-z]\w*|[a-z] None\b|  | [,.]|\.\.",
        text,
    )
