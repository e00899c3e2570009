"""A moment from a review, on the board as its player saw it, and another try at it."""

from parlour.core.game import Game
from parlour.core.moments import Moment
from parlour.core.moves import Resign
from parlour.pages import assets
from parlour.pages.calls import Call, Reply, number_in
from parlour.pages.context import Context
from parlour.pages.templates import page
from parlour.pages.viewer import Viewer, handed_back


def draw_moment(call: Call, game: Game, found: list[Moment], heading: dict[str, object]) -> Reply:
    """`?move=` asks for another try, and is blank until the reader has chosen."""
    number = min(max(number_in(call.query, "moment") or 1, 1), len(found))
    (state, view, verdict, was_advised), foretold = found[number - 1], None
    coach, tried = game.parts.coach(), handed_back(call, "move", dict[str, object])
    move = game.read_move(tried) if tried else None
    if coach and move and not isinstance(move, Resign):
        game.apply(state, view.waiting_on[0], move)  # which refuses what was not legal
        verdict, foretold = coach.judge(view, move), coach.foretell(state, view, move)
    context = Context(call.place, Viewer(call.language), game, view)
    context.streams = context.entries(view.log, 0)
    # A game's script keeps its notes by match and person, and each moment's are its own.
    whose = {"match": len(view.log), "at": {"scene": {"person": view.seat}}}
    scripted = {"game": game.name, "script": f"{game.name}.js" in assets.files()}
    values = {"c": context, "state": scripted | whose, "number": number, "count": len(found)}
    values |= {"verdict": verdict, "foretold": foretold, "was_advised": was_advised}
    values["has_slips"] = any(moment.verdict.cost for moment in found)
    return page(
        call, "moment.html", **values, is_trying="move" in call.query and not foretold, **heading
    )
