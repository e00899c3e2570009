"""What a seat can see happen in Baron Munchausen."""

from parlour.core.events import Act, Ended, Event
from parlour.games.munchausen.moves import Introduce, Kind, Shape, Slight
from parlour.games.munchausen.state import Ending, Pair


class Introduced(Act, frozen=True, tag="introduced"):
    character: Introduce


class Opened(Act, frozen=True, tag="opened"):
    by_rank: bool


class Proposed(Act, frozen=True, tag="proposed"):
    """Only the prompter and the teller see the `subject`."""

    teller: int
    subject: str | None = None


class Begun(Act, frozen=True, tag="begun"):
    subject: str


class Narrated(Act, frozen=True, tag="narrated"):
    text: str


class Accompanied(Act, frozen=True, tag="accompanied"):
    name: str


class Toasted(Act, frozen=True, tag="toasted"):
    text: str | None = None


class TaleEnded(Act, frozen=True, tag="tale_ended"):
    """`seat` is the teller, however it ended."""

    subject: str
    ending: Ending
    text: str | None = None


class Interrupted(Act, frozen=True, tag="interrupted"):
    kind: Kind
    text: str | None = None


class Raised(Act, frozen=True, tag="raised"):
    stake: int
    text: str | None = None


class Conceded(Act, frozen=True, tag="conceded"):
    stake: int
    by_teller: bool
    text: str | None = None


class StoodFirm(Act, frozen=True, tag="stood_firm"):
    text: str | None = None


class Survived(Act, frozen=True, tag="not_killed"):
    interrupter: int


class Reminded(Act, frozen=True, tag="reminded"):
    subject: str


class Polled(Act, frozen=True, tag="polled"):
    pledged: bool


class MotionSettled(Event, frozen=True, tag="motion_settled"):
    teller: int
    carried: bool
    stake: int


class Insulted(Act, frozen=True, tag="insulted"):
    target: int
    about: Slight
    text: str | None = None


class Challenged(Act, frozen=True, tag="challenged"):
    target: int
    text: str | None = None


class Apologised(Act, frozen=True, tag="apologised"):
    challenger: int


class DuelBegun(Event, frozen=True, tag="duel_begun"):
    seats: Pair
    unsporting: bool


class Armed(Act, frozen=True, tag="armed"):
    second: str | None = None
    weapon: str | None = None


class Threw(Act, frozen=True, tag="threw"):
    """Only the thrower sees the `shape`."""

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


class Voted(Act, frozen=True, tag="voted"):
    target: int
    coins: int
    text: str | None = None


AnyEvent = (
    Introduced | Opened | Proposed | Begun | Narrated | Accompanied | Toasted | TaleEnded
    | Interrupted | Raised | Conceded | StoodFirm | Survived | Reminded | Polled | MotionSettled
    | Insulted | Challenged | Apologised | DuelBegun | Armed | Threw | HandsShown | DuelEnded
    | VotingBegun | Voted | Ended
)  # fmt: skip
