from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.console import say
from parlour.cli.files import read_bytes


def command(
    file: Annotated[
        Path | None, typer.Argument(help="A list of your own: text, Markdown, CSV or TSV.")
    ] = None,
) -> None:
    """Print story subjects as they are read, one a line: a file's, or the built-in ones."""
    from parlour.games.munchausen import deck

    for subject in deck.BUILT_IN if file is None else deck.read(read_bytes(file)):
        say(subject)
