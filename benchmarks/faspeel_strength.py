"""How well Faspeel's bots play. `python -m benchmarks.strength` prints it."""

from collections.abc import Iterator

from benchmarks.figures import Figure, ladder


def figures(games: int) -> Iterator[Figure]:
    yield from ladder("faspeel", games)
