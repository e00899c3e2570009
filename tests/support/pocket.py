"""The pocket site, built as its owner would, on a file host that knows nothing about it."""

import functools
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

from tests.support.browsers import HURRY, launch

SCRIPT = Path(__file__).parents[2] / "scripts/pocket"
SUB_PATH = "games/parlour"
PYTHON_IS_READY = "() => document.getElementById('loading').hidden"
IS_KEPT = "() => navigator.serviceWorker.controller"


def build(root):
    # Where the machine has no Node, the tests' environment does.
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    command = [sys.executable, SCRIPT, root / SUB_PATH]
    subprocess.run(command, env={**os.environ, "PATH": path}, check=True)
    return root


class FileHost:
    """Serves a folder on loopback, and can be stopped and started again at the same address."""

    def __init__(self, root):
        self.root, self.port, self.sent, self.is_cut_off = root, 0, [], lambda path: False

    def __enter__(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def copyfile(self, source, output):
                host.sent.append(content := source.read())
                with suppress(ConnectionError):  # the browser has given up
                    output.write(content[:1_000] if host.is_cut_off(self.path) else content)

        handler = functools.partial(Handler, directory=self.root)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/{SUB_PATH}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def shown(page):
    """Whichever of Parlour's pages the site is showing, to be used as a page is."""
    frame = page.frame_locator("iframe.shown")
    finders = ("locator", "get_by_label", "get_by_role", "get_by_text")
    found = {name: getattr(frame, name) for name in finders}
    return SimpleNamespace(**found, wait_for_load_state=lambda: None)  # it is shown once loaded


def open_site(context, url):
    context.set_default_timeout(60_000)
    context.add_init_script(HURRY)
    page = context.new_page()
    page.goto(url)
    return page


def lasting_browser(browser, profile, program=None, **settings):
    """A browser of its own, which keeps what it stores in the folder `profile`."""

    def start(executable_path, args):
        path = program or executable_path
        begin = browser.browser_type.launch_persistent_context
        return begin(profile, executable_path=path, args=args, **settings)

    return launch(SimpleNamespace(launch=start))


def play_now(context, url, game):
    """The tap comes while Python is still loading."""
    page = open_site(context, f"{url}#/quick/{game}")
    shown(page).get_by_role("button", name="Play now").click()
    shown(page).locator(".status.yours").wait_for()
    return page
