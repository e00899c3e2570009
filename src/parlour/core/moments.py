"""The three moves of a player's that mattered most, with which a review opens."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from parlour.core.document import Block, Document, Fold, Heading, Passage
from parlour.core.game import Game, State, View
from parlour.core.messages import msg
from parlour.core.referee import Referee
from parlour.core.reviewing import NONE, Annotations, Verdict

_SHOWN = 3
_JUDGED = 300  # the latest of a seat's moves, to bound the work


class Moment(NamedTuple):
    """The game just before a move, and what is to be said of that move."""

    state: State
    view: View
    verdict: Verdict
    was_advised: bool


def pupils(game: Game, players: Sequence[str], annotations: Annotations) -> dict[int, str]:
    """Those to be coached, by seat: all who are not known to be bots."""
    everyone = enumerate(players if game.parts.coach() else ())
    return {seat: name for seat, name in everyone if seat not in annotations.bots}


def of(referee: Referee, seat: int, annotations: Annotations = NONE) -> list[Moment]:
    """In the order of play, and each with a different lesson if it can be.

    The costliest slips are chosen first, then good moves of the seat's own, then advised ones."""
    coach, log = referee.game.parts.coach(), referee.view(None).log
    own = [number for number, (mover, _) in enumerate(referee.entries) if mover == seat]
    again = Referee(referee.game, referee.players, referee.options)
    judged, found = own[-_JUDGED:], []
    for number, (mover, move) in enumerate(referee.entries):
        at = again.log_length
        if coach and mover == seat and number >= judged[0] and coach.matters(log[at : at + 2]):
            view = again.view(seat)
            was_advised = (seat, len(view.log)) in annotations.advised
            found.append(Moment(again.state, view, coach.judge(view, move), was_advised))
        again.enter(mover, move)
    found.reverse()  # the later of two equal moves had more to do with the result
    found.sort(key=lambda each: (not each.verdict.better, -each.verdict.cost, each.was_advised))
    lessons = [each.verdict.lesson for each in found]
    chosen = sorted(range(len(found)), key=lambda at: lessons[at] in lessons[:at])[:_SHOWN]
    return sorted((found[at] for at in chosen), key=lambda each: len(each.view.log))


def put_first(review: Document, referee: Referee, annotations: Annotations) -> Document:
    """For where there is no board: each pupil's moments in words, and then the rest, folded."""
    blocks: list[Block] = []
    for seat, name in pupils(referee.game, referee.players, annotations).items():
        if told := [_told(referee.game, moment) for moment in of(referee, seat, annotations)]:
            blocks += Heading(msg("{name}’s moments", name=name)), *told
    rest = Fold(msg("The whole game"), review.blocks)
    return replace(review, blocks=(*blocks, rest)) if blocks else review


def _told(game: Game, moment: Moment) -> Passage:
    lesson, played, better, cost = moment.verdict
    own = game.wording.label(played.move, moment.view)
    said = msg("Played: {move}", move=own) if cost else msg("Well played: {move}", move=own)
    if not better:
        return Passage(lesson, (said, played.reason))
    instead = msg("Better: {move}", move=game.wording.label(better.move, moment.view))
    return Passage(lesson, (said, played.reason, instead, better.reason))
