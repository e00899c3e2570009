import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parlour.cli.console import complain, say
from parlour.cli.options import read_bytes
from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.games import CATALOGUE


def command(
    file: Annotated[
        Path | None,
        Argument(help="A list of your own: text, Markdown, CSV, JSON or a spreadsheet."),
    ] = None,
    column: Annotated[
        str | None,
        Option(metavar="NAME_OR_NUMBER", help="The column of subjects: Idea, 2 or Sheet!2."),
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The file's encoding, such as cp1250.")
    ] = None,
    lang: Annotated[
        str, Option(metavar="CODE", help="The language of the built-in subjects.")
    ] = "en",
) -> None:
    """Print a file's story subjects as read, or the built-in ones."""
    from parlour import lists, locale

    deck = next(filter(None, (game.parts.deck() for game in CATALOGUE.values())))
    if lang not in locale.codes():
        raise InvalidInput(f"There are no subjects in {lang!r}; try {either(locale.codes())}.")
    if file is None:
        if column or encoding:
            raise InvalidInput("--column and --encoding say how to read a file; name one.")
        say("\n".join(locale.language(lang).word(deck.worded(card)) for card in deck.BUILT_IN))
        return
    reading = lists.read(read_bytes(file), deck.LONGEST_CARD, column, encoding)
    if not reading.lines:
        choice = either(f"{number} (“{name}”)" for number, name in reading.columns)
        raise InvalidInput(f"The subjects could be in column {choice}; choose with --column.")
    say("\n".join(reading.subjects))
    if sys.stderr.isatty():
        for number, text, why in reading.left_out:
            complain(f"Left out line {number} ({why}): {text[:60]}")
