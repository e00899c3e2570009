from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.console import say
from parlour.cli.files import read_bytes
from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.games import CATALOGUE


def command(
    file: Annotated[
        Path | None, typer.Argument(help="A list of your own: text, Markdown, CSV or TSV.")
    ] = None,
    lang: Annotated[
        str, typer.Option(metavar="CODE", help="The language of the built-in subjects.")
    ] = "en",
) -> None:
    """Print a file's story subjects as read, or the built-in ones."""
    from parlour import locale

    deck = next(filter(None, (game.parts.deck() for game in CATALOGUE.values())))
    if lang not in locale.codes():
        raise InvalidInput(f"There are no subjects in {lang!r}; try {either(locale.codes())}.")
    if file is None:
        subjects = [locale.language(lang).word(deck.worded(card)) for card in deck.built_in()]
    else:
        subjects = deck.read(read_bytes(file))
    for subject in subjects:
        say(subject)
