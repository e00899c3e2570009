"""A television of 2022, whose browser was never updated."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

DRIVER = Path(__file__).with_name("old_chromium.py")
QT = Path("/usr/lib/python3/dist-packages/PyQt5")
SETTINGS = {
    "QT_QUICK_BACKEND": "software",
    "QTWEBENGINE_DISABLE_SANDBOX": "1",
    "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --no-proxy-server",
}

# No Chromium 85 is to be had, so this takes away what came in 86 and 87.
AS_85 = r"""() => {
  delete Element.prototype.replaceChildren;
  const newer = /(?<![\w-])(inset|(inset|margin|padding|border)-(inline|block)): /g;
  const [link] = document.styleSheets;
  return fetch(link.href).then(async (reply) => {
    const styles = new CSSStyleSheet();
    styles.replaceSync((await reply.text()).replace(newer, "unknown: "));
    document.adoptedStyleSheets = [styles];
    for (let n = link.rules.length; n--; ) {
      if (!(link.rules[n] instanceof CSSFontFaceRule)) link.deleteRule(n);
    }
  });
}"""


class Television:
    """As much of a Playwright page as the tests need. It fails as soon as a script has thrown."""

    def __init__(self, process):
        self._process = process

    def goto(self, url):
        self._ask("goto", url)
        self.evaluate(AS_85)

    def evaluate(self, function, argument=None):
        return self._ask("evaluate", f"({function})({json.dumps(argument)})")

    def screenshot(self, path):
        self._ask("screenshot", str(path))

    def _ask(self, *command):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        answer, errors = json.loads(self._process.stdout.readline())
        assert not errors, errors
        return answer


@contextmanager
def television():
    if not (any(QT.glob("QtWebEngineWidgets.*")) and shutil.which("xvfb-run")):
        pytest.skip("needs Debian's python3-pyqt5.qtwebengine and xvfb")
    with subprocess.Popen(
        ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "/usr/bin/python3", "-I", DRIVER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **SETTINGS},
        encoding="utf-8",
    ) as process:
        yield Television(process)
