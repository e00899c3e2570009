"""What really happened in a game of Faspeel: every bump, and what it said of each code."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, zip_longest
from math import comb

from parlour.core import document as doc
from parlour.core.document import Block, Document
from parlour.core.messages import msg, msg_in, plural, sentences
from parlour.core.reviewing import NONE, Annotations, percent
from parlour.games.faspeel.analysis.belief import Code, believe, forecasts, given_away, spells
from parlour.games.faspeel.analysis.sightings import Sighting, dossiers
from parlour.games.faspeel.events import Bumped, Changed, Flipped, Opened, Revealed, Scored, Stepped
from parlour.games.faspeel.moves import Face
from parlour.games.faspeel.state import State
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.text.wording import FACE
from parlour.games.faspeel.view import View

_FEWEST_TO_JUDGE = 3  # some code or other fits any two secrets
_THEORIES_SHOWN = 3
_COLUMNS = (
    msg_in("noun", "Bump"),
    msg("Bumper"),
    msg_in("coin", "Show"),
    msg_in("coin", "Cover"),
    msg_in("coin", "Side"),
    msg_in("coin", "Secret"),
    msg("Result"),
    msg("Score"),
)


def review(state: State, view: View, annotations: Annotations = NONE) -> Document:
    """It goes by a watcher's view, so until the end it knows no secret that a bump did not show."""
    bumps = [event for event in view.log if isinstance(event, Bumped)]
    awards = [event for event in view.log if isinstance(event, Scored)]
    blocks: list[Block] = [doc.Paragraph(_summary(view, bumps))]
    if view.options.claims:
        blocks += (doc.Paragraph(_lies(view, seat, bumps)) for seat in (0, 1))
    if bumps:
        caption = msg("The bumper’s show, against the other player’s message and secret")
        table = (_row(view, n, *each) for n, each in enumerate(zip_longest(bumps, awards), 1))
        blocks += _score_chart(view, awards), doc.Heading(msg("The bumps"))
        blocks.append(doc.Grid(caption, _COLUMNS, tuple(table)))
        for seat, dossier in enumerate(dossiers(view)):
            numbers = [number for number, bump in enumerate(bumps, 1) if bump.seat != seat]
            blocks += _code(view.players[seat], dossier.sightings, numbers)
    if rows := tuple(_advised(view, annotations.advised)):
        columns = msg("Bumps before it"), msg("Move made")
        blocks.append(doc.Grid(msg("The moves for which advice was asked"), columns, rows))
    names = {"name": view.players[0], "other": view.players[1]}
    if view.options.mode == "cooperative":
        players = msg("{name} with {other}", **names)
    else:
        players = msg("{name} against {other}", **names)
    return Document(msg("Faspeel: the review"), players, tuple(blocks))


def _summary(view: View, bumps: list[Bumped]) -> str:
    ending = wording.status(view) if view.outcome else msg("This game is unfinished.")
    if not bumps:
        return sentences(ending, msg("Nobody bumped, so no secret was put to the test."))
    tally = plural(
        "The score was {name} {score} and {other} {other_score}, after {count} {bump|bumps}; "
        "{matched} matched.",
        len(bumps),
        name=view.players[0],
        score=view.scores[0],
        other=view.players[1],
        other_score=view.scores[1],
        matched=sum(bump.matched for bump in bumps),
    )
    return sentences(ending, tally)


def _lies(view: View, seat: int, bumps: list[Bumped]) -> str:
    name, found = view.players[seat], (bump.found for bump in bumps if bump.seat != seat)
    exposed = sum(coins.cover != coins.secret for coins in found)
    caught = plural("Bumps caught {name} in {count} {lie|lies}.", exposed, name=name)
    covers: list[Face] = []
    for event in view.log:
        match event:
            case Opened(coins):
                covers.append(coins[seat].cover)
            case Changed(owner, cover) if owner == seat:
                covers.append(cover)
            case Revealed(secrets) if covers:
                told = plural(
                    "{name} lied in {lies} of {count} {message|messages}.",
                    len(covers),
                    name=name,
                    lies=sum(map(str.__ne__, covers, secrets[seat])),
                )
                return sentences(told, caught)
    return caught


def _advised(view: View, advised: Container[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    bumps = 0
    for at, event in enumerate(view.log):
        if isinstance(event, Stepped | Flipped | Changed | Bumped) and (event.seat, at) in advised:
            yield str(bumps), wording.tell(event, view)
        bumps += isinstance(event, Bumped)


def _score_chart(view: View, awards: list[Scored]) -> doc.LineChart:
    scores = [(0, 0), *(each.scores for each in awards)]
    series = tuple(
        doc.Series(name, tuple(enumerate(pair[seat] for pair in scores)))
        for seat, name in enumerate(view.players)
    )
    caption = msg("The race to {target}", target=view.options.target)
    return doc.LineChart(caption, msg_in("noun", "Bump"), msg("Points"), series)


def _row(view: View, number: int, bump: Bumped, scored: Scored | None) -> tuple[str, ...]:
    faces = bump.show, bump.found.cover, bump.found.side, str(bump.found.secret)
    row = str(number), view.players[bump.seat], *(FACE[face] for face in faces)
    if scored is None:  # the record stops just before the toss
        return *row, msg("no match, and no toss yet"), ""
    gain, score = max(scored.gains), "{}–{}".format(*scored.scores)
    if bump.matched:
        return *row, msg("match: {points} each", points=gain), score
    gainer = view.players[scored.gains.index(gain)]
    return *row, msg("no match: {points} to {name}", points=gain, name=gainer), score


def _code(name: str, sightings: list[Sighting], numbers: list[int]) -> Iterator[Block]:
    """`numbers` are those of the bumps that made the sightings."""
    basis = plural("from {count} {secret|secrets} uncovered", len(numbers))
    yield doc.Heading(msg("{name}’s code", name=name), basis)
    if len(sightings) < _FEWEST_TO_JUDGE:
        yield doc.Paragraph(
            msg("That is too few to tell a code from chance, or what it gave away.")
        )
        return
    stretches = spells(sightings)
    for earlier, later in pairwise(stretches):
        yield doc.Paragraph(
            msg(
                "{name} seems to have switched codes, "
                "most likely between bumps {first} and {last}.",
                name=name,
                first=numbers[earlier[-1]],
                last=numbers[later[0]],
            )
        )
    for spell in stretches:
        seen = tuple(sightings[spell.start : spell.stop])
        span = {"first": numbers[spell[0]], "last": numbers[spell[-1]]}
        ranking = believe(seen, switch=0).ranking()
        lead = msg("Bumps {first} to {last}.", **span) if len(stretches) > 1 else None
        yield doc.Paragraph(sentences(lead, _verdict(seen, *ranking[0])))
        caption = msg(
            "What might explain {name}’s secrets in bumps {first} to {last}", name=name, **span
        )
        yield _theories(caption, ranking)
    yield doc.Paragraph(_leak(sightings))


def _verdict(seen: Sequence[Sighting], code: Code | None, chance: float) -> str:
    if chance < 0.5:
        return msg("No one explanation stands out from so few bumps.")
    if code is None:
        return msg("The secret seems to have followed no steady code.")
    if chance >= 0.95:
        theory = msg("Almost surely the secret was {code}.", code=code.words)
    elif chance >= 0.75:
        theory = msg("Probably the secret was {code}.", code=code.words)
    else:
        theory = msg("Perhaps the secret was {code}.", code=code.words)
    fits = sum(code.says(signs) == secret for signs, secret in seen)
    return sentences(theory, msg("That fits {fits} of the {total}.", fits=fits, total=len(seen)))


def _theories(caption: str, ranking: list[tuple[Code | None, float]]) -> doc.BarChart:
    bars = [
        doc.Bar(code.words if code else msg("no steady code"), round(100 * chance))
        for code, chance in ranking[:_THEORIES_SHOWN]
        if chance >= 0.01
    ]
    # A finite game never makes a theory certain, and rounding should not either.
    bars[0] = doc.Bar(bars[0].name, min(bars[0].value, 99))
    bars.append(doc.Bar(msg("something else"), max(100 - sum(bar.value for bar in bars), 0)))
    return doc.BarChart(caption, msg("Chance, per cent"), tuple(bars))


def _leak(sightings: Sequence[Sighting]) -> str:
    count = len(sightings)
    right = sum(chance > 0.5 for chance in forecasts(sightings))
    luck = sum(comb(count, lucky) for lucky in range(right, count + 1)) / 2**count
    return msg(
        "A reader who learnt as the game went on would have foreseen {right} of the {total} "
        "secrets; tossing a coin does at least as well {often} of the time. To that reader "
        "the coins in view gave away about {share:.0%} of each secret.",
        right=right,
        total=count,
        often=percent(luck),
        share=round(given_away(sightings), 1),
    )
