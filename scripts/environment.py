"""Makes or reuses a local environment from pinned versions. Needs only Python itself."""

import hashlib
import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
UV = ("-m", "uv", "pip", "install", "--quiet", "--system-certs")


def prepare(folder, pins, installer=PIP):
    """Gives the environment's Python. `UV` is ten times as fast, but a large download itself."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python is to hand)
        sys.exit(f"Parlour needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    home, requirements = ROOT / folder, ROOT / "requirements" / pins
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = home / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and python.exists():
        return python
    print(f"Installing into {folder}. This happens once.", flush=True)
    for stale in home.glob("installed-*"):
        stale.unlink()
    try:
        venv.create(home, with_pip=True, symlinks=os.name != "nt", clear=not python.exists())
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make an environment. On Debian, install python3-venv.")
    if installer is UV:
        run(python, *PIP, "--constraint", requirements, "uv")
    run(python, *installer, "--requirement", requirements)
    run(python, *installer, "--no-deps", "--editable", ROOT)
    stamp.touch()
    return python


def run(*command, **settings):
    """Stops the script if the command fails; the command has said why."""
    if code := subprocess.run(command, cwd=ROOT, **settings).returncode:
        sys.exit(code)


def together(*jobs):
    """Calls each in a thread of its own, and gives their results once all have ended."""
    with ThreadPoolExecutor(len(jobs)) as threads:
        return [begun.result() for begun in [threads.submit(job) for job in jobs]]
