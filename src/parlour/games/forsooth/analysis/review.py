"""A game of Forsooth, looked back on with the divider lifted."""

from itertools import pairwise

from parlour.core.document import Block, Document, Heading, LineChart, Paragraph, Passage, Series
from parlour.core.messages import msg, sentences
from parlour.core.reviewing import NONE, Annotations
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.coach import ways_left, weigh
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed
from parlour.games.forsooth.moves import SETUPS, Guess
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

_METHOD = msg(
    "Each move is compared with the best that the auditor could find from what its player "
    "knew then, so a lucky answer earns nothing. The king is supposed to answer at random."
)


def review(state: State, view: View, annotations: Annotations = NONE) -> Document:
    """The review of a game, finished or not. It shows both regions, so it is no seat's view."""
    ending = wording.status(view) if view.outcome else msg("This game is unfinished.")
    blocks: list[Block] = [Paragraph(ending)]
    for name, region in zip(view.players, state.regions, strict=True):
        hidden = region and wording.hidden_by(name, region)
        blocks.append(Paragraph(hidden or msg("{name} did not set up.", name=name)))
    blocks += _turn_by_turn(state, view, annotations)
    players = msg("{name} against {other}", name=view.players[0], other=view.players[1])
    return Document(msg("Forsooth: the review"), players, tuple(blocks))


def _turn_by_turn(state: State, view: View, annotations: Annotations) -> list[Block]:
    log, beliefs, told = view.log[:], [Belief(), Belief()], []
    points = [(0, len(SETUPS))], [(0, len(SETUPS))]
    starts = [at for at, event in enumerate(log) if isinstance(event, Asked | Guessed)]
    for number, (start, end) in enumerate(pairwise([*starts, len(log)]), 1):
        first = log[start]
        assert isinstance(first, Asked | Guessed)
        seat = first.seat
        move = first.question if isinstance(first, Asked) else Guess(first.coins)
        _, played, better, cost = weigh(Race(beliefs[seat], beliefs[1 - seat], number // 2), move)
        said, notes = [msg("Turn {turn}.", turn=number), wording.tell(first, view)], [played.reason]
        if better and cost:
            notes.append(msg("Better: {move}", move=wording.label(better.move, view)))
        if (seat, start) in annotations.advised:
            notes.append(msg("{name} had asked for advice.", name=view.players[seat]))
        for event in log[start:end]:
            beliefs = [belief.after(event, holder) for holder, belief in enumerate(beliefs)]
            if isinstance(event, Disclosed):
                said.append(wording.tell(event, view))
            elif isinstance(event, Answered):
                speaker = state.region(event.seat).homes.at(event.question.to)
                said.append(msg("“Yes.”") if event.yes else msg("“No.”"))
                notes += (
                    wording.TESTIMONY[speaker, number in state.lies],
                    ways_left(beliefs[seat].known),
                )
        points[seat].append((number, beliefs[seat].known.bit_count()))
        told.append(Passage(sentences(*said), tuple(notes)))
    series = tuple(map(Series, view.players, map(tuple, points)))
    chart = LineChart(msg("The race"), msg("Turn"), msg("Set-ups still possible"), series, True)
    return [chart, Heading(msg("Turn by turn")), Paragraph(_METHOD), *told] if told else []
