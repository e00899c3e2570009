import io
import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from parlour.cli.console import say
from parlour.cli.options import read_record
from parlour.core.data import checked_seat
from parlour.core.errors import InvalidInput
from parlour.core.moments import put_first
from parlour.core.reviewing import Annotations

WIDEST = 100  # a longer line is hard to read, however wide the terminal


def command(
    file: Annotated[Path, Argument(help="A saved record.")],
    form: Annotated[
        Literal["text", "markdown", "html"], Option("--format", help="How to print it.")
    ] = "text",
    seat: Annotated[
        int | None, Option(help="Yours, if the others were bots. Counted from 0.")
    ] = None,
) -> None:
    """Show what really happened in a saved game."""
    from parlour import documents
    from parlour.documents import as_text

    referee = read_record(file)
    reviewer = referee.game.parts.review()
    if reviewer is None:
        raise InvalidInput(f"{referee.game.title} has no review; try parlour replay.")
    seats = range(len(referee.players))
    people = seats if seat is None else [checked_seat(seat, len(seats))]
    annotations = Annotations(bots=frozenset(seats).difference(people))
    whole = reviewer.review(referee.state, referee.view(None), annotations)
    document = put_first(whole, referee, annotations)
    if form == "text":
        say(as_text.text(document, min(shutil.get_terminal_size().columns, WIDEST)))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # it is bound for a file, whatever the console's
    say((documents.html if form == "html" else documents.markdown)(document).rstrip())
