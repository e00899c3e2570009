from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.console import say
from parlour.cli.files import read_bytes
from parlour.core.customs import customs_of
from parlour.games import CATALOGUE


def command(
    file: Annotated[
        Path | None, typer.Argument(help="A list of your own: text, Markdown, CSV or TSV.")
    ] = None,
) -> None:
    """Print a file's story subjects as read, or the built-in ones."""
    customs = next(each for each in map(customs_of, CATALOGUE.values()) if each.deck())
    for subject in customs.deck() if file is None else customs.read_deck(read_bytes(file)):
        say(subject)
