"""The built wheel, outside the checkout, beside only what a default install would bring."""

import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.servers import Server, eventually

ROOT = Path(__file__).parent.parent


def needed_by(package, found):
    for requirement in map(Requirement, package.requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            found[requirement.name] = needed = distribution(requirement.name)
            needed_by(needed, found)
    return found


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The dependencies are linked from this environment, so that nothing is downloaded."""
    home = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", home]
    subprocess.run(build, cwd=ROOT, check=True)
    venv.create(home, symlinks=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-deps", "--no-cache"]
    subprocess.run([*install, "--python", home / "bin/python", *home.glob("*.whl")], check=True)
    library = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    ours = next(library.glob("liars_parlour-*"))
    for package in needed_by(Distribution.at(ours), {}).values():
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (library / name).exists():
                (library / name).symlink_to(package.locate_file(name))
    return home / "bin/parlour"


def run(command, *arguments):
    return subprocess.run([command, *arguments], capture_output=True, text=True, cwd=command.parent)


def test_it_serves_every_game_with_its_pages_font_and_bots(command, tmp_path):
    with Server(tmp_path / "parlour.db", python=command.parent / "python") as server:
        static = server.http.get("/").text.partition('/parlour.css"')[0].rpartition('"')[2]
        for name in ("parlour.css", "fraunces.woff2", "table.js", "forsooth.js", "document.css"):
            assert len(server.http.get(f"{static}/{name}").raise_for_status().content) > 500
        for game in ("forsooth", "faspeel", "munchausen"):
            assert "Our ruling" in server.http.get(f"/learn/{game}").text
            code = server.http.post(f"/quick/{game}").headers["location"].removeprefix("/t/")
            assert f'class="stage {game}"' in server.http.get(f"/t/{code}").text
        # A bot tells a tale from the stock of parts.
        ada = server.table("munchausen", ["Ada"], bots=["normal"] * 2, first=0)[0]
        ada.play("introduce")
        ada.wait_for_turn()
        ada.play("propose", subject="How you were packed into a wheel")
        eventually(lambda: any(e["type"] == "narrated" for e in ada.look()["view"]["log"]))


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
def test_it_reviews_a_record(command, game):
    done = run(command, "review", ROOT / f"tests/fixtures/records/{game}.json")
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout) > 200


def test_it_has_its_subjects(command):
    assert len(run(command, "subjects").stdout.splitlines()) >= 200


def test_a_missing_extra_is_one_line_that_says_how_to_get_it(command):
    done = run(command, "serve", "--no-browser", "--port", "0", "--db", "postgresql://127.0.0.1:1/")
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert "[postgres]" in done.stderr
