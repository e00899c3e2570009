"""A game of Forsooth, looked back on with the divider lifted."""

from collections.abc import Container, Iterator

from parlour.core.annotations import NONE, Annotations
from parlour.core.document import (
    Block,
    Document,
    Fold,
    Grid,
    Heading,
    LineChart,
    Paragraph,
    Passage,
    Series,
)
from parlour.core.messages import msg, msg_in, plural, sentences
from parlour.core.parts import GameSoFar
from parlour.core.reviewing import percent, pupils
from parlour.games.forsooth.analysis.judging import GRADES, Turn, judge
from parlour.games.forsooth.analysis.knowledge import count_placements, kingless
from parlour.games.forsooth.events import Answered
from parlour.games.forsooth.moves import SETUPS, Guess
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

_METHOD = (
    msg(
        "A set-up is one way to hide the three people and the four coins; there are 486. "
        "The coins alone can lie in 81 ways."
    ),
    msg(
        "Each move is compared with the best that the auditor could find from what its player "
        "knew then, so a lucky answer earns nothing. Its cost is how much longer the hunt should "
        "take because of it, up to one whole turn. Costs are estimates, which suppose that the "
        "king answers at random."
    ),
)
_GRADE = {
    "Best": msg_in("grade of a move", "Best"),
    "Good": msg_in("grade of a move", "Good"),
    "Inaccuracy": msg_in("grade of a move", "Inaccuracy"),
    "Mistake": msg_in("grade of a move", "Mistake"),
    "Blunder": msg_in("grade of a move", "Blunder"),
}
_TESTIMONY = {
    ("queen", False): msg("The truth, from the queen."),
    ("king", False): msg("The truth, from the king."),
    ("king", True): msg("A lie, from the king."),
    ("tax_collector", True): msg("A lie, from the tax collector."),
}


def review(referee: GameSoFar[State, View], annotations: Annotations = NONE) -> Document:
    """The review of a game, finished or not. It shows both regions, so it is no seat's view."""
    state, view = referee.state, referee.view(None)
    regions = [
        Paragraph(
            wording.hidden_by(name, region) if region else msg("{name} did not set up.", name=name)
        )
        for name, region in zip(view.players, state.regions, strict=True)
    ]
    verdict = Paragraph(wording.status(view) if view.outcome else msg("This game is unfinished."))
    blocks: list[Block]
    if turns := judge(view.log):
        game = _Game(turns, state, view, annotations.advised)
        blocks = [
            Heading(msg("One lesson")),
            Paragraph(_lesson(turns, view)),
            Heading(msg("How it went")),
            verdict,
            *(Paragraph(game.story(seat)) for seat in (0, 1)),
            game.chart(),
            game.scorecard(),
            Heading(msg("Behind the divider")),
            *regions,
            Heading(msg("Turn by turn")),
            *map(game.told, turns),
            Fold(msg("How moves are judged"), tuple(map(Paragraph, _METHOD))),
        ]
    else:
        nothing = Paragraph(msg("No turn was completed, so there is nothing to judge."))
        blocks = [verdict, nothing, *regions]
    players = msg("{name} against {other}", name=view.players[0], other=view.players[1])
    return Document(msg("Forsooth: the review"), players, tuple(blocks))


def _lesson(turns: list[Turn], view: View) -> str:
    """What the costliest move teaches. Of equals it is the first, from which the rest followed."""
    own = [turn for turn in turns if turn.seat in pupils(view.players)]
    worst = max(own, key=lambda turn: round(turn.blame, 1), default=None)
    if worst is None or worst.blame < GRADES["Good"]:
        return msg(
            "No turn was wasted. What is left to master is the race: follow what your opponent "
            "knows, and guess just before they can."
        )
    better = msg(
        "On turn {turn}, {name} would have done better with “{move}”",
        turn=worst.number,
        name=view.players[worst.seat],
        move=wording.label(worst.best, view),
    )
    return sentences(_moral(worst), better)


def _moral(turn: Turn) -> str:
    known = turn.before.known
    if count_placements(known) == 1:
        return msg("When the coins can lie only one way, name them.")
    if isinstance(turn.move, Guess):
        return msg("Guess only what the answers allow, and only when few ways are left.")
    if turn.too_slow:
        return msg(
            "Watch the race: when your opponent is about to win, any guess beats a question."
        )
    if not kingless(known):
        return msg("The king says what he likes, so first find someone who cannot be him.")
    if turn.move.to not in kingless(known):
        return msg("Once you have found someone who cannot be the king, ask only there.")
    return msg("Ask what you cannot foretell: the best question has even odds of yes and no.")


class _Game:
    def __init__(
        self, turns: list[Turn], state: State, view: View, advised: Container[tuple[int, int]]
    ) -> None:
        self._state, self._view, self._names = state, view, view.players
        self._hunts = [[turn for turn in turns if turn.seat == seat] for seat in (0, 1)]
        self._advised = {turn.number for turn in turns if (turn.seat, turn.begins) in advised}
        # The turn that settled the coins for each seat. It may be the rival's, by a disclosure.
        self._certain = [
            next((t.number for t in turns if not t.won and count_placements(t.known[seat]) == 1), 0)
            for seat in (0, 1)
        ]

    def story(self, seat: int) -> str:
        name, hunt, certain = self._names[seat], self._hunts[seat], self._certain[seat]
        if not hunt:
            return msg("{name} had no turn.", name=name)
        last = hunt[-1]
        if certain:
            missed = sum(turn.number > certain and not turn.won for turn in hunt)
            late = plural(
                "{count} turn then went by without the winning guess.",
                "{count} turns then went by without the winning guess.",
                missed,
            )
            return sentences(self._settled(seat), late if missed else None)
        if last.won and isinstance(last.move, Guess):
            return msg(
                "{name} guessed before the coins were certain, with a chance of {chance}.",
                name=name,
                chance=percent(last.before.chance_of(last.move.coins)),
            )
        return msg(
            "After turn {turn}, {name} still had {ways} possible guesses.",
            turn=last.number,
            name=name,
            ways=count_placements(last.left),
        )

    def chart(self) -> LineChart:
        series = tuple(
            Series(name, ((0, len(SETUPS)), *((t.number, t.left.bit_count()) for t in hunt)))
            for name, hunt in zip(self._names, self._hunts, strict=True)
        )
        axes = msg("Turn"), msg("Set-ups still possible")
        return LineChart(msg("The race"), *axes, series, logarithmic=True)

    def scorecard(self) -> Grid:
        north, south = self._column(0), self._column(1)
        rows = tuple((measure, north[measure], south[measure]) for measure in north)
        return Grid(
            msg("How each played"), (msg_in("heading of a column", "Measure"), *self._names), rows
        )

    def told(self, turn: Turn) -> Passage:
        said = (
            (msg("“Yes.”") if event.yes else msg("“No.”"))
            if isinstance(event, Answered)
            else wording.tell(event, self._view)
            for event in turn.events
        )
        number = msg("Turn {turn}.", turn=turn.number)
        return Passage(sentences(number, *said), tuple(self._notes(turn)))

    def _settled(self, seat: int) -> str:
        moment = {"turn": self._certain[seat], "name": self._names[seat]}
        return msg("Turn {turn} made the coins certain for {name}.", **moment)

    def _column(self, seat: int) -> dict[str, str]:
        hunt = self._hunts[seat]
        numbers = {turn.number for turn in hunt}
        return {
            msg("Turns taken"): str(len(hunt)),
            **{_GRADE[grade]: str(sum(turn.grade == grade for turn in hunt)) for grade in GRADES},
            msg("Turns lost"): msg("{number:.1f}", number=float(sum(turn.cost for turn in hunt))),
            msg("Turns with advice"): str(len(numbers & self._advised)),
            msg("Lies heard"): str(len(numbers.intersection(self._state.lies))),
            msg("Certain after turn"): str(self._certain[seat] or "–"),
        }

    def _notes(self, turn: Turn) -> Iterator[str]:
        verdict = msg("{grade}: {reason}", grade=_GRADE[turn.grade], reason=self._because(turn))
        better = msg("Better was “{move}”", move=wording.label(turn.best, self._view))
        yield sentences(verdict, None if turn.grade == "Best" else better)
        if turn.number in self._advised:
            yield msg("{name} had asked for advice.", name=self._names[turn.seat])
        if not isinstance(turn.move, Guess):
            speaker = self._state.region(1 - turn.seat).homes.at(turn.move.to)
            yield _TESTIMONY[speaker, turn.number in self._state.lies]
        if not turn.won:
            yield plural(
                "Left: {count} way for the coins to lie.",
                "Left: {count} ways for the coins to lie.",
                count_placements(turn.left),
            )
        yield from (self._settled(seat) for seat in (0, 1) if self._certain[seat] == turn.number)

    def _because(self, turn: Turn) -> str:
        if turn.too_slow:
            rival = self._names[1 - turn.seat]
            return msg("{name} could now name the coins, so it was time to guess.", name=rival)
        if isinstance(turn.move, Guess):
            chance = turn.before.chance_of(turn.move.coins)
            if not chance:
                return msg("this had already been ruled out.")
            return msg("its chance was {chance}.", chance=percent(chance))
        if turn.grade == "Best":
            return msg("no question was clearly better.")
        if turn.grade == "Blunder":
            return msg("it wasted the turn.")
        return msg("it cost {cost:.1f} of a turn.", cost=turn.cost)
