"""Everything that a table's page can ask for. These are private to the pages."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from parlour.tables.events import Gesture, Pace
from parlour.tables.limits import LONGEST_NOTES
from parlour.web.api.shapes import MoveId


class Intent(Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    pass


class Play(Intent):
    id: MoveId
    move: dict[str, Any]
    decision: int


class Join(Intent):
    name: str = ""


class SeatGuest(Intent):
    name: str = ""


class AnswerQueue(Intent):
    name: str
    admit: bool


class SeatBot(Intent):
    level: str


class Arrange(Intent):
    """Changes what is given, and leaves the rest of the setting alone."""

    game: str | None = None
    options: dict[str, Any] | None = None
    pace: Pace | None = None
    aids: bool | None = None
    language: str | None = None
    call: str | None = None


class BringDeck(Intent):
    text: str = ""  # a card a line, as the host has just seen them read
    with_ours: bool = True


class Talk(Intent):
    gesture: Gesture
    text: str = ""


class Step(Intent):
    """A step that needs no more said."""

    step: Literal["start", "adjourn", "call_off", "urge", "hurry", "hold", "close"]


class About(Intent):
    """A step that concerns one person."""

    step: Literal["remove", "move_up", "make_host", "countdown", "come_back", "knock", "link"]
    person: int


class Microphone(Intent):
    on: bool


class Door(Intent):
    person: int
    number: int
    admit: bool


class Notes(Intent):
    text: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    base: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""  # what the page was editing


class Aid(Intent):
    """Private help from the game: its table's macro `aid_NAME`, asked for the `number`th time."""

    name: Annotated[str, Meta(pattern="^[a-z]{1,20}$")]
    number: Annotated[int, Meta(ge=0, le=10**6)] = 0


AnyIntent = (
    Play | Join | SeatGuest | AnswerQueue | SeatBot | Arrange | BringDeck | Talk | Step | About
    | Microphone | Door | Notes | Aid
)  # fmt: skip
