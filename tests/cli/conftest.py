import sys

import pytest

from parlour.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `parlour` in this process, and gives the exit status, the output and the complaint."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["parlour", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
