"""Finds every message in the source. Run as a module, it brings the catalogues up to date."""

import ast
import sys
from functools import cache
from pathlib import Path

import jinja2
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import parlour
from parlour import locale
from parlour.core.messages import forms
from parlour.games import CATALOGUE
from parlour.games.munchausen.text import lines, titles

PACKAGE = Path(parlour.__file__).parent
# What the leading arguments of each call are.
CALLS = {
    "msg": ("text",),
    "msg_in": ("context", "text"),
    "plural": ("text",),
    "refusal": ("code", "text"),
    "because": ("code", "text"),
}
NOTE = "# Translators:"


@cache
def calls():
    """Each call's file, its note for translators, and its leading arguments by name."""
    found = []
    for path in sorted((*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html"))):
        read = _in_python if path.suffix == ".py" else _in_template
        for name, arguments, note in read(path.read_text("utf-8")):
            if (path.name, name) == ("errors.py", "refusal"):
                continue  # `because` passes on its own caller's
            given = dict(zip(CALLS[name], arguments, strict=False))
            if name == "plural":
                given["text"], given["plural"] = forms(given["text"])
            found.append((path.relative_to(PACKAGE).as_posix(), note, given))
    return found


def source():
    catalogue = Catalog()
    for file, note, given in calls():
        if all(given.values()):
            id = (given["text"], given["plural"]) if "plural" in given else given["text"]
            catalogue.add(id, None, [(file, None)], (), note, context=given.get("context"))
    for deck in filter(None, (game.parts.deck() for game in CATALOGUE.values())):
        for card in deck.BUILT_IN:
            catalogue.add(card, context=deck.worded(card).context)
    for card in (*lines.WAGERS, *lines.NUDGES, *titles.WORDED.values()):
        catalogue.add(str(card), context=card.context)
    return catalogue


def read(code):
    with (locale.FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


def write(catalogue, path):
    for message in catalogue:
        message.flags &= {"fuzzy"} if message.id else set()
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def started(code):
    heading = "# Parlour. docs/languages.md says how to correct a translation."
    return Catalog(code.replace("-", "_"), header_comment=heading, project="Parlour", fuzzy=False)


def _in_python(text):
    lines = text.splitlines()
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        if (name := getattr(node.func, "id", getattr(node.func, "attr", None))) in CALLS:
            above = lines[node.lineno - 2].partition(NOTE)[2].strip()
            texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            yield name, texts, [above] if above else []


def _in_template(text):
    for node in jinja2.Environment().parse(text).find_all(jinja2.nodes.Call):
        if (name := getattr(node.node, "name", None)) in CALLS:
            yield name, [getattr(each, "value", None) for each in node.args], []


if __name__ == "__main__":
    for code in {*locale.codes()[1:], *sys.argv[1:]}:
        catalogue = read(code) if code in locale.codes() else started(code)
        catalogue.update(source(), update_creation_date=False)
        write(catalogue, locale.FOLDER / f"{code}.po")
