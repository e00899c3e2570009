"""The operator's file of named models."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from parlour.core.bots import levels
from parlour.core.data import read
from parlour.core.errors import InvalidInput, shown
from parlour.games import CATALOGUE
from parlour.outbound import address

LARGEST_FILE = 2**20

# No colon, which marks a `module:Class` in the arena.
_NAME = re.compile(r"\w[\w.-]{0,39}")
_HEADER_NAME, _HEADER_VALUE = re.compile(r"[\w-]+", re.ASCII), re.compile("[!-~]+( +[!-~]+)*")
_OWN_FIELDS = ("model", "messages", "stream")
_OWN_HEADERS = ("content-length", "transfer-encoding")


class Framing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings that shape a prompt."""

    instructions: str | None = None
    prompt: str = ""
    history: Annotated[int, Meta(ge=100)] = 24_000
    ask_belief: bool = True
    limit_reasoning: bool = True


class Settings(Framing, frozen=True):
    """One table of the file. docs/models.md explains each field."""

    url: str
    model: Annotated[str, Meta(min_length=1)]
    key_variable: str | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    concurrency: Annotated[int, Meta(ge=1, le=1_000)] = 2
    timeout: Annotated[float, Meta(ge=0.01, le=3_600)] = 60.0
    max_tokens: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    max_calls: Annotated[int, Meta(ge=0)] | None = None
    max_completion_tokens: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    retries: Annotated[int, Meta(ge=0, le=1_000)] = 6
    extra: dict[str, object] = {}
    headers: dict[str, str] = {}

    def __post_init__(self) -> None:
        if not (url := address(self.url)):
            raise ValueError("`url` must be an address like http://127.0.0.1:8080/v1")
        if url.userinfo:
            raise ValueError("`url` may not hold a password; use `key_variable`")
        for name in (*self.extra, *self.headers):
            if name in _OWN_FIELDS or name.lower() in _OWN_HEADERS:
                raise ValueError(f"`{name}` is for Parlour to send, not `extra` or `headers`")
        for name, value in self.headers.items():
            if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value)):
                raise ValueError(f"the header {shown(name)} must be one line of ASCII")

    @property
    def public_url(self) -> str:
        """Without its query, which may hold a key."""
        return self.url.partition("?")[0]

    def published(self) -> dict[str, object]:
        """All but what may be a key."""
        return {**asdict(self), "url": self.public_url, "headers": [*self.headers]}

    @property
    def key(self) -> str:
        """Read afresh each time, so that no object holds it to be printed."""
        return os.environ.get(self.key_variable, "").strip() if self.key_variable else ""


def read_settings(path: Path) -> dict[str, Settings]:
    tables = _read_toml(path)
    if not tables:
        raise InvalidInput(f"{path} names no model. Give each a table, such as [local].")
    return {name: _read_table(name, table, path) for name, table in tables.items()}


def _read_toml(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise InvalidInput(f"{path} is too large to be a list of models.")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise InvalidInput(f"{path} is not UTF-8 text, which TOML must be.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path} is not valid TOML: {error}.") from None


def _read_table(name: str, table: object, path: Path) -> Settings:
    what = f"The model {shown(name)} in {path}"
    if not isinstance(table, dict):
        raise InvalidInput(f"In {path}, {shown(name)} must come under a name, such as [local].")
    if not _NAME.fullmatch(name):
        raise InvalidInput(f"{what} needs a name of 1 to 40 letters, digits, dots or dashes.")
    if any(name.lower() in levels(game) for game in CATALOGUE.values()):
        raise InvalidInput(f"{what} has the name of a built-in bot; choose another.")
    settings: Settings = read(table, Settings, what)
    # The variable is not quoted, since people paste the key itself there by mistake.
    if settings.key_variable is not None and not settings.key:
        raise InvalidInput(f"{what} has no key: the variable that `key_variable` names is not set.")
    if not re.fullmatch("[!-~]*", settings.key):
        raise InvalidInput(f"{what} has a key with a space or a character that is not ASCII.")
    return settings
