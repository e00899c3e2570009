"""A run on disk: its terms, a record of each game, and the results so far."""

from collections.abc import Iterator
from pathlib import Path

from parlour.arena import keeping
from parlour.arena.plan import Fixture, Plan
from parlour.arena.results import Finished, Result
from parlour.core import records
from parlour.core.errors import InvalidInput
from parlour.core.referee import Referee
from parlour.core.writing import encode


class Folder:
    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self._games, self._results = path / "games", path / "results.jsonl"
        self.trials = path / "trials.jsonl"
        self._games.mkdir(exist_ok=True)
        results = keeping.recover(self._results, Result)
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
        keeping.append(self._results, game.result)
        self.kept[game.result.game] = game.result

    def revise(self, results: list[Result]) -> None:
        keeping.rewrite(self._results, results)
        self.kept = {result.game: result for result in results}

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
