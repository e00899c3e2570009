import signal
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Option

from parlour.cli.console import say
from parlour.cli.options import HouseRules, Models, read_options, read_record
from parlour.core import records
from parlour.core.bots import house_bot
from parlour.core.data import harmless
from parlour.core.errors import InvalidInput
from parlour.core.messages import either, listed
from parlour.core.referee import Referee
from parlour.games import CATALOGUE, find


def command(
    game: Annotated[str | None, Argument(help=f"{either([*CATALOGUE])}.")] = None,
    bot: Annotated[
        list[str] | None,
        Option(help="A level or a model's name. Repeat it for each bot. [default: normal]"),
    ] = None,
    players: Annotated[
        int | None, Option(help="How many play, you included. By default, just enough.")
    ] = None,
    name: Annotated[str | None, Option(help="Your name. [default: Guest]")] = None,
    seat: Annotated[int | None, Option(help="Your seat, counted from 0.")] = None,
    option: HouseRules = None,
    seed: Annotated[int | None, Option(help="Fixes chance and the bots.")] = None,
    models: Models = None,
    save: Annotated[
        Path | None, Option(help="Where the record goes. No file is ever overwritten.")
    ] = None,
    resume: Annotated[Path | None, Option(help="A saved record to go on from.")] = None,
) -> None:
    """Play against bots in the terminal."""
    from parlour.llm import read_models
    from parlour.terminal import saving, seating
    from parlour.terminal.loop import play_out
    from parlour.terminal.person import Person

    if resume:
        if option or name is not None or players is not None:
            raise InvalidInput("A resumed game keeps its own players, names and options.")
        referee = _read_unfinished(resume, game)
        seat = seating.persons_seat(referee.players) if seat is None else seat
    elif game is None:
        raise InvalidInput(f"Name a game ({either([*CATALOGUE])}), or give --resume FILE.")
    else:
        seat, name = seat or 0, "Guest" if name is None else " ".join(name.split())
        names = seating.names(find(game), name, seat, players, bot or [])
        referee = Referee(find(game), names, read_options(option or []))

    rules, dice = referee.game, Random(seed)
    bots = seating.bots(referee, seat, bot or [], read_models(models) if models else {}, dice)
    person = Person(rules, house_bot(rules, seed=dice.getrandbits(128)), say, _ask)
    save = save or resume or Path(f"{rules.name}.json")
    saving.require_writable(save)
    already = len(referee.entries)

    _prepare_terminal()
    person.show(f"{rules.title}. {rules.blurb}")
    against = listed(referee.players[other] for other in bots)
    person.show(f"You are {referee.players[seat]}, with {against}. Type help, rules or hint.")
    say()
    try:
        with suppress(EOFError, KeyboardInterrupt):
            play_out(referee, seat, person, bots, dice)
    finally:
        if len(referee.entries) > already:
            saved = saving.save(records.write(referee), save)
            quoted = f'"{saved}"' if " " in str(saved) else saved
            then = "review" if referee.state.outcome else "play --resume"
            say(f"\nSaved. Next: parlour {then} {quoted} --seat {seat}")
        else:
            say("\nNo move was made, so there is nothing to save.")


def _read_unfinished(path: Path, game: str | None) -> Referee:
    referee = read_record(path)
    if game is not None and find(game) is not referee.game:
        raise InvalidInput(f"{path} is a game of {referee.game.title}, not {find(game).title}.")
    if referee.state.outcome:
        raise InvalidInput(f"The game in {path} is over. `parlour replay` will tell it again.")
    return referee


def _ask(prompt: str) -> str:
    return input(harmless(prompt))


def _prepare_terminal() -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` editing, and lines of any length)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # each saves the game, as Ctrl-C does
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
