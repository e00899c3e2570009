from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.console import say
from parlour.cli.files import read_bytes
from parlour.games import CATALOGUE


def command(
    file: Annotated[
        Path | None, typer.Argument(help="A list of your own: text, Markdown, CSV or TSV.")
    ] = None,
) -> None:
    """Print a file's story subjects as read, or the built-in ones."""
    deck = next(filter(None, (game.parts.deck() for game in CATALOGUE.values())))
    for subject in deck.built_in() if file is None else deck.read(read_bytes(file)):
        say(subject)
