"""A run on disk: its terms, a record of each game, and the results so far."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from parlour.arena import lines
from parlour.arena.bout import Played
from parlour.arena.plan import Fixture, Plan, digest
from parlour.arena.results import Result
from parlour.core import records
from parlour.core.decoding import decode_record
from parlour.core.errors import InvalidInput
from parlour.core.messages import listed
from parlour.core.reading import read, read_json
from parlour.core.referee import Referee
from parlour.core.writing import encode, to_json


class Folder:
    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self._games, self._results = path / "games", path / "results.jsonl"
        self.trials = path / "trials.jsonl"
        self._games.mkdir(exist_ok=True)
        self._kept = {
            result.game: _flagged(result)
            for result in lines.recover(self._results, Result)
            if result.deal <= plan.deals and self._record(result.game).is_file()
        }

    def __contains__(self, game: str) -> bool:
        return game in self._kept

    def __len__(self) -> int:
        return len(self._kept)

    def results(self) -> list[Result]:
        """In the plan's order, whatever order they finished in."""
        return [self._kept[each.name] for each in self.plan.fixtures() if each.name in self]

    def unplayed(self) -> Iterator[Fixture]:
        return (each for each in self.plan.fixtures() if each.name not in self)

    def keep(self, played: Played) -> None:
        # The result goes last: until it is there, the game counts as unplayed.
        self._record(played.result.game).write_bytes(encode(played.record))
        lines.append(self._results, played.result)
        self._kept[played.result.game] = played.result

    def steps(self, game: str) -> Iterator[Referee]:
        path = self._record(game)
        try:
            yield from records.steps(decode_record(path.read_bytes()), lambda _: self.plan.game)
        except InvalidInput as error:
            raise InvalidInput(f"{path}: {error} Delete it to have it played again.") from None

    def journal(self, game: str) -> Path:
        return self._games / f"{game}.calls.jsonl"

    def journals(self) -> list[Path]:
        return [self.trials, *self._games.glob("*.calls.jsonl")]

    def _record(self, game: str) -> Path:
        return self._games / f"{game}.json"


def usual_place(plan: Plan) -> Path:
    """Named after the run's terms, unless a release that had fewer options named it first."""
    for terms in sorted(Path("arena").glob(f"{plan.game.name}-{'[0-9a-f]' * 12}/run.json")):
        with suppress(InvalidInput, OSError):
            _check_terms(terms, plan)
            return terms.parent
    return Path("arena", f"{plan.game.name}-{digest(plan.terms())}")


@contextmanager
def open_folder(path: Path, plan: Plan) -> Iterator[Folder]:
    """A new folder, or one that a run on the same terms has left, or in which none began."""
    terms = path / "run.json"
    try:
        path.mkdir(parents=True, exist_ok=True)
        if not terms.exists() and any(not file.name.startswith(".") for file in path.iterdir()):
            raise InvalidInput(f"{path} holds other files; give --out a new or empty folder.")
        with _alone_in(path):
            if terms.exists() and any(path.glob("games/*")):
                _check_terms(terms, plan)
            else:
                draft = path / ".run.json"
                draft.write_bytes(msgspec.json.format(encode(plan.terms())))
                draft.replace(terms)
            yield Folder(path, plan)
    except OSError as error:
        raise InvalidInput(f"Cannot use {error.filename or path}: {error.strerror}.") from None


def _flagged(result: Result) -> Result:
    stood_in = any(seat.usage and seat.usage.fallbacks for seat in result.seats)
    return replace(result, house_played=True) if stood_in and not result.version else result


def _check_terms(file: Path, plan: Plan) -> None:
    kept = read(read_json(file.read_bytes(), str(file)), dict, str(file))
    if kept.get("game") == plan.game.name:  # an option that is newer than the run has its default
        kept["options"] = to_json(plan.game.read_options(kept.get("options")))
    if changed := [name for name, term in to_json(plan.terms()).items() if kept.get(name) != term]:
        edited = " (editing a class or a model's settings makes a new player)"
        raise InvalidInput(
            f"{file.parent} holds a run that differs from this one in its {listed(changed)}"
            f"{edited * ('players' in changed)}; give --out another folder."
        )


@contextmanager
def _alone_in(path: Path) -> Iterator[None]:
    # SQLite's lock works on every system, and ends with its process however that dies.
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path / ".lock", timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another run is using it" if busy else error
            raise InvalidInput(f"Cannot use {path}: {cause}.") from None
        yield
