import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from parlour.cli.console import complain, say
from parlour.cli.options import HouseRules, Models, read_options
from parlour.core.messages import counted
from parlour.games import find


def command(
    game: Annotated[str, Argument(help="The game to play.")],
    players: Annotated[
        list[str] | None,
        Argument(help="Levels, module:Class or models' names. With none, all the levels."),
    ] = None,
    deals: Annotated[
        int, Option(min=1, max=10**6, help="Each is played by every table in every rotation.")
    ] = 20,
    seed: Annotated[int, Option(min=0, max=2**53, help="Fixes all the dice.")] = 1,
    option: HouseRules = None,
    seats: Annotated[
        int | None, Option(help="Players at each table. The default is all that fit.")
    ] = None,
    seconds: Annotated[
        float, Option(min=0.01, max=86_400, help="The time a class has for each move.")
    ] = 10,
    models: Models = None,
    out: Annotated[
        Path | None, Option(help="The run's folder. A run that is there is carried on.")
    ] = None,
    workers: Annotated[
        int | None, Option(min=1, help="Processes. The default is one a core.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, or local.")
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(metavar="PLAYER", help="The players meet only these, and are compared."),
    ] = None,
    talk: Annotated[bool, Option("--talk", help="A line may go with each move.")] = False,
    no_transcripts: Annotated[
        bool, Option("--no-transcripts", help="Leave out transcripts.jsonl, which is large.")
    ] = False,
) -> None:
    """Hold a tournament, and score the players against the truth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from parlour.arena import exports, report, running, standings
    from parlour.arena.folder import open_folder, usual_place
    from parlour.arena.plan import draw_up
    from parlour.arena.workers import start_workers
    from parlour.documents import as_text
    from parlour.llm import read_models
    from parlour.llm.caller import Unavailable

    known = read_models(models) if models else {}
    plan = draw_up(
        find(game),
        players or [],
        known,
        against=against or [],
        talk=talk,
        options=read_options(option or []),
        seats=seats,
        deals=deals,
        seed=seed,
        seconds=seconds,
    )
    out = out or usual_place(plan)
    stop = None
    with open_folder(out, plan) as folder:
        if played := len(folder.results()):
            say(f"Carrying on from {counted(played, 'game')} already played in {out}.\n")
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        progress = Progress(
            *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
        )
        bar = progress.add_task("Playing", total=len(plan), completed=played)
        try:
            with start_workers(workers, cluster) as pool, progress:
                running.run(folder, pool, known, on_game=lambda: progress.advance(bar))
        except KeyboardInterrupt:
            complain(_stopped(len(folder.results()), len(plan), out))
            raise Exit(130) from None
        except Unavailable as error:
            stop = error
        if results := folder.results():
            table = standings.standings(plan, results)
            exports.export(folder, table, known, transcripts=not no_transcripts)
            brief = report.write(folder, table)
            say(as_text.text(brief, shutil.get_terminal_size((120, 24)).columns))
            say(f"\nThe report is {out / 'report.html'}, with CSV, JSON and every game beside it.")
    if stop:
        complain(f"{stop}\n{_stopped(len(results), len(plan), out, capped=stop.capped)}")
        raise Exit(0 if stop.capped else 1)


def _stopped(kept: int, planned: int, out: Path, *, capped: bool = False) -> str:
    how = "Raise max_calls and run" if capped else "Run"
    games = f"{kept} of {planned} games are kept in {out}"
    return f"Stopped: {games}. {how} the same command to carry on."
