"""The parts that tales are made of, read from the TOML files in this folder.

A crux says why a subject called for some great quantity, its need: of cold, say. An errand for
that need fetches a cargo of it. A snag holds up the cargo, until something packed earlier helps.
"""

import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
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


class Errand(Part, frozen=True):
    need: str
    cargo: str
    remedy: str
    consequence: str
    release: str


class Snag(Part, frozen=True):
    plant: str
    trouble: str
    parting: str
    companion: str | None = None


class Gambit(Part, frozen=True):
    """A wager on some kind of thing, and what a teller who concedes it says."""

    about: NounKind | Literal["any"]
    kind: Kind
    text: str
    answer: str


class Answer(Part, frozen=True):
    text: str
    cue: str = ""


class Voice(Part, frozen=True):
    name: str
    boldness: float
    temper: float
    taste: Literal["length", "brevity", "vocabulary", "wagers"]
    second: str
    weapon: str
    greetings: Lines
    resolves: Lines
    asides: Lines
    vows: Lines
    raises: Lines
    concessions: Lines
    withdrawals: Lines
    toasts: Lines
    insult: str
    challenge: str
    votes: Lines


class CommonLines(Part, frozen=True):
    resumptions: Lines
    explanations: Lines
    conclusions: Lines
    last_words: Lines
    admissions: Lines
    dismissals: Lines
    quibbles: Lines
    unheard: Lines
    votes_unheard: Lines
    votes_plain: Lines


def _load(file: Traversable) -> dict[str, Any]:
    # A long text is wrapped in its file, and is one line here.
    text = file.read_text(encoding="utf-8")
    pieces = text.split('"""')
    pieces[1::2] = [" ".join(piece.split()) for piece in pieces[1::2]]
    return tomllib.loads('"'.join(pieces))


def _parts(entries: list[dict[str, Any]], kind: type[T]) -> tuple[T, ...]:
    return tuple(msgspec.convert(entry, kind) for entry in entries)


def _of_every_need(table: str) -> list[dict[str, Any]]:
    return [{"need": need, **entry} for need in sorted(_NEEDS) for entry in _NEEDS[need][table]]


_HERE = files(__package__)
_NEEDS = {
    file.name.removesuffix(".toml"): _load(file)
    for file in (_HERE / "needs").iterdir()
    if file.name.endswith(".toml")
}
_FRAMES, _WAGERS = _load(_HERE / "frames.toml"), _load(_HERE / "wagers.toml")
_WORDS = _load(_HERE / "words.toml")

CRUXES = _parts(_of_every_need("cruxes"), Crux)
ERRANDS = _parts(_of_every_need("errands"), Errand)
FRAMES = _parts(_FRAMES["frames"], Crux)
RIDDLES = _parts(_FRAMES["riddles"], Crux)
SNAGS = _parts(_load(_HERE / "snags.toml")["snags"], Snag)
GAMBITS = _parts(_WAGERS["wagers"], Gambit)
ANSWERS = _parts(_WAGERS["answers"], Answer)
VOICES = _parts(_load(_HERE / "voices.toml")["voices"], Voice)
LINES = msgspec.convert(_load(_HERE / "lines.toml"), CommonLines)
GRAMMAR = {name: frozenset[str](words.split()) for name, words in _WORDS["grammar"].items()}
NOUNS: dict[str, str] = {
    noun: kind for kind, nouns in _WORDS["nouns"].items() for noun in nouns.split()
}
