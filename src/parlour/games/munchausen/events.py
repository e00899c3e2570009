"""What a seat can see happen in Baron Munchausen. `seat` is always the one who acted."""

from parlour.core.events import Ended, Event
from parlour.games.munchausen.moves import Introduce, Kind, Shape, Slight
from parlour.games.munchausen.state import Ending, Pair


class Introduced(Event, frozen=True, tag="introduced"):
    seat: int
    character: Introduce


class Opened(Event, frozen=True, tag="opened"):
    seat: int
    by_rank: bool


class Proposed(Event, frozen=True, tag="proposed"):
    """Only the prompter and the teller see the `subject`."""

    seat: int
    teller: int
    subject: str | None = None


class Begun(Event, frozen=True, tag="begun"):
    seat: int
    subject: str


class Narrated(Event, frozen=True, tag="narrated"):
    seat: int
    text: str


class Accompanied(Event, frozen=True, tag="accompanied"):
    seat: int
    name: str


class Toasted(Event, frozen=True, tag="toasted"):
    seat: int
    text: str | None = None


class TaleEnded(Event, frozen=True, tag="tale_ended"):
    """`seat` is the teller, however it ended."""

    seat: int
    subject: str
    ending: Ending
    text: str | None = None


class Interrupted(Event, frozen=True, tag="interrupted"):
    seat: int
    kind: Kind
    text: str | None = None


class Raised(Event, frozen=True, tag="raised"):
    seat: int
    stake: int
    text: str | None = None


class Conceded(Event, frozen=True, tag="conceded"):
    seat: int
    stake: int
    by_teller: bool
    text: str | None = None


class StoodFirm(Event, frozen=True, tag="stood_firm"):
    seat: int
    text: str | None = None


class Survived(Event, frozen=True, tag="not_killed"):
    seat: int
    interrupter: int


class Reminded(Event, frozen=True, tag="reminded"):
    seat: int
    subject: str


class Polled(Event, frozen=True, tag="polled"):
    seat: int
    pledged: bool


class MotionSettled(Event, frozen=True, tag="motion_settled"):
    teller: int
    carried: bool
    stake: int


class Insulted(Event, frozen=True, tag="insulted"):
    seat: int
    target: int
    about: Slight
    text: str | None = None


class Challenged(Event, frozen=True, tag="challenged"):
    seat: int
    target: int
    text: str | None = None


class Apologised(Event, frozen=True, tag="apologised"):
    seat: int
    challenger: int


class DuelBegun(Event, frozen=True, tag="duel_begun"):
    seats: Pair
    unsporting: bool


class Armed(Event, frozen=True, tag="armed"):
    seat: int
    second: str | None = None
    weapon: str | None = None


class Threw(Event, frozen=True, tag="threw"):
    """Only the thrower sees the `shape`."""

    seat: int
    shape: Shape | None = None


class HandsShown(Event, frozen=True, tag="hands_shown"):
    seats: Pair
    shapes: tuple[Shape, Shape]
    winner: int | None


class DuelEnded(Event, frozen=True, tag="duel_ended"):
    winner: int
    loser: int
    coins: int
    yielded: bool


class VotingBegun(Event, frozen=True, tag="voting_begun"):
    candidates: tuple[int, ...]


class Voted(Event, frozen=True, tag="voted"):
    seat: int
    target: int
    coins: int
    text: str | None = None


AnyEvent = (
    Introduced | Opened | Proposed | Begun | Narrated | Accompanied | Toasted | TaleEnded
    | Interrupted | Raised | Conceded | StoodFirm | Survived | Reminded | Polled | MotionSettled
    | Insulted | Challenged | Apologised | DuelBegun | Armed | Threw | HandsShown | DuelEnded
    | VotingBegun | Voted | Ended
)  # fmt: skip
