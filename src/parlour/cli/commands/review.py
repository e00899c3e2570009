import io
import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from parlour.cli.console import say
from parlour.cli.files import read_record
from parlour.core.errors import InvalidInput

WIDEST = 100  # a longer line is hard to read, however wide the terminal


def command(
    file: Annotated[Path, typer.Argument(help="A saved record.")],
    form: Annotated[
        Literal["text", "markdown", "html"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Show what really happened in a saved game."""
    from parlour import documents
    from parlour.documents import as_text

    referee = read_record(file)
    reviewer = referee.game.parts.review()
    if reviewer is None:
        raise InvalidInput(f"{referee.game.title} has no review; try parlour replay.")
    document = reviewer.review(referee)
    if form == "text":
        say(as_text.text(document, min(shutil.get_terminal_size().columns, WIDEST)))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # it is bound for a file, whatever the console's
    say((documents.html if form == "html" else documents.markdown)(document).rstrip())
