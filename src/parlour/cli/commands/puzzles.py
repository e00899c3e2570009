import secrets
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from parlour.cli.console import complain, say
from parlour.cli.options import Models
from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.core.parts.table import Puzzle, Puzzles
from parlour.core.reading import read, shown
from parlour.core.writing import encode
from parlour.games import CATALOGUE

MOST = 100_000
USUAL_TEST = 60


def command(
    count: Annotated[
        int | None, Option(min=0, max=MOST, help=f"How many: 1, or {USUAL_TEST} with --solve.")
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same puzzles.")] = None,
    grade: Annotated[
        int | None, Option(help="From 1, the easiest, to 6. Otherwise each in turn.")
    ] = None,
    solve: Annotated[
        str | None, Option(metavar="PLAYER", help="Put them to this model, and score it.")
    ] = None,
    models: Models = None,
    out: Annotated[
        Path | None, Option(help="With --solve, a folder to keep the replies and carry on from.")
    ] = None,
) -> None:
    """Print puzzles as JSON Lines, or test a language model on them."""
    from parlour.arena import keeping

    puzzles = next(filter(None, (game.parts.puzzles() for game in CATALOGUE.values())))
    grades = puzzles.GRADES
    if grade not in (None, *grades):
        raise InvalidInput(f"A grade is from {grades[0]} to {grades[-1]}.")
    if out and solve is None:
        raise InvalidInput("--out needs --solve, since it keeps a model's replies.")
    if out and seed is None and (out / "run.json").is_file():
        seed = read(keeping.read_terms(out).get("seed"), int | None, f"The seed of {out}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    count = (USUAL_TEST if solve else 1) if count is None else count
    made = (puzzles.make(f"{seed}/{n}", grade or grades[n % len(grades)]) for n in range(count))
    if solve is None:
        for puzzle in made:
            say(encode(puzzle).decode())
    else:
        with TemporaryDirectory() as unkept:
            _test(solve, models, puzzles, [*made], out or Path(unkept), seed, grade)


def _test(
    name: str,
    file: Path | None,
    puzzles: Puzzles,
    posed: list[Puzzle],
    out: Path,
    seed: int,
    grade: int | None,
) -> None:
    from parlour.arena import intervals, solving
    from parlour.arena.plan import version_of
    from parlour.llm import read_models
    from parlour.llm.caller import Unavailable

    if file is None:
        raise InvalidInput("--solve needs --models FILE, which names the model.")
    if name not in (models := read_models(file)):
        raise InvalidInput(f"{file} has no model {shown(name)}; choose {either(models)}.")
    terms = {"players": {name: version_of(models[name].settings)}, "seed": seed, "grade": grade}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    stopped = None
    try:
        verdicts = solving.verdicts(models[name], puzzles, posed, out, terms)
        for verdict, puzzle in zip(verdicts, posed, strict=True):
            tallies[str(puzzle.grade)][verdict] += 1
    except Unavailable as error:
        stopped = error
    if total := sum(tallies.values(), Counter[str]()):
        say(f"{name} answered {total.total()} of {len(posed)} puzzles from seed {seed}.\n")
        say("Grade  Asked  Right  Unreadable  Accuracy  95% interval")
        for label, tally in {**tallies, "all": total}.items():
            asked, right = tally.total(), tally["right"]
            low, high = intervals.wilson(right, asked)
            counts = f"{label:>5}  {asked:>5}  {right:>5}  {tally['unreadable']:>10}"
            say(f"{counts}  {right / asked:>8.0%}  {low:.0%} to {high:.0%}")
    if stopped and not stopped.capped:
        raise stopped
    if stopped:
        complain(str(stopped))
