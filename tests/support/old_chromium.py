"""Chromium 87, as a television has it. Debian's own Python runs this file, for its Qt.

It takes a command a line, as JSON, and answers each with a line.
"""

import json
import sys

from PyQt5.QtCore import QEventLoop, QTimer, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PyQt5.QtWidgets import QApplication

PATIENCE = 30_000


class Page(QWebEnginePage):
    def __init__(self):
        super().__init__()
        self.errors, self.answer, self.waiting = [], None, QEventLoop()
        self.loadFinished.connect(self.waiting.quit)
        self.timer = QTimer(timeout=self.waiting.quit)

    def javaScriptConsoleMessage(self, level, message, line, source):  # noqa: N802 (Qt's name)
        if message.startswith("answer "):
            self.answer = json.loads(message[len("answer ") :])
            self.waiting.quit()
        elif level == self.ErrorMessageLevel:
            self.errors.append(f"{source}:{line} {message}")

    def wait(self):
        self.answer = "no answer"
        self.timer.start(PATIENCE)
        self.waiting.exec()


application, view, page = QApplication(["television"]), QWebEngineView(), Page()
view.setPage(page)
view.resize(1280, 720)
view.show()
for line in sys.stdin:
    command, argument = json.loads(line)
    if command == "goto":
        page.load(QUrl(argument))
        page.wait()
    elif command == "evaluate":
        tell = "(value = null) => console.log('answer ' + JSON.stringify(value))"
        page.runJavaScript(f"Promise.resolve({argument}).then({tell})")
        page.wait()
    else:
        view.grab().save(argument)
    print(json.dumps([page.answer, page.errors]), flush=True)
