"""A game of Forsooth, looked back on with the divider lifted."""

from collections.abc import Container, Iterator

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
from parlour.core.phrases import counted
from parlour.core.referee import Referee
from parlour.games.forsooth.analysis.judging import GRADES, Turn, judge
from parlour.games.forsooth.analysis.knowledge import count_placements
from parlour.games.forsooth.analysis.ledger import percent
from parlour.games.forsooth.events import Answered
from parlour.games.forsooth.moves import PLACEMENTS, SETUPS, Guess
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

_METHOD = (
    "A set-up is one way to hide the three people and the four coins; there are "
    f"{len(SETUPS)}. The coins alone can lie in {len(PLACEMENTS)} ways.",
    "Each move is compared with the best that the auditor could find from what its player knew "
    "then, so a lucky answer earns nothing. Its cost is how much longer the hunt should take "
    "because of it, up to one whole turn. Costs are estimates, which suppose that the king "
    "answers at random.",
)


def review(referee: Referee, advised: Container[tuple[int, int]] = ()) -> Document:
    """The review of a game, finished or not. It shows both regions, so it is no seat's view."""
    state, view = referee.state, referee.view(None)
    assert isinstance(state, State)
    assert isinstance(view, View)
    turns = judge(view.log)
    regions = [
        Paragraph(f"{name} had {wording.region(region)}." if region else f"{name} did not set up.")
        for name, region in zip(view.players, state.regions, strict=True)
    ]
    verdict = wording.status(view) if view.outcome else "This game is unfinished."
    blocks: list[Block] = [Paragraph(verdict)]
    if turns:
        hunts = [[turn for turn in turns if turn.seat == seat] for seat in (0, 1)]
        blocks += [
            *(Paragraph(_story(view.players[seat], hunts[seat])) for seat in (0, 1)),
            _chart(hunts, view),
            _scorecard(hunts, state, view),
            Heading("Behind the divider"),
            *regions,
            Heading("Turn by turn"),
            *(_told(turn, state, view) for turn in turns),
            Fold("How moves are judged", tuple(map(Paragraph, _METHOD))),
        ]
    else:
        blocks += [Paragraph("No turn was completed, so there is nothing to judge."), *regions]
    return Document("Forsooth: the review", " against ".join(view.players), tuple(blocks))


def _story(name: str, hunt: list[Turn]) -> str:
    if not hunt:
        return f"{name} had no turn."
    last, left = hunt[-1], count_placements(hunt[-1].left)
    if certain := _certain(hunt):
        story = f"For {name}, the coins were already certain on turn {certain[0].number}"
        if missed := sum(not turn.won for turn in certain):
            story += f", yet {counted(missed, 'turn')} went by without the winning guess"
    elif last.won and isinstance(last.move, Guess):
        chance = percent(last.before.chance_of(last.move.coins))
        story = f"{name} guessed before the coins were certain, with a chance of {chance}"
    elif left == 1:
        story = f"Turn {last.number} made the coins certain for {name}, who had no turn after it"
    else:
        story = f"After turn {last.number}, {name} still had {left} possible guesses"
    worst = max(hunt, key=lambda turn: round(turn.cost, 1))
    if worst.cost >= GRADES["Inaccuracy"]:
        return f"{story}. The costliest move was on turn {worst.number}."
    return f"{story}."


def _certain(hunt: list[Turn]) -> list[Turn]:
    """The turns that began with one placement left."""
    return [turn for turn in hunt if count_placements(turn.before.known) == 1]


def _chart(hunts: list[list[Turn]], view: View) -> LineChart:
    series = (
        Series(name, ((0, len(SETUPS)), *((t.number, t.left.bit_count()) for t in hunt)))
        for name, hunt in zip(view.players, hunts, strict=True)
    )
    return LineChart("The race", "Turn", "Set-ups still possible", tuple(series), logarithmic=True)


def _scorecard(hunts: list[list[Turn]], state: State, view: View) -> Grid:
    def column(hunt: list[Turn]) -> dict[str, object]:
        certain = _certain(hunt)
        return {
            "Turns taken": len(hunt),
            **{grade: sum(turn.grade == grade for turn in hunt) for grade in GRADES},
            "Turns lost": f"{sum(turn.cost for turn in hunt):.1f}",
            "Lies heard": sum(turn.number in state.lies for turn in hunt),
            "Certain on turn": certain[0].number if certain else "none",
        }

    north, south = map(column, hunts)
    rows = tuple((name, str(north[name]), str(south[name])) for name in north)
    return Grid("How each played", ("Measure", *view.players), rows)


def _told(turn: Turn, state: State, view: View) -> Passage:
    said = " ".join(
        ("“Yes.”" if event.yes else "“No.”")
        if isinstance(event, Answered)
        else wording.tell(event, view)
        for event in turn.events
    )
    return Passage(f"Turn {turn.number}. {said}", tuple(_notes(turn, state, view)))


def _because(turn: Turn, view: View) -> str:
    if turn.too_slow:
        return f"{view.players[1 - turn.seat]} could now name the coins, so it was time to guess"
    if isinstance(turn.move, Guess):
        chance = turn.before.chance_of(turn.move.coins)
        if not chance:
            return "this had already been ruled out"
        odds = f"its chance was {percent(chance)}"
        return odds if turn.grade == "Best" else f"{odds}, and it cost {turn.cost:.1f} of a turn"
    if turn.grade == "Best":
        return "no question was clearly better"
    return "it wasted the turn" if turn.grade == "Blunder" else f"it cost {turn.cost:.1f} of a turn"


def _notes(turn: Turn, state: State, view: View) -> Iterator[str]:
    verdict = f"{turn.grade}: {_because(turn, view)}."
    better = f" Better was “{wording.label(turn.best, view)}”"
    yield verdict if turn.grade == "Best" else verdict + better
    if not isinstance(turn.move, Guess):
        speaker = wording.WHO[state.region(1 - turn.seat).homes.at(turn.move.to)]
        yield f"{'A lie' if turn.number in state.lies else 'The truth'}, from {speaker}."
    if not turn.won:
        setups, placements = turn.left.bit_count(), count_placements(turn.left)
        left = (
            f"Left: {counted(placements, 'way')} for the coins to lie, {counted(setups, 'set-up')}."
        )
        yield f"{left} The coins are certain." if placements == 1 else left
