"""What the import contracts in pyproject.toml cannot see."""

import ast
import re
from pathlib import Path

import parlour
from parlour.games import CATALOGUE

PACKAGE = Path(parlour.__file__).parent
A_GAME = re.compile("|".join(CATALOGUE), re.IGNORECASE)
_COMMENT = re.compile(r"\{#.*?#\}|/\*.*?\*/|(?<!:)//[^\n]*", re.DOTALL)


def logic(path):
    """A file's text, without its comments and docstrings."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        return _COMMENT.sub("", text)
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


def test_nothing_outside_the_games_folder_names_a_game():
    sources = [p for kind in ("py", "html", "js", "css") for p in PACKAGE.rglob(f"*.{kind}")]
    outside = [path for path in sources if not path.is_relative_to(PACKAGE / "games")]
    assert PACKAGE / "web/app.py" in outside
    lines = ((path.name, line) for path in outside for line in logic(path).splitlines())
    assert [(name, line) for name, line in lines if A_GAME.search(line)] == []
