"""Faspeel, explained to a language model."""

from msgspec.structs import replace

from parlour.core import parts
from parlour.core.events import Event
from parlour.core.moves import Move
from parlour.games.faspeel.events import Bumped
from parlour.games.faspeel.moves import Change, Setup
from parlour.games.faspeel.state import quiet_limit
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.view import View

_RULES = """\
Two players each have one coin on a board of four squares: nw, ne, sw and se. The face that it \
has up is the player's `show`. Each also has a hidden coin, the `secret`, and a message of two \
coins that both can see, the `cover` and the `side`. {meaning}

A turn is one of these. `move`: step to an empty square beside your own. `flip`: turn your show \
over. `change`: set your cover, side and secret; the other player cannot tell whether the secret \
changed. `bump`: allowed when the two coins are side by side{patience}.

A bump uncovers the other player's secret. If it equals the bumper's show, both score \
{match_points}. If not, two coins are tossed: one time in four the bumped player scores \
{bumped_points}, and otherwise the bumper scores {bumper_points}. The bumper retreats to the far \
corner; the bumped player sets a new message and secret, and then takes a turn.

The game ends when a score reaches {target}. {aim}"""

_CODE = "A message means whatever its owner likes."
_CLAIMS = (
    "At this table the cover is its owner's word for the secret: a cover of heads says \"my "
    'secret is heads". The side has no set meaning.'
)
_MAY_MISLEAD = "A message may signal the secret truly, falsely or not at all."
_MAY_LIE = (
    "A cover that differs from its secret is a lie. Lying is allowed, and does not change the "
    "scoring."
)

_SHOWDOWN = (
    " After {turns} turns in a row without a bump, counting both players', comes a showdown: the "
    "player whose turn it is must bump, wherever the coins stand. They may first flip, once, and "
    "the other player has no reply to that."
)

_AIM = {
    "competitive": "Whoever gets there wins, and if both do at once they share the win.",
    "cooperative": "You are partners: your joint mark is the lower score, so arrive together.",
}


class Briefing(parts.Briefing[View]):
    def rules(self, view: View) -> str:
        options = view.options
        patient = ", but not straight after the other player's move brought them so"
        text = _RULES.format(
            meaning=_CLAIMS if options.claims else _CODE,
            patience=patient if options.bump == "patient" else "",
            match_points=options.match_points,
            bumped_points=options.bumped_points,
            bumper_points=options.bumper_points,
            target=options.target,
            aim=_AIM[options.mode],
        )
        if (limit := quiet_limit(options)) != options.stalemate:
            text += _SHOWDOWN.format(turns=limit)
        elif limit:
            text += f" It is drawn after {limit} turns in a row without a bump."
        return text

    def advice(self, view: View) -> str:
        return _MAY_LIE if view.options.claims else _MAY_MISLEAD

    def without_verdict(self, event: Event, view: View) -> str:
        if not isinstance(event, Bumped):
            return ""
        return wording.tell(event, replace(view, options=replace(view.options, claims=False)))

    def is_lie(self, view: View, move: Move) -> bool:
        differs = isinstance(move, Setup | Change) and move.cover != move.secret
        return view.options.claims and differs

    def position(self, view: View) -> str:
        lines = [
            f"{view.players[seat]}{' (you)' * (seat == view.seat)}: score {view.scores[seat]}, "
            f"on {view.squares[seat]}, show {coins.show}, {wording.message(coins)}."
            for seat, coins in enumerate(view.coins)
            if coins
        ]
        if view.options.claims:
            lines += [wording.claim(view.players[s], c) for s, c in enumerate(view.coins) if c]
        apart = "side by side" if view.near else "in opposite corners"
        lines.append(f"The coins on the board are {apart}.")
        if view.options.showdown:
            lines.append(
                f"Turns without a bump: {view.quiet_turns} of {quiet_limit(view.options)}."
            )
        return "\n".join(lines)
