"""The manual is complete, its links lead somewhere, and its programs run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import parlour
from tests.surface.listing import commands

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
PAGE_OF = {
    "arena": "docs/arena.md",
    "backup": "docs/hosting.md",
    "play": "docs/terminal.md",
    "puzzles": "docs/puzzles.md",
    "replay": "docs/terminal.md",
    "review": "docs/terminal.md",
    "serve": "docs/hosting.md",
    "subjects": "docs/subjects.md",
}
# Their programs need a server or other files, and are run by tests of their own.
RUN_ELSEWHERE = {"docs/adding-a-game.md", "docs/api.md", "docs/bots.md"}

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|srcset|href)="([^"]+)"')
_VARIABLE = re.compile(r"PARLOUR_[A-Z_]+")


def program(page):
    return "\n".join(code for language, code in _FENCED.findall(page) if language == "python")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", _FENCED.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", commands())
def test_a_commands_page_names_it_with_every_flag_and_variable(name):
    words = [f"parlour {name}"]
    for parameter in commands()[name].params:
        words += [spelling for spelling in parameter.opts if spelling.startswith("-")]
        words += filter(None, [parameter.envvar])
    page = PAGES[PAGE_OF[name]]
    assert [word for word in words if not re.search(rf"{word}(?![\w-])", page)] == []


def test_the_manual_has_every_variable_that_the_product_reads_and_no_other():
    def variables(*paths):
        return {name for path in paths for name in _VARIABLE.findall(path.read_text("utf-8"))}

    documented = variables(*(ROOT / name for name in PAGES))
    read = variables(*Path(parlour.__file__).parent.rglob("*.py"))
    read |= {each.envvar for command in commands().values() for each in command.params} - {None}
    assert read <= documented <= read | variables(*ROOT.glob("tests/support/*.py"))


@pytest.mark.parametrize("name", PAGES)
def test_every_link_within_the_project_leads_somewhere(name):
    def is_sound(link):
        file, _, anchor = link.partition("#")
        target = (ROOT / name).parent / file if file else ROOT / name
        return target.exists() and (not anchor or anchor in anchors(target))

    links = map("".join, _LINK.findall(_FENCED.sub("", PAGES[name])))
    assert [link for link in links if "://" not in link and not is_sound(link)] == []


def test_the_readme_links_to_every_page():
    assert [name for name in PAGES if f"]({name}" not in PAGES["README.md"]] == ["README.md"]


@pytest.mark.parametrize("name", [n for n in PAGES if program(PAGES[n]) and n not in RUN_ELSEWHERE])
def test_a_pages_python_runs(name, tmp_path):
    command = [sys.executable, "-X", "utf8", "-c", program(PAGES[name])]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (0, "")
