"""Baron Munchausen's moves."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from parlour.core.moves import Move

Shape = Literal["knife", "stone", "paper"]
Slight = Literal["veracity", "rank", "parentage"]
Kind = Literal["wager", "objection"]

SHAPES: tuple[Shape, ...] = get_args(Shape)
SLIGHTS: tuple[Slight, ...] = get_args(Slight)
KINDS: tuple[Kind, ...] = get_args(Kind)

LONGEST_NAME, LONGEST_SUBJECT, LONGEST_REMARK, LONGEST_PASSAGE = 200, 500, 2_000, 10_000
MOST_COINS = 2_000

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Subject = Annotated[str, Meta(max_length=LONGEST_SUBJECT)]
Remark = Annotated[str, Meta(max_length=LONGEST_REMARK)]
Passage = Annotated[str, Meta(max_length=LONGEST_PASSAGE)]
Amount = Annotated[int, Meta(ge=0, le=2**53)]
Target = Annotated[int, Meta(ge=0, le=1_000)]


class Introduce(Move, frozen=True, tag="introduce"):
    """Present your character. With no fields it means that you have none."""

    name: Name | None = None
    titles: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()
    birthplace: Name | None = None
    country: Name | None = None
    estates: Amount | None = None
    centuries: Amount | None = None
    age: Amount | None = None


class Propose(Move, frozen=True, tag="propose"):
    """Give the next teller a subject."""

    subject: Subject


class Begin(Move, frozen=True, tag="begin"):
    """Take up the subject."""


class Decline(Move, frozen=True, tag="decline"):
    """Plead a dry throat, and buy a round."""


class Narrate(Move, frozen=True, tag="narrate"):
    """Tell a passage of your tale."""

    text: Passage


class Companion(Move, frozen=True, tag="companion"):
    """Bring the tale's one companion into it."""

    name: Name


class Finish(Move, frozen=True, tag="finish"):
    """End your tale."""

    text: Passage | None = None


class Toast(Move, frozen=True, tag="toast"):
    """Drink to the tale, which offers it an ending."""

    text: Remark | None = None


class Interrupt(Move, frozen=True, tag="interrupt"):
    """Stake a coin on a wager or an objection."""

    kind: Kind
    text: Remark | None = None


class Raise(Move, frozen=True, tag="raise"):
    """Add a coin to the stake."""

    text: Remark | None = None


class Concede(Move, frozen=True, tag="concede"):
    """Give way, and take the whole stake."""

    text: Remark | None = None


class StandFirm(Move, frozen=True, tag="stand_firm"):
    """With an empty purse, settle the wager by a duel."""

    text: Remark | None = None


class NotKilled(Move, frozen=True, tag="not_killed"):
    """Take the coin of one who suggested that you died."""


class Remind(Move, frozen=True, tag="remind"):
    """Stake a coin on cutting the tale short, and name the next subject."""

    subject: Subject


class Pledge(Move, frozen=True, tag="pledge"):
    """Stake a coin on the motion."""


class Abstain(Move, frozen=True, tag="abstain"):
    """Keep out of the motion."""


class Insult(Move, frozen=True, tag="insult"):
    """Give `target` a grievance against you."""

    target: Target
    about: Slight
    text: Remark | None = None


class Challenge(Move, frozen=True, tag="challenge"):
    """Call `target` out."""

    target: Target
    text: Remark | None = None


class Fight(Move, frozen=True, tag="fight"):
    """Accept a challenge."""


class Apologise(Move, frozen=True, tag="apologise"):
    """Turn a challenge aside."""


class Arm(Move, frozen=True, tag="arm"):
    """Name your second and your weapon."""

    second: Name | None = None
    weapon: Name | None = None


class Hand(Move, frozen=True, tag="hand"):
    """Throw a hand in secret."""

    shape: Shape


class Yield(Move, frozen=True, tag="yield"):
    """Lose the duel."""


class Vote(Move, frozen=True, tag="vote"):
    """Give your whole purse to the bounty of `target`. With real coins, say how many it holds."""

    target: Target
    text: Remark | None = None
    coins: Annotated[int, Meta(ge=0, le=MOST_COINS)] | None = None


AnyMove = (
    Introduce | Propose | Begin | Decline | Narrate | Companion | Finish | Toast
    | Interrupt | Raise | Concede | StandFirm | NotKilled | Remind | Pledge | Abstain
    | Insult | Challenge | Fight | Apologise | Arm | Hand | Yield | Vote
)  # fmt: skip
