"""What a seat can see happen in Faspeel."""

from parlour.core.events import Act, Ended, Event, Resigned
from parlour.games.faspeel.moves import Face, Setup, Square
from parlour.games.faspeel.state import Coins


class SetUp(Act, frozen=True, tag="set_up"):
    """Only their owner sees the `coins`."""

    coins: Setup | None = None


class Opened(Event, frozen=True, tag="opened"):
    """Both have set up, and all but the secrets come into view."""

    coins: tuple[Coins, ...]


class Stepped(Act, frozen=True, tag="moved"):
    to: Square


class Flipped(Act, frozen=True, tag="flipped"):
    show: Face


class Changed(Act, frozen=True, tag="changed"):
    """Only its owner sees the `secret`."""

    cover: Face
    side: Face
    secret: Face | None = None


class Bumped(Act, frozen=True, tag="bumped"):
    """`seat` bumped while showing `show`. `found` is the bumped player's coins, secret and all."""

    show: Face
    found: Coins
    to: Square

    @property
    def matched(self) -> bool:
        return self.show == self.found.secret


class Tossed(Act, frozen=True, tag="tossed"):
    """The tosses after `seat`'s bump."""

    bumper: Face
    bumped: Face


class Scored(Event, frozen=True, tag="scored"):
    gains: tuple[int, ...]
    scores: tuple[int, ...]


class Revealed(Event, frozen=True, tag="revealed"):
    """At the end: every secret that each seat set, in order."""

    secrets: tuple[tuple[Face, ...], ...]


AnyEvent = (
    SetUp | Opened | Stepped | Flipped | Changed | Bumped | Tossed | Scored | Revealed
    | Resigned | Ended
)  # fmt: skip
