"""The screens that people have, and what fails to fit on them."""

from pathlib import Path

from tests.support.browsers import AT_REST

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")

# Width, height, and the size of text in per cent.
SCREENS = {
    "a desktop": (1280, 800, 100),
    "a phone with its keyboard up": (390, 370, 100),
    "a phone on its side": (844, 340, 100),
    "a phone with large text": (360, 640, 200),
    "a phone": (360, 640, 100),
}
TELEVISION = {"a television": (1280, 720, 100)}


def each_screen(page):
    """Shows the page on each screen that it is meant for, and yields the screen's name."""
    screens = TELEVISION if "/screen" in page.url else SCREENS
    page.wait_for_load_state()
    page.wait_for_function(AT_REST)
    for name, (width, height, text) in screens.items():
        page.set_viewport_size({"width": width, "height": height})
        size = "" if text == 100 else f"{text}%"
        page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
        yield name


def misfits(page):
    return [f"on {name}: {each}" for name in each_screen(page) for each in page.evaluate(MISFITS)]
