"""A run as a document: the summary for the terminal, and the same with more for the page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import astuple, replace

from parlour import documents
from parlour.arena.folder import Folder
from parlour.arena.plan import Plan
from parlour.arena.results import VERSION, Result, Score, Usage
from parlour.arena.standings import POINTS, Standing, differences
from parlour.core import document as doc
from parlour.core.data import one_line, to_json
from parlour.core.document import Block, Document
from parlour.core.messages import counted, listed
from parlour.core.parts import Measure

MOST_GAMES = 60  # to read on the page
LONGEST_CAUSE = 160  # characters of a forfeit's, in the summary

_RATINGS = "Ratings are on the Elo scale, about a mean of 0: a lead of 400 is odds of ten to one."
_MARKS = "This game is played together, so players are ranked by their mean mark, from 0 to 1."
_UNPOOLED = (
    "A score that depends on the opponent is not pooled, since no two players met the same ones. "
    "Read down a column, or use --against. opponents.csv has the intervals."
)


def summary(plan: Plan, table: Sequence[Standing], results: Sequence[Result]) -> Document:
    options = ", ".join(f"{name} {value}" for name, value in to_json(plan.options).items())
    played = f"{len(results)} of " * (len(results) < len(plan)) + counted(len(plan), "game")
    size = f"{played} in {counted(plan.deals, 'deal')}, seed {plan.seed}, Parlour {VERSION}."
    blocks = (
        *_standings(table, plan.together),
        *_models(table),
        *_scores(plan, table),
        *_differences(plan, results),
        *_mishaps(results),
    )
    subtitle = f"{size} Options: {options}." if options else size
    return Document(f"{plan.game.title}: the arena", subtitle, blocks)


def write(folder: Folder, table: Sequence[Standing]) -> Document:
    """Writes report.html, which adds charts and games to the summary. Gives the summary."""
    plan, results = folder.plan, folder.results()
    brief = summary(plan, table, results)
    ratings = {each.player: Score(each.rating, each.low, each.high) for each in table}
    label = "Mean mark" if plan.together else "Rating"
    blocks = (
        *_chart(f"{label}s, with 95% intervals", label, ratings),
        *brief.blocks,
        *_head_to_head(table),
        *_score_charts(plan, table),
        *_games(folder, results),
    )
    page = documents.html(replace(brief, blocks=blocks))
    (folder.path / "report.html").write_text(page, encoding="utf-8")
    return brief


def _standings(table: Sequence[Standing], together: bool) -> Iterator[Block]:
    form, heading = (".2f", "Mark") if together else ("+z.0f", "Rating")
    rows = tuple(
        (
            each.player + " *" * bool(each.usage and each.usage.fallbacks),
            *_estimate(Score(each.rating, each.low, each.high), form),
            *map(str, (each.games, each.sole_wins, each.shared_wins, each.draws, each.losses)),
            str(each.forfeits),
        )
        for each in table
    )
    counts = "Games", "Won", "Shared", "Drawn", "Lost", "Forfeits"
    yield doc.Grid("Standings", ("Player", heading, "95% interval", *counts), rows)
    yield doc.Paragraph(f"{_MARKS if together else _RATINGS} Intervals weigh each deal as a whole.")
    for each in table:
        if each.usage and each.usage.fallbacks:
            yield doc.Paragraph(
                f"* {each.player} gave no usable reply for {each.usage.fallbacks} of its "
                f"{counted(each.usage.choices, 'choice')}, and a random, truthful move was played. "
                f"Those count in its {heading.lower()}, but not in its scores against the truth."
            )


def _estimate(score: Score, form: str) -> tuple[str, str]:
    if score.value is None:
        return "—", ""
    return f"{score.value:{form}}", f"{score.low:{form}} to {score.high:{form}}"


def _models(table: Sequence[Standing]) -> Iterator[Block]:
    rows = []
    for each in table:
        if each.usage:
            *counts, cost = astuple(each.usage)
            paid = "—" if cost is None else f"{cost:,.4f}"
            rows.append((each.player, *(f"{count:,.0f}" for count in counts), paid))
    if rows:
        columns = (name.replace("_", " ").capitalize() for name in Usage.__struct_fields__)
        yield doc.Grid("Models", ("Player", *columns), tuple(rows))


def _by_opponent(plan: Plan) -> list[str]:
    """Those against whom each score is shown, unless everyone has only one."""
    opponents = [each.name for each in plan.entrants[len(plan.compared) :]]
    return opponents if plan.seats == 2 and len(opponents) > (1 if plan.opponents else 2) else []


def _scores(plan: Plan, table: Sequence[Standing]) -> Iterator[Block]:
    rows, opponents = [], _by_opponent(plan)
    for name, measure in plan.measures.items():
        for each in table:
            form, score = f"z{measure.form}", each.scores[name]
            apart = (each.by_opponent.get(other, {}).get(name, Score()) for other in opponents)
            pooled = *_estimate(score, form), str(score.cases or "")
            cells = each.player, *pooled, *(_estimate(one, form)[0] for one in apart)
            rows.append((measure.heading if each is table[0] else "", *cells))
    if rows:
        columns = "Score", "Player", "Value", "95% interval", "Cases"
        against = (f"v {other}" for other in opponents)
        yield doc.Grid("Scores against the truth", (*columns, *against), tuple(rows))
    if opponents and not plan.opponents:
        yield doc.Paragraph(_UNPOOLED)


def _differences(plan: Plan, results: Sequence[Result]) -> Iterator[Block]:
    points = Measure("Mark", form=".2f") if plan.together else Measure("Points")
    for gap in differences(plan, results):
        rows = tuple(
            (measure.heading, *_estimate(gap.scores[name], f"+z{measure.form}"))
            for name, measure in {POINTS: points, **plan.measures}.items()
        )
        caption = f"{gap.player} less {gap.less}, on the same deals"
        yield doc.Grid(caption, ("Score", "Difference", "95% paired interval"), rows)


def _mishaps(results: Sequence[Result]) -> Iterator[Block]:
    kinds: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for result in results:
        if forfeit := result.forfeit:
            cause = forfeit.detail.splitlines()[-1][:LONGEST_CAUSE]
            kinds[result.seats[forfeit.seat].player, forfeit.fault].append((result.game, cause))
    rows = tuple((*kind, str(len(games)), *games[0]) for kind, games in kinds.items())
    if rows:
        yield doc.Grid("Forfeits", ("Player", "Fault", "Games", "First in", "Cause"), rows)
    if abandoned := sum(result.reason == "abandoned" for result in results):
        yield doc.Paragraph(
            f"Abandoned as drawn, with no end in sight: {counted(abandoned, 'game')}."
        )
    if flagged := sum(result.house_played for result in results):
        yield doc.Paragraph(
            f"Left out of the ratings and scores: {counted(flagged, 'game')} in which an earlier "
            "release had the house bot move for a model. games.csv marks each as house_played; "
            "delete a game’s record to have it played again."
        )


def _chart(title: str, label: str, scores: Mapping[str, Score], scale: int = 1) -> list[Block]:
    bars = tuple(
        doc.Bar(player, score.value * scale, (score.low * scale, score.high * scale))
        for player, score in scores.items()
        if score.value is not None and score.low is not None and score.high is not None
    )
    return [doc.BarChart(title, label, bars)] if bars else []


def _head_to_head(table: Sequence[Standing]) -> Iterator[Block]:
    players = [each.player for each in table]
    rows = tuple(
        (each.player, *(f"{each.against[p]:.0%}" if p in each.against else "—" for p in players))
        for each in table
    )
    if any(each.against for each in table):
        caption = "The share of the points that each row took from each column"
        yield doc.Grid(caption, ("Player", *players), rows)


def _score_charts(plan: Plan, table: Sequence[Standing]) -> Iterator[Block]:
    for name, measure in plan.measures.items():
        scale, unit = (100, ", per cent") if measure.form.endswith("%") else (1, "")
        yield doc.Heading(measure.heading)
        yield doc.Paragraph(measure.meaning)
        scores = {each.player: each.scores[name] for each in table}
        for each in table if _by_opponent(plan) and measure.of_both else ():
            scores |= {f"{each.player} v {k}": v[name] for k, v in each.by_opponent.items()}
        yield from _chart(f"{measure.heading}, by player", measure.heading + unit, scores, scale)


def _games(folder: Folder, results: Sequence[Result]) -> Iterator[Block]:
    forfeited = [result for result in results if result.forfeit][: MOST_GAMES // 6]
    chosen = {result.game: result for result in [*forfeited, *results[:MOST_GAMES]]}
    note = f"{len(chosen)} of {len(results)}. Every record is in the folder “games”."
    yield doc.Heading("The games", note if len(chosen) < len(results) else "")
    for result in chosen.values():
        title = f"{result.game}: {listed(seat.player for seat in result.seats)}. {_verdict(result)}"
        yield doc.Fold(title, tuple(_told(folder, result)))


def _verdict(result: Result) -> str:
    if result.house_played:
        return "Not rated, since the house bot played in it."
    if result.forfeit:
        return f"Forfeited by {result.seats[result.forfeit.seat].player}."
    if (mark := result.seats[0].mark) is not None:
        return f"A mark of {mark:.2f}."
    winners = [seat.player for seat in result.seats if seat.won]
    return f"Won by {listed(winners)}." if winners else "Drawn."


def _told(folder: Folder, result: Result) -> Iterator[Block]:
    told, stand_in = 0, "The house bot’s" if result.house_played else "A random"
    for number, referee in enumerate(folder.steps(result.game)):
        view, events = referee.view(None), referee.full_log(told)
        told += len(events)
        if said := " ".join(referee.game.wording.tell(event, view) for event in events):
            fell_back = number in result.fallbacks
            yield doc.Passage(said, (f"{stand_in} move, not the model’s.",) * fell_back)
        if number in result.said:
            yield doc.Passage(f"“{one_line(result.said[number])}”")
    if result.forfeit:
        yield doc.Passage(_verdict(result), (result.forfeit.detail,))
