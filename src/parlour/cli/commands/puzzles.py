import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from parlour.cli.console import complain, say
from parlour.cli.options import Models
from parlour.core.data import encode, read
from parlour.core.errors import InvalidInput, shown
from parlour.core.messages import either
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
    from parlour.arena import files

    puzzles = next(filter(None, (game.parts.puzzles() for game in CATALOGUE.values())))
    grades = puzzles.GRADES
    if grade not in (None, *grades):
        raise InvalidInput(f"A grade is from {grades[0]} to {grades[-1]}.")
    if out and solve is None:
        raise InvalidInput("--out needs --solve, since it keeps a model's replies.")
    if out and seed is None and (out / "run.json").is_file():
        seed = read(files.read_terms(out).get("seed"), int | None, f"The seed of {out}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    count = (USUAL_TEST if solve else 1) if count is None else count
    made = (puzzles.make(f"{seed}/{n}", grade or grades[n % len(grades)]) for n in range(count))
    if solve is None:
        for puzzle in made:
            say(encode(puzzle).decode())
        return

    from parlour.arena import solving
    from parlour.llm import read_models

    if models is None:
        raise InvalidInput("--solve needs --models FILE, which names the model.")
    if solve not in (known := read_models(models)):
        raise InvalidInput(f"{models} has no model {shown(solve)}; choose {either(known)}.")
    with TemporaryDirectory() as unkept:
        terms = {"seed": seed, "grade": grade}
        verdicts = solving.verdicts(known[solve], puzzles, made, out or Path(unkept), terms)
        _tabulate(solve, verdicts, f"{count} puzzles from seed {seed}")


def _tabulate(name: str, verdicts: Iterable[tuple[int, str]], posed: str) -> None:
    from parlour.arena import intervals
    from parlour.llm.caller import Unavailable

    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    stopped = None
    try:
        for grade, verdict in verdicts:
            tallies[str(grade)][verdict] += 1
    except Unavailable as error:
        stopped = error
    if total := sum(tallies.values(), Counter[str]()):
        say(f"{name} answered {total.total()} of {posed}.\n")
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
