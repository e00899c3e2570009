"""The parts that tales are made of, read from the TOML files in this folder.

A crux says why a subject called for some great quantity, its need: of cold, say. A plot for that
need supplies it, by a trial, a contest or the like; or an errand fetches it. A plot with no need
is a whole tale: for the subjects that fit its cue, for those of its mood, or else for any.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from parlour.games.munchausen.moves import Kind

Lines = tuple[str, ...]
NounKind = Literal["person", "beast", "thing", "place"]
T = TypeVar("T")


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Crux(Part, frozen=True):
    """Written for one `subject`, for any that fits its `cue`, or `about` a kind of noun."""

    need: str
    predicament: str
    arrival: str
    triumph: str
    subject: str = ""
    cue: str = ""
    about: NounKind | None = None


class Plot(Part, frozen=True):
    """`who`, `what` and `where` play the parts that the subject leaves empty."""

    shape: str
    opening: str
    middle: Lines
    climax: str
    coda: str
    need: str = ""
    who: str = ""
    what: str = ""
    where: str = "the town"
    cue: str = ""
    looseness: int = 0
    mood: Literal["deed", "event", "state", "affair"] | None = None


class Errand(Part, frozen=True):
    need: str
    remedy: str
    consequence: str
    release: str


class Gambit(Part, frozen=True):
    """A wager on some kind of thing, and what a teller who concedes it says."""

    about: NounKind | Literal["any"]
    kind: Kind
    text: str
    answer: str
    echo: str


class Answer(Part, frozen=True):
    """A way round a difficulty, and the `echo` in which it comes back at the end."""

    text: str
    echo: str
    cue: str = ""


class Trick(Part, frozen=True):
    """How a deed is done, for the verbs of its `cue`."""

    cue: str
    text: str


class Voice(Part, frozen=True):
    name: str
    boldness: float
    temper: float
    taste: Literal["length", "brevity", "vocabulary", "wagers"]
    second: str
    weapon: str
    greetings: Lines
    raises: Lines
    concessions: Lines
    withdrawals: Lines
    toasts: Lines
    insult: str
    challenge: str
    votes: Lines


class CommonLines(Part, frozen=True):
    resumptions: Lines
    vows: Lines
    feats: Lines
    feats_with_two: Lines
    plain_feats: Lines
    admissions: Lines
    unheard: Lines
    unread: Lines
    of_tales: Lines
    of_duels: Lines
    of_titles: Lines
    against_magic: Lines
    against_death: Lines
    reminders: Lines
    belongings: Lines
    votes_unheard: Lines
    votes_plain: Lines


@cache
def _load(path: str) -> dict[str, Any]:
    # A long text is wrapped in its file, and is one line here.
    text = (_HERE / path).read_text(encoding="utf-8")
    pieces = text.split('"""')
    pieces[1::2] = [" ".join(piece.split()) for piece in pieces[1::2]]
    return tomllib.loads('"'.join(pieces))


def _parts(entries: list[dict[str, Any]], kind: type[T]) -> tuple[T, ...]:
    return tuple(msgspec.convert(entry, kind) for entry in entries)


def _gathered(folder: str, key: str, table: str) -> list[dict[str, Any]]:
    """The entries of every file in a folder, each with its file's name under `key`."""
    return [
        {key: file.name.removesuffix(".toml"), **entry}
        for file in sorted((_HERE / folder).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for entry in _load(f"{folder}/{file.name}")[table]
    ]


_HERE = files(__package__)
_FRAMES, _ANSWERS = _load("frames.toml"), _load("answers.toml")
_WORDS = _load("words.toml")

CRUXES = _parts(_gathered("needs", "need", "cruxes"), Crux)
ERRANDS = _parts(_gathered("needs", "need", "errands"), Errand)
PLOTS = _parts(_gathered("plots", "shape", "plots"), Plot)
FRAMES = _parts(_FRAMES["frames"], Crux)
RIDDLES = _parts(_FRAMES["riddles"], Crux)
GAMBITS = _parts(_load("wagers.toml")["wagers"], Gambit)
ANSWERS = _parts(_ANSWERS["answers"], Answer)
DISMISSALS = _parts(_ANSWERS["dismissals"], Answer)
WALK_ONS = _parts(_FRAMES["walk_ons"], Answer)
METHODS = _parts(_load("feats.toml")["methods"], Trick)
VOICES = _parts(_load("voices.toml")["voices"], Voice)
LINES = msgspec.convert(_load("lines.toml"), CommonLines)
GRAMMAR = {name: frozenset[str](words.split()) for name, words in _WORDS["grammar"].items()}
NOUNS: dict[str, str] = {
    noun: kind for kind, nouns in _WORDS["nouns"].items() for noun in nouns.split()
}
