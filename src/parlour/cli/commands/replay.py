from pathlib import Path
from typing import Annotated

from typer import Argument

from parlour.cli.console import say
from parlour.cli.options import read_record
from parlour.core.data import one_line
from parlour.core.messages import listed


def command(file: Annotated[Path, Argument(help="A saved record.")]) -> None:
    """Tell a saved game in plain words, secrets included."""
    referee = read_record(file)
    game, view = referee.game, referee.view(None)
    say(f"{game.title}, played by {one_line(listed(view.players))}.\n")
    for event in referee.full_log():
        # Indented, so that a line of someone's text cannot pass for the referee's.
        say(game.wording.tell(event, view).replace("\n", "\n    "))
    if not view.outcome:
        say("\nThe record stops here, before the end of the game.")
