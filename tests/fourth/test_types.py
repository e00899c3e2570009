"""mypy sees the place where a game meets the product."""

import subprocess
import sys
from pathlib import Path

GAME = """
from dataclasses import replace

from parlour.core import parts
from parlour.core.document import Document
from parlour.core.referee import Referee
from tests.fourth.fib import GAME


class Right:
    def review(self, referee: Referee, annotations: object = ()) -> Document:
        return Document("Fib", "", ())


class Wrong:
    def review(self, referee: Referee, seat: int) -> Document:
        return Document("Fib", "", ())


replace(GAME, parts=parts.Parts(review=Right))
replace(GAME, parts=parts.Parts(reveiw=Right))
replace(GAME, parts=parts.Parts(review=Wrong))
GAME.parts.reveiw()
"""


def test_a_misspelt_part_or_a_wrong_signature_fails_mypy(tmp_path):
    path = tmp_path / "fib_with_parts.py"
    path.write_text(GAME)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(path)]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    errors = [line for line in ran.stdout.splitlines() if ": error:" in line]
    faulted = {GAME.splitlines()[int(error.split(":")[1]) - 1] for error in errors}
    assert faulted == set(GAME.splitlines()[-3:]), ran.stdout
