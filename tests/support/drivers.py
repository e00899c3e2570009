"""Firefox and WebKit, as the system has them, through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)  # so that it calls nobody
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display, _reduced_motion() as preferences:
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "*"}
        settings["XDG_CONFIG_HOME"] = preferences
        # No test lasts long enough to repay its optimising compilers.
        settings |= {"JSC_useOMGJIT": "false", "JSC_useFTLJIT": "false"}
        service = WebKitService(path, env={**os.environ, **settings})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _reduced_motion():
    """WebKit takes this from GTK. With no GPU, animations would be most of its work."""
    with TemporaryDirectory() as folder:
        for toolkit in (Path(folder, "gtk-3.0"), Path(folder, "gtk-4.0")):
            toolkit.mkdir()
            (toolkit / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        yield folder


@contextmanager
def _display():
    """WebKit has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
