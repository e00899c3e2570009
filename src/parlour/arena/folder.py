"""A run on disk: its terms, a record of each game, and the results so far.

A folder from an earlier release is brought up to date as it is opened.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from parlour.arena import bout, files
from parlour.arena.journal import Choice
from parlour.arena.plan import Fixture, Plan, digest
from parlour.arena.results import Finished, Result
from parlour.core import records
from parlour.core.data import encode, to_json
from parlour.core.errors import InvalidInput
from parlour.core.referee import Referee

FORMAT = 2
"""Raise it when a score changes its meaning, and older folders are scored again."""
_RESULTS = "results.jsonl"


class Folder:
    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self._games, self._results = path / "games", path / _RESULTS
        self.trials = path / "trials.jsonl"
        self._games.mkdir(exist_ok=True)
        results = files.recover(self._results, Result)
        self.kept = {each.game: each for each in results if self._record(each.game).is_file()}
        """By their names. An earlier run may have had more deals than this one."""

    def results(self) -> list[Result]:
        """In the plan's order, whatever order they finished in."""
        kept = [each for each in self.kept.values() if each.deal <= self.plan.deals]
        return sorted(kept, key=lambda result: (result.deal, len(result.game), result.game))

    def unplayed(self) -> Iterator[Fixture]:
        return (each for each in self.plan.fixtures() if each.name not in self.kept)

    def keep(self, game: Finished) -> None:
        # The result goes last: until it is there, the game counts as unplayed.
        self._record(game.result.game).write_bytes(encode(game.record))
        files.append(self._results, game.result)
        self.kept[game.result.game] = game.result

    def steps(self, game: str) -> Iterator[Referee]:
        path = self._record(game)
        try:
            record = records.decode_record(path.read_bytes())
            yield from records.steps(record, lambda _: self.plan.game)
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
            _require_terms(terms.parent, plan)
            return terms.parent
    return Path("arena", f"{plan.game.name}-{digest(plan.terms())}")


@contextmanager
def open_folder(path: Path, plan: Plan) -> Iterator[Folder]:
    """A new folder, or one that a run on the same terms has left, or in which none began."""
    with files.alone_in(path):
        if files.has_begun(path) and _require_terms(path, plan).get("format") != FORMAT:
            _upgrade(Folder(path, plan))
        files.write_terms(path, {**plan.terms(), "format": FORMAT})
        yield Folder(path, plan)


def _require_terms(path: Path, plan: Plan) -> Mapping[str, object]:
    """The terms that are kept in `path`, which must be the plan's."""
    kept = files.read_terms(path)
    if kept.get("format") not in (None, *range(FORMAT + 1)):
        raise InvalidInput(f"{path} is from a newer Parlour. Upgrade Parlour to open it.")
    if kept.get("game") == plan.game.name:  # an option that is newer than the run has its default
        kept["options"] = to_json(plan.game.read_options(kept.get("options")))
    files.require_same(path, kept, plan.terms())
    return kept


def _upgrade(folder: Folder) -> None:
    """It can be cut off and done again, since the new format is written only afterwards."""
    results = []
    for kept in folder.kept.values():
        result = kept if kept.version else _from_first_release(folder, kept)
        results.append(bout.scored(folder.plan, result, folder.steps(result.game)))
    files.rewrite(folder.path / _RESULTS, results)


def _from_first_release(folder: Folder, result: Result) -> Result:
    """The first release let the house move for a model, and numbered none of a model's choices."""
    *_, referee = folder.steps(result.game)
    choices = files.recover(folder.journal(result.game), Choice)
    moved = [at for at, choice in enumerate(choices) if choice.move]
    for number, (seat, _) in enumerate(referee.entries, 1):
        if own := [at for at in moved if choices[at].seat == seat]:
            moved.remove(own[0])
            choices[own[0]] = replace(choices[own[0]], move_number=number)
    if choices:
        files.rewrite(folder.journal(result.game), choices)
    stood_in = any(seat.usage and seat.usage.fallbacks for seat in result.seats)
    return replace(result, house_played=stood_in)
