"""mypy sees the place where a game meets the product."""

import subprocess
import sys
from pathlib import Path

from parlour.core.parts import PLACES
from parlour.games import faspeel, forsooth, munchausen

RIGHT = """
from dataclasses import replace

from parlour.core import parts
from parlour.core.document import Document
from parlour.games import faspeel, forsooth, munchausen
from parlour.games.faspeel.text import terminal
from tests.fourth.fib import GAME, rules


class Right:
    def review(self, state: rules.State, view: object, annotations: object = ()) -> Document:
        return Document("Fib", "", ())


class Wrong:
    def review(self, state: rules.State, view: rules.View, seat: int) -> Document:
        return Document("Fib", "", ())


faspeels = faspeel.GAME.start(2, faspeel.GAME.options_type())
forsooths = forsooth.GAME.start(2, forsooth.GAME.options_type())
faspeel.GAME.apply(faspeels, 0, faspeel.Flip())
replace(GAME, parts=parts.Parts(review=Right))
replace(faspeel.GAME, parts=parts.Parts(terminal=lambda: terminal))
"""
WRONG = [
    "replace(GAME, parts=parts.Parts(reveiw=Right))",
    "replace(GAME, parts=parts.Parts(review=Wrong))",
    "GAME.parts.reveiw()",
    "faspeel.GAME.apply(forsooths, 0, faspeel.Flip())",
    "faspeel.GAME.apply(faspeels, 0, forsooth.Answer(True))",
    "faspeel.GAME.start(2, forsooth.GAME.options_type())",
    "replace(faspeel.GAME, see=forsooth.GAME.see)",
    "replace(faspeel.GAME, wording=forsooth.GAME.wording)",
    "replace(faspeel.GAME, parts=parts.Parts(review=Right))",
    "replace(forsooth.GAME, parts=parts.Parts(terminal=lambda: terminal))",
]


def real_parts():
    """Each part that a game's folder holds, handed to that game where mypy can see it."""
    for game in (faspeel.GAME, forsooth.GAME, munchausen.GAME):
        for name, place in PLACES.items():
            if getattr(game.parts, name)():
                module, _, kind = f"{game.package}.{place}".partition(":")
                part = f"{module}.{kind}" if kind else f"lambda: {module}"
                yield f"import {module}"
                yield f"replace({game.name}.GAME, parts=parts.Parts({name}={part}))"


def test_a_misspelt_part_a_wrong_signature_or_another_games_type_fails_mypy(tmp_path):
    path, lines = tmp_path / "mixed_games.py", [*RIGHT.splitlines(), *real_parts(), *WRONG]
    path.write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(path)]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    errors = [line for line in ran.stdout.splitlines() if ": error:" in line]
    assert {lines[int(error.split(":")[1]) - 1] for error in errors} == set(WRONG), ran.stdout
