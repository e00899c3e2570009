"""The `parlour` command."""

import importlib
import pkgutil
import sys

import typer

from parlour.cli import commands
from parlour.cli.console import complain, prepare_streams
from parlour.core.errors import ParlourError


def build() -> typer.Typer:
    app = typer.Typer(
        help="Three games of truth and lies. With no command, opens the parlour.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        app.command(module.name)(command)
    return app


def main() -> None:
    prepare_streams()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        build()(arguments, prog_name="parlour")
    except ParlourError as error:
        complain(str(error))
        sys.exit(1)
