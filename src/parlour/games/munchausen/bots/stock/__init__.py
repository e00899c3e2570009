"""The parts that tales are made of, read from the TOML files in this folder.

A crux says why a subject called for some great quantity, its need: of cold, say. A plot for that
need supplies it, by a trial, a contest or the like. A plot with no need is a whole tale, for any
subject that fits its cue, if it has one, and can fill its slots.
"""

import re
import tomllib
import zlib
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from parlour.games.munchausen.moves import Kind

Lines = tuple[str, ...]
T = TypeVar("T")


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Crux(Part, frozen=True):
    """Written for one `subject`, for any that fits its `cue`, or for any at all."""

    need: str
    predicament: str
    arrival: str
    triumph: str
    subject: str = ""
    cue: str = ""


class Plot(Part, frozen=True):
    """`extras` play the parts that its cue leaves empty, and `looseness` puts it behind others."""

    middle: Lines
    climax: str
    opening: str = ""
    coda: str = ""
    need: str = ""
    cue: str = ""
    extras: dict[str, str] = {}
    looseness: int = 0

    @property
    def name(self) -> str:
        return f"{zlib.crc32(self.middle[0].encode()):x}"


class Gambit(Part, frozen=True):
    """A wager on some kind of thing, and what a teller who concedes it says."""

    about: Literal["person", "beast", "thing", "place", "any"]
    kind: Kind
    text: str
    answer: str
    echo: str


class Answer(Part, frozen=True):
    """A way round a difficulty, and the `echo` in which it comes back at the end."""

    text: str
    echo: str
    cue: str = ""


class Voice(Part, frozen=True):
    name: str
    boldness: float
    temper: float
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


@cache
def _load(path: str) -> dict[str, Any]:
    # A long text is wrapped in its file, and is one line here.
    pieces = (_HERE / path).read_text(encoding="utf-8").split('"""')
    pieces[1::2] = [" ".join(piece.split()) for piece in pieces[1::2]]
    return tomllib.loads('"'.join(pieces))


def _parts(kind: type[T], table: str, *paths: str) -> tuple[T, ...]:
    return tuple(msgspec.convert(entry, kind) for path in paths for entry in _load(path)[table])


def _folder(name: str) -> list[str]:
    return sorted(f"{name}/{file.name}" for file in (_HERE / name).iterdir())


@cache
def vocabulary() -> frozenset[str]:
    """The house knows the words that it uses itself, and those on its lists."""
    paths = [*_folder("needs"), *_folder("plots"), "wagers.toml", "answers.toml", "words.toml"]
    text = " ".join((_HERE / path).read_text(encoding="utf-8") for path in paths)
    return frozenset(re.findall(r"[a-z]+(?:[-’][a-z]+)*", text.lower()))


_HERE = files(__package__)
_WORDS = _load("words.toml")

CRUXES = _parts(Crux, "cruxes", *_folder("needs"))
FRAMES = _parts(Crux, "frames", "frames.toml")
RIDDLES = _parts(Crux, "riddles", "frames.toml")
PLOTS = _parts(Plot, "plots", *_folder("plots"), *_folder("needs"))
GAMBITS = _parts(Gambit, "wagers", "wagers.toml")
ANSWERS = msgspec.convert(_load("answers.toml"), dict[str, tuple[Answer, ...]])
VOICES = _parts(Voice, "voices", "voices.toml")
LINES = msgspec.convert(_load("lines.toml"), dict[str, Lines])
WORDS = {name: frozenset[str](words.split()) for name, words in _WORDS["words"].items()}
PAST: dict[str, str] = dict(pair.split(":") for pair in WORDS["deeds"])
INFINITIVES = {past: verb for verb, past in PAST.items()}
SWAPS: dict[str, str] = _WORDS["swaps"]
CLASSES: dict[str, str] = {w: c for c, words in _WORDS["classes"].items() for w in words.split()}
NOUNS: dict[str, str] = {n: kind for kind, nouns in _WORDS["nouns"].items() for n in nouns.split()}
PATTERNS = {name: re.compile(f"{text}", re.X) for name, text in _load("patterns.toml").items()}
