"""The pocket site in Chromium: its size, how soon it starts, and how soon it answers."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, at_most
from tests.support import pocket
from tests.support.browsers import PHONE, chromium

STARTS, TAPS = 5, 15
# Pyodide as its makers ship it, in a worker, and from the browser's cache after the first time.
ALONE = """<script>
const start = `import("${new URL("pyodide.mjs", location)}")
  .then((module) => module.loadPyodide()).then(() => postMessage(""))`;
const source = URL.createObjectURL(new Blob([start], { type: "text/javascript" }));
new Worker(source, { type: "module" }).onmessage = () => (window.took = performance.now());
</script>"""
PLAYABLE = """() => document.querySelector("iframe.shown")?.contentDocument
  .querySelector(".status.yours") && performance.now()"""
TAP = """async () => {
  const offered = () => !document.querySelector("[data-settling], [aria-busy=true]")
    && document.querySelector("body:has(.status.yours) :is(.step, #bump, #change):enabled");
  for (let wait = 0; !offered(); wait++) {
    if (wait > 1_000) throw Error("No move was offered.");
    await new Promise((wake) => setTimeout(wake, 10));
  }
  const began = performance.now();
  await new Promise((done, fail) => {
    document.addEventListener("drawn", done, { once: true });
    setTimeout(fail, 10_000, Error("The move was never shown."));
    offered().click();
  });
  return performance.now() - began;
}"""
GO = """async (link) => {
  const [began, before] = [performance.now(), document.querySelector("iframe.shown")];
  location.hash = link;
  while (before.isConnected) await new Promise((wake) => setTimeout(wake, 2));
  return performance.now() - began;
}"""


def time_to(context, url, moment):
    with pocket.open_site(context, url) as page:
        return page.wait_for_function(moment, polling=10).json_value()


def taps(page):
    """From a tap on a move until the table shows it, which is after it is stored."""
    table = pocket.shown(page)
    for _ in range(TAPS):
        table.locator(".status:is(.yours, .verdict)").wait_for()
        if table.locator(".status.verdict").count():
            return
        yield table.locator("body").evaluate(TAP)


def figures(root):
    (stock,) = sorted(pocket.SCRIPT.parents[1].glob("build/pocket-*/node_modules/pyodide"))[-1:]
    shutil.copytree(stock, root / "alone", dirs_exist_ok=True)
    (root / "alone/index.html").write_text(ALONE)
    with pocket.FileHost(root) as host, chromium() as browser:
        context = pocket.lasting_browser(
            browser, root / "profile", viewport=PHONE, reduced_motion="reduce"
        )
        page = pocket.play_now(context, host.url, "faspeel")
        page.wait_for_function(pocket.IS_KEPT)
        size = sum(len(gzip.compress(content, 6)) for content in host.sent) / 10**6
        yield Figure("A first visit, in gzipped MB", size, target=at_most(10))
        table, alone = page.url, host.url.replace(pocket.SUB_PATH, "alone")
        page.close()
        time_to(context, alone, "window.took")
        starts = [
            (time_to(context, table, PLAYABLE), time_to(context, alone, "window.took"))
            for _ in range(STARTS)
        ]
        yield Figure("Seconds to a playable table", median(ours for ours, _ in starts) / 1_000)
        yield Figure("Seconds for Pyodide alone", median(theirs for _, theirs in starts) / 1_000)
        yield Figure("Their ratio", median(a / b for a, b in starts), target=at_most(1.8))
        page = pocket.open_site(context, table)
        delays = list(taps(page))
        yield Figure("A move's median, in ms", median(delays), target=at_most(100), style=".0f")
        yield Figure("The slowest move, in ms", max(delays), style=".0f")
        pages = [page.evaluate(GO, link) for link in ("/", table.partition("#")[2]) * STARTS]
        yield Figure("Another page's median, in ms", median(pages), style=".0f")
        context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measured = []
        for figure in figures(pocket.build(Path(folder))):
            print(figure, flush=True)
            measured.append(figure)
    sys.exit(not all(figure.met for figure in measured))
