"""What a table's log holds. These are stored, so no tag or field may ever change.

`person` is an id that a person keeps for the life of the table. A `key` is a token's digest.
"""

from typing import Literal, get_args

import msgspec
from msgspec import Struct

from parlour.core.moves import Tagged

Pace = Literal["live", "post"]
Gesture = Literal["say", "huzzah", "roll"]


class Personal(Tagged, frozen=True):
    person: int


class Setting(Struct, frozen=True):
    """What the host chooses in the lobby. `options` holds only those that were given."""

    game: str
    options: dict[str, object]
    pace: Pace = "live"
    aids: bool = True
    guided: bool = False  # the first game is the one that teaches
    language: str = "en"  # of what is said at the table, for a model and the scribe
    call: str = ""  # the link of a video call
    card: int = 0  # of the lesson that the room is being shown, from 1


class Opened(Tagged, frozen=True, tag="opened"):
    setting: Setting
    seed: int  # shuffles the table's deck
    name: str
    key: str
    used_earlier: tuple[str, ...] = ()  # what the house has used at the host's earlier tables


class Joined(Tagged, frozen=True, tag="joined"):
    name: str
    key: str


class BotSeated(Tagged, frozen=True, tag="botseated"):
    name: str
    level: str
    seed: int


class Left(Personal, frozen=True, tag="left"):
    removed: bool = False  # by the host, whose leave they now need to sit again


class Queued(Tagged, frozen=True, tag="queued"):
    """Someone who cannot sit down now asks for a chair."""

    name: str
    key: str


class QueueLeft(Tagged, frozen=True, tag="queue_left"):
    key: str
    turned_away: bool = False


class Reseated(Tagged, frozen=True, tag="reseated"):
    people: tuple[int, ...]


class Arranged(Tagged, frozen=True, tag="arranged"):
    setting: Setting


class Prepared(Personal, frozen=True, tag="prepared"):
    """Someone changes the entrance that they were dealt."""

    move: object


class DeckBrought(Tagged, frozen=True, tag="deckbrought"):
    cards: tuple[str, ...]
    with_ours: bool


class Started(Tagged, frozen=True, tag="started"):
    options: dict[str, object]  # every one, so that a new default cannot alter this game
    replay_key: str
    chance: tuple[object, ...] = ()  # for a game that opens with a deal


class Moved(Tagged, frozen=True, tag="moved"):
    seat: int
    move: object
    chance: tuple[object, ...] = ()
    id: str | int | None = None  # the client's; a bot has none
    by_house: bool = False  # played for a person or a model by the house bot
    by_scribe: bool = False  # taken down from speech


class Adjourned(Tagged, frozen=True, tag="adjourned"):
    """Back to the lobby."""


class CalledOff(Tagged, frozen=True, tag="called_off"):
    """The host ends a game that has no outcome. Back to the lobby."""


class Talked(Personal, frozen=True, tag="talked"):
    gesture: Gesture
    text: str = ""
    teller: int | None = None  # the person of whose tale this is the best line


class MicrophoneSwitched(Personal, frozen=True, tag="microphone_switched"):
    on: bool


class Overheard(Personal, frozen=True, tag="overheard"):
    """Words that the scribe took down too late for them to be a move."""

    text: str


class HostPassed(Personal, frozen=True, tag="hostpassed"):
    pass


class CountdownBegun(Personal, frozen=True, tag="countdownbegun"):
    by: int


class Urged(Personal, frozen=True, tag="urged"):
    """A listener asks for the house to take over from one who is past the clock."""


class StoodIn(Personal, frozen=True, tag="stoodin"):
    seed: int
    firmly: bool = False  # the seat cannot be taken back until its clock stops


class Returned(Personal, frozen=True, tag="returned"):
    """Cancels a countdown, or takes the seat back."""


class Rekeyed(Personal, frozen=True, tag="rekeyed"):
    """A person moves their own seat to another device."""

    key: str
    by_latchkey: bool = False  # any other move voids it, since whoever had the seat may know it


class LatchkeyCut(Personal, frozen=True, tag="latchkey_cut"):
    digest: str


class Knocked(Personal, frozen=True, tag="knocked"):
    """Someone says that they are `person`, and asks the host to let them back in."""

    key: str
    number: int  # shown to both, so that the host admits the right knocker


class KnockAnswered(Personal, frozen=True, tag="knockanswered"):
    admitted: bool


AnyEvent = (
    Opened | Joined | BotSeated | Left | Reseated | Arranged | DeckBrought | Started | Moved
    | Adjourned | Talked | HostPassed | CountdownBegun | Urged | StoodIn | Returned | Rekeyed
    | Knocked | KnockAnswered | Queued | QueueLeft | CalledOff | MicrophoneSwitched | Overheard
    | Prepared
    | LatchkeyCut
)  # fmt: skip

KINDS = frozenset(kind.__struct_config__.tag for kind in get_args(AnyEvent))

decode = msgspec.json.Decoder(AnyEvent).decode
